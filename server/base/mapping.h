/* Large input files, mapped into memory. Reading a mapped file that another program has truncated
 * normally kills the process with SIGBUS. Here it gives zeros instead, and the reader learns of the
 * change afterwards, from vx_mapping_changed. Any thread may call these functions. */
#ifndef VX_SERVER_BASE_MAPPING_H
#define VX_SERVER_BASE_MAPPING_H

#include <sys/stat.h>

#include "render/base/buffer.h"

typedef struct vx_mapping vx_mapping;

/* Maps an open file and sets `bytes`. `info` is the file's fstat. The caller keeps its descriptor.
 * `name` is for error messages. */
vx_status vx_mapping_open(vx_context *context, int descriptor, const struct stat *info,
                          const char *name, vx_mapping **mapping, vx_bytes *bytes);
/* Accepts NULL. */
void vx_mapping_close(vx_mapping *mapping);

/* Whether the file has been written to since it was mapped. */
bool vx_mapping_changed(const vx_mapping *mapping);

/* Whether an open file has been written to since fstat gave `info`. */
bool vx_file_changed(int descriptor, const struct stat *info);

/* Takes the pages of files that are too large for --max-memory out of resident memory; they come
 * back from the system's cache when they are read again. Call it often. It is usually free. */
void vx_mappings_release_pages(void);

#endif
