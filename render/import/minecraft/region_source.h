/* The page source of Minecraft Java Edition, in which each region file is a page. */
#ifndef VX_IMPORT_MINECRAFT_REGION_SOURCE_H
#define VX_IMPORT_MINECRAFT_REGION_SOURCE_H

#include "render/import/minecraft/region.h"
#include "render/import/reader/format.h"

/* Makes the job's world of the regions in a folder of its files. "" is the top. */
vx_status vx_import_regions(const vx_import_job *job, const char *folder);

/* Makes the job's world of its bytes, a region with the coordinates and kind of `place`. */
vx_status vx_import_region(const vx_import_job *job, const vx_region *place);

#endif
