/* What each material puts into its cell, in the form that rays are tested against. That is a box
 * of one medium, which stands on the cell's floor, and any number of flat patches. A cube is only a
 * box, a fence is only patches, and a waterlogged fence is both. */
#ifndef VX_TRACE_SCENE_CELL_LOOKS_H
#define VX_TRACE_SCENE_CELL_LOOKS_H

#include "render/model/look.h"
#include "render/trace/scene/surfaces.h"

/* A parallelogram or a triangle, in the cell's coordinates. */
typedef struct vx_traced_patch {
    vx_float3 corner, normal;
    vx_float3 to_edges[2]; /* Dotted with an offset from the corner, they run from 0 to 1. */
    vx_float3 uv, uv_steps[2];
    const vx_traced_surface *surface;
    uint16_t cases, first_pick, last_pick; /* as in a vx_model_quad */
    uint8_t cull;
    uint8_t face; /* the cell's vx_face that it lies in, or VX_FACES */
    bool is_triangle;
} vx_traced_patch;

/* It owns its arrays. A zeroed one has not been made. */
typedef struct vx_cell_look {
    const vx_material *material;
    const vx_block_model *model; /* It keeps alive the pictures by which texels are shared. */
    vx_medium medium;
    float level;    /* the height of the box; 0 if there is none */
    bool is_liquid; /* Under the same liquid, its box fills the cell. */
    /* The box's textures: `sides`, or else the patches, which then all belong to its faces. */
    const vx_traced_surface *sides[VX_SIDES];

    vx_traced_patch *patches;
    vx_traced_surface *surfaces;
    size_t patch_count, surface_count;
    bool merges;
    vx_float3 low, high; /* the bounds of the patches */

    /* The bounds of what glows, within the cell, and about how brightly they do. */
    vx_float3 glow_low, glow_high;
    float glow;
} vx_cell_look;

/* `is_stock` is as for vx_finish_of. The caller frees the look, on failure too. */
vx_status vx_cell_look_make(vx_context *context, const vx_surface_maker *maker,
                            const vx_packs *packs, const vx_material *material, bool is_stock,
                            vx_cell_look *look);
void vx_cell_look_free(vx_cell_look *look);

/* Whether its patches are shapes of their own, and not the faces of its box. */
static inline bool vx_has_free_patches(const vx_cell_look *look)
{
    return look->patch_count && (look->level == 0 || look->sides[0]);
}

/* Whether any of its patches reach into another cell. */
bool vx_cell_look_overhangs(const vx_cell_look *look);

/* `above` is the look of the cell above, or NULL if that is unknown. */
static inline float vx_level_under(const vx_cell_look *look, const vx_cell_look *above)
{
    bool is_full =
        look->is_liquid && above && above->is_liquid && above->medium.key == look->medium.key;
    return is_full ? 1 : look->level;
}

static inline vx_cell_class vx_class_under(const vx_cell_look *look, const vx_cell_look *above)
{
    if (vx_has_free_patches(look) || look->medium.key >= VX_MIXED_CELL ||
        (look->level > 0 && vx_level_under(look, above) < 1))
        return VX_MIXED_CELL;
    return (vx_cell_class)look->medium.key;
}

#endif
