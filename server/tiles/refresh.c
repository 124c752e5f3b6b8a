#include "server/tiles/refresh.h"

#include "render/base/hash.h"
#include "render/pipeline/inputs.h"

enum {
    PATCH_SIDE = VX_MAP_TILE_SIDE / VX_PATCHES_ACROSS,
    ALL_PATCHES = (1 << VX_PATCHES) - 1,
    /* This bit of a patch's key says that a chunk which reaches the patch could not be read. */
    UNSETTLED = 1,
    /* The key of a tile that kept an outdated patch, and must be looked at again. */
    NO_KEY = 0,
};

typedef struct refresh {
    const vx_tile_folder *folder;
    const vx_pyramid *pyramid;
    vx_tile tile;
    vx_tile_source source;
    vx_tile_result children[4];
    vx_tile_file file;
    vx_canvas old, fresh;
    vx_tile_keys keys;
} refresh;

static vx_window window_of(unsigned patch)
{
    return (vx_window){patch % VX_PATCHES_ACROSS * PATCH_SIDE,
                       patch / VX_PATCHES_ACROSS * PATCH_SIDE, PATCH_SIDE, PATCH_SIDE};
}

static unsigned quadrant_of(vx_window part)
{
    return part.y * 2 / VX_MAP_TILE_SIDE * 2 + part.x * 2 / VX_MAP_TILE_SIDE;
}

static uint64_t place_hash(const refresh *self)
{
    const vx_tile_place place = vx_pyramid_place(self->pyramid, self->tile);
    return vx_hash_point(self->folder->options, place.level, place.left, place.top);
}

static uint64_t hash_with_inputs(uint64_t hash, const vx_frame *frame,
                                 const vx_frame_inputs *inputs)
{
    hash = vx_hash_bytes(hash, &frame->view.position, sizeof frame->view.position);
    return vx_hash_mix(hash, inputs->digest);
}

/* Finds the key of the whole tile or of a patch. Its lowest bit is UNSETTLED. */
static vx_status key_of(vx_context *context, const refresh *self, vx_window part, uint64_t *key)
{
    uint64_t hash = place_hash(self);
    vx_frame_inputs inputs = {0};
    if (self->pyramid->frame.world->pages && self->source == VX_FROM_WORLD) {
        vx_frame frame = vx_pyramid_frame(self->pyramid, self->tile, part);
        VX_TRY(vx_frame_inputs_of(context, &frame, &inputs));
        hash = hash_with_inputs(hash, &frame, &inputs);
    } else if (self->pyramid->frame.world->pages) {
        for (unsigned quadrant = 0; quadrant < 4; quadrant++)
            if (part.width == VX_MAP_TILE_SIDE || quadrant == quadrant_of(part))
                hash = vx_hash_mix(hash, self->children[quadrant].content);
    }
    *key = (hash & ~(uint64_t)UNSETTLED) | inputs.unsettled;
    return VX_OK;
}

/* Finds a key that is quick to make, and changes whenever the whole tile's does. It is 0 if there
 * is none. */
static vx_status stamps_of(vx_context *context, const refresh *self, uint64_t *stamps)
{
    *stamps = 0;
    if (!self->pyramid->frame.world->pages || self->source != VX_FROM_WORLD)
        return VX_OK;
    const vx_frame frame = vx_pyramid_frame(self->pyramid, self->tile, VX_WHOLE_TILE);
    vx_frame_inputs inputs;
    VX_TRY(vx_frame_stamps_of(context, &frame, &inputs));
    if (!inputs.unsettled)
        *stamps = hash_with_inputs(place_hash(self), &frame, &inputs);
    return VX_OK;
}

static vx_status find_keys(vx_context *context, const refresh *self, vx_tile_keys *keys)
{
    VX_TRY(key_of(context, self, VX_WHOLE_TILE, &keys->whole));
    for (unsigned patch = 0; patch < VX_PATCHES; patch++) {
        uint64_t key;
        VX_TRY(key_of(context, self, window_of(patch), &key));
        keys->patches[patch] = (uint32_t)key;
    }
    return VX_OK;
}

/* Returns the patches to draw, as bits. One that a torn chunk reaches keeps its old pixels, unless
 * those lacked a chunk too. */
static unsigned changed_patches(const vx_tile_keys *old, const vx_tile_keys *now)
{
    unsigned changed = 0;
    for (unsigned patch = 0; patch < VX_PATCHES; patch++) {
        uint32_t before = old->patches[patch], after = now->patches[patch];
        if (before != after && (!(after & UNSETTLED) || before & UNSETTLED))
            changed |= 1u << patch;
    }
    return changed;
}

static vx_window box_around(unsigned patches)
{
    uint32_t left = VX_MAP_TILE_SIDE, top = VX_MAP_TILE_SIDE, right = 0, bottom = 0;
    for (unsigned patch = 0; patch < VX_PATCHES; patch++) {
        if (!(patches >> patch & 1))
            continue;
        vx_window own = window_of(patch);
        left = own.x < left ? own.x : left;
        top = own.y < top ? own.y : top;
        right = own.x + PATCH_SIDE > right ? own.x + PATCH_SIDE : right;
        bottom = own.y + PATCH_SIDE;
    }
    return (vx_window){left, top, right - left, bottom - top};
}

static vx_status shrink_child(vx_context *context, const refresh *self, unsigned quadrant)
{
    vx_canvas child;
    vx_status status = vx_canvas_open(context, self->pyramid, false, &child);
    if (status == VX_OK)
        status = vx_tile_file_read(context, self->folder->path, vx_tile_child(self->tile, quadrant),
                                   &child);
    if (status == VX_OK)
        vx_canvas_shrink(&child, VX_WHOLE_TILE, quadrant, &self->fresh);
    vx_canvas_free(&child);
    return status;
}

static bool has_heights(const refresh *self)
{
    return self->tile.z == vx_tile_plan_heights_zoom(self->folder->plan);
}

/* Draws at least these patches onto a fresh canvas. */
static vx_status draw_patches(vx_context *context, refresh *self, unsigned patches)
{
    VX_TRY(vx_canvas_open(context, self->pyramid, has_heights(self), &self->fresh));
    if (self->source == VX_FROM_WORLD)
        return vx_canvas_draw(context, self->pyramid, self->tile, box_around(patches), &self->fresh,
                              &(vx_costs){0});
    unsigned quadrants = 0;
    for (unsigned patch = 0; patch < VX_PATCHES; patch++)
        quadrants |= (patches >> patch & 1) << quadrant_of(window_of(patch));
    for (unsigned quadrant = 0; quadrant < 4; quadrant++)
        if (quadrants >> quadrant & 1 && self->children[quadrant].content)
            VX_TRY(shrink_child(context, self, quadrant));
    return VX_OK;
}

static bool can_be_patched(const refresh *self)
{
    vx_tile_place place = vx_pyramid_place(self->pyramid, self->tile);
    return !self->folder->force && self->file.has_keys &&
           memcmp(&place, &self->file.place, sizeof place) == 0;
}

/* Puts the old tile's other patches beside the drawn ones, with their keys. */
static void keep_other_patches(refresh *self, unsigned drawn)
{
    for (unsigned patch = 0; patch < VX_PATCHES; patch++) {
        if (drawn >> patch & 1)
            continue;
        vx_canvas_copy(&self->old, window_of(patch), &self->fresh);
        if (self->keys.patches[patch] != self->file.keys.patches[patch])
            self->keys.whole = NO_KEY;
        self->keys.patches[patch] = self->file.keys.patches[patch];
    }
}

static vx_status read_old_tile(vx_context *context, refresh *self)
{
    VX_TRY(vx_canvas_open(context, self->pyramid, has_heights(self), &self->old));
    return self->file.exists
               ? vx_tile_file_read(context, self->folder->path, self->tile, &self->old)
               : VX_OK;
}

/* Sets `drawn` to the patches that were drawn again. Gives VX_INVALID if the old files are of no
 * use. */
static vx_status patch_old_tile(vx_context *context, refresh *self, unsigned *drawn)
{
    VX_TRY(read_old_tile(context, self));
    VX_TRY(find_keys(context, self, &self->keys));
    *drawn = changed_patches(&self->file.keys, &self->keys);
    if (*drawn == 0)
        return VX_OK;
    VX_TRY(draw_patches(context, self, *drawn));
    /* Drawing may have found that a chunk is being saved just now. */
    VX_TRY(find_keys(context, self, &self->keys));
    *drawn &= changed_patches(&self->file.keys, &self->keys);
    keep_other_patches(self, *drawn);
    return VX_OK;
}

/* The keys come last, because drawing has read the chunks by then. */
static vx_status draw_new_tile(vx_context *context, refresh *self)
{
    VX_TRY(draw_patches(context, self, ALL_PATCHES));
    return find_keys(context, self, &self->keys);
}

/* Finds whether the tile's files are up to date, and records what a later run can save by that. */
static vx_status check_old_tile(vx_context *context, refresh *self, bool *is_current)
{
    vx_tile_file *file = &self->file;
    uint64_t key = file->keys.whole;
    const bool same_stamps = self->keys.stamps && self->keys.stamps == file->keys.stamps;
    if (!same_stamps || key == NO_KEY || key & UNSETTLED)
        VX_TRY(key_of(context, self, VX_WHOLE_TILE, &key));
    *is_current = vx_tile_file_is_current(context, self->folder, file, key);
    const bool has_news = (file->exists && !file->is_stamped) ||
                          (self->keys.stamps != file->keys.stamps && key == file->keys.whole);
    if (!*is_current || !has_news)
        return VX_OK;
    file->keys.stamps = key == file->keys.whole ? self->keys.stamps : 0;
    return vx_tile_file_record(context, self->folder, file, self->tile);
}

static vx_status refresh_tile(vx_context *context, refresh *self, vx_tile_result *result)
{
    vx_tile_file *file = &self->file;
    VX_TRY(vx_tile_file_find(context, self->folder, self->tile, file));
    VX_TRY(stamps_of(context, self, &self->keys.stamps));
    bool is_current = false;
    if (file->has_keys)
        VX_TRY(check_old_tile(context, self, &is_current));
    if (is_current)
        return VX_OK;
    unsigned drawn = 0;
    vx_status status = can_be_patched(self) ? patch_old_tile(context, self, &drawn) : VX_INVALID;
    if (status == VX_INVALID) {
        vx_canvas_free(&self->fresh);
        drawn = ALL_PATCHES;
        status = draw_new_tile(context, self);
    }
    VX_TRY(status);
    result->was_drawn = drawn != 0;
    if (result->was_drawn)
        return vx_tile_file_store(context, self->folder, &self->fresh, &self->keys, file,
                                  &result->change);
    return VX_OK;
}

vx_status vx_tile_refresh(vx_context *context, const vx_tile_folder *folder, size_t index,
                          vx_tile_result *results)
{
    const vx_tile_plan *plan = folder->plan;
    refresh self = {.folder = folder,
                    .pyramid = plan->pyramid,
                    .tile = plan->tiles[index].tile,
                    .source = vx_tile_plan_source(plan, index)};
    for (unsigned quadrant = 0; quadrant < 4 && self.source == VX_FROM_CHILDREN; quadrant++) {
        size_t child = vx_tile_plan_child(plan, index, quadrant);
        if (child != VX_NOT_PLANNED)
            self.children[quadrant] = results[child];
    }
    vx_tile_result result = {0};
    vx_status status = refresh_tile(context, &self, &result);
    result.content = self.file.exists ? self.file.content : 0;
    if (status == VX_OK)
        results[index] = result;
    vx_canvas_free(&self.old);
    vx_canvas_free(&self.fresh);
    return status;
}
