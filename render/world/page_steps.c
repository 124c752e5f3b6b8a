#include "render/world/page_steps.h"

#include <assert.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/column_load.h"
#include "render/world/paged_private.h"

/* Appends a step to a builder whose world is paged, and keeps a reference to it. */
static vx_status append_step(vx_builder *builder, const vx_page_step *step)
{
    vx_pages *pages;
    VX_TRY(vx_builder_own_pages(builder, &pages));
    VX_TRY(vx_reserve(builder->context, (void *)&pages->steps, &pages->step_capacity,
                      pages->step_count + 1, sizeof(void *)));
    pages->steps[pages->step_count++] = vx_keep(step);
    pages->added = vx_box_union(pages->added, step->added);
    vx_pages_guess_bounds(pages);
    return VX_OK;
}

/* A step with copies of all that its change or its edit borrowed. */
typedef struct recorded_step {
    vx_page_step step;
    vx_material_change change;
    vx_edit edit;
    vx_context *context; /* while it is being recorded */
    bool is_incomplete;  /* there was no memory for a copy */
    void **copies;
    size_t copy_count, copy_capacity;
} recorded_step;

static void release_step(void *object)
{
    recorded_step *self = object;
    for (size_t side = 0; side < VX_SIDES; side++)
        if (self->change.textures[side])
            vx_drop(self->change.textures[side]->picture);
    vx_drop(self->edit.world);
    for (size_t i = 0; i < self->copy_count; i++)
        vx_free(self->copies[i]);
    vx_free((void *)self->copies);
}

/* Returns a copy that the step owns, or NULL for NULL and without memory. */
static void *copy(recorded_step *self, const void *data, size_t size)
{
    if (!data || self->is_incomplete)
        return NULL;
    void *own = vx_reserve(self->context, (void *)&self->copies, &self->copy_capacity,
                           self->copy_count + 1, sizeof(void *)) == VX_OK
                    ? vx_alloc(self->context, size, 1)
                    : NULL;
    self->is_incomplete = !own;
    return own ? self->copies[self->copy_count++] = memcpy(own, data, size) : NULL;
}

static const char *copy_text(recorded_step *self, const char *text)
{
    return copy(self, text, strlen(text) + 1);
}

static vx_status end_recording(vx_builder *builder, recorded_step *self)
{
    vx_status status = self->is_incomplete ? VX_NO_MEMORY : append_step(builder, &self->step);
    vx_drop(self);
    return status;
}

/* A part that lacks the name needs no change, because edits bring their own materials. */
static vx_status apply_change(const vx_page_step *step, vx_builder *part, const vx_world *paged)
{
    (void)paged;
    const vx_material_change *change = &((const recorded_step *)step)->change;
    return vx_builder_find(part, change->name, &(vx_material_id){0})
               ? vx_builder_define(part, change)
               : VX_OK;
}

#define COPY(member) self->change.member = copy(self, change->member, sizeof *change->member)

vx_status vx_step_define(vx_builder *builder, const vx_material_change *change)
{
    VX_TRY(vx_builder_define(builder, change));
    if (!builder->pages)
        return VX_OK;
    recorded_step *self = vx_new(builder->context, sizeof *self, release_step);
    if (!self)
        return VX_NO_MEMORY;
    self->step = (vx_page_step){apply_change, VX_NO_BOX};
    self->context = builder->context;
    self->change.name = copy_text(self, change->name);
    COPY(color);
    COPY(opacity);
    COPY(emissive);
    COPY(roughness);
    COPY(metallic);
    COPY(ior);
    COPY(animated);
    COPY(hidden);
    COPY(shape);
    for (size_t side = 0; side < VX_SIDES; side++) {
        COPY(textures[side]);
        if (self->change.textures[side])
            vx_keep(self->change.textures[side]->picture);
    }
    return end_recording(builder, self);
}

static vx_status renumber(vx_builder *part, const vx_world *paged, vx_material_id *id)
{
    return *id < VX_BUILTIN_MATERIALS ? VX_OK
                                      : vx_builder_material(part, &paged->materials[*id], id);
}

/* The edit's lists are copied into the two arrays, with the part's numbers. */
static vx_status renumber_and_edit(vx_edit edit, vx_builder *part, const vx_world *paged,
                                   vx_voxel *voxels, vx_legend_entry *legend)
{
    VX_TRY(renumber(part, paged, &edit.material));
    VX_TRY(renumber(part, paged, &edit.find));
    for (size_t i = 0; i < edit.voxel_count; i++) {
        voxels[i] = edit.voxels[i];
        VX_TRY(renumber(part, paged, &voxels[i].material));
    }
    for (size_t i = 0; i < edit.legend_size; i++) {
        legend[i] = edit.legend[i];
        VX_TRY(renumber(part, paged, &legend[i].material));
    }
    edit.voxels = voxels;
    edit.legend = legend;
    return vx_builder_edit(part, &edit);
}

static vx_status apply_edit(const vx_page_step *step, vx_builder *part, const vx_world *paged)
{
    const vx_edit *edit = &((const recorded_step *)step)->edit;
    vx_voxel *voxels = vx_alloc(part->context, edit->voxel_count, sizeof *voxels);
    vx_legend_entry *legend = vx_alloc(part->context, edit->legend_size, sizeof *legend);
    vx_status status =
        voxels && legend ? renumber_and_edit(*edit, part, paged, voxels, legend) : VX_NO_MEMORY;
    vx_free(voxels);
    vx_free(legend);
    return status;
}

static void copy_edit(recorded_step *self, const vx_edit *edit)
{
    self->edit = *edit;
    vx_keep(edit->world);
    self->edit.voxels = copy(self, edit->voxels, edit->voxel_count * sizeof *edit->voxels);
    vx_legend_entry *legend = copy(self, edit->legend, edit->legend_size * sizeof *legend);
    for (size_t i = 0; legend && i < edit->legend_size; i++)
        legend[i].character = copy_text(self, legend[i].character);
    vx_floor_plan *layers = copy(self, edit->layers, edit->layer_count * sizeof *layers);
    for (size_t i = 0; layers && i < edit->layer_count; i++) {
        const char **rows = (const char **)copy(self, (const void *)layers[i].rows,
                                                layers[i].row_count * sizeof *rows);
        for (size_t row = 0; rows && row < layers[i].row_count; row++)
            rows[row] = copy_text(self, rows[row]);
        layers[i].rows = rows;
    }
    self->edit.legend = legend;
    self->edit.layers = layers;
}

/* Makes the edit in empty space. That finds its errors now, and the most that it can add. */
static vx_status try_edit(vx_builder *builder, const vx_edit *edit, vx_box *added)
{
    vx_builder *trial = vx_builder_new(builder->context, &(vx_world){.table = builder->table});
    const vx_world *result;
    VX_TRY(
        vx_builder_end(trial, trial ? vx_builder_edit(trial, edit) : VX_NO_MEMORY, NULL, &result));
    *added = vx_world_bounds(result);
    vx_drop(builder->table);
    builder->table = vx_keep(result->table); /* It has the materials of a pasted world. */
    vx_drop(result);
    return VX_OK;
}

vx_status vx_step_edit(vx_builder *builder, const vx_edit *edit)
{
    if (!builder->pages)
        return vx_builder_edit(builder, edit);
    vx_box added;
    VX_TRY(try_edit(builder, edit, &added));
    recorded_step *self = vx_new(builder->context, sizeof *self, release_step);
    if (!self)
        return VX_NO_MEMORY;
    self->step = (vx_page_step){apply_edit, added};
    self->context = builder->context;
    copy_edit(self, edit);
    return end_recording(builder, self);
}

vx_status vx_step_transform(vx_context *context, const vx_world *world,
                            const vx_transform *transform, const vx_world **result)
{
    if (!world->pages)
        return vx_world_transform(context, world, transform, result);
    assert(world->pages->step_count == 0);
    VX_TRY(vx_transform_check(context, transform, vx_world_bounds(world)));
    vx_builder *builder = vx_builder_new(context, world);
    vx_pages *pages = NULL;
    vx_status status = builder ? vx_builder_own_pages(builder, &pages) : VX_NO_MEMORY;
    if (status == VX_OK) {
        pages->transform = *transform;
        pages->transform.cropped = false;
        vx_pages_guess_bounds(pages);
    }
    return vx_builder_end(builder, status, NULL, result);
}

typedef struct seeking {
    vx_builder *builder;
    const char *name;
    bool found;
} seeking;

/* Of several materials with the name, the choice must not depend on their numbers. */
static vx_status seek_in_column(void *argument, vx_column_place place, const vx_column *column)
{
    (void)place;
    seeking *self = argument;
    if (self->found)
        return VX_OK;
    const vx_table *table = vx_column_materials(self->builder->pages->store);
    const vx_material *best = NULL;
    bool may_hold = vx_table_find(table, self->name, NULL) != VX_NO_MATERIAL;
    for (size_t i = 0; may_hold && i < column->chunks.count; i++) {
        const vx_chunk *chunk = column->chunks.items[i].chunk;
        for (size_t entry = 0; entry < chunk->palette_size; entry++) {
            const vx_material *material = &table->materials[chunk->palette[entry]];
            if (strcmp(material->name, self->name) == 0 &&
                (!best || vx_material_hash(material, 0) < vx_material_hash(best, 0)))
                best = material;
        }
    }
    self->found = best != NULL;
    vx_status status =
        best ? vx_builder_material(self->builder, best, &(vx_material_id){0}) : VX_OK;
    vx_drop(table);
    return status;
}

static vx_status seek_in_page(seeking *self, size_t page, vx_selection *columns)
{
    enum { COLUMNS_AT_ONCE = 16 };
    vx_context *context = self->builder->context;
    vx_column_store *store = self->builder->pages->store;
    VX_TRY(vx_column_store_list(context, store, page, columns));
    for (size_t done = 0; done < columns->count && !self->found; done += COLUMNS_AT_ONCE) {
        size_t left = columns->count - done;
        VX_TRY(vx_columns_load(context, store, columns->items + done,
                               left < COLUMNS_AT_ONCE ? left : COLUMNS_AT_ONCE,
                               &(vx_column_loading){.take = seek_in_column, .argument = self}));
    }
    return VX_OK;
}

vx_status vx_builder_seek(vx_builder *builder, const char *name, const vx_world **met)
{
    *met = NULL;
    /* The name of every game's block has a namespace. */
    if (!builder->pages || !strchr(name, ':') ||
        vx_builder_find(builder, name, &(vx_material_id){0}))
        return VX_OK;
    vx_column_store *store = builder->pages->store;
    seeking self = {builder, name, false};
    vx_selection columns = {0};
    vx_status status = VX_OK;
    for (size_t page = 0; page < store->pages.count && !self.found && status == VX_OK; page++)
        status = seek_in_page(&self, page, &columns);
    vx_free(columns.items);
    if (status != VX_OK || self.found)
        return status;
    const vx_table *table = vx_column_materials(store);
    vx_world *all = NULL;
    status = vx_world_new(builder->context, NULL, table, &all);
    vx_drop(table);
    *met = all;
    return status;
}
