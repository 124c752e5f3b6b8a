/* The folder of stored worlds: its files' names, their list and the room that they take.
 * Any thread may call these. */
#ifndef VX_STORE_FOLDER_H
#define VX_STORE_FOLDER_H

#include <limits.h>
#include <pthread.h>

#include "server/store/store.h"

typedef struct vx_store_folder {
    char path[PATH_MAX - 128]; /* leaves room for a file's name; empty if there is no folder */
    size_t quota;              /* bytes: --max-data */
    pthread_mutex_t lock;
    size_t used;    /* bytes, as last counted, and those of our writes since */
    size_t writing; /* bytes */
    size_t writes_until_count;
} vx_store_folder;

void vx_store_folder_init(vx_store_folder *folder, const vx_settings *settings);

/* False unless `text` has the form of an id. */
bool vx_store_id_read(const char *text, vx_digest *id);

void vx_store_folder_path(const vx_store_folder *folder, const vx_digest *id, char path[PATH_MAX]);

/* Durably, and within the quota. A file of that name is replaced, which mends a damaged one. */
vx_status vx_store_folder_write(vx_context *context, vx_store_folder *folder, const vx_digest *id,
                                vx_bytes bytes);

/* As vx_store_list. */
vx_status vx_store_folder_list(vx_context *context, const vx_store_folder *folder,
                               const char *after, vx_stored *page, size_t *count);

#endif
