/* Parses JSON. cJSON accepts some invalid text and takes 80 bytes a value, so the text is checked
 * before cJSON sees it. */
#include <ctype.h>
#include <string.h>

#include "render/import/import.h"
#include "server/base/json.h"
#include "server/base/text.h"

enum { MAX_DEPTH = 64, MAX_VALUES = 4000000, BYTES_A_POLL = 1 << 20 };

static bool is_utf16(vx_bytes bytes)
{
    static const char starts[][2] = {{'\xff', '\xfe'}, {'\xfe', '\xff'}, {'{', 0}, {0, '{'}};
    for (size_t i = 0; bytes.size >= 2 && i < VX_COUNT(starts); i++)
        if (memcmp(bytes.data, starts[i], 2) == 0)
            return true;
    return false;
}

static bool is_one_of(uint8_t byte, const char *set)
{
    return byte && strchr(set, byte);
}

static size_t skip_space(vx_bytes text, size_t at)
{
    while (at < text.size && is_one_of(text.data[at], " \t\r\n"))
        at++;
    return at;
}

bool vx_json_is_likely(vx_bytes bytes)
{
    vx_bytes text = vx_without_mark(bytes);
    size_t first = skip_space(text, 0);
    bool starts_so =
        is_utf16(bytes) || (first < text.size && is_one_of(text.data[first], "{['\"/`"));
    /* A tar or a region file may start with any byte, so the file formats get to claim it first. */
    return starts_so && !vx_import_recognizes("", bytes);
}

static vx_status fail_at(vx_context *context, vx_bytes text, size_t at, const char *cause)
{
    size_t line = 1, column = 1;
    for (size_t i = 0; i < at && i < text.size; i++) {
        line += text.data[i] == '\n';
        column = text.data[i] == '\n' ? 1 : column + ((text.data[i] & 0xc0) != 0x80);
    }
    return vx_fail(context, VX_SYNTAX, "the JSON cannot be read at line %zu, column %zu: %s", line,
                   column, cause);
}

/* cJSON would silently end the string at a bad \u, and at \u0000. */
static bool is_good_escape(const uint8_t *escape, size_t size)
{
    if (size < 6 || escape[1] != 'u')
        return size >= 2 && is_one_of(escape[1], "\"\\/bfnrt");
    for (size_t i = 2; i < 6; i++)
        if (!isxdigit(escape[i]))
            return false;
    return memcmp(escape + 2, "0000", 4) != 0;
}

/* Moves `at` from a string's opening quote to its closing one. */
static vx_status precheck_string(vx_context *context, vx_bytes text, size_t *at)
{
    for (size_t i = *at + 1; i < text.size && text.data[i] != '\n'; i++) {
        if (i % BYTES_A_POLL == 0)
            VX_TRY(vx_poll(context));
        if (text.data[i] == '"') {
            *at = i;
            return VX_OK;
        }
        if (text.data[i] == '\0' ||
            (text.data[i] == '\\' && !is_good_escape(text.data + i, text.size - i)))
            return fail_at(context, text, i,
                           "a text cannot hold this; write a backslash as \\\\, and no NUL");
        i += text.data[i] == '\\';
    }
    return fail_at(context, text, *at,
                   "this text has no closing quote on its line; write a line break as \\n");
}

static bool is_in_word(uint8_t byte)
{
    return isalnum(byte) || byte == '_';
}

static bool starts_bare_key(vx_bytes text, size_t at)
{
    if (!isalpha(text.data[at]) || (at > 0 && is_in_word(text.data[at - 1])))
        return false;
    while (at < text.size && is_in_word(text.data[at]))
        at++;
    at = skip_space(text, at);
    return at < text.size && text.data[at] == ':';
}

/* Returns advice if the byte at `at`, which is outside a string, shows a common mistake. */
static const char *mistake_at(vx_bytes text, size_t at)
{
    uint8_t byte = text.data[at];
    if (byte == ',') {
        size_t next = skip_space(text, at + 1);
        bool last = next < text.size && is_one_of(text.data[next], "]}");
        return last ? "remove the comma after the last item" : NULL;
    }
    if (byte == '/' || byte == '#')
        return "JSON has no comments, and a colour goes in quotes";
    if (byte == '`')
        return "remove the Markdown fence around the document";
    if (starts_bare_key(text, at))
        return "put this key in double quotes; if a shell took them away, use a file";
    if (is_one_of(byte, "NITF"))
        return "JSON has no NaN or Infinity, and true, false and null are in lower case";
    if (byte == '\'' || byte >= 0x80)
        return "put keys and texts in straight double quotes, with only plain spaces between";
    return byte < ' ' && !is_one_of(byte, "\t\r\n") ? "remove this control character" : NULL;
}

static vx_status precheck(vx_context *context, vx_bytes text)
{
    size_t depth = 0, values = 1;
    for (size_t at = 0; at < text.size; at++) {
        if (at % BYTES_A_POLL == 0)
            VX_TRY(vx_poll(context));
        uint8_t byte = text.data[at];
        const char *mistake = mistake_at(text, at);
        if (mistake)
            return fail_at(context, text, at, mistake);
        if (byte == '"')
            VX_TRY(precheck_string(context, text, &at));
        bool opens = byte == '[' || byte == '{';
        if (opens && ++depth > MAX_DEPTH)
            return vx_fail(context, VX_TOO_LARGE, "the JSON is nested more than %d deep",
                           MAX_DEPTH);
        depth -= depth > 0 && (byte == ']' || byte == '}');
        if ((opens || byte == ',') && ++values > MAX_VALUES)
            return vx_fail(context, VX_TOO_LARGE,
                           "the JSON holds more than %d values: send many voxels as a file, such "
                           "as a .npy",
                           MAX_VALUES);
    }
    return depth ? fail_at(context, text, text.size, "it ends before every { and [ is closed")
                 : VX_OK;
}

vx_status vx_json_parse(vx_context *context, vx_bytes text, size_t max_size, cJSON **tree)
{
    *tree = NULL;
    if (text.size > max_size)
        return vx_fail(context, VX_TOO_LARGE,
                       "the JSON has %zu bytes and the limit is %zu: raise --max-json", text.size,
                       max_size);
    if (is_utf16(text))
        return vx_fail(context, VX_SYNTAX, "the JSON is in UTF-16: save it as UTF-8");
    text = vx_without_mark(text);
    size_t well_formed = vx_utf8_prefix(text);
    if (well_formed < text.size)
        return fail_at(context, text, well_formed, "this is not UTF-8: save the file as UTF-8");
    VX_TRY(precheck(context, text));

    vx_json_charge_and_poll(context);
    context->error.status = VX_OK; /* This tells a failed hook from a syntax error. */
    const char *start = (const char *)text.data, *end = start;
    cJSON *parsed = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    size_t stop = (size_t)(end - start);
    vx_json_charge(context);
    if (!parsed && context->error.status != VX_OK)
        return context->error.status;
    if (!parsed)
        return fail_at(context, text, stop, "look for a missing comma, colon, quote or value");
    if (skip_space(text, stop) < text.size) {
        cJSON_Delete(parsed);
        return fail_at(context, text, skip_space(text, stop),
                       "more follows the document's end; several requests make a batch");
    }
    *tree = parsed;
    return VX_OK;
}
