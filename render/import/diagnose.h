/* Words the error for a file that no reader accepts. It recognises what users often send by
 * mistake, so that the message can say what the file is and what to do about it. */
#ifndef VX_IMPORT_DIAGNOSE_H
#define VX_IMPORT_DIAGNOSE_H

#include "render/base/buffer.h"

/* A file that Git LFS has not fetched starts with this text. */
#define VX_LFS_POINTER "version https://git-lfs"

/* Fails with VX_UNKNOWN_FORMAT. The message is `what`, followed by the list of formats. */
vx_status vx_refuse_format(vx_context *context, const char *what);

/* Returns a constant sentence that says what the bytes seem to be. */
const char *vx_describe_unknown(vx_bytes bytes);

/* Returns true if a whole file has the format of Slab6 and Voxlap, which also use ".vox". */
bool vx_is_slab6(vx_bytes file);

/* Returns true if the bytes look like a binary file that `curl -d` has stripped of line ends and
 * zeros. */
bool vx_looks_mangled(vx_bytes bytes);

#endif
