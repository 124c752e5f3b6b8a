#include "server/base/digest.h"

#include <nettle/base16.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "render/import/import.h"

enum { STEP = 1 << 22 };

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

static vx_status add_bytes(vx_context *context, struct sha256_ctx *state, vx_bytes bytes)
{
    for (size_t done = 0; done < bytes.size; done += STEP) {
        VX_TRY(vx_poll(context));
        vx_digest_add(state, bytes.data + done,
                      bytes.size - done < STEP ? bytes.size - done : STEP);
    }
    return VX_OK;
}

static vx_status add_file(vx_context *context, struct sha256_ctx *state, const vx_files *files,
                          const char *path, vx_buffer *piece)
{
    int file;
    vx_status status = vx_files_open(context, files, path, &(vx_bytes){0}, &file);
    if (status == VX_NOT_FOUND)
        return VX_OK;
    vx_digest_add(state, path, strlen(path));
    if (status == VX_INVALID || status == VX_IO) /* The reader reports this if it needs the file. */
        return VX_OK;
    VX_TRY(status);
    uint64_t offset = 0;
    do {
        vx_buffer_truncate(piece, 0);
        status = vx_files_read_open(context, file, path, offset, STEP, piece);
        if (status == VX_OK)
            status = add_bytes(context, state, vx_buffer_bytes(piece));
        offset += STEP;
    } while (status == VX_OK && piece->size == STEP);
    close(file);
    vx_digest_add(state, "", 0); /* This marks the end of the file. */
    return status;
}

static vx_status add_folder(vx_context *context, struct sha256_ctx *state, const vx_input *input,
                            bool by_stamps)
{
    const vx_files files = vx_input_files(input);
    vx_names paths = {0};
    vx_buffer piece = {0};
    uint64_t settings = 0;
    vx_status status = vx_import_list_folder(context, &files, &paths, &settings);
    vx_digest_add(state, &settings, sizeof settings);
    for (size_t i = 0; i < paths.count && status == VX_OK; i++) {
        uint64_t stamp = by_stamps ? vx_files_stamp(&files, paths.items[i]) : 0;
        if (stamp) {
            vx_digest_add(state, paths.items[i], strlen(paths.items[i]));
            vx_digest_add(state, &stamp, sizeof stamp);
        }
        status =
            stamp ? vx_poll(context) : add_file(context, state, &files, paths.items[i], &piece);
    }
    vx_buffer_free(&piece);
    vx_names_free(&paths);
    return status;
}

vx_status vx_digest_large(vx_context *context, vx_bytes bytes, vx_digest *digest)
{
    struct sha256_ctx state;
    sha256_init(&state);
    for (size_t done = 0; done < bytes.size; done += STEP) {
        VX_TRY(vx_poll(context));
        sha256_update(&state, bytes.size - done < STEP ? bytes.size - done : STEP,
                      bytes.data + done);
    }
    *digest = vx_digest_finish(&state);
    return VX_OK;
}

vx_status vx_digest_input(vx_context *context, const vx_input *input, vx_digest *digest)
{
    if (input->digest) {
        snprintf(digest->hex, sizeof digest->hex, "%s", input->digest);
        return VX_OK;
    }
    struct sha256_ctx state;
    sha256_init(&state);
    VX_TRY(input->is_folder ? add_folder(context, &state, input, input->is_live)
                            : add_bytes(context, &state, input->bytes));
    vx_digest_add(&state, "", 0); /* This marks the end. */
    *digest = vx_digest_finish(&state);
    return vx_input_check(context, input, VX_OK);
}
