#include "server/base/digest.h"

#include <dirent.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/file.h"

enum { STEP = 1 << 22, MAX_FOLDER_DEPTH = 16 };

vx_digest vx_digest_finish(struct sha256_ctx *state)
{
    uint8_t sum[SHA256_DIGEST_SIZE];
    vx_digest digest = {0};
    sha256_digest(state, sizeof sum, sum);
    base16_encode_update(digest.hex, sizeof sum, sum);
    return digest;
}

vx_digest vx_digest_of(vx_bytes bytes)
{
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, bytes.size, bytes.data);
    return vx_digest_finish(&state);
}

void vx_digest_add(struct sha256_ctx *state, const void *data, size_t size)
{
    uint64_t length = size;
    sha256_update(state, sizeof length, (const uint8_t *)&length);
    sha256_update(state, size, data);
}

vx_digest vx_digest_with(const vx_digest *digest, const char *text)
{
    struct sha256_ctx state;
    sha256_init(&state);
    vx_digest_add(&state, digest->hex, strlen(digest->hex));
    vx_digest_add(&state, text, strlen(text));
    return vx_digest_finish(&state);
}

static vx_status add_input(vx_context *context, struct sha256_ctx *state, const vx_input *input,
                           int depth);

static vx_status add_entry(vx_context *context, struct sha256_ctx *state, int folder,
                           const char *name, int depth)
{
    struct stat facts;
    if (fstatat(folder, name, &facts, AT_SYMLINK_NOFOLLOW) != 0)
        return vx_fail_system(context, "read", name);
    if (!S_ISREG(facts.st_mode) && !(S_ISDIR(facts.st_mode) && depth < MAX_FOLDER_DEPTH))
        return VX_OK;
    vx_input input;
    VX_TRY(vx_input_open(context, folder, name, &input));
    vx_status status = VX_OK;
    /* A map that is kept inside its world's folder is no change to the world. */
    if (!input.is_folder || faccessat(input.folder, VX_LEDGER_FOLDER, F_OK, 0) != 0) {
        vx_digest_add(state, name, strlen(name));
        status = add_input(context, state, &input, depth + 1);
    }
    vx_input_close(&input);
    return status;
}

static int is_shown(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static vx_status add_input(vx_context *context, struct sha256_ctx *state, const vx_input *input,
                           int depth)
{
    vx_status status = VX_OK;
    if (input->is_folder) {
        struct dirent **entries;
        int count = scandirat(input->folder, ".", &entries, is_shown, alphasort);
        if (count < 0)
            return vx_fail_system(context, "list", "a world's folder");
        for (int i = 0; i < count; i++) {
            if (status == VX_OK)
                status = add_entry(context, state, input->folder, entries[i]->d_name, depth);
            free(entries[i]);
        }
        free(entries);
    }
    vx_bytes bytes = input->bytes;
    for (size_t done = 0; done < bytes.size; done += STEP) {
        VX_TRY(vx_poll(context));
        vx_digest_add(state, bytes.data + done,
                      bytes.size - done < STEP ? bytes.size - done : STEP);
    }
    vx_digest_add(state, "", 0); /* marks the end */
    return status;
}

vx_status vx_digest_input(vx_context *context, const vx_input *input, vx_digest *digest)
{
    if (input->digest) {
        snprintf(digest->hex, sizeof digest->hex, "%s", input->digest);
        return VX_OK;
    }
    struct sha256_ctx state;
    sha256_init(&state);
    VX_TRY(add_input(context, &state, input, 0));
    *digest = vx_digest_finish(&state);
    return VX_OK;
}
