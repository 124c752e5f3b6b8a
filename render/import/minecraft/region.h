/* Reads one region file (r.X.Z.mca) of Minecraft's Anvil format. A region has 32 x 32 chunks. It is
 * read in 16 pages of 8 x 8 chunks, so that a large world can load each page on demand. */
#ifndef VX_IMPORT_MINECRAFT_REGION_H
#define VX_IMPORT_MINECRAFT_REGION_H

#include "render/import/games/damage.h"
#include "render/import/games/records.h"
#include "render/import/reader/files.h"

enum { VX_REGION_PAGES = 16 };

/* Says where a region is and how to read it. It borrows everything, and may be copied. */
typedef struct vx_region {
    vx_bytes bytes;        /* The whole file, or empty to read it from `files`. */
    const vx_files *files; /* This may be NULL if there are bytes. */
    const char *folder;    /* The folder of the region and its .mcc files. "" is the top. */
    int32_t x, z;
    const vx_box *only;    /* Chunks outside this box are skipped. May be NULL. */
    bool unfinished;       /* Chunks that the game has not finished are read too. */
    const char *open_path; /* This is set only while `file` is open. */
    int file;
} vx_region;

/* Returns true if a file starts with a plausible table of chunks. */
bool vx_region_recognizes(vx_bytes head);

/* Reads a region's coordinates from its name. Returns false unless that is exactly "r.X.Z.mca". */
bool vx_region_parse_name(const char *name, int32_t *x, int32_t *z);
/* Sets the region's coordinates to those that most of its chunks state. `found` says whether any
 * chunk stated some. */
vx_status vx_region_locate(vx_context *context, vx_region *region, bool *found);

/* Sets `found` if the region has a finished chunk anywhere, inside `only` or not. */
vx_status vx_region_find_finished(vx_context *context, const vx_region *region, bool *found);

/* Appends the sections of one page's chunks. Damaged chunks are skipped, and counted in `damage`.
 */
vx_status vx_region_read_page(vx_context *context, const vx_region *region, unsigned page,
                              vx_block_cache *cache, vx_damage *damage, vx_chunk_list *chunks);

#endif
