/* Finds the dimensions of a Java Edition world, in the layouts of the game before and since 26.1,
 * of Paper and other Bukkit servers, of data packs, and of Forge's old mods. */
#ifndef VX_IMPORT_MINECRAFT_DIMENSIONS_H
#define VX_IMPORT_MINECRAFT_DIMENSIONS_H

#include "render/import/reader/format.h"

/* Returns true if the folder has the regions of any of the game's dimensions below it. */
bool vx_has_region_folder(const vx_files *files);

/* Appends the folders that hold the regions of any dimension. One that lies beside the world's own
 * folder has an absolute path. */
vx_status vx_list_region_folders(vx_context *context, const vx_files *files, vx_names *folders);

/* Gives the job's builder the world's facts, and writes the folder of the job's dimension. */
vx_status vx_choose_region_folder(const vx_import_job *job, char folder[PATH_MAX]);

/* Gives the job's builder the facts of regions that come without their world. Nothing in them
 * tells their dimension, so they are of the one that the job asks for. */
vx_status vx_facts_of_bare_regions(const vx_import_job *job);

#endif
