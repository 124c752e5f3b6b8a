/* The page source of Luanti's map.sqlite. */
#ifndef VX_IMPORT_LUANTI_MAP_SOURCE_H
#define VX_IMPORT_LUANTI_MAP_SOURCE_H

#include "render/import/reader/format.h"

enum { VX_MOST_MAPS = 2 };

/* Makes the job's world of some databases among its files. Each block comes from the first that has
 * it. If the job has bytes, they are the one database, and its path may be NULL. */
vx_status vx_import_maps(const vx_import_job *job, const char *const *paths, size_t count);

#endif
