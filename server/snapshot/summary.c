#include "server/snapshot/summary.h"

#include "server/base/file.h"
#include "server/base/path.h"
#include "server/base/text.h"

#define FIRST_LINE "<!-- voxshot snapshot -->\n"

/* GitHub refuses a comment of more than 65,536 characters. This leaves room for the last lines. */
enum { MAX_SUMMARY_BYTES = 60000 };

vx_status vx_summary_check_replaceable(vx_context *context, const char *report)
{
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/summary.md", report));
    vx_input old = vx_input_or_empty(context, path);
    bool foreign = old.bytes.size && !vx_bytes_start_with(old.bytes, FIRST_LINE);
    vx_input_close(&old);
    if (foreign)
        return vx_fail(context, VX_INVALID,
                       "%s was not written by voxshot: give --report another folder", path);
    return VX_OK;
}

vx_status vx_append_totals(vx_context *context, const vx_suite *suite, vx_buffer *out)
{
    VX_TRY(vx_buffer_printf(context, out, "%zu passed", suite->counts[VX_CASE_PASSED]));
    for (vx_case_status status = 0; status < VX_CASE_PASSED; status++) {
        size_t resolved = suite->resolved[status], open = suite->counts[status] - resolved;
        if (open)
            VX_TRY(vx_buffer_printf(context, out, ", %zu %s%s", open,
                                    vx_case_status_word(status, false),
                                    status == VX_CASE_ERROR ? vx_plural(open) : ""));
        if (resolved)
            VX_TRY(vx_buffer_printf(context, out, ", %zu %s", resolved,
                                    vx_case_status_word(status, true)));
    }
    return VX_OK;
}

static vx_status append_backticks(vx_context *context, vx_buffer *out, size_t count)
{
    uint8_t *room = vx_buffer_extend(context, out, count);
    if (room)
        memset(room, '`', count);
    return room ? VX_OK : VX_NO_MEMORY;
}

/* Inside a code span a name cannot become markup, a link or a mention. The span's delimiter must
 * be longer than any run of backticks in the name. */
static vx_status append_code_span(vx_context *context, vx_buffer *out, const char *text)
{
    size_t longest = 0;
    for (const char *at = text; (at = strchr(at, '`')); at++)
        longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
    const char *padding = longest ? " " : "";
    VX_TRY(append_backticks(context, out, longest + 1));
    VX_TRY(vx_buffer_printf(context, out, "%s", padding));
    VX_TRY(vx_append_escaped(context, out, text, VX_AS_LINE));
    VX_TRY(vx_buffer_printf(context, out, "%s", padding));
    return append_backticks(context, out, longest + 1);
}

/* Indented lines are a code block, which nothing inside it can end. */
static vx_status append_code_block(vx_context *context, vx_buffer *out, const char *lines)
{
    for (const char *line = lines; *line;) {
        size_t length = strcspn(line, "\n");
        VX_TRY(vx_buffer_printf(context, out, "    %.*s\n", (int)length, line));
        line += length + (line[length] != '\0');
    }
    return VX_OK;
}

static vx_status append_links(vx_context *context, vx_buffer *out, const vx_case *self)
{
    const char *separator = "\n";
    for (vx_picture_role role = 0; role < VX_PICTURE_ROLES; role++) {
        if (!self->result->pictures.all[VX_COLOR_ROW][role].width)
            continue;
        VX_TRY(vx_buffer_printf(context, out, "%s[%s](" VX_PICTURES_FOLDER "/", separator,
                                vx_picture_role_titles[role]));
        VX_TRY(vx_append_escaped(context, out, self->item->name, VX_AS_URL));
        VX_TRY(vx_buffer_printf(context, out, "/%s)", vx_picture_file_names[VX_COLOR_ROW][role]));
        separator = " · ";
    }
    return separator[0] == '\n' ? VX_OK : vx_buffer_printf(context, out, "\n");
}

static vx_status append_case(vx_context *context, vx_buffer *out, const vx_case *self)
{
    const vx_verdict *verdict = vx_case_verdict(self);
    VX_TRY(vx_buffer_printf(context, out,
                            "\n### %s: ", vx_case_status_word(verdict->status, self->resolved)));
    VX_TRY(append_code_span(context, out, self->item->name));
    VX_TRY(vx_buffer_printf(context, out, "\n\n"));
    VX_TRY(append_code_block(context, out, vx_verdict_message(verdict)));
    return append_links(context, out, self);
}

static vx_status append_cases(vx_context *context, vx_buffer *out, const vx_suite *suite)
{
    size_t left_out = 0;
    for (vx_case_status status = 0; status < VX_CASE_PASSED; status++) {
        for (const vx_case *each = suite->cases; each < suite->cases + suite->count; each++) {
            if (vx_case_verdict(each)->status != status)
                continue;
            size_t before = out->size;
            if (left_out == 0)
                VX_TRY(append_case(context, out, each));
            if (left_out > 0 || out->size > MAX_SUMMARY_BYTES) {
                vx_buffer_truncate(out, before);
                left_out++;
            }
        }
    }
    if (left_out == 0)
        return VX_OK;
    return vx_buffer_printf(context, out, "\nThe report's `index.html` lists %zu more.\n",
                            left_out);
}

static vx_status append_accept_command(vx_context *context, vx_buffer *out, const vx_suite *suite)
{
    vx_buffer command = {0};
    vx_status status = vx_accept_command(context, suite, NULL, &command);
    if (status == VX_OK)
        status = append_code_span(context, out, (const char *)command.data);
    vx_buffer_free(&command);
    return status;
}

static vx_status compose_summary(vx_context *context, void *owner, vx_temp_file *file)
{
    const vx_suite *suite = owner;
    vx_buffer *out = &file->text;
    VX_TRY(vx_buffer_printf(context, out, FIRST_LINE "## Snapshots: "));
    VX_TRY(vx_append_totals(context, suite, out));
    VX_TRY(vx_buffer_printf(context, out, "\n"));
    if (vx_suite_awaiting_update(suite) > 0) {
        VX_TRY(vx_buffer_printf(context, out, "\nTo accept the changes, run "));
        VX_TRY(append_accept_command(context, out, suite));
        VX_TRY(vx_buffer_printf(context, out, " and commit the baselines.\n"));
    }
    return append_cases(context, out, suite);
}

vx_status vx_summary_write(vx_context *context, const vx_suite *suite)
{
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/summary.md", suite->options.report));
    return vx_file_compose(context, path, compose_summary, (void *)suite);
}
