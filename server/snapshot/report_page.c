#include "server/snapshot/report_page.h"

#include <fcntl.h>
#include <nettle/base64.h>
#include <stdio.h>

#include "render/base/version.h"
#include "server/base/embed.h"
#include "server/base/path.h"
#include "server/base/text.h"
#include "server/pages/page.h"

VX_EMBED(report_body, "server/pages/report.html")
VX_EMBED(report_style, "server/pages/report.css")
VX_EMBED(report_script, "server/pages/report.js")

/* A larger page is more than a browser opens with ease. */
enum { MAX_PICTURE_BYTES = 96 << 20 };

static vx_status print_count(vx_context *context, vx_temp_file *file, size_t count,
                             vx_case_status status, bool resolved)
{
    const char *word = vx_case_status_word(status, resolved);
    if (count == 0)
        return VX_OK;
    return vx_buffer_printf(context, &file->text, "<span class=\"badge %s\">%zu %s%s</span> ", word,
                            count, word, status == VX_CASE_ERROR ? vx_plural(count) : "");
}

static vx_status fill_counts(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    for (vx_case_status status = 0; status < VX_CASE_STATUSES; status++) {
        size_t resolved = suite->resolved[status];
        VX_TRY(print_count(context, file, suite->counts[status] - resolved, status, false));
        VX_TRY(print_count(context, file, resolved, status, true));
    }
    return VX_OK;
}

/* Prints the command that accepts one case or, if `self` is NULL, all of them. */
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

static vx_status print_base64(vx_context *context, vx_temp_file *file, const char *path,
                              size_t *embedded)
{
    vx_input png = {0};
    VX_TRY(vx_input_open(context, AT_FDCWD, path, &png));
    size_t length = BASE64_ENCODE_RAW_LENGTH(png.bytes.size);
    uint8_t *digits = vx_buffer_extend(context, &file->text, length);
    if (digits)
        base64_encode_raw((char *)digits, png.bytes.size, png.bytes.data);
    vx_input_close(&png);
    *embedded += length;
    return digits ? VX_OK : VX_NO_MEMORY;
}

/* Draws a ring around a change that is too small to catch the eye. */
static vx_status print_ring(vx_context *context, vx_temp_file *file, const vx_picture *picture)
{
    uint32_t width = picture->width, height = picture->height;
    if (picture->right == 0 || picture->right - picture->left > width / 4 ||
        picture->bottom - picture->top > height / 4)
        return VX_OK;
    return vx_buffer_printf(
        context, &file->text, "<i style=\"inset:%.2f%% %.2f%% %.2f%% %.2f%%\"></i>",
        100.0 * picture->top / height, 100.0 * (width - picture->right) / width,
        100.0 * (height - picture->bottom) / height, 100.0 * picture->left / width);
}

static vx_status print_row(vx_context *context, vx_temp_file *file, const vx_suite *suite,
                           const vx_case *self, vx_picture_row row, size_t *embedded)
{
    VX_TRY(vx_page_print(context, file, "<section class=\"row\"><h3>%s</h3>\n",
                         vx_picture_row_titles[row]));
    for (vx_picture_role role = 0; role < VX_PICTURE_ROLES; role++) {
        const vx_picture *picture = &self->result->pictures.all[row][role];
        const char *title = vx_picture_role_titles[role];
        if (picture->width == 0)
            continue;
        char path[PATH_MAX];
        VX_TRY(vx_picture_path(context, suite->options.report, self->item->name, row, role, path));
        VX_TRY(
            vx_buffer_printf(context, &file->text,
                             "<figure><figcaption>%s</figcaption><div class=\"frame\"><img "
                             "alt=\"%s\" width=\"%u\" height=\"%u\" src=\"data:image/png;base64,",
                             title, title, picture->width, picture->height));
        VX_TRY(print_base64(context, file, path, embedded));
        VX_TRY(vx_page_print(context, file, "\">"));
        VX_TRY(print_ring(context, file, picture));
        VX_TRY(vx_page_print(context, file, "</div></figure>\n"));
    }
    return vx_page_print(context, file, "</section>\n");
}

/* `embedded` counts the bytes of the pictures in the page so far. */
static vx_status print_pictures(vx_context *context, vx_temp_file *file, const vx_suite *suite,
                                const vx_case *self, size_t *embedded)
{
    if (self->result->pictures.all[VX_COLOR_ROW][VX_NEW_PICTURE].width == 0)
        return VX_OK;
    if (*embedded >= MAX_PICTURE_BYTES)
        return vx_page_print(context, file,
                             "<p class=\"quiet\">The page has no room for more pictures. They are "
                             "in " VX_PICTURES_FOLDER "/%s beside it.</p>\n",
                             self->item->name);
    for (vx_picture_row row = 0; row < VX_PICTURE_ROWS; row++)
        VX_TRY(print_row(context, file, suite, self, row, embedded));
    return VX_OK;
}

static vx_status print_case(vx_context *context, vx_temp_file *file, const vx_suite *suite,
                            const vx_case *self, size_t *embedded)
{
    const vx_verdict *verdict = vx_case_verdict(self);
    const char *word = vx_case_status_word(verdict->status, self->resolved);
    VX_TRY(vx_page_print(context, file,
                         "<article class=\"panel case\"><header><span class=\"badge %s\">%s</span>"
                         "<h2 class=\"name\">%s</h2></header>\n<p class=\"words\">%s</p>\n",
                         word, word, self->item->name, vx_verdict_message(verdict)));
    VX_TRY(print_pictures(context, file, suite, self, embedded));
    if (vx_case_awaits_update(self))
        VX_TRY(print_command(context, file, suite, self));
    return vx_page_print(context, file, "</article>\n");
}

static vx_status fill_failures(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    size_t embedded = 0;
    if (vx_suite_awaiting_update(suite) > 1)
        VX_TRY(print_command(context, file, suite, NULL));
    for (vx_case_status status = 0; status < VX_CASE_PASSED; status++)
        for (size_t i = 0; i < suite->count; i++)
            if (vx_case_verdict(&suite->cases[i])->status == status)
                VX_TRY(print_case(context, file, suite, &suite->cases[i], &embedded));
    return VX_OK;
}

static vx_status fill_passed(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    if (suite->counts[VX_CASE_PASSED] == 0)
        return VX_OK;
    VX_TRY(vx_page_print(context, file,
                         "<section class=\"panel\" id=\"passed\"><h2>Passed</h2><ul>\n"));
    for (size_t i = 0; i < suite->count; i++) {
        const vx_case *next = &suite->cases[i];
        if (vx_case_verdict(next)->status == VX_CASE_PASSED)
            VX_TRY(vx_page_print(context, file,
                                 next->result ? "<li class=\"case\"><span class=\"name\">%s</span> "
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

vx_status vx_report_page_write(vx_context *context, const vx_suite *suite)
{
    static const vx_page_slot slots[] = {{"counts", fill_counts},
                                         {"failures", fill_failures},
                                         {"passed", fill_passed},
                                         {"settings", fill_settings},
                                         {0}};
    char name[NAME_MAX + 1], title[NAME_MAX + 32], path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/index.html", suite->options.report));
    vx_own_name(suite->folder, name);
    snprintf(title, sizeof title, "Snapshots of %s", name);
    return vx_page_write(context, path,
                         &(vx_html_page){.title = title,
                                         .body = report_body(),
                                         .styles = {report_style()},
                                         .scripts = {vx_search_script(), report_script()},
                                         .slots = slots,
                                         .owner = (void *)suite});
}
