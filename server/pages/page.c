#include "server/pages/page.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "server/base/embed.h"
#include "server/base/input.h"
#include "server/base/text.h"

VX_EMBED(common_style, "server/pages/page.css")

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

vx_status vx_page_print(vx_context *context, vx_temp_file *draft, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    vx_status status = print_marks(context, &draft->text, markup, arguments);
    va_end(arguments);
    return status == VX_OK ? vx_temp_file_spill(context, draft) : status;
}

static vx_status enclose(vx_context *context, vx_temp_file *draft, const char *tag,
                         vx_bytes content)
{
    if (content.size == 0)
        return VX_OK;
    VX_TRY(vx_page_print(context, draft, "<%s>\n", tag));
    VX_TRY(vx_buffer_append(context, &draft->text, content.data, content.size));
    return vx_page_print(context, draft, "\n</%s>\n", tag);
}

static bool is_slot(const char *text, const char *name)
{
    return strncmp(text, name, strlen(name)) == 0 && text[strlen(name)] == '}';
}

static vx_status fill_slot(vx_context *context, const vx_page *page, vx_temp_file *draft,
                           const char *text)
{
    for (const vx_page_slot *slot = page->slots; slot->name; slot++)
        if (is_slot(text, slot->name))
            return slot->fill(context, page->owner, draft);
    assert(is_slot(text, "title"));
    return vx_page_print(context, draft, "%s", page->title);
}

static vx_status compose_page(vx_context *context, void *owner, vx_temp_file *draft)
{
    const vx_page *page = owner;
    VX_TRY(vx_page_print(context, draft, HEAD, page->title));
    VX_TRY(enclose(context, draft, "style", common_style()));
    for (size_t i = 0; i < VX_PAGE_PARTS; i++)
        VX_TRY(enclose(context, draft, "style", page->styles[i]));

    const char *rest = (const char *)page->body.data;
    for (const char *slot; (slot = strstr(rest, "{{")); rest = strstr(slot, "}}") + 2) {
        VX_TRY(vx_buffer_append(context, &draft->text, rest, (size_t)(slot - rest)));
        VX_TRY(fill_slot(context, page, draft, slot + 2));
    }
    VX_TRY(vx_buffer_append(context, &draft->text, rest, strlen(rest)));

    for (size_t i = 0; i < VX_PAGE_PARTS; i++)
        VX_TRY(enclose(context, draft, "script", page->scripts[i]));
    return vx_page_print(context, draft, "</html>\n");
}

vx_status vx_page_write(vx_context *context, const char *path, const vx_page *page)
{
    return vx_file_compose(context, path, compose_page, (void *)page);
}

bool vx_page_is_foreign(const vx_context *context, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || file.st_size == 0)
        return false;
    vx_input page = vx_input_or_empty(context, path);
    bool foreign =
        !page.bytes.size || !memmem(page.bytes.data, page.bytes.size, MAKER, strlen(MAKER));
    vx_input_close(&page);
    return foreign;
}
