/* The folder on disk behind the store (server/store/store.h). It names the worlds' files, lists
 * them, and keeps their total size within --max-data. Any thread may call these functions. */
#ifndef VX_STORE_FOLDER_H
#define VX_STORE_FOLDER_H

#include <limits.h>
#include <pthread.h>

#include "server/base/digest.h"
#include "server/base/settings.h"

typedef struct vx_stored {
    vx_digest id;
    size_t bytes;
} vx_stored;

typedef struct vx_store_folder {
    char path[PATH_MAX - 128]; /* leaves room for a file's name; empty if there is no folder */
    size_t quota;              /* bytes: --max-data */
    pthread_mutex_t lock;
    size_t used;    /* bytes at the last count, plus our writes since */
    size_t writing; /* bytes of the writes in progress */
    size_t writes_until_count;
} vx_store_folder;

void vx_store_folder_init(vx_store_folder *folder, const vx_settings *settings);

/* Parses a world's id. Returns false if `text` is not one. */
bool vx_store_id_read(const char *text, vx_digest *id);

void vx_store_folder_path(const vx_store_folder *folder, const vx_digest *id, char path[PATH_MAX]);

/* Writes a world's file and syncs it, unless that would pass the quota. An existing file is
 * replaced, which repairs a damaged one. */
vx_status vx_store_folder_write(vx_context *context, vx_store_folder *folder, const vx_digest *id,
                                vx_bytes bytes);

/* Lists worlds as vx_store_list describes. */
vx_status vx_store_folder_list(vx_context *context, const vx_store_folder *folder,
                               const char *after, vx_stored *entries, size_t *count);

#endif
