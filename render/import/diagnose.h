/* Words for bytes that no reader could use: what they are instead, and what to do about it. */
#ifndef VX_IMPORT_DIAGNOSE_H
#define VX_IMPORT_DIAGNOSE_H

#include "render/base/buffer.h"

/* How a file starts that Git LFS has not fetched. */
#define VX_LFS_POINTER "version https://git-lfs"

/* VX_UNKNOWN_FORMAT: says `what` is wrong, then lists the formats. */
vx_status vx_refuse_format(vx_context *context, const char *what);

/* What the bytes look like, given that no format claims them. */
const char *vx_describe_unknown(vx_bytes bytes);

/* Whether a whole file is in the format of Slab6 and Voxlap, which also use the extension .vox. */
bool vx_is_slab6(vx_bytes file);

/* Whether they look like a binary file that went through `curl -d`. */
bool vx_looks_mangled(vx_bytes bytes);

#endif
