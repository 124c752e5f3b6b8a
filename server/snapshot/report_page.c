/* The report's index.html. */
#include "render/base/version.h"
#include "server/base/embed.h"
#include "server/base/path.h"
#include "server/base/text.h"
#include "server/pages/page.h"
#include "server/snapshot/report.h"

VX_EMBED(report_body, "server/pages/report.html")
VX_EMBED(report_style, "server/pages/report.css")
VX_EMBED(report_script, "server/pages/report.js")

static vx_status print_count(vx_context *context, vx_temp_file *file, size_t count,
                             vx_case_status status, bool settled)
{
    const char *word = vx_outcome_word(status, settled);
    if (count == 0)
        return VX_OK;
    return vx_buffer_printf(context, &file->text, "<span class=\"badge %s\">%zu %s%s</span> ", word,
                            count, word, status == VX_CASE_ERROR ? vx_plural(count) : "");
}

static vx_status fill_counts(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    for (vx_case_status status = 0; status < VX_CASE_STATUSES; status++) {
        size_t settled = suite->settled[status];
        VX_TRY(print_count(context, file, suite->tally[status] - settled, status, false));
        VX_TRY(print_count(context, file, settled, status, true));
    }
    return VX_OK;
}

/* Of one case; with NULL, of all. */
static vx_status print_command(vx_context *context, vx_temp_file *file, const vx_suite *suite,
                               const vx_case *self)
{
    vx_buffer command = {0};
    vx_status status = vx_accept_command(context, suite, self, &command);
    if (status == VX_OK)
        status = vx_page_print(context, file,
                               "<p class=\"accept\"><span class=\"quiet\">To accept%s</span>"
                               "<code>%s</code></p>\n",
                               self ? "" : " all", (const char *)command.data);
    vx_buffer_free(&command);
    return status;
}

static vx_status print_case(vx_context *context, vx_temp_file *file, const vx_suite *suite,
                            const vx_case *self)
{
    const vx_verdict *verdict = vx_case_verdict(self);
    const char *word = vx_outcome_word(verdict->status, self->settled);
    VX_TRY(vx_page_print(context, file,
                         "<article class=\"panel case\"><header><span class=\"badge %s\">%s</span>"
                         "<h2 class=\"name\">%s</h2></header>\n<p class=\"words\">%s</p>\n",
                         word, word, self->item->name, vx_verdict_words(verdict)));
    if (self->pictures.size)
        VX_TRY(vx_album_copy(context, &suite->album, self->pictures, file));
    else if (verdict->status == VX_CASE_CHANGED || verdict->status == VX_CASE_MISSING)
        VX_TRY(vx_page_print(context, file,
                             "<p class=\"quiet\">The page has no room for more pictures: run this "
                             "case alone, with --filter.</p>\n"));
    if (vx_case_awaits_update(self))
        VX_TRY(print_command(context, file, suite, self));
    return vx_page_print(context, file, "</article>\n");
}

static vx_status fill_failures(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    if (vx_suite_awaiting_update(suite) > 1)
        VX_TRY(print_command(context, file, suite, NULL));
    for (vx_case_status status = 0; status < VX_CASE_PASSED; status++)
        for (size_t i = 0; i < suite->count; i++)
            if (vx_case_verdict(&suite->cases[i])->status == status)
                VX_TRY(print_case(context, file, suite, &suite->cases[i]));
    return VX_OK;
}

static vx_status fill_passed(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    if (suite->tally[VX_CASE_PASSED] == 0)
        return VX_OK;
    VX_TRY(vx_page_print(context, file,
                         "<section class=\"panel\" id=\"passed\"><h2>Passed</h2><ul>\n"));
    for (size_t i = 0; i < suite->count; i++) {
        const vx_case *next = &suite->cases[i];
        if (vx_case_verdict(next)->status == VX_CASE_PASSED)
            VX_TRY(vx_page_print(context, file,
                                 next->verdict
                                     ? "<li class=\"case\"><span class=\"name\">%s</span> "
                                       "<span class=\"quiet\">differs, within the "
                                       "limits</span></li>\n"
                                     : "<li class=\"case\"><span class=\"name\">%s</span>"
                                       "</li>\n",
                                 next->item->name));
    }
    return vx_page_print(context, file, "</ul></section>");
}

static vx_status fill_settings(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_tolerance *limits = &((const vx_suite *)owner)->options.tolerance;
    return vx_buffer_printf(context, &file->text,
                            "voxshot " VX_VERSION ", revision %d, with --max-pixels-changed %zu "
                            "--max-color-delta %zu",
                            VX_REVISION, limits->max_pixels_changed, limits->max_color_delta);
}

vx_status vx_report_page_write(vx_context *context, const char *path, const vx_suite *suite)
{
    static const vx_page_slot slots[] = {{"counts", fill_counts},
                                         {"failures", fill_failures},
                                         {"passed", fill_passed},
                                         {"settings", fill_settings},
                                         {0}};
    char name[NAME_MAX + 1], title[NAME_MAX + 32];
    vx_own_name(suite->folder, name);
    snprintf(title, sizeof title, "Snapshots of %s", name);
    return vx_page_write(context, path,
                         &(vx_page){.title = title,
                                    .body = report_body(),
                                    .styles = {report_style()},
                                    .scripts = {report_script()},
                                    .slots = slots,
                                    .owner = (void *)suite});
}
