/* Forms are parsed here because libmicrohttpd's parser runs on the polling thread, copies every
 * part, and silently skips malformed ones. */
#include "server/http/form.h"

#include <microhttpd.h>
#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/request/accents.h"

enum { HEADER_SIZE = 4096, BOUNDARY_SIZE = 256 };

/* Copies the value of `; key=value` or `; key="value"` from a header. `out` is empty if the key is
 * absent. */
static void read_parameter(const char *header, const char *key, char *out, size_t size)
{
    size_t key_length = strlen(key);
    out[0] = '\0';
    for (const char *at = header; (at = strchr(at, ';'));) {
        at += 1 + strspn(at + 1, " \t");
        bool wanted = strncasecmp(at, key, key_length) == 0 && at[key_length] == '=';
        at += strcspn(at, "=;");
        if (*at != '=')
            continue;
        bool quoted = *++at == '"';
        at += quoted;
        size_t length = strcspn(at, quoted ? "\"" : "; \t");
        if (wanted)
            snprintf(out, size, "%.*s", (int)length, at);
        at += length;
    }
}

/* Prefers the form `key*=charset'language'percent-encoded` of RFC 8187 to the plain `key`. */
static void read_name(const char *header, const char *key, char name[VX_PART_NAME_SIZE])
{
    char extended_key[16], value[VX_PART_NAME_SIZE];
    snprintf(extended_key, sizeof extended_key, "%s*", key);
    read_parameter(header, extended_key, value, sizeof value);
    char *text = value;
    const char *charset = strsep(&text, "'");
    strsep(&text, "'");
    if (!text) {
        read_parameter(header, key, name, VX_PART_NAME_SIZE);
        return;
    }
    MHD_http_unescape(text);
    bool is_latin1 = strcasecmp(charset, "ISO-8859-1") == 0;
    size_t size = 0;
    for (const uint8_t *byte = (uint8_t *)text; *byte && size + 2 < VX_PART_NAME_SIZE; byte++) {
        bool takes_two = is_latin1 && *byte >= 0x80;
        if (takes_two)
            name[size++] = (char)(0xc0 | *byte >> 6);
        name[size++] = (char)(takes_two ? *byte & 0xbf : *byte);
    }
    name[size] = '\0';
}

static const uint8_t *find(const uint8_t *from, const uint8_t *end, const char *text)
{
    return memmem(from, (size_t)(end - from), text, strlen(text));
}

static vx_status refuse(vx_context *context, const char *cause)
{
    return vx_fail(context, VX_SYNTAX, "the form cannot be read: %s", cause);
}

/* `from` is just past a boundary, and `end` is at the next. */
static vx_status read_part(vx_context *context, const uint8_t *from, const uint8_t *end,
                           vx_form_part *part)
{
    static const char disposition[] = "\r\nContent-Disposition:", blank_line[] = "\r\n\r\n";
    /* An empty part may share its blank line with the boundary's line break. */
    const uint8_t *blank = find(from, end + 2, blank_line);
    if (!blank || blank - from >= HEADER_SIZE)
        return refuse(context, "a part's headers do not end in a blank line");
    char headers[HEADER_SIZE] = "";
    memcpy(headers, from, (size_t)(blank - from));
    char *line = strcasestr(headers, disposition);
    if (!line)
        return refuse(context, "a part has no Content-Disposition");
    line += strlen(disposition);
    line[strcspn(line, "\r\n")] = '\0';

    const uint8_t *content = blank + strlen(blank_line);
    *part = (vx_form_part){.content = {content, content < end ? (size_t)(end - content) : 0}};
    read_name(line, "name", part->name);
    read_name(line, "filename", part->file_name);
    return VX_OK;
}

vx_status vx_form_read(vx_context *context, const char *content_type, vx_bytes body, vx_form *form)
{
    static const char media_type[] = "multipart/form-data";
    if (!content_type || strncasecmp(content_type, media_type, strlen(media_type)) != 0 ||
        body.size == 0)
        return VX_OK;
    char delimiter[4 + BOUNDARY_SIZE] = "\r\n--";
    read_parameter(content_type, "boundary", delimiter + 4, BOUNDARY_SIZE);
    if (!delimiter[4] && body.data[0] != '-')
        return VX_OK; /* This is a file that is only labelled as a form. */
    if (!delimiter[4])
        return refuse(context,
                      "its Content-Type names no boundary; let the client set that header");

    const uint8_t *end = body.data + body.size, *at = find(body.data, end, delimiter + 2);
    if (!at)
        return refuse(context, "the boundary of its Content-Type is not in the body");
    for (at += strlen(delimiter + 2); end - at < 2 || memcmp(at, "--", 2) != 0;) {
        const uint8_t *next = find(at, end, delimiter);
        if (!next)
            return refuse(context, "it ends before its last boundary");
        if (form->count == VX_MAX_FORM_PARTS)
            return vx_fail(context, VX_TOO_LARGE, "a form has at most %d parts", VX_MAX_FORM_PARTS);
        VX_TRY(vx_reserve(context, &form->parts, &form->capacity, form->count + 1,
                          sizeof *form->parts));
        VX_TRY(read_part(context, at, next, &form->parts[form->count]));
        form->count++;
        at = next + strlen(delimiter);
    }
    return form->count ? VX_OK : refuse(context, "it has no parts");
}

void vx_form_free(vx_form *form)
{
    vx_free(form->parts);
    *form = (vx_form){0};
}

static bool is_same_name(const char *sent, const char *wanted)
{
    return strcmp(sent, wanted) == 0;
}

/* Some clients percent-encode names, and macOS often writes accents in another Unicode form. */
static bool is_equivalent_name(const char *sent, const char *wanted)
{
    char decoded[VX_PART_NAME_SIZE];
    snprintf(decoded, sizeof decoded, "%s", sent);
    MHD_http_unescape(decoded);
    return strcmp(decoded, wanted) == 0 || vx_differ_in_accent_form(decoded, wanted) ||
           vx_differ_in_accent_form(sent, wanted);
}

static vx_form_part *find_part(const vx_form *form, const char *wanted, bool by_file_name)
{
    static bool (*const comparisons[])(const char *, const char *) = {is_same_name,
                                                                      is_equivalent_name};
    for (size_t i = 0; wanted[0] && i < VX_COUNT(comparisons); i++)
        for (size_t part = 0; part < form->count; part++)
            if (comparisons[i](by_file_name ? form->parts[part].file_name : form->parts[part].name,
                               wanted))
                return &form->parts[part];
    return NULL;
}

vx_form_part *vx_form_find(const vx_form *form, const char *path)
{
    vx_form_part *part = find_part(form, path, true);
    if (!part)
        part = find_part(form, path, false);
    return part ? part : find_part(form, basename(path), true);
}

const vx_form_part *vx_form_take(vx_form *form, const char *path)
{
    vx_form_part *part = vx_form_find(form, path);
    if (part)
        part->used = true;
    return part;
}
