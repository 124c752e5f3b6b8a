/* SHA-256 as text, for telling contents apart. Plain values. */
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

/* Of what `digest` stands for, and a text. */
vx_digest vx_digest_with(const vx_digest *digest, const char *text);

/* A game world's folder counts as the names and contents of the files that its reader uses. */
vx_status vx_digest_input(vx_context *context, const vx_input *input, vx_digest *digest);

/* For parts: nettle's sha256_init, then vx_digest_add, then vx_digest_finish. Each part goes in
 * with its length, so that no two lists of parts run together into the same bytes. */
void vx_digest_add(struct sha256_ctx *state, const void *data, size_t size);
vx_digest vx_digest_finish(struct sha256_ctx *state);

#endif
