/* A pack is a zip, a folder or a single file that gives blocks their looks. Opening one reads only
 * its list of files, and each file is read when it is needed. It is reference-counted, and any
 * thread may read it. What it holds is not trusted. */
#ifndef VX_IMPORT_PACKS_PACK_H
#define VX_IMPORT_PACKS_PACK_H

#include "render/import/packs/zip.h"
#include "render/import/reader/files.h"

enum { VX_PACK_DIGEST_SIZE = 32, VX_PACK_PATH_SIZE = 512, VX_MAX_PACK_FILES = 500000 };

typedef struct vx_pack {
    vx_bytes bytes;      /* of a zip or a single file */
    bool is_single_file; /* then it has no `files` */
    vx_pack_file *files; /* in no set order; Java classes and sounds are left out */
    size_t file_count;
    /* It tells packs apart by a zip's directory with its checksums, by the names and versions of a
     * folder's files, or by a single file's bytes. */
    uint8_t digest[VX_PACK_DIGEST_SIZE];

    /* The rest is for pack.c and zip.c. */
    vx_files folder;
    size_t file_capacity, top_length;
    vx_buffer paths, copy;
    uint32_t *slots; /* a hash table of 1 + a file's index */
    size_t slot_mask;
} vx_pack;

/* These give the caller a reference. The first borrows the bytes, which must outlive the pack
 * unless vx_pack_own_bytes copies them. If all files lie in one folder, that counts as the top. */
vx_status vx_pack_open(vx_context *context, vx_bytes bytes, vx_pack **pack);
vx_status vx_pack_open_folder(vx_context *context, const vx_files *folder, vx_pack **pack);
vx_status vx_pack_own_bytes(vx_context *context, vx_pack *pack);

/* Makes the digest cover every byte, for a pack whose sender could forge a zip's checksums. */
void vx_pack_digest_whole(vx_pack *pack);

/* Returns the file with that path, or NULL. */
const vx_pack_file *vx_pack_find(const vx_pack *pack, const char *path);

/* Appends a file's content. One of more than `limit` bytes gives VX_TOO_LARGE. */
vx_status vx_pack_read(vx_context *context, const vx_pack *pack, const vx_pack_file *file,
                       size_t limit, vx_buffer *into);

/* Returns true if a path would lead out of the folder that it is relative to. */
bool vx_path_climbs(const char *path);

#endif
