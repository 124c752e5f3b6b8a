/* Opens a file that a request names with `file`, or contains as base64 in `data`. */
#include <nettle/base64.h>
#include <stdio.h>
#include <string.h>

#include "server/request/accents.h"
#include "server/request/document.h"

vx_status vx_read_text_later(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    const char *text;
    VX_TRY(vx_read_text(reader, node, key, &text));
    if (!text[0])
        return vx_reject(reader, node, "\"%s\" is empty", key->name);
    return vx_read_later(reader, node, key, value);
}

static vx_status decode(vx_reader *reader, const char *text, vx_input *input)
{
    enum { LETTERS_A_POLL = 4 << 20 };
    size_t length = strlen(text), size = 0;
    uint8_t *bytes = vx_buffer_extend(reader->context, &input->copy, BASE64_DECODE_LENGTH(length));
    if (!bytes)
        return VX_NO_MEMORY;
    struct base64_decode_ctx state;
    base64_decode_init(&state);
    bool valid = true;
    for (size_t done = 0; valid && done < length; done += LETTERS_A_POLL) {
        VX_TRY(vx_poll(reader->context));
        size_t step = length - done < LETTERS_A_POLL ? length - done : LETTERS_A_POLL, added = 0;
        valid = base64_decode_update(&state, &added, bytes + size, step, text + done);
        size += added;
    }
    if (!valid || !base64_decode_final(&state))
        return vx_fail(reader->context, VX_INVALID,
                       "this is not base64: use A-Z, a-z, 0-9, + and /, with the = at its end and "
                       "no \"data:\" before it");
    input->bytes = (vx_bytes){bytes, size};
    return VX_OK;
}

/* Explains why a file that the user can see may not be found. */
static void add_path_hint(vx_context *context, const char *path)
{
    char *detail = context->error.detail;
    size_t used = strlen(detail), room = sizeof context->error.detail - used;
    if (strchr(path, '\\'))
        snprintf(detail + used, room, "; write / between folders, not a backslash");
    else if (!vx_is_ascii(path))
        snprintf(detail + used, room, "; if it seems to be there, %s", VX_ACCENT_ADVICE);
}

static vx_status open_file(vx_reader *reader, const cJSON *file, vx_input *input)
{
    const vx_source *source = vx_source_of(reader->request, file);
    if (!source->open)
        return vx_fail(
            reader->context, VX_FORBIDDEN,
            "no file can be read here: send it as \"data\", or name a folder with --root");
    vx_status status = source->open(reader->context, source->owner, file->valuestring, input);
    if (status == VX_NOT_FOUND)
        add_path_hint(reader->context, file->valuestring);
    return status;
}

vx_status vx_content_open(vx_reader *reader, vx_content content, vx_input *input)
{
    *input = (vx_input){0};
    return content.file
               ? vx_locate_error(reader, content.file, open_file(reader, content.file, input))
               : vx_locate_error(reader, content.data,
                                 decode(reader, content.data->valuestring, input));
}

vx_status vx_locate_content_error(vx_reader *reader, vx_content content, vx_status status)
{
    if (status != VX_OK && content.file)
        vx_explain(reader->context, "%s", content.file->valuestring);
    return vx_locate_error(reader, content.file ? content.file : content.data, status);
}
