/* Copies a schematic's dense box of cells into a builder. The schematic's reader supplies the cells
 * in the file's order, and this module takes them 16 layers at a time to save memory. */
#ifndef VX_IMPORT_GAMES_VOLUME_H
#define VX_IMPORT_GAMES_VOLUME_H

#include "render/import/reader/format.h"

/* The order of the file's axes, from the slowest to the fastest. Luanti's z is also mirrored. */
typedef enum vx_cell_order { VX_JAVA_YZX, VX_BEDROCK_XYZ, VX_LUANTI_ZYX } vx_cell_order;

/* Writes the materials of `count` cells from `first` on. It is called in the file's order. */
typedef vx_status vx_cell_reader(void *source, uint64_t first, size_t count, vx_material_id *cells);

typedef struct vx_volume {
    int64_t origin[3], size[3]; /* These are in the file's coordinates. */
    vx_cell_order order;
} vx_volume;

/* Counts the cells. Fails with VX_INVALID for a negative size, or for more cells than a file can
 * hold. */
vx_status vx_volume_cells(vx_context *context, const vx_volume *volume, uint64_t *cells);

/* Fails with VX_INVALID unless the array named `key` has at least `needed` elements. */
vx_status vx_volume_expect(vx_context *context, const vx_volume *volume, const char *key,
                           uint64_t present, uint64_t needed);

/* Reads all cells into the builder, where air erases nothing. The caller must already have checked
 * that the file holds as many cells as it declares. */
vx_status vx_volume_read(const vx_import_job *job, const vx_volume *volume, vx_cell_reader *read,
                         void *source);

#endif
