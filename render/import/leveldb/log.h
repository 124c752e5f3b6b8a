/* Reads LevelDB's log format, which holds both the latest writes and the manifest. A record is cut
 * into fragments, so that none crosses a block of 32 KiB. */
#ifndef VX_IMPORT_LEVELDB_LOG_H
#define VX_IMPORT_LEVELDB_LOG_H

#include "render/base/buffer.h"

typedef vx_status vx_log_visitor(void *argument, vx_bytes record);

/* Visits every whole record. The fragments are joined in place, so a record stays valid as long as
 * `file`. A broken end is normal, because the game may be writing it. `has_gap` is set if
 * something broken comes before a whole record. */
vx_status vx_log_read(vx_context *context, vx_buffer *file, vx_log_visitor *visit, void *argument,
                      bool *has_gap);

#endif
