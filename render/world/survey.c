#include "render/world/survey.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/column_load.h"
#include "render/world/paged_private.h"
#include "render/world/part.h"
#include "render/world/place.h"

/* Columns this near a corner of the listing are read first, since they widen the bounds most.
 * Luanti stores one ring of empty blocks around what it has generated. */
enum { CORNER_VOXELS = 2 * VX_CHUNK_SIDE };

typedef struct surveying {
    vx_context *context;
    const vx_world *world;
    vx_box bounds, visible;
    size_t bytes;
    vx_builder *met;  /* the materials in use, in the order of meeting them; NULL if not wanted */
    uint64_t *voxels; /* by the numbers of `met` */
} surveying;

static vx_status count_leaf(void *argument, const vx_leaf *leaf)
{
    uint64_t *voxels = argument;
    uint16_t counts[VX_CHUNK_CELLS];
    vx_chunk_count(leaf->chunk, counts);
    for (size_t entry = 0; entry < leaf->chunk->palette_size; entry++) {
        uint64_t *sum = &voxels[leaf->chunk->palette[entry]], more;
        uint64_t copies = leaf->level < 21 ? (uint64_t)1 << 3 * leaf->level : UINT64_MAX;
        if (__builtin_mul_overflow(copies, counts[entry], &more) ||
            __builtin_add_overflow(*sum, more, sum))
            *sum = UINT64_MAX;
    }
    return VX_OK;
}

static vx_status survey_part(void *argument, const vx_world *part)
{
    surveying *self = argument;
    self->bounds = vx_box_union(self->bounds, vx_world_bounds(part));
    self->visible = vx_box_union(self->visible, vx_world_visible_bounds(part));
    if (!self->met)
        return VX_OK;
    uint64_t *voxels = vx_alloc_zeroed(self->context, part->material_count, sizeof *voxels);
    vx_status status =
        voxels ? vx_world_walk(part, VX_ALL_SPACE, count_leaf, voxels) : VX_NO_MEMORY;
    for (size_t own = VX_AIR + 1; own < part->material_count && status == VX_OK; own++) {
        vx_material_id id;
        if (voxels[own] > 0 &&
            (status = vx_builder_material(self->met, &part->materials[own], &id)) == VX_OK &&
            __builtin_add_overflow(self->voxels[id], voxels[own], &self->voxels[id]))
            self->voxels[id] = UINT64_MAX;
    }
    vx_free(voxels);
    return status;
}

static vx_status measure_chunk(surveying *self, vx_placed_chunk placed)
{
    const vx_table *table = vx_column_materials(self->world->pages->store);
    vx_builder *builder = vx_builder_new(self->context, &(vx_world){.table = table});
    vx_drop(table);
    const vx_world *part;
    VX_TRY(vx_builder_end(builder,
                          builder ? vx_chunk_list_build(&(vx_chunk_list){&placed, 1, 1}, builder)
                                  : VX_NO_MEMORY,
                          NULL, &part));
    vx_status status = survey_part(self, part);
    vx_drop(part);
    return status;
}

static vx_status extend_bounds(void *argument, vx_column_place place, const vx_column *column)
{
    (void)place;
    surveying *self = argument;
    self->bytes += vx_column_bytes(column);
    for (size_t i = 0; i < column->chunks.count; i++) {
        const vx_placed_chunk *placed = &column->chunks.items[i];
        if (!vx_chunk_is_outside(placed->at, self->visible))
            continue;
        vx_box filled = vx_chunk_filled_box(placed->chunk, placed->at);
        vx_box grown = vx_box_union(self->visible, filled);
        if (memcmp(&grown, &self->visible, sizeof grown) != 0)
            VX_TRY(measure_chunk(self, *placed));
    }
    return VX_OK;
}

static bool is_in_corner(vx_box all, const vx_selected_column *column)
{
    int64_t x = (int64_t)column->place.x * VX_CHUNK_SIDE;
    int64_t z = (int64_t)column->place.z * VX_CHUNK_SIDE;
    return (x - all.from[0] < CORNER_VOXELS || all.to[0] - x < CORNER_VOXELS) &&
           (z - all.from[2] < CORNER_VOXELS || all.to[2] - z < CORNER_VOXELS);
}

/* Finds the bounds of a world without steps. If it can, it skips the chunks under the ground that
 * lie within those found so far. The surface is decoded and cached, since any picture needs it. */
static vx_status survey_bounds(surveying *self, vx_selection *columns)
{
    const vx_pages *pages = self->world->pages;
    vx_column_store *store = pages->store;
    const bool skips = vx_pages_can_skip_underground(pages) && store->source->type->separate_chunks;
    const vx_column_loading loading = {skips ? VX_NEED_SURFACE : VX_NEED_WHOLE, VX_COVER_ANY,
                                       .box = &self->visible, .take = extend_bounds,
                                       .argument = self};
    for (size_t turn = 0; turn < 2 * store->pages.count; turn++) {
        VX_TRY(vx_column_store_list(self->context, store, turn % store->pages.count, columns));
        size_t count = 0;
        for (size_t i = 0; i < columns->count; i++)
            if (is_in_corner(store->boxes[0], &columns->items[i]) == (turn < store->pages.count))
                columns->items[count++] = columns->items[i];
        VX_TRY(vx_columns_load(self->context, store, columns->items, count, &loading));
        vx_progress(self->context, "reading the world", turn + 1, 2 * store->pages.count);
    }
    self->bytes = skips ? 0 : self->bytes;
    self->bounds = vx_pages_place(pages, self->bounds);
    self->visible = vx_pages_place(pages, self->visible);
    return VX_OK;
}

static int compare_materials(const void *first, const void *second)
{
    const vx_material *a = *(const vx_material *const *)first;
    const vx_material *b = *(const vx_material *const *)second;
    int by_name = strcmp(a->name, b->name);
    if (by_name)
        return by_name;
    uint64_t one = vx_material_hash(a, 0), other = vx_material_hash(b, 0);
    return (one > other) - (one < other);
}

static vx_status number_materials(const surveying *self, vx_builder *builder, vx_pages *pages)
{
    size_t count, used = 0;
    const vx_material *met = vx_builder_materials(self->met, &count);
    const vx_material **order =
        (const vx_material **)vx_alloc(self->context, count, sizeof(void *));
    pages->voxels =
        vx_alloc_zeroed(self->context, count + self->world->material_count, sizeof *pages->voxels);
    vx_status status = order && pages->voxels ? VX_OK : VX_NO_MEMORY;
    for (size_t id = 0; id < count && status == VX_OK; id++)
        if (self->voxels[id] > 0)
            order[used++] = &met[id];
    if (used > 0)
        qsort((void *)order, used, sizeof(void *), compare_materials);
    for (size_t i = 0; i < used && status == VX_OK; i++) {
        vx_material_id id;
        if ((status = vx_builder_material(builder, order[i], &id)) == VX_OK)
            pages->voxels[id] = self->voxels[order[i] - met];
    }
    vx_free((void *)order);
    return status;
}

static vx_status run_survey(surveying *self, vx_survey survey, vx_builder *builder)
{
    const vx_pages *old = self->world->pages;
    if (survey == VX_SURVEY_ALL &&
        (!(self->met = vx_builder_new(self->context, NULL)) ||
         !(self->voxels = vx_alloc_zeroed(self->context, VX_MAX_MATERIALS, sizeof(uint64_t)))))
        return VX_NO_MEMORY;
    vx_selection columns = {0};
    vx_status status =
        !self->met && old->step_count == 0
            ? survey_bounds(self, &columns)
            : vx_world_visit_parts(self->context, self->world, survey_part, self, &self->bytes);
    vx_free(columns.items);
    VX_TRY(status);

    vx_pages *pages;
    VX_TRY(vx_builder_own_pages(builder, &pages));
    pages->survey = (int)survey;
    pages->bounds = self->bounds;
    pages->visible = self->visible;
    pages->bytes = self->bytes;
    return self->met ? number_materials(self, builder, pages) : VX_OK;
}

static vx_status survey_afresh(vx_context *context, const vx_world *world, vx_survey survey,
                               const vx_world **surveyed)
{
    surveying self = {context, world, .bounds = VX_NO_BOX, .visible = VX_NO_BOX};
    vx_builder *builder = vx_builder_new(context, world);
    vx_status status = builder ? run_survey(&self, survey, builder) : VX_NO_MEMORY;
    vx_builder_free(self.met);
    vx_free(self.voxels);
    VX_TRY(vx_builder_end(builder, status, NULL, surveyed));
    if (survey == VX_SURVEY_ALL)
        vx_slot_set(&world->pages->surveyed, (void *)*surveyed);
    else /* Another thread's fuller survey must stay. */
        vx_drop(vx_slot_offer(&world->pages->surveyed, vx_keep(*surveyed)));
    return VX_OK;
}

vx_status vx_world_survey(vx_context *context, const vx_world *world, vx_survey survey,
                          const vx_world **surveyed)
{
    if (!world->pages || survey == VX_SURVEY_NOTHING) {
        *surveyed = vx_keep(world);
        return VX_OK;
    }
    const vx_world *found =
        world->pages->survey >= (int)survey ? vx_keep(world) : vx_slot_get(&world->pages->surveyed);
    if (!found || found->pages->survey < (int)survey) {
        vx_drop(found);
        VX_TRY(survey_afresh(context, world, survey, &found));
    }
    vx_status status = vx_column_store_report(context, found->pages->store,
                                              !vx_box_is_empty(vx_world_bounds(found)));
    if (status == VX_OK)
        *surveyed = found;
    else
        vx_drop(found);
    return status;
}

uint64_t vx_surveyed_voxels(const vx_world *world, size_t material)
{
    assert(world->pages->survey == VX_SURVEY_ALL);
    return world->pages->voxels[material];
}

typedef struct renumbering {
    vx_builder *builder;
    const vx_world *part;
    vx_material_id *numbers;
} renumbering;

/* A block that the game has saved since the survey is simply added. */
static vx_status renumber_leaf(void *argument, const vx_leaf *leaf)
{
    const renumbering *self = argument;
    for (size_t entry = 0; entry < leaf->chunk->palette_size; entry++) {
        vx_material_id own = leaf->chunk->palette[entry];
        if (own != VX_AIR && self->numbers[own] == VX_AIR)
            VX_TRY(vx_builder_material(self->builder, &self->part->materials[own],
                                       &self->numbers[own]));
    }
    return VX_OK;
}

static vx_status copy_part(void *argument, const vx_world *part)
{
    vx_builder *builder = argument;
    vx_material_id *numbers =
        vx_alloc_zeroed(builder->context, part->material_count, sizeof *numbers);
    vx_status status = numbers ? vx_world_walk(part, VX_ALL_SPACE, renumber_leaf,
                                               &(renumbering){builder, part, numbers})
                               : VX_NO_MEMORY;
    if (status == VX_OK)
        status = vx_builder_place(builder, part, VX_ALL_SPACE, &(vx_placement){.source = {0, 1, 2}},
                                  numbers);
    vx_free(numbers);
    return status;
}

static vx_status copy_whole(vx_context *context, const vx_world *world, const char *deed,
                            const vx_world **whole)
{
    size_t bytes = world->pages->bytes;
    if (bytes > vx_part_limit(context))
        return vx_fail(context, VX_TOO_LARGE,
                       "this world takes %zu MiB, and is too large to %s within half of "
                       "--max-memory (%zu MiB): take less of it with `crop`, or raise --max-memory",
                       (bytes >> 20) + 1, deed, context->budget->limit >> 20);
    vx_builder *builder =
        vx_builder_new(context, &(vx_world){.table = world->table, .facts = world->facts});
    vx_status status =
        builder ? vx_world_visit_parts(context, world, copy_part, builder, &bytes) : VX_NO_MEMORY;
    vx_world_forget_drawing(world);
    return vx_builder_end(builder, status, world->format, whole);
}

vx_status vx_world_whole(vx_context *context, const vx_world *world, const char *deed,
                         const vx_world **whole)
{
    const vx_world *surveyed;
    VX_TRY(vx_world_survey(context, world, VX_SURVEY_ALL, &surveyed));
    if (!surveyed->pages) {
        *whole = surveyed;
        return VX_OK;
    }
    vx_status status = copy_whole(context, surveyed, deed, whole);
    vx_drop(surveyed);
    return status;
}
