#include "server/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd" /* U+FFFD */

enum { PIECE_SIZE = 8 };

/* Returns the length of the UTF-8 character at the start, or 0 if it is invalid. */
static size_t character_length(const uint8_t *bytes, size_t size)
{
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size)
        return 0;
    uint32_t code = bytes[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= lowest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

size_t vx_utf8_prefix(vx_bytes bytes)
{
    size_t at = 0, length;
    while (at < bytes.size && (length = character_length(bytes.data + at, bytes.size - at)))
        at += length;
    return at;
}

static bool is_control(const uint8_t *character)
{
    return character[0] < 0x20 || character[0] == 0x7f ||
           (character[0] == 0xc2 && character[1] < 0xa0);
}

/* XML has no way to write these, not even as references. */
static bool is_barred_from_xml(const uint8_t *character)
{
    return (character[0] < 0x20 && !strchr("\t\n\r", character[0])) ||
           (character[0] == 0xef && character[1] == 0xbf && character[2] >= 0xbe);
}

/* Escapes the first character of `text` into `piece`, and returns how many bytes it consumed. */
static size_t escape_one(const char *text, vx_escaping escaping, char piece[PIECE_SIZE])
{
    const uint8_t *bytes = (const uint8_t *)text;
    if (escaping == VX_AS_URL || escaping == VX_AS_ASCII) {
        bool plain =
            escaping == VX_AS_URL ? isalnum(*bytes) || strchr("-._~/", *bytes) : isprint(*bytes);
        snprintf(piece, PIECE_SIZE, plain ? "%c" : "%%%02X", *bytes);
        return 1;
    }
    size_t length = character_length(bytes, strnlen(text, 4));
    if (length == 0 || (escaping == VX_AS_LINE && is_control(bytes)) ||
        (escaping == VX_AS_MARKUP && is_barred_from_xml(bytes)))
        memcpy(piece, REPLACEMENT, sizeof REPLACEMENT);
    else if (escaping == VX_AS_MARKUP && strchr("&<>\"'", *bytes))
        snprintf(piece, PIECE_SIZE, "&#%d;", *bytes);
    else if (escaping == VX_AS_JSON && (*bytes < 0x20 || *bytes == '"' || *bytes == '\\'))
        snprintf(piece, PIECE_SIZE, *bytes < 0x20 ? "\\u%04x" : "\\%c", *bytes);
    else
        *(char *)mempcpy(piece, text, length) = '\0';
    return length ? length : 1;
}

vx_status vx_append_escaped(vx_context *context, vx_buffer *buffer, const char *text,
                            vx_escaping escaping)
{
    VX_TRY(vx_buffer_append(context, buffer, "", 0)); /* An empty text must end in a NUL too. */
    for (char piece[PIECE_SIZE]; *text;) {
        text += escape_one(text, escaping, piece);
        VX_TRY(vx_buffer_append(context, buffer, piece, strlen(piece)));
    }
    return VX_OK;
}

char *vx_escape(char *out, size_t size, const char *text, vx_escaping escaping)
{
    size_t used = 0;
    for (char piece[PIECE_SIZE]; *text;) {
        text += escape_one(text, escaping, piece);
        size_t length = strlen(piece);
        if (used + length >= size)
            break;
        memcpy(out + used, piece, length);
        used += length;
    }
    out[used] = '\0';
    return out;
}

vx_status vx_append_argument(vx_context *context, vx_buffer *out, const char *flag,
                             const char *value)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+.,/:=@%";
    const char *joint = flag && value[0] == '-' ? "=" : " ";
    VX_TRY(vx_buffer_printf(context, out, "%s%s%s", flag ? " " : "", flag ? flag : "", joint));
    if (value[0] && !value[strspn(value, plain)])
        return vx_buffer_printf(context, out, "%s", value);
    VX_TRY(vx_buffer_printf(context, out, "'"));
    for (const char *quote; (quote = strchr(value, '\'')); value = quote + 1)
        VX_TRY(vx_buffer_printf(context, out, "%.*s'\\''", (int)(quote - value), value));
    return vx_buffer_printf(context, out, "%s'", value);
}
