/* The surface of a material's face, which is a plain colour, a procedural pattern or a user's
 * picture. */
#ifndef VX_WORLD_TEXTURE_H
#define VX_WORLD_TEXTURE_H

#include <stdbool.h>
#include <stdint.h>

#include "render/base/color.h"

enum { VX_PATTERN_SIDE = 16, VX_MAX_TEXTURE_SIDE = 256 };

/* Stored worlds hold these numbers, so add new ones only at the end. The accent is a pattern's
 * second colour. */
typedef enum vx_pattern {
    VX_PATTERN_PLAIN,
    VX_PATTERN_SMOOTH,
    VX_PATTERN_GRAIN,
    VX_PATTERN_GRASS,
    VX_PATTERN_TURF, /* soil under a fringe of the accent */
    VX_PATTERN_SOIL,
    VX_PATTERN_ROCK,
    VX_PATTERN_ORE, /* rock with nuggets of the accent */
    VX_PATTERN_STRATA,
    VX_PATTERN_COBBLE, /* any accent is moss */
    VX_PATTERN_GRAVEL,
    VX_PATTERN_BRICK,   /* the accent is mortar */
    VX_PATTERN_MASONRY, /* any accent is moss */
    VX_PATTERN_TILES,
    VX_PATTERN_POLISHED,
    VX_PATTERN_CARVED,
    VX_PATTERN_BARK,
    VX_PATTERN_BARK_ACROSS,
    VX_PATTERN_BIRCH, /* the accent is its scars */
    VX_PATTERN_RINGS, /* the accent is the bark around them */
    VX_PATTERN_PLANKS,
    VX_PATTERN_RIBS,
    VX_PATTERN_LEAVES, /* any accent is blossom */
    VX_PATTERN_SPOTS,  /* of the accent */
    VX_PATTERN_CLOTH,
    VX_PATTERN_CRYSTAL,
    VX_PATTERN_GLASS, /* the accent is its frame */
    VX_PATTERN_WATER,
    VX_PATTERN_LAVA, /* the accent is its hottest veins */
    VX_PATTERN_LAMP, /* the accent is its lattice */
    VX_PATTERN_METAL,
    VX_PATTERN_PANEL,      /* any accent is its frame */
    VX_PATTERN_WINDOW,     /* a panel with four lights of the accent */
    VX_PATTERN_BAND,       /* ribs with a belt of the accent */
    VX_PATTERN_HEARTH,     /* cobble with a mouth of the accent */
    VX_PATTERN_BOOKS,      /* the accent is the shelves */
    VX_PATTERN_FACE,       /* eyes and a mouth of the accent */
    VX_PATTERN_SMALL_FACE, /* the same, on the middle of its lower half */
    VX_PATTERN_MOUTH,      /* a round opening of the accent */
    VX_PATTERN_ARROW,      /* of the accent, pointing up */
    VX_PATTERN_QUADRANT,   /* quarter circles of the accent around one corner */
    VX_PATTERNS            /* a number from a file is valid if it is below this */
} vx_pattern;

/* A texel of a picture whose alpha is at most this is a hole: it is not drawn, has no depth and
 * casts no shadow. */
enum { VX_HOLE_ALPHA = 25 };

/* A user's picture, as a square of texels. It is reference-counted and immutable. */
typedef struct vx_texture {
    uint32_t side; /* a power of two, up to VX_MAX_TEXTURE_SIDE */
    bool has_holes;
    vx_color texels[]; /* rows from the top */
} vx_texture;

/* Sets `has_holes`. Whoever makes a texture calls this once its texels are filled in. */
void vx_texture_find_holes(vx_texture *texture);

typedef struct vx_surface {
    vx_color color;            /* a pattern's mean colour, and the colour when textures are off */
    vx_color accent;           /* a pattern's second colour; with alpha 0 there is none */
    uint8_t pattern;           /* vx_pattern */
    const vx_texture *picture; /* replaces the pattern unless it is NULL */
} vx_surface;

#endif
