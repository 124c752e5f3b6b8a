/* What a game's world tells of itself besides its blocks: its name, dimensions, spawn and players.
 * Finding them decodes no chunk. A world that was read from a game's save has them as
 * `world->facts`, and keeps them through crops and edits.
 *
 * Positions are the game's own block coordinates, before any `offset` or `up` of a request. */
#ifndef VX_WORLD_FACTS_H
#define VX_WORLD_FACTS_H

#include <stdint.h>

#include "render/base/context.h"

enum { VX_FACT_TEXT_SIZE = 128 };

/* Which of the game's three dimensions one resembles. That decides its sky and its light. */
typedef enum vx_dimension_kind { VX_OVERWORLD, VX_NETHER, VX_END } vx_dimension_kind;

typedef struct vx_dimension {
    /* "overworld", "nether", "end" or "namespace:path". Such a name has only a-z, 0-9 and "_-./:",
     * and no step of it starts with a dot. */
    char name[VX_FACT_TEXT_SIZE];
    vx_dimension_kind kind;
    bool has_ceiling;
    int32_t ceiling; /* the y of the roof's highest layer */
} vx_dimension;

/* The spawn, or where a player is. */
typedef struct vx_landmark {
    char name[VX_FACT_TEXT_SIZE];      /* valid UTF-8 from the save, so escape it */
    char dimension[VX_FACT_TEXT_SIZE]; /* The world may have no chunk of this dimension. */
    int32_t position[3];
    bool on_surface; /* The save gives no height: the game looks for the ground there. */
} vx_landmark;

/* A zeroed list is empty. Its owner frees `items`. */
typedef struct vx_landmarks {
    vx_landmark *items;
    size_t count, capacity;
} vx_landmarks;

/* This is reference-counted, and never changes once a world has it. */
typedef struct vx_world_facts {
    char name[VX_FACT_TEXT_SIZE]; /* valid UTF-8 from the save, so escape it; may be empty */
    /* Those that have chunks, and at least one: overworld, nether, end, then the rest by name. */
    vx_dimension *dimensions;
    size_t dimension_count, dimension_capacity;
    const vx_dimension *dimension; /* the one that the world's voxels are of */
    bool has_spawn;
    vx_landmark spawn;
    bool mirrors_z; /* The game's z runs against voxshot's, as Luanti's does: see vx_game_z. */

    /* Reads the players as the save has them now, and appends them. A player's file that cannot be
     * read is a warning. It is NULL if the save cannot hold players. */
    vx_status (*read_players)(vx_context *context, const void *save, vx_landmarks *players);
    const void *save; /* a reference, for read_players */
} vx_world_facts;

/* Returns voxshot's name of a dimension: "nether" for "minecraft:the_nether", and so on. */
const char *vx_dimension_name(const char *name);

/* Returns the dimension with that name or the game's id, or NULL. `facts` may be NULL. */
const vx_dimension *vx_dimension_find(const vx_world_facts *facts, const char *name);

/* Converts a voxel's z to the game's, or the game's to a voxel's. `facts` may be NULL. The x and y
 * of a voxel are always the game's. */
static inline int32_t vx_game_z(const vx_world_facts *facts, int32_t z)
{
    return facts && facts->mirrors_z ? -1 - z : z;
}

#endif
