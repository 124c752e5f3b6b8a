/* The table of the built-in models of Minecraft's blocks, for those whose state shows in more than
 * their shape (render/world/shape.h) can say. For this folder alone. */
#ifndef VX_MODEL_BLOCK_TABLE_H
#define VX_MODEL_BLOCK_TABLE_H

#include "render/model/states/mounting.h"

/* One box of a model. */
typedef struct vx_block_part {
    const char *when; /* for vx_state_holds; "" is always */
    /* A letter for the paint of all its faces, or three for top, sides and bottom, or six in the
     * order of vx_face. builtin.c has the letters, and "-" leaves a face out. */
    const char *paints;
    float box[6];   /* two corners, in sixteenths */
    uint8_t turns;  /* quarter turns clockwise about the cell's middle */
    float tilt;     /* degrees about x, toward the south */
    float pivot[2]; /* the y and z that it tilts about */
} vx_block_part;

typedef struct vx_block_row {
    const char *names; /* for vx_name_matches */
    vx_mounting mounting;
    const vx_block_part *parts; /* they end with one that is zeroed */
    const char *when;           /* for vx_state_holds; may be NULL */
    /* The pattern and the accent of the paint "f", in the colour of the material's side. */
    uint8_t front;
    uint32_t accent;
} vx_block_row;

/* The first row that matches a block counts. Each list ends with a zeroed row. */
extern const vx_block_row vx_machine_rows[], vx_furnishing_rows[];

#define PARTS(...) .parts = ((const vx_block_part[]){__VA_ARGS__, {0}})
#define IF(condition, letters, ...)                \
    {                                              \
        condition, letters, .box = { __VA_ARGS__ } \
    }
#define BOX(letters, ...) IF("", letters, __VA_ARGS__)
#define CUBE(letters) BOX(letters, 0, 0, 0, 16, 16, 16)
#define TURNED(quarters, condition, letters, ...)                     \
    {                                                                 \
        condition, letters, .box = {__VA_ARGS__}, .turns = (quarters) \
    }
#define TILTED(degrees, y, z, condition, letters, ...)                                 \
    {                                                                                  \
        condition, letters, .box = {__VA_ARGS__}, .tilt = (degrees), .pivot = { y, z } \
    }
/* A box on the north side, and its like on the other three. */
#define AROUND(letters, ...)                                                  \
    TURNED(0, "", letters, __VA_ARGS__), TURNED(1, "", letters, __VA_ARGS__), \
        TURNED(2, "", letters, __VA_ARGS__), TURNED(3, "", letters, __VA_ARGS__)
/* The same, for each side whose property has one of these values. */
#define TOWARD(values, letters, ...)                      \
    TURNED(0, "north=" values, letters, __VA_ARGS__),     \
        TURNED(1, "east=" values, letters, __VA_ARGS__),  \
        TURNED(2, "south=" values, letters, __VA_ARGS__), \
        TURNED(3, "west=" values, letters, __VA_ARGS__)
#define FRONT(pattern, color) .front = VX_PATTERN_##pattern, .accent = (color)

#endif
