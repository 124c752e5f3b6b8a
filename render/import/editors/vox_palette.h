/* Turns the colour indices of a MagicaVoxel file into materials. The colours come from the file's
 * palette, and the rest from its material chunks. */
#ifndef VX_IMPORT_EDITORS_VOX_PALETTE_H
#define VX_IMPORT_EDITORS_VOX_PALETTE_H

#include "render/base/cursor.h"
#include "render/world/builder.h"

enum { VX_VOX_COLORS = 256 };

/* A zeroed value is the editor's default palette. */
typedef struct vx_vox_palette {
    vx_bytes rgba;
    float transparency[VX_VOX_COLORS], emission[VX_VOX_COLORS];
    vx_finish finishes[VX_VOX_COLORS];
    /* An entry is VX_AIR until it is first used. */
    vx_material_id ids[VX_VOX_COLORS];
} vx_vox_palette;

/* These read a MATL chunk, and the MATT chunk of older versions. */
void vx_vox_read_material(vx_vox_palette *palette, vx_cursor *chunk);
void vx_vox_read_old_material(vx_vox_palette *palette, vx_cursor *chunk);
/* Adds the material of a colour index to the builder, and stores its number in ids[index]. */
vx_status vx_vox_make_material(vx_vox_palette *palette, vx_builder *builder, uint8_t index);

#endif
