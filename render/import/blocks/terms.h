/* The vocabulary from which block names are made. No table lists whole blocks. Instead each word of
 * a name is a term with a role, and any mix of terms has a look. For example,
 * "waxed_exposed_cut_copper_stairs" is an ignored word, a dye, a finish, a thing and a form. name.h
 * finds the terms in a name, and compose.h combines them. */
#ifndef VX_IMPORT_BLOCKS_TERMS_H
#define VX_IMPORT_BLOCKS_TERMS_H

#include "render/world/material.h"

/* Says what changes a paint's colour from the one in the table. */
typedef enum vx_tint {
    VX_TINT_NONE,
    VX_TINT_GRASS, /* The biome changes these three. The table has the temperate colour. */
    VX_TINT_FOLIAGE,
    VX_TINT_WATER,
    VX_TINT_NAMED, /* The paint takes the colour of the dye or the thing in the name. */
    VX_TINT_FIRED, /* The paint takes the colour that the dye has on terracotta. */
} vx_tint;

typedef struct vx_term_paint {
    uint8_t pattern;        /* This is a vx_pattern. */
    uint32_t color, accent; /* These are 0xRRGGBB, or 0 for none. */
    uint8_t tint;           /* This is a vx_tint. */
} vx_term_paint;

typedef enum vx_role {
    VX_ROLE_THING, /* A thing has a whole look: stone, poppy, furnace. */
    VX_ROLE_TREE,  /* A species of tree has the three paints of vx_species_paint. */
    VX_ROLE_PART,  /* A part of a tree has a vx_tree_part as its `detail`. */
    /* A form gives a shape to any thing or tree. Its own paints are used if the name has
     * neither. */
    VX_ROLE_FORM,
    /* A finish gives a thing another pattern. Of two, the earlier in the table wins. */
    VX_ROLE_FINISH,
    /* A dye has its colour as its top paint, and its colour on terracotta as its side paint. */
    VX_ROLE_DYE,
    VX_ROLE_MODIFIER, /* A modifier, such as "mossy", has a vx_modifier as its `detail`. */
    VX_ROLE_SYNONYM,  /* A synonym stands for other terms, or for nothing. */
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

typedef enum vx_modifier {
    VX_MODIFIER_STRIPPED,
    VX_MODIFIER_MOSSY,
    VX_MODIFIER_ORE,
    VX_MODIFIER_POTTED,
    VX_MODIFIER_WALL,
    VX_MODIFIER_DOUBLE,
    VX_MODIFIER_TOP,
    VX_MODIFIER_BOTTOM,
    VX_MODIFIER_FLAT,
    VX_MODIFIER_OPEN,
    VX_MODIFIER_LIT,
    VX_MODIFIER_FLOWING
} vx_modifier;

typedef struct vx_term {
    /* A name may spell these without underscores, or with an added s. */
    const char *words;
    /* A side or a bottom that is left out is painted like the top. */
    vx_term_paint paints[VX_SIDES];
    const char *means;      /* The terms that a synonym stands for. */
    uint8_t shape, variant; /* These are the kind and the variant of a vx_shape. */
    /* See vx_role. For a crop, this is the age at which it is ripe. */
    uint8_t detail;
    uint8_t clear, glow, dim; /* Transparency, emission and darkening, each in percent. */
    bool hidden;
    /* Any other thing in the name overrides this one, as "granite" overrides "stone". */
    bool generic;
} vx_term;

typedef struct vx_term_table {
    vx_role role;
    const vx_term *terms;
    size_t count;
} vx_term_table;

/* Each of these is a list of tables that ends with an empty one. */
extern const vx_term_table vx_grammar_terms[], vx_land_terms[], vx_plant_terms[], vx_made_terms[],
    vx_luanti_terms[];

#endif
