/* SHA-256 digests in hexadecimal. They serve as the ids of stored worlds, as cache keys and ETags,
 * and to detect changed inputs. A digest is a plain value. */
#ifndef VX_SERVER_BASE_DIGEST_H
#define VX_SERVER_BASE_DIGEST_H

#include <nettle/sha2.h>

#include "server/base/input.h"

typedef struct vx_digest {
    char hex[2 * SHA256_DIGEST_SIZE + 1];
} vx_digest;

vx_digest vx_digest_of(vx_bytes bytes);
/* Gives the same digest, but stops at the job's deadline. */
vx_status vx_digest_large(vx_context *context, vx_bytes bytes, vx_digest *digest);

/* Returns a digest of `digest` and `text` together. */
vx_digest vx_digest_with(const vx_digest *digest, const char *text);

/* Digests an input's content. For a game world's folder, that is the names and contents of the
 * files that reach a picture. Those of a live one count by their stamps (vx_files_stamp). */
vx_status vx_digest_input(vx_context *context, const vx_input *input, vx_digest *digest);

/* To digest several parts, call nettle's sha256_init, then vx_digest_add for each, then
 * vx_digest_finish. Each part is hashed with its length, so "ab", "c" differs from "a", "bc". */
void vx_digest_add(struct sha256_ctx *state, const void *data, size_t size);
vx_digest vx_digest_finish(struct sha256_ctx *state);

#endif
