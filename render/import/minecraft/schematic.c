#include "render/import/minecraft/schematic.h"

#include "render/base/memory.h"
#include "render/import/minecraft/credits.h"

vx_status vx_schematic_read(const vx_import_job *job, vx_nbt_order order,
                            vx_status (*read)(vx_schematic *schematic))
{
    vx_schematic schematic = {
        .job = job,
        .context = job->context,
        .cache = {.game = order == VX_NBT_JAVA ? VX_GAME_JAVA : VX_GAME_BEDROCK,
                  .builder = job->builder},
    };
    vx_nbt_document document = {0};
    vx_status status = vx_nbt_parse(job->context, job->bytes, order, &document);
    schematic.root = document.tags;
    if (status == VX_OK)
        status = read(&schematic);
    if (status == VX_OK)
        status = vx_read_credits(job->context, schematic.root, job->builder);
    if (status == VX_OK)
        vx_block_cache_warn(job->context, &schematic.cache);
    vx_free(schematic.palette.kinds);
    vx_block_cache_free(&schematic.cache);
    vx_nbt_document_free(&document);
    return status;
}

vx_status vx_schematic_sides(vx_context *context, const vx_nbt *holder, vx_volume *volume,
                             uint64_t *cells)
{
    static const char *const keys[] = {"Width", "Height", "Length"};
    *volume = (vx_volume){.order = VX_JAVA_YZX};
    for (int axis = 0; axis < 3; axis++) {
        const vx_nbt *side = vx_nbt_find(holder, keys[axis]);
        if (!vx_nbt_number(side, &volume->size[axis]))
            return vx_nbt_require(context, NULL, keys[axis], VX_NBT_SHORT, &side);
        if (side->type == VX_NBT_SHORT)
            volume->size[axis] &= UINT16_MAX;
    }
    return vx_volume_cells(context, volume, cells);
}

vx_status vx_schematic_vector(vx_context *context, const vx_nbt *holder, const char *key,
                              int64_t vector[3])
{
    static const char *const parts[] = {"x", "y", "z"};
    const vx_nbt *tag = vx_nbt_find(holder, key);
    for (size_t axis = 0; axis < 3; axis++) {
        bool listed = vx_nbt_numbers(tag) == 3;
        if (listed)
            vector[axis] = vx_nbt_number_at(tag, axis);
        if ((!listed && !vx_nbt_number(vx_nbt_find(tag, parts[axis]), &vector[axis])) ||
            vector[axis] < INT32_MIN || vector[axis] > INT32_MAX)
            return vx_fail(context, VX_INVALID, "`%s` is not three ints, so the file is damaged",
                           key);
    }
    return VX_OK;
}
