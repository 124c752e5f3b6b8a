#include "render/world/edit.h"

#include <assert.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/builder_private.h"
#include "render/world/place.h"
#include "render/world/solid.h"

enum { VOXELS_A_POLL = 256 };

static vx_cover wall_cover(const void *argument, vx_box box)
{
    const vx_box *outer = argument;
    bool touches = false;
    for (int axis = 0; axis < 3; axis++) {
        if (box.to[axis] == outer->from[axis] || box.from[axis] == outer->to[axis])
            return VX_COVERS_ALL;
        touches = touches || box.from[axis] == outer->from[axis] || box.to[axis] == outer->to[axis];
    }
    return touches ? VX_COVERS_SOME : VX_COVERS_NONE;
}

static vx_status draw_box(vx_builder *builder, const vx_edit *edit)
{
    vx_box box = vx_box_between(edit->from, edit->to);
    vx_stroke stroke = {box, edit->hollow ? wall_cover : NULL, &box, .material = edit->material};
    return vx_builder_paint_box(builder, &stroke);
}

static vx_status replace(vx_builder *builder, const vx_edit *edit)
{
    const vx_table *table = builder->table;
    VX_TRY(vx_builder_check_ids(builder, &edit->find, 1));
    bool *over = vx_alloc_zeroed(builder->context, table->count, sizeof *over);
    if (!over)
        return VX_NO_MEMORY;
    const char *name = table->materials[edit->find].name;
    for (int32_t id = VX_NO_MATERIAL;
         (id = vx_table_next_named(table, name, id)) != VX_NO_MATERIAL;)
        over[id] = true;
    vx_stroke stroke = {
        .bounds = vx_box_between(edit->from, edit->to), .over = over, .material = edit->material};
    vx_status status = vx_builder_paint_box(builder, &stroke);
    vx_free(over);
    return status;
}

static vx_status set_voxels(vx_builder *builder, const vx_edit *edit)
{
    for (size_t i = 0; i < edit->voxel_count; i++) {
        const int32_t *at = edit->voxels[i].at;
        if (i % VOXELS_A_POLL == 0)
            VX_TRY(vx_poll(builder->context));
        VX_TRY(vx_builder_set(builder, at[0], at[1], at[2], edit->voxels[i].material));
    }
    return VX_OK;
}

/* Returns the bytes in a UTF-8 character. All but its first byte start with the bits 10. */
static size_t character_size(const char *text)
{
    size_t size = 1;
    while (((uint8_t)text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

static const vx_legend_entry *legend_entry(const vx_edit *edit, const char *text, size_t size)
{
    for (size_t i = 0; i < edit->legend_size; i++) {
        const char *character = edit->legend[i].character;
        if (character[0] == text[0] && strncmp(character, text, size) == 0 && !character[size])
            return &edit->legend[i];
    }
    return NULL;
}

static vx_status draw_row(vx_builder *builder, const vx_edit *edit, size_t layer, size_t row)
{
    const char *text = edit->layers[layer].rows[row];
    int64_t y = edit->at[1] + (int64_t)layer, z = edit->at[2] + (int64_t)row;
    for (int64_t column = 0; *text; column++) {
        size_t size = character_size(text);
        const vx_legend_entry *entry = legend_entry(edit, text, size);
        if (column % VOXELS_A_POLL == 0 || edit->legend_size > VOXELS_A_POLL)
            VX_TRY(vx_poll(builder->context));
        if (entry)
            VX_TRY(vx_builder_set(builder, edit->at[0] + column, y, z, entry->material));
        else if (*text != ' ' && *text != '.')
            return vx_fail(builder->context, VX_INVALID,
                           "\"%.*s\" in row %zu of layer %zu (both from 0) is not in the legend: "
                           "add it, or write a space or \".\" to leave a voxel as it is",
                           (int)size, text, row, layer);
        text += size;
    }
    return VX_OK;
}

static vx_status draw_layers(vx_builder *builder, const vx_edit *edit)
{
    for (size_t layer = 0; layer < edit->layer_count; layer++)
        for (size_t row = 0; row < edit->layers[layer].row_count; row++)
            VX_TRY(draw_row(builder, edit, layer, row));
    return VX_OK;
}

vx_status vx_builder_edit(vx_builder *builder, const vx_edit *edit)
{
    assert(!builder->pages && !(edit->world && edit->world->pages));
    VX_TRY(vx_poll(builder->context));
    switch (edit->op) {
    case VX_EDIT_SET:
        return vx_builder_set(builder, edit->at[0], edit->at[1], edit->at[2], edit->material);
    case VX_EDIT_BOX:
        return draw_box(builder, edit);
    case VX_EDIT_SPHERE:
        return vx_builder_sphere(builder, edit);
    case VX_EDIT_CYLINDER:
        return vx_builder_cylinder(builder, edit);
    case VX_EDIT_LINE:
        return vx_builder_line(builder, edit);
    case VX_EDIT_REPLACE:
        return replace(builder, edit);
    case VX_EDIT_VOXELS:
        return set_voxels(builder, edit);
    case VX_EDIT_LAYERS:
        return draw_layers(builder, edit);
    case VX_EDIT_PASTE:
        break;
    }
    return vx_builder_paste(builder, edit->world, edit->at, edit->turns);
}
