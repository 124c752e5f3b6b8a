/* Builds a block model from boxes, which Minecraft calls elements, or from single quads. After a
 * failure a builder adds nothing more, so its status is checked only at the end. */
#ifndef VX_MODEL_BUILDER_H
#define VX_MODEL_BUILDER_H

#include "render/model/model.h"

/* How everything that is added is turned about the cell's centre, and when it exists. */
typedef struct vx_model_placement {
    uint8_t turns[3];   /* quarter turns clockwise about x, then y, then z, seen from the + side */
    double yaw;         /* degrees clockwise about y, after those; it leaves no quad culled */
    uint8_t last_turns; /* further quarter turns about y, which an edit gave the block */
    bool uvlock;        /* an element's textures stay upright in the world */
    uint16_t cases, first_pick, last_pick; /* as in a vx_model_quad */
    bool fluid;
} vx_model_placement;

#define VX_UNPLACED ((vx_model_placement){.cases = VX_EVERY_CASE, .last_pick = VX_LAST_PICK})

/* Start one with vx_model_begin. The caller may change `placement` at any time, and sets `merges`,
 * `foliage` and `note` in the model itself. */
typedef struct vx_model_builder {
    vx_context *context;
    vx_status status;
    vx_block_model *model;
    size_t quad_capacity, paint_capacity;
    vx_model_placement placement;
} vx_model_builder;

vx_status vx_model_begin(vx_context *context, vx_model_builder *builder);

/* Gives the caller a reference to the model if both `status` and the builder's own are VX_OK, and
 * otherwise frees it. */
vx_status vx_model_end(vx_model_builder *builder, vx_status status, const vx_block_model **model);

enum { VX_NO_PAINT = -1 };

/* Returns the number of an equal paint, and adds a copy if there is none. Returns VX_NO_PAINT after
 * a failure. */
int vx_model_add_paint(vx_model_builder *builder, const vx_paint *paint);

/* Adds a quad, of which only `corners`, `uvs`, `paint`, `cull` and `unshaded` are read. One without
 * area is left out. More than VX_MAX_MODEL_QUADS give VX_TOO_LARGE. */
void vx_model_add_quad(vx_model_builder *builder, vx_model_quad quad);

typedef struct vx_element_face {
    bool shown;
    uint16_t paint;
    bool has_uv;   /* without, the texture lies as it would on a whole cube */
    float uv[4];   /* left, top, right and bottom, in sixteenths of the texture */
    uint8_t turns; /* of the texture, clockwise */
    uint8_t cull;  /* as in a vx_model_quad */
} vx_element_face;

/* A box. Lengths are in sixteenths of a voxel. */
typedef struct vx_element {
    float from[3], to[3];
    vx_element_face faces[VX_FACES];
    double origin[3], angles[3]; /* degrees anticlockwise about x, then y, then z */
    bool rescale; /* it is stretched so that its turned edges span as much as before */
    bool unshaded;
} vx_element;

void vx_model_add_element(vx_model_builder *builder, const vx_element *element);

/* Returns a box with all six faces, each with the paint of its vx_side. A face that lies in the
 * cell's border is hidden by the neighbour there. */
vx_element vx_element_of_box(const float from[3], const float to[3], const int paints[VX_SIDES]);

#endif
