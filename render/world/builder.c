#include "render/world/builder.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "render/base/memory.h"
#include "render/math3d/vector.h"
#include "render/world/builder_private.h"

enum {
    SURFACE_CHUNK_BYTES = 800,     /* the least that a chunk and its node take */
    MOST_SURFACE_CHUNKS = 1 << 22, /* of one solid: a box of 13,000 voxels a side */
};

vx_builder *vx_builder_new(vx_context *context, const vx_world *base)
{
    vx_builder *builder = vx_alloc_zeroed(context, 1, sizeof *builder);
    if (!builder)
        return NULL;
    builder->context = builder->tree.context = context;
    builder->tree.root = base ? vx_keep(base->root) : NULL;
    builder->pages = base ? vx_keep(base->pages) : NULL;
    builder->page_operations = base ? base->page_operations : NULL;
    builder->table = base ? vx_keep(base->table) : vx_table_new(context, NULL);
    builder->facts = base ? vx_keep(base->facts) : NULL;
    builder->credits = base ? vx_keep(base->credits) : NULL;
    builder->cameras = base ? vx_keep(base->cameras) : NULL;
    snprintf(builder->format, sizeof builder->format, "%s", base ? base->format : "empty");
    if (!builder->table) {
        vx_builder_free(builder);
        return NULL;
    }
    return builder;
}

void vx_builder_free(vx_builder *builder)
{
    if (!builder)
        return;
    vx_tree_free(&builder->tree);
    vx_drop(builder->pages);
    vx_drop(builder->table);
    vx_drop(builder->facts);
    vx_drop(builder->credits);
    vx_drop(builder->cameras);
    vx_free(builder);
}

vx_status vx_builder_camera(vx_builder *builder, const vx_saved_camera *camera)
{
    if (!builder->cameras &&
        !(builder->cameras = vx_new(builder->context, sizeof *builder->cameras, NULL)))
        return VX_NO_MEMORY;
    assert(vx_is_sole_owner(builder->cameras));
    vx_saved_cameras *cameras = (vx_saved_cameras *)builder->cameras;
    if (cameras->count < VX_MAX_SAVED_CAMERAS)
        cameras->items[cameras->count++] = *camera;
    return VX_OK;
}

void vx_builder_forget_cameras(vx_builder *builder)
{
    vx_drop(builder->cameras);
    builder->cameras = NULL;
}

void vx_builder_credits(vx_builder *builder, const vx_credits *credits)
{
    assert(!builder->credits);
    builder->credits = vx_keep(credits);
}

void vx_builder_facts(vx_builder *builder, const vx_world_facts *facts)
{
    const vx_world_facts *earlier = builder->facts;
    builder->facts = vx_keep(facts);
    vx_drop(earlier);
}

vx_status vx_builder_own_table(vx_builder *builder)
{
    if (vx_is_sole_owner(builder->table))
        return VX_OK;
    vx_table *copy = vx_table_new(builder->context, builder->table);
    if (!copy)
        return VX_NO_MEMORY;
    vx_drop(builder->table);
    builder->table = copy;
    return VX_OK;
}

vx_status vx_builder_material(vx_builder *builder, const vx_material *material, vx_material_id *id)
{
    int32_t found = vx_table_find(builder->table, material->name, material);
    if (found == VX_NO_MATERIAL) {
        VX_TRY(vx_builder_own_table(builder));
        found = (int32_t)builder->table->count;
        VX_TRY(vx_table_append(builder->context, builder->table, material));
    }
    *id = (vx_material_id)found;
    return VX_OK;
}

vx_status vx_builder_color(vx_builder *builder, vx_color color, vx_material_id *id)
{
    vx_color_name name = vx_name_of_color(color);
    vx_material material = vx_plain_material(name.text, color);
    return vx_builder_material(builder, &material, id);
}

bool vx_builder_find(const vx_builder *builder, const char *name, vx_material_id *id)
{
    int32_t found = vx_table_find(builder->table, name, NULL);
    if (found != VX_NO_MATERIAL)
        *id = (vx_material_id)found;
    return found != VX_NO_MATERIAL;
}

const vx_material *vx_builder_materials(const vx_builder *builder, size_t *count)
{
    *count = builder->table->count;
    return builder->table->materials;
}

vx_status vx_builder_check_ids(vx_builder *builder, const vx_material_id *ids, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ids[i] >= builder->table->count)
            return vx_refuse_value(builder->context, ids[i], builder->table->count);
    return VX_OK;
}

static bool fits(int64_t coordinate)
{
    return coordinate >= INT32_MIN && coordinate <= INT32_MAX;
}

static vx_status refuse_coordinate(vx_context *context, int axis, int64_t coordinate)
{
    return vx_fail(context, VX_INVALID,
                   "a voxel would lie at %c = %" PRId64 ", but coordinates run from -2147483648 to "
                   "2147483647: move it toward the origin",
                   "xyz"[axis], coordinate);
}

vx_status vx_checked_box(vx_context *context, const int64_t from[3], const int64_t to[3],
                         vx_box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!fits(from[axis]) || !fits(to[axis]))
            return refuse_coordinate(context, axis, fits(from[axis]) ? to[axis] : from[axis]);
        box->from[axis] = (int32_t)from[axis];
        box->to[axis] = (int32_t)to[axis];
    }
    return VX_OK;
}

vx_status vx_builder_set(vx_builder *builder, int64_t x, int64_t y, int64_t z, vx_material_id id)
{
    int64_t at[3] = {x, y, z};
    vx_box voxel;
    vx_material_id *cells;
    VX_TRY(vx_checked_box(builder->context, at, at, &voxel));
    VX_TRY(vx_builder_check_ids(builder, &id, 1));
    VX_TRY(vx_tree_cells(&builder->tree, voxel.from, &cells));
    cells[vx_voxel_cell(x, y, z)] = id;
    return VX_OK;
}

vx_status vx_builder_get(vx_builder *builder, int64_t x, int64_t y, int64_t z, vx_material_id *id)
{
    int64_t at[3] = {x, y, z};
    vx_box voxel;
    vx_material_id *cells;
    VX_TRY(vx_checked_box(builder->context, at, at, &voxel));
    VX_TRY(vx_tree_cells(&builder->tree, voxel.from, &cells));
    *id = cells[vx_voxel_cell(x, y, z)];
    return VX_OK;
}

vx_status vx_builder_chunk(vx_builder *builder, int64_t x, int64_t y, int64_t z,
                           const vx_chunk *chunk)
{
    int64_t at[3] = {x, y, z};
    for (int axis = 0; axis < 3; axis++)
        at[axis] *= fits(at[axis]) ? VX_CHUNK_SIDE : 1;
    vx_box corner;
    VX_TRY(vx_checked_box(builder->context, at, at, &corner));
    if (chunk)
        VX_TRY(vx_builder_check_ids(builder, chunk->palette, chunk->palette_size));
    return vx_tree_put(&builder->tree, corner.from, 0, chunk);
}

static vx_status check_surface(vx_context *context, const double extent[3])
{
    double a = ceil(extent[0] / VX_CHUNK_SIDE), b = ceil(extent[1] / VX_CHUNK_SIDE),
           c = ceil(extent[2] / VX_CHUNK_SIDE);
    double chunks = vx_min(a * b * c, 2 * (a * b + b * c + c * a));
    if (chunks > MOST_SURFACE_CHUNKS)
        return vx_fail(context, VX_TOO_LARGE,
                       "a solid of %.0f x %.0f x %.0f voxels has %.3g chunks on its surface, and "
                       "the limit is %d whatever --max-memory is: make it smaller",
                       extent[0], extent[1], extent[2], chunks, MOST_SURFACE_CHUNKS);
    if (chunks * SURFACE_CHUNK_BYTES > (double)context->budget->limit)
        return vx_fail(context, VX_TOO_LARGE,
                       "the surface of a solid of %.0f x %.0f x %.0f voxels takes %.0f MiB, more "
                       "than --max-memory allows (%zu MiB): make it smaller, or raise that",
                       extent[0], extent[1], extent[2], chunks * SURFACE_CHUNK_BYTES / (1 << 20),
                       context->budget->limit >> 20);
    return VX_OK;
}

vx_status vx_builder_paint(vx_builder *builder, const vx_stroke *stroke, const double extent[3])
{
    VX_TRY(vx_builder_check_ids(builder, &stroke->material, 1));
    /* A stroke that paints over no air cannot add chunks, however large it is. */
    if (stroke->material != VX_AIR && (!stroke->over || stroke->over[VX_AIR]))
        VX_TRY(check_surface(builder->context, extent));
    return vx_tree_paint(&builder->tree, stroke);
}

vx_status vx_builder_paint_box(vx_builder *builder, const vx_stroke *stroke)
{
    if (vx_box_is_empty(stroke->bounds))
        return VX_OK;
    double extent[3];
    for (int axis = 0; axis < 3; axis++)
        extent[axis] = (double)vx_box_side(stroke->bounds, axis);
    return vx_builder_paint(builder, stroke, extent);
}

vx_status vx_builder_fill(vx_builder *builder, vx_box box, vx_material_id id)
{
    return vx_builder_paint_box(builder, &(vx_stroke){.bounds = box, .material = id});
}

vx_status vx_builder_finish(vx_builder *builder, const char *format, const vx_world **world)
{
    VX_TRY(vx_tree_close(&builder->tree));
    assert(!builder->pages || !builder->tree.root);
    vx_world *finished;
    VX_TRY(vx_world_new(builder->context, builder->tree.root, builder->table, &finished));
    snprintf(finished->format, sizeof finished->format, "%s", format ? format : builder->format);
    finished->facts = vx_keep(builder->facts);
    finished->credits = vx_keep(builder->credits);
    finished->cameras = vx_keep(builder->cameras);
    finished->pages = vx_keep(builder->pages);
    finished->page_operations = builder->page_operations;
    if (finished->pages)
        finished->visible = finished->page_operations->visible_bounds(finished->pages);
    *world = finished;
    return VX_OK;
}

vx_status vx_builder_end(vx_builder *builder, vx_status status, const char *format,
                         const vx_world **world)
{
    if (status == VX_OK)
        status = vx_builder_finish(builder, format, world);
    vx_builder_free(builder);
    return status;
}
