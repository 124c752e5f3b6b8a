#include "server/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd" /* U+FFFD */

enum { PIECE_SIZE = 8, LONGEST_WORD = 48 };

/* The length of the well-formed character that the bytes start with, or 0. */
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

/* Words the first character of `text`, and returns how many of its bytes that took. */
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
    VX_TRY(vx_buffer_append(context, buffer, "", 0)); /* so that it is a C string in any case */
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

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped with a neighbour. Case does not count. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void vx_nearest_offer(vx_nearest *nearest, const char *candidate)
{
    size_t typed_length = strnlen(nearest->typed, LONGEST_WORD);
    size_t length = strnlen(candidate, LONGEST_WORD);
    size_t distance = edit_distance(nearest->typed, typed_length, candidate, length);
    bool part = smaller(typed_length, length) >= 3 &&
                (strcasestr(candidate, nearest->typed) || strcasestr(nearest->typed, candidate));
    if ((part || distance <= (length + 2) / 3) && (!nearest->best || distance < nearest->distance))
        *nearest = (vx_nearest){nearest->typed, candidate, distance};
}
