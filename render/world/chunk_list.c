#include "render/world/chunk_list.h"

#include "render/base/memory.h"

vx_status vx_chunk_list_add(vx_context *context, vx_chunk_list *list, vx_placed_chunk placed)
{
    if (!placed.chunk)
        return VX_OK;
    vx_status status =
        vx_reserve(context, &list->items, &list->capacity, list->count + 1, sizeof *list->items);
    if (status == VX_OK)
        list->items[list->count++] = placed;
    else
        vx_drop(placed.chunk);
    return status;
}

void vx_chunk_list_truncate(vx_chunk_list *list, size_t count)
{
    while (list->count > count)
        vx_drop(list->items[--list->count].chunk);
}

void vx_chunk_list_free(vx_chunk_list *list)
{
    vx_chunk_list_truncate(list, 0);
    vx_free(list->items);
    *list = (vx_chunk_list){0};
}

vx_status vx_chunk_list_build(const vx_chunk_list *list, vx_builder *builder)
{
    for (size_t i = 0; i < list->count; i++) {
        const vx_placed_chunk *item = &list->items[i];
        VX_TRY(vx_builder_chunk(builder, item->at[0], item->at[1], item->at[2], item->chunk));
    }
    return VX_OK;
}

vx_box vx_chunk_box(const int32_t at[3])
{
    vx_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.from[axis] = at[axis] * VX_CHUNK_SIDE;
        box.to[axis] = box.from[axis] + (VX_CHUNK_SIDE - 1);
    }
    return box;
}
