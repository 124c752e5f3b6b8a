/* The fields of a paged world. For this folder alone. */
#ifndef VX_WORLD_PAGED_PRIVATE_H
#define VX_WORLD_PAGED_PRIVATE_H

#include "render/world/builder_private.h"
#include "render/world/column_store.h"
#include "render/world/transform.h"

/* This is reference-counted, and only its sole owner may change it. Worlds that were derived from
 * one another share the store. */
typedef struct vx_pages {
    vx_column_store *store;
    vx_transform transform; /* from the store's axes to the world's; it never crops */
    const struct vx_page_step **steps;
    size_t step_count, step_capacity;
    vx_box added; /* around the voxels that steps add */

    /* What a survey has found. Until then the boxes are the listing's. */
    int survey; /* vx_survey */
    vx_box bounds, visible;
    size_t bytes;     /* of all columns, or 0 if that is not known */
    uint64_t *voxels; /* by material */
    vx_slot surveyed; /* the world that the fullest survey so far has made */
} vx_pages;

/* Gives the builder pages of its own, which it may change and which have not been surveyed. */
vx_status vx_builder_own_pages(vx_builder *builder, vx_pages **pages);

/* Returns the box that a box of the store becomes in the world. */
vx_box vx_pages_place(const vx_pages *pages, vx_box box);

/* Returns whether it pays, and is exact, to decode a column only down to its floor. */
bool vx_pages_can_skip_underground(const vx_pages *pages);

/* Sets the bounds to those of the listing and the steps. */
void vx_pages_guess_bounds(vx_pages *pages);

#endif
