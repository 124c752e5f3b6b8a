/* A world's table of materials, indexed by number and searchable by name. It holds copies of their
 * names and references to their pictures. It is reference-counted, and only its sole owner may
 * change it. For this folder alone. */
#ifndef VX_WORLD_TABLE_H
#define VX_WORLD_TABLE_H

#include "render/base/shared.h"
#include "render/world/material.h"

typedef struct vx_table {
    vx_material *materials;
    size_t count, capacity; /* the capacity is a power of two */
    /* A hash table by name. Materials in one bucket are chained, with the newest first. */
    int32_t *chains, *next;
    vx_slot drawing;         /* see vx_world_material_cache; every change empties it */
    vx_slot earlier_drawing; /* what `drawing` held, if materials have only been appended since */
} vx_table;

enum { VX_NO_MATERIAL = -1 };

/* Returns a copy of `original`, or with NULL a table of the built-in materials. Returns NULL
 * without memory. */
vx_table *vx_table_new(vx_context *context, const vx_table *original);

/* Appends a copy of the material, even if an equal one exists. Returns VX_TOO_LARGE once the table
 * is full. */
vx_status vx_table_append(vx_context *context, vx_table *table, const vx_material *material);

/* Replaces everything about a material except its strings. */
void vx_table_change(vx_table *table, vx_material_id id, const vx_material *look);

/* Returns the lowest number of a material with this name, or VX_NO_MATERIAL. Unless `equal` is
 * NULL, the material must also equal it. */
int32_t vx_table_find(const vx_table *table, const char *name, const vx_material *equal);

/* Iterates over the materials with this name, from the highest number down. Start with
 * VX_NO_MATERIAL as `before`, which also marks the end. */
int32_t vx_table_next_named(const vx_table *table, const char *name, int32_t before);

/* Returns whether a material is an unchanged built-in one. */
bool vx_table_is_builtin(const vx_table *table, size_t id);

/* Compares two pictures by their texels. Either may be NULL. */
bool vx_same_picture(const vx_texture *a, const vx_texture *b);

#endif
