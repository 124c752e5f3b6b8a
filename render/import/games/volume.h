/* A schematic's box of cells on its way into a builder, a slab at a time. */
#ifndef VX_IMPORT_GAMES_VOLUME_H
#define VX_IMPORT_GAMES_VOLUME_H

#include "render/import/format.h"

/* The file's axes, from the slowest to the fastest. Luanti's z is mirrored as well. */
typedef enum vx_cell_order { VX_JAVA_YZX, VX_BEDROCK_XYZ, VX_LUANTI_ZYX } vx_cell_order;

/* Gives the materials of `count` cells from `first` on. Calls come in the file's order. */
typedef vx_status vx_cell_reader(void *source, uint64_t first, size_t count, vx_material_id *cells);

typedef struct vx_volume {
    int64_t origin[3], size[3]; /* in the file's coordinates */
    vx_cell_order order;
} vx_volume;

/* VX_INVALID for a negative side, and for more cells than any file could hold. */
vx_status vx_volume_cells(vx_context *context, const vx_volume *volume, uint64_t *cells);

/* VX_INVALID unless the array named `key` has at least `needed` elements. */
vx_status vx_volume_expect(vx_context *context, const vx_volume *volume, const char *key,
                           uint64_t present, uint64_t needed);

/* Check first that the file holds as many cells as it declares. Air leaves what is there. */
vx_status vx_volume_read(const vx_reading *reading, const vx_volume *volume, vx_cell_reader *read,
                         void *source);

#endif
