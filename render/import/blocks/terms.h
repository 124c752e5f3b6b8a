/* The vocabulary of block names. No table lists whole blocks: "waxed_exposed_cut_copper_stairs"
 * is a filler, a dye, a finish, a thing and a form, and any mix of terms has a look. */
#ifndef VX_IMPORT_BLOCKS_TERMS_H
#define VX_IMPORT_BLOCKS_TERMS_H

#include "render/world/material.h"

/* Where a paint's colour comes from, if not from the table alone. */
typedef enum vx_tint {
    VX_TINT_NONE,
    VX_TINT_GRASS, /* the biome; the table has the temperate colour */
    VX_TINT_FOLIAGE,
    VX_TINT_WATER,
    VX_TINT_NAMED, /* the dye or the matter that the name gives */
    VX_TINT_FIRED, /* the dye, as it comes out on clay */
} vx_tint;

typedef struct vx_term_paint {
    uint8_t pattern;        /* vx_pattern */
    uint32_t color, accent; /* 0xRRGGBB; 0 is none */
    uint8_t tint;           /* vx_tint */
} vx_term_paint;

typedef enum vx_role {
    VX_ROLE_THING,   /* a whole look: stone, poppy, furnace */
    VX_ROLE_TREE,    /* a species, with the paints of vx_species_paint */
    VX_ROLE_PART,    /* of a tree; `detail` is a vx_tree_part */
    VX_ROLE_FORM,    /* a shape for any thing or tree; its own paints serve where none is named */
    VX_ROLE_FINISH,  /* another pattern for a thing; the one that comes first in its table wins */
    VX_ROLE_DYE,     /* a colour, and as its side the same on clay */
    VX_ROLE_MARK,    /* `detail` is a vx_mark */
    VX_ROLE_SYNONYM, /* stands for other terms, or for nothing */
    VX_ROLES
} vx_role;

typedef enum vx_species_paint { VX_PAINT_PLANKS, VX_PAINT_BARK, VX_PAINT_LEAVES } vx_species_paint;

typedef enum vx_tree_part {
    VX_PART_PLANKS,
    VX_PART_LOG,
    VX_PART_BARK,
    VX_PART_LEAVES,
    VX_PART_SAPLING
} vx_tree_part;

typedef enum vx_mark {
    VX_MARK_STRIPPED,
    VX_MARK_MOSSY,
    VX_MARK_ORE,
    VX_MARK_POTTED,
    VX_MARK_WALL,
    VX_MARK_DOUBLE,
    VX_MARK_TOP,
    VX_MARK_BOTTOM,
    VX_MARK_FLAT,
    VX_MARK_OPEN,
    VX_MARK_LIT,
    VX_MARK_FLOWING
} vx_mark;

typedef struct vx_term {
    const char *words;              /* a name may leave out the underscores, and add an s */
    vx_term_paint paints[VX_SIDES]; /* a side or a bottom that is left out is as the top */
    const char *means;              /* of a synonym */
    uint8_t shape, variant;         /* as in vx_shape */
    uint8_t detail;                 /* see vx_role; of a crop, the age at which it is ripe */
    uint8_t clear, glow, dim;       /* percent */
    bool hidden;
    bool vague; /* gives way to any other thing in the name, as "stone" does to "granite" */
} vx_term;

typedef struct vx_term_table {
    vx_role role;
    const vx_term *terms;
    size_t count;
} vx_term_table;

/* Lists of tables, each ending with an empty one. */
extern const vx_term_table vx_grammar_terms[], vx_land_terms[], vx_plant_terms[], vx_made_terms[],
    vx_luanti_terms[];

#endif
