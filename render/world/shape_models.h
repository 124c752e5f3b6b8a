/* The table of the boxes of each kind of shape, as it stands on the floor facing north, and the
 * rule by which they adapt. For shape.c alone. */
#ifndef VX_WORLD_SHAPE_MODELS_H
#define VX_WORLD_SHAPE_MODELS_H

#include "render/world/shape_kind.h"

typedef enum vx_shape_rule {
    VX_RULE_FIXED,  /* the body as it is */
    VX_RULE_HEIGHT, /* the body, whose boxes all stand on the floor, squeezed to the level */
    VX_RULE_WIDTH,  /* the body's one box, as wide as the level */
    VX_RULE_OPENS,  /* the body, or when open the other boxes */
    /* From here on, the rules reach out to what the shape joins. */
    VX_RULE_ARMS,   /* the body, and the other boxes toward each side that it joins */
    VX_RULE_CLINGS, /* the same, but with nothing to join it joins the side behind */
    VX_RULE_PANE,   /* the body's one box, drawn out to the sides that it joins */
    VX_RULE_WALL,   /* as a pane where it runs straight through, else as with arms */
    VX_RULE_TRACK,  /* the body, or a rail curve, laid toward the rails beside it */
} vx_shape_rule;

/* Both lists end with an empty box; `other` may be NULL. */
typedef struct vx_shape_model {
    const char *name;
    const vx_shape_part *body, *other;
    vx_shape_rule rule;
    uint8_t usual_level; /* 0 where the level means nothing */
} vx_shape_model;

const vx_shape_model *vx_shape_model_of(vx_shape_kind kind);

#endif
