/* A world's materials by number, with copies of their names and references to their pictures.
 * Counted, and changed only by its sole owner. For this folder alone. */
#ifndef VX_WORLD_TABLE_H
#define VX_WORLD_TABLE_H

#include "render/base/shared.h"
#include "render/world/material.h"

typedef struct vx_table {
    vx_material *materials;
    size_t count, capacity; /* the capacity is a power of two */
    /* Materials whose names hash alike are chained, the newest first. */
    int32_t *chains, *next;
} vx_table;

enum { VX_NO_MATERIAL = -1 };

/* A copy of `original`, or with NULL the built-in materials. */
vx_table *vx_table_new(vx_context *context, const vx_table *original);

/* Adds a copy, even of a material that is there. VX_TOO_LARGE once the table is full. */
vx_status vx_table_append(vx_context *context, vx_table *table, const vx_material *material);

/* Gives a material the look of `look`. It keeps its name. */
void vx_table_change(vx_table *table, vx_material_id id, const vx_material *look);

/* The lowest number of a material of this name that also equals `equal`, unless that is NULL. */
int32_t vx_table_find(const vx_table *table, const char *name, const vx_material *equal);

/* The highest number below `before` of a material of this name. Start from VX_NO_MATERIAL. */
int32_t vx_table_namesake(const vx_table *table, const char *name, int32_t before);

/* Whether a material is the built-in one of its number, unchanged. */
bool vx_table_is_builtin(const vx_table *table, size_t id);

/* By their texels. Either may be NULL. */
bool vx_same_picture(const vx_texture *a, const vx_texture *b);

#endif
