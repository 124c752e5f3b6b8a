/* Reads the small files of a Java Edition world that tell of the world itself: level.dat, and those
 * of its players. */
#ifndef VX_IMPORT_MINECRAFT_LEVEL_H
#define VX_IMPORT_MINECRAFT_LEVEL_H

#include "render/import/minecraft/nbt.h"
#include "render/import/reader/files.h"
#include "render/world/facts.h"

#define VX_LEVEL_FILE "level.dat"

/* A gzipped NBT file. A zeroed one is empty. */
typedef struct vx_dat_file {
    const vx_nbt *root; /* NULL if the file is missing, unreadable or damaged */
    vx_buffer bytes;
    vx_nbt_document document;
} vx_dat_file;

/* Fails only for want of memory or time. The caller frees the file whatever the result. */
vx_status vx_dat_file_read(vx_context *context, const vx_files *files, const char *path,
                           vx_dat_file *file);
void vx_dat_file_free(vx_dat_file *file);

/* Fills in all but the dimensions. `data` is level.dat's compound `Data`, or NULL. */
vx_status vx_level_facts(vx_context *context, const vx_files *files, const vx_nbt *data,
                         vx_world_facts *facts);

/* Writes the name of a dimension that has a number, as all had before 1.16. */
void vx_name_numbered_dimension(int64_t number, char name[VX_FACT_TEXT_SIZE]);

#endif
