#include "server/pages/page.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "server/base/embed.h"
#include "server/base/input.h"
#include "server/base/path.h"
#include "server/base/text.h"

VX_EMBED(common_style, "server/pages/page.css")
VX_EMBED(search_script, "server/pages/search.js")

#define MAKER "<meta name=\"generator\" content=\"voxshot\">"

static const char HEAD[] = "<!doctype html>\n"
                           "<html lang=\"en\">\n"
                           "<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n" MAKER "\n"
                           "<link rel=\"icon\" href=\"data:,\">\n"
                           "<title>%s</title>\n";

static vx_status print_marks(vx_context *context, vx_buffer *out, const char *markup,
                             va_list arguments)
{
    for (const char *mark; (mark = strchr(markup, '%')); markup = mark + 2) {
        VX_TRY(vx_buffer_append(context, out, markup, (size_t)(mark - markup)));
        VX_TRY(vx_append_escaped(context, out, va_arg(arguments, const char *),
                                 mark[1] == 'u' ? VX_AS_URL : VX_AS_MARKUP));
    }
    return vx_buffer_append(context, out, markup, strlen(markup));
}

vx_status vx_page_print(vx_context *context, vx_temp_file *file, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    vx_status status = print_marks(context, &file->text, markup, arguments);
    va_end(arguments);
    return status == VX_OK ? vx_temp_file_spill(context, file) : status;
}

static vx_status enclose(vx_context *context, vx_temp_file *file, const char *tag, vx_bytes content)
{
    if (content.size == 0)
        return VX_OK;
    VX_TRY(vx_page_print(context, file, "<%s>\n", tag));
    VX_TRY(vx_buffer_append(context, &file->text, content.data, content.size));
    return vx_page_print(context, file, "\n</%s>\n", tag);
}

static bool is_slot(const char *text, const char *name)
{
    return strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == '}';
}

static vx_status fill_slot(vx_context *context, const vx_html_page *page, vx_temp_file *file,
                           const char *text)
{
    for (const vx_page_slot *slot = page->slots; slot->name; slot++)
        if (is_slot(text, slot->name))
            return slot->fill(context, page->owner, file);
    assert(is_slot(text, "title"));
    return vx_page_print(context, file, "%s", page->title);
}

static vx_status compose_page(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_html_page *page = owner;
    VX_TRY(vx_page_print(context, file, HEAD, page->title));
    VX_TRY(enclose(context, file, "style", common_style()));
    for (size_t i = 0; i < VX_PAGE_PARTS; i++)
        VX_TRY(enclose(context, file, "style", page->styles[i]));

    const char *rest = (const char *)page->body.data;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        VX_TRY(vx_buffer_append(context, &file->text, rest, (size_t)(slot - rest)));
        VX_TRY(fill_slot(context, page, file, slot + 2));
    }
    VX_TRY(vx_buffer_append(context, &file->text, rest, strlen(rest)));

    for (size_t i = 0; i < VX_PAGE_PARTS; i++)
        VX_TRY(enclose(context, file, "script", page->scripts[i]));
    return vx_page_print(context, file, "</html>\n");
}

vx_status vx_page_write(vx_context *context, const char *path, const vx_html_page *page)
{
    return vx_file_compose(context, path, compose_page, (void *)page);
}

vx_status vx_page_update(vx_context *context, const char *path, const vx_html_page *page)
{
    vx_temp_file memory = {.descriptor = -1};
    vx_status status = compose_page(context, (void *)page, &memory);
    if (status == VX_OK)
        status = vx_file_update(context, path, vx_buffer_bytes(&memory.text));
    vx_buffer_free(&memory.text);
    return status;
}

vx_bytes vx_search_script(void)
{
    return search_script();
}

static bool holds(vx_bytes page, const char *text)
{
    return page.size && memmem(page.data, page.size, text, strlen(text));
}

/* Returns what the page is, in words for a message, or NULL if it is of the wanted kind. */
static const char *describe_other_page(vx_bytes page, vx_page_kind wanted)
{
    /* Users' text cannot imitate these marks, because its quotes are escaped. */
    static const struct {
        const char *mark, *description;
    } kinds[VX_PAGE_KINDS] = {
        [VX_GALLERY_PAGE] = {"class=\"cards\"", "is the gallery of a batch"},
        [VX_MAP_PAGE] = {"id=\"map\"", "is the page of a map"},
        [VX_REPORT_PAGE] = {"id=\"counts\"", "is the report of a snapshot"},
    };
    for (vx_page_kind kind = 0; kind < VX_PAGE_KINDS && holds(page, MAKER); kind++)
        if (holds(page, kinds[kind].mark))
            return kind == wanted ? NULL : kinds[kind].description;
    return "was not written by voxshot";
}

vx_status vx_page_check_replaceable(vx_context *context, const char *folder, vx_page_kind kind,
                                    const char *cure)
{
    char path[PATH_MAX];
    struct stat facts;
    VX_TRY(vx_path_print(context, path, "%s/index.html", folder));
    if (stat(path, &facts) != 0 || facts.st_size == 0)
        return VX_OK;
    vx_input page = vx_input_or_empty(context, path);
    const char *other = describe_other_page(page.bytes, kind);
    vx_input_close(&page);
    return other ? vx_fail(context, VX_INVALID, "%s %s: %s", path, other, cure) : VX_OK;
}
