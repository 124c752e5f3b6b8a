/* Reads the files that Java Edition's structure blocks save (.nbt). Each is a sparse list of
 * blocks. */
#include "render/import/minecraft/block_entities.h"
#include "render/import/minecraft/schematic.h"

enum { BLOCKS_A_POLL = 4096 };

static vx_status read_block(vx_schematic *schematic, const vx_nbt *block)
{
    int64_t at[3];
    const vx_nbt *state;
    vx_material_id id = VX_AIR;
    VX_TRY(vx_schematic_vector(schematic->context, block, "pos", at));
    VX_TRY(vx_nbt_require(schematic->context, block, "state", VX_NBT_INT, &state));
    VX_TRY(vx_schematic_material(schematic, (uint32_t)vx_nbt_number_at(state, 0), 0, &id));
    if (id == VX_AIR)
        return VX_OK;
    VX_TRY(vx_builder_set(schematic->job->builder, at[0], at[1], at[2], id));
    const vx_nbt *entity = vx_nbt_find(block, "nbt");
    return entity ? vx_apply_block_entity(schematic, at, entity) : VX_OK;
}

static vx_status read_document(vx_schematic *schematic)
{
    vx_context *context = schematic->context;
    const vx_nbt *root = schematic->root, *blocks;
    VX_TRY(vx_nbt_require(context, root, "blocks", VX_NBT_LIST, &blocks));

    /* A shipwreck has several palettes, of which the game picks one. */
    const vx_nbt *entries = vx_nbt_first(vx_nbt_get(root, "palettes", VX_NBT_LIST));
    if (!entries)
        VX_TRY(vx_nbt_require(context, root, "palette", VX_NBT_LIST, &entries));
    VX_TRY(vx_palette_read(context, &schematic->cache, entries, &schematic->palette));
    VX_TRY(vx_palette_detect_old_names(context, &schematic->cache, &schematic->palette,
                                       vx_nbt_find(root, "DataVersion")));

    size_t number = 0;
    VX_NBT_EACH(block, blocks) {
        vx_status status = read_block(schematic, block);
        if (status == VX_INVALID)
            vx_explain(context, "entry %zu of `blocks`", number);
        VX_TRY(status);
        if (++number % BLOCKS_A_POLL == 0)
            VX_TRY(vx_poll(context));
    }
    return VX_OK;
}

static bool recognizes(vx_bytes head)
{
    static const vx_nbt_key keys[] = {{"size", VX_NBT_LIST}, {"blocks", VX_NBT_LIST}};
    return vx_nbt_root_has(head, VX_NBT_JAVA, keys, VX_COUNT(keys));
}

static vx_status read_file(const vx_import_job *job)
{
    return vx_schematic_read(job, VX_NBT_JAVA, read_document);
}

const vx_format vx_format_nbt = {
    .name = "nbt",
    .title = "Minecraft structure .nbt file",
    .extensions = {".nbt"},
    .recognizes = recognizes,
    .read = read_file,
};
