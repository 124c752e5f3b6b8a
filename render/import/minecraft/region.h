/* Reads one region file of Minecraft's Java Edition, which holds 32 x 32 chunks. A chunk's record
 * is the byte that names its compression, followed by its packed NBT. */
#ifndef VX_IMPORT_MINECRAFT_REGION_H
#define VX_IMPORT_MINECRAFT_REGION_H

#include "render/base/cache.h"
#include "render/import/minecraft/nbt.h"
#include "render/import/reader/files.h"
#include "render/world/page_source.h"

/* An .mcr file is built like an .mca file, and only its chunks differ. */
typedef enum vx_region_kind { VX_MCA, VX_MCR, VX_LINEAR, VX_REGION_KINDS } vx_region_kind;

enum { VX_REGION_NAME_SIZE = 48 };

/* Says where a region is. It borrows everything, and may be copied. */
typedef struct vx_region {
    vx_bytes bytes;        /* The whole file, or empty to read it from `files`. */
    const vx_files *files; /* This may be NULL if there are bytes. */
    const char *folder;    /* The folder of the region and its .mcc files. "" is the top. */
    int32_t x, z;
    vx_region_kind kind;
    vx_cache *unpacked; /* It keeps .linear regions, which are slow to open. May be NULL. */
} vx_region;

/* Returns true if a file starts with a plausible table of chunks. */
bool vx_region_recognizes(vx_bytes head);

/* Sets a region's coordinates and kind from its file's name. Returns false unless that is exactly
 * "r.X.Z" and the extension of a kind. */
bool vx_region_parse_name(const char *name, vx_region *region);
bool vx_is_region_name(const char *name);
void vx_region_name(const vx_region *region, char name[VX_REGION_NAME_SIZE]);
/* Returns true if the region's folder has its file. */
bool vx_region_exists(const vx_region *region);

/* Sets the region's coordinates to those that most of its chunks state. `found` is false if there
 * are undamaged chunks, and none of them has coordinates or sections. */
vx_status vx_region_locate(vx_context *context, vx_region *region, bool *found);

/* Fills in a page, except for its heights. A region whose table cannot be read may hold any chunk,
 * so all are listed, and opening it tells of the damage. */
vx_status vx_region_list(vx_context *context, const vx_region *region, vx_page *page);

/* An open region with its table. A file that is empty or gone has no chunks. */
typedef struct vx_region_reader vx_region_reader;

/* The caller closes the reader whatever the result. NULL may be closed. */
vx_status vx_region_open(vx_context *context, const vx_region *region, vx_region_reader **opened);
void vx_region_close(vx_region_reader *reader);

/* Appends the record of the chunk at (x, z), or nothing if the region lacks it. */
vx_status vx_region_fetch(vx_context *context, vx_region_reader *reader, int32_t x, int32_t z,
                          vx_buffer *record);

/* Unpacks a record and parses it. The document points into `unpacked`. */
vx_status vx_region_parse_chunk(vx_context *context, vx_bytes record, vx_buffer *unpacked,
                                vx_nbt_document *document);

/* Gets a chunk with its index in the table, and returns true when it has seen enough. */
typedef bool vx_chunk_visitor(void *argument, size_t index, const vx_nbt *root);

/* Visits the undamaged chunks in a scattered order, so that the first few are a fair sample. */
vx_status vx_region_sample(vx_context *context, const vx_region *region, vx_chunk_visitor *visit,
                           void *argument);

#endif
