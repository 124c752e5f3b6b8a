/* One Anvil region (r.X.Z.mca) of 32 x 32 chunks, read a page of 8 x 8 chunks at a time. */
#ifndef VX_IMPORT_MINECRAFT_REGION_H
#define VX_IMPORT_MINECRAFT_REGION_H

#include "render/import/files.h"
#include "render/import/games/damage.h"
#include "render/import/games/parcels.h"

enum { VX_REGION_PAGES = 16 };

/* A plain value that borrows everything. */
typedef struct vx_region {
    vx_bytes bytes;        /* the whole file; or empty, to read it from `files` */
    const vx_files *files; /* may be NULL if there are bytes */
    const char *folder;    /* of the region and its .mcc files; "" is the top */
    int32_t x, z;
    const vx_box *only;    /* may be NULL */
    bool unfinished;       /* Chunks that the game has not finished are read too. */
    const char *open_path; /* while a page is read from `file`; else NULL */
    int file;
} vx_region;

bool vx_region_recognizes(vx_bytes head);

/* False unless the name is "r.X.Z.mca", as the game would write it. */
bool vx_region_place_of_name(const char *name, int32_t *x, int32_t *z);
/* Sets the place to the one that most chunks state. `found` says whether any chunk stated one. */
vx_status vx_region_locate(vx_context *context, vx_region *region, bool *found);

/* Sets `found` if the region has a finished chunk anywhere, inside `only` or not. */
vx_status vx_region_find_finished(vx_context *context, const vx_region *region, bool *found);

vx_status vx_region_read_page(vx_context *context, const vx_region *region, unsigned page,
                              vx_block_cache *cache, vx_damage *damage, vx_chunk_list *chunks);

#endif
