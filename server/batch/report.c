#include "server/batch/report.h"

#include <stdio.h>
#include <string.h>

#include "server/base/embed.h"
#include "server/base/text.h"
#include "server/pages/page.h"

VX_EMBED(gallery_body, "server/pages/gallery.html")
VX_EMBED(gallery_style, "server/pages/gallery.css")
VX_EMBED(gallery_script, "server/pages/gallery.js")

static vx_status compose_results(vx_context *context, void *owner, vx_temp_file *out)
{
    const vx_batch_report *report = owner;
    for (size_t i = 0; i < report->count; i++) {
        VX_TRY(vx_outcome_print(context, &report->outcomes[i], &out->text));
        VX_TRY(vx_temp_file_spill(context, out));
    }
    return VX_OK;
}

vx_status vx_results_write(vx_context *context, const char *path, const vx_batch_report *report)
{
    return vx_file_compose(context, path, compose_results, (void *)report);
}

static vx_status print_count(vx_context *context, vx_temp_file *out, size_t count, const char *noun)
{
    return vx_buffer_printf(context, &out->text, "%zu %s%s", count, noun, vx_plural(count));
}

static vx_status fill_count(vx_context *context, void *owner, vx_temp_file *out)
{
    const vx_batch_report *report = owner;
    return print_count(context, out, report->count - report->tally[VX_ITEM_PASSED_OVER], "item");
}

static vx_status fill_failures(vx_context *context, void *owner, vx_temp_file *out)
{
    const vx_batch_report *report = owner;
    if (report->tally[VX_ITEM_ERROR] == 0)
        return VX_OK;
    VX_TRY(vx_page_print(context, out, "<section class=\"panel failures\" id=\"failures\"><h2>"));
    VX_TRY(print_count(context, out, report->tally[VX_ITEM_ERROR], "item"));
    VX_TRY(vx_page_print(context, out, " failed</h2>\n<ul>\n"));
    for (size_t i = 0; i < report->count; i++) {
        const vx_outcome *outcome = &report->outcomes[i];
        if (outcome->verdict == VX_ITEM_ERROR)
            VX_TRY(vx_page_print(context, out, "<li><p class=\"name\">%s</p><p>%s</p></li>\n",
                                 outcome->item->name, outcome->text));
    }
    return vx_page_print(context, out, "</ul></section>");
}

static vx_status print_picture(vx_context *context, vx_temp_file *out, const char *name,
                               const char *file)
{
    const char *ending = vx_output_ending(file);
    VX_TRY(vx_page_print(context, out, "<a class=\"picture\" href=\"%u.%u\">", name, ending));
    if (!strstr(file, "png") && !strstr(file, "jpg") && !strstr(file, "webp") &&
        !strstr(file, "gif"))
        return vx_page_print(context, out, "%s</a>", file);
    return vx_page_print(context, out, "<img loading=\"lazy\" src=\"%u.%u\" alt=\"%s\"></a>", name,
                         ending, name);
}

static vx_status print_name(vx_context *context, vx_temp_file *out, const char *name)
{
    const char *own = basename(name);
    const char *extension = strrchr(own, '.') ? strrchr(own, '.') : own + strlen(own);
    char folder[PATH_MAX], stem[NAME_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s", (int)(own - name), name);
    snprintf(stem, sizeof stem, "%.*s", (int)(extension - own), own);
    return vx_page_print(context, out, "<p class=\"name\"><span>%s</span>%s<wbr>%s</p>", folder,
                         stem, extension);
}

static vx_status print_warnings(vx_context *context, vx_temp_file *out, const vx_warnings *warnings)
{
    if (warnings->count == 0)
        return VX_OK;
    VX_TRY(vx_page_print(context, out, "<details><summary>"));
    VX_TRY(print_count(context, out, warnings->count, "warning"));
    VX_TRY(vx_page_print(context, out, "</summary>"));
    for (size_t i = 0; i < warnings->count; i++)
        VX_TRY(vx_page_print(context, out, "<p>%s</p>", warnings->texts[i]));
    return vx_page_print(context, out, "</details>");
}

static vx_status print_card(vx_context *context, vx_temp_file *out, const vx_outcome *outcome)
{
    vx_caption caption;
    vx_caption_unpack(outcome->text, &caption);
    VX_TRY(vx_page_print(context, out, "<li class=\"panel card\" data-format=\"%s\">",
                         caption.format));
    VX_TRY(print_picture(context, out, outcome->item->name, caption.file));
    VX_TRY(print_name(context, out, outcome->item->name));
    VX_TRY(vx_page_print(context, out, "<p class=\"quiet\">%s%s%s</p>", caption.format,
                         caption.format[0] && caption.size[0] ? " · " : "", caption.size));
    VX_TRY(print_warnings(context, out, &caption.warnings));
    return vx_page_print(context, out, "</li>\n");
}

static vx_status fill_cards(vx_context *context, void *owner, vx_temp_file *out)
{
    const vx_batch_report *report = owner;
    for (size_t i = 0; i < report->count; i++)
        if (report->outcomes[i].verdict == VX_ITEM_OK ||
            report->outcomes[i].verdict == VX_ITEM_UNCHANGED)
            VX_TRY(print_card(context, out, &report->outcomes[i]));
    return VX_OK;
}

vx_status vx_gallery_write(vx_context *context, const char *path, const char *title,
                           const vx_batch_report *report)
{
    static const vx_page_slot slots[] = {
        {"count", fill_count}, {"failures", fill_failures}, {"cards", fill_cards}, {0}};
    return vx_page_write(context, path,
                         &(vx_html_page){.title = title,
                                         .body = gallery_body(),
                                         .styles = {gallery_style()},
                                         .scripts = {vx_search_script(), gallery_script()},
                                         .slots = slots,
                                         .owner = (void *)report});
}
