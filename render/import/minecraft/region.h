/* One Anvil region (r.X.Z.mca) of 32 x 32 chunks, read a page of 8 x 8 chunks at a time. */
#ifndef VX_IMPORT_MINECRAFT_REGION_H
#define VX_IMPORT_MINECRAFT_REGION_H

#include "render/import/files.h"
#include "render/import/games/parcels.h"

enum { VX_REGION_PAGES = 16 };

/* A plain value that borrows everything. */
typedef struct vx_region {
    vx_bytes bytes;        /* the whole file; or empty, to read it from `files` */
    const vx_files *files; /* may be NULL if there are bytes */
    const char *folder;    /* of the region and its .mcc files; "" is the top */
    int32_t x, z;
    const vx_box *only;    /* may be NULL */
    const char *open_path; /* while a page is read from `file`; else NULL */
    int file;
} vx_region;

/* The chunks that were left out. Zeroed, there were none. */
typedef struct vx_region_damage {
    size_t count;
    char first[VX_WARNING_SIZE];
} vx_region_damage;

bool vx_region_recognizes(vx_bytes head);

/* False unless the name is "r.X.Z.mca", as the game would write it. */
bool vx_region_place_of_name(const char *name, int32_t *x, int32_t *z);
/* Sets the place from the first chunk that states its own; `found` says whether one did. */
vx_status vx_region_locate(vx_context *context, vx_region *region, bool *found);

vx_status vx_region_read_page(vx_context *context, const vx_region *region, unsigned page,
                              vx_block_cache *cache, vx_region_damage *damage,
                              vx_chunk_list *chunks);

/* A warning; or VX_INVALID if there was damage and nothing else was read. */
vx_status vx_region_report_damage(vx_context *context, const vx_region_damage *damage,
                                  bool read_any);

#endif
