/* The reader of Luanti's games, mods and texture packs, of dumps of its nodes, and of
 * minetestmapper's colors.txt. */
#include <stdio.h>

#include "render/base/word_list.h"
#include "render/import/packs/kind.h"
#include "render/import/packs/luanti/drawtypes.h"

static bool recognizes(const vx_pack *pack)
{
    if (pack->is_single_file)
        return vx_is_node_dump(pack->bytes) || vx_is_color_list(pack->bytes);
    for (size_t i = 0; i < pack->file_count; i++)
        if (vx_name_matches(pack->files[i].path,
                            "game.conf *mod.conf *modpack.conf *texture_pack.conf override.txt "
                            "init.lua */init.lua default_*.png */default_*.png"))
            return true;
    return false;
}

static vx_status open_packs(vx_context *context, const vx_pack *const *packs, size_t count,
                            const void **reader)
{
    const vx_catalog *catalog = NULL;
    vx_status status = vx_catalog_new(context, packs, count, &catalog);
    *reader = catalog;
    return status;
}

/* A map may still hold a name that the game has since made an alias of another. */
static const vx_catalog_entry *find(const vx_catalog *catalog, vx_entry_kind kind, const char *name)
{
    const vx_catalog_entry *entry = vx_catalog_find(catalog, kind, name);
    const vx_catalog_entry *alias = vx_catalog_find(catalog, VX_ENTRY_ALIAS, name);
    return entry || !alias ? entry : vx_catalog_find(catalog, kind, alias->json->valuestring);
}

static vx_status add_model(const void *reader, const vx_material *material,
                           vx_model_builder *builder, bool *found)
{
    const vx_catalog *catalog = reader;
    if (material->block.game != VX_GAME_LUANTI || !catalog->has[VX_ENTRY_NODE])
        return VX_OK;
    const vx_catalog_entry *node = find(catalog, VX_ENTRY_NODE, material->name);
    const vx_catalog_entry *color = find(catalog, VX_ENTRY_COLOR, material->name);
    if (color && (!node || color->layer > node->layer))
        return VX_OK;
    if (!node)
        return vx_fail(builder->context, VX_NOT_FOUND, "no node %.80s", material->name);
    *found = true;
    return vx_add_node_model(
        &(vx_node_job){builder->context, catalog, builder, material, node->json});
}

static void add_color(const vx_material *material, vx_color color, vx_model_builder *builder,
                      int paints[VX_SIDES])
{
    const vx_paint paint = {.surface.color = {color.r, color.g, color.b, UINT8_MAX},
                            .opacity = (float)color.a / UINT8_MAX,
                            .emissive = material->emissive,
                            .translucent = color.a < UINT8_MAX};
    builder->model->merges |= paint.translucent && !vx_shape_is_liquid(material->shape);
    for (int side = 0; side < VX_SIDES; side++)
        paints[side] = vx_model_add_paint(builder, &paint);
}

/* Without a dump, a cube "mod:name" takes mod_name.png, and mod_name_top.png if there is one. */
static vx_status guess_textures(const vx_node_job *job, int paints[VX_SIDES])
{
    char side[VX_PACK_PATH_SIZE], top[sizeof side + sizeof "_top.png"];
    snprintf(side, sizeof side, "%s.png", job->material->name);
    for (char *colon; (colon = strchr(side, ':'));)
        *colon = '_';
    snprintf(top, sizeof top, "%.*s_top.png", (int)(strlen(side) - strlen(".png")), side);
    if (job->material->shape.kind != VX_SHAPE_CUBE ||
        !vx_catalog_find(job->catalog, VX_ENTRY_MEDIA, side))
        return vx_fail(job->context, VX_NOT_FOUND,
                       "a dump of the game's nodes, which the mod voxshot_dump writes");
    const bool has_top = vx_catalog_find(job->catalog, VX_ENTRY_MEDIA, top);
    for (int each = 0; each < VX_SIDES; each++)
        VX_TRY(
            vx_node_texture_add(job, has_top && each != VX_SIDE_SIDE ? top : side, &paints[each]));
    return VX_OK;
}

static vx_status add_paints(const void *reader, const vx_material *material,
                            vx_model_builder *builder, int paints[VX_SIDES])
{
    const vx_catalog *catalog = reader;
    if (material->block.game != VX_GAME_LUANTI)
        return VX_OK;
    const vx_catalog_entry *color = find(catalog, VX_ENTRY_COLOR, material->name);
    if (color)
        add_color(material, color->color, builder, paints);
    if (color || catalog->has[VX_ENTRY_NODE] || !catalog->has[VX_ENTRY_MEDIA])
        return VX_OK;
    return guess_textures(&(vx_node_job){builder->context, catalog, builder, material, NULL},
                          paints);
}

const vx_pack_kind vx_luanti_packs = {
    .title = "a game, mod or texture pack of Luanti, a dump of its nodes, or a colors.txt",
    .marker_files = {"game.conf", "mod.conf", "modpack.conf", "texture_pack.conf"},
    .recognizes = recognizes,
    .open = open_packs,
    .add_model = add_model,
    .add_paints = add_paints,
};
