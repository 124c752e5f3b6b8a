#include "server/snapshot/report.h"

#include <string.h>

#include "render/base/version.h"
#include "server/base/path.h"
#include "server/base/text.h"
#include "server/pages/page.h"
#include "server/snapshot/report_page.h"
#include "server/snapshot/summary.h"

/* `command` is the shell command that accepts the case, or NULL if it needs no accepting. */
typedef vx_status case_printer(vx_context *context, const vx_case *self, const char *command,
                               void *out);

static vx_status print_cases(vx_context *context, const vx_suite *suite, case_printer *print,
                             void *out)
{
    vx_status status = VX_OK;
    for (size_t i = 0; i < suite->count && status == VX_OK; i++) {
        const vx_case *next = &suite->cases[i];
        vx_buffer command = {0};
        if (vx_case_awaits_update(next))
            status = vx_accept_command(context, suite, next, &command);
        if (status == VX_OK)
            status = print(context, next, (const char *)command.data, out);
        vx_buffer_free(&command);
    }
    return status;
}

typedef struct json_list {
    vx_temp_file *output;
    const char *separator;
} json_list;

static vx_status print_json_case(vx_context *context, const vx_case *self, const char *command,
                                 void *out)
{
    json_list *list = out;
    vx_buffer *text = &list->output->text;
    VX_TRY(vx_buffer_printf(context, text, "%s\n", list->separator));
    list->separator = ",";
    const vx_verdict *verdict = vx_case_verdict(self);
    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "name", self->item->name);
    vx_write_verdict(&json, verdict);
    if (command)
        vx_json_text(&json, json.root, "accept", command);
    if (self->result && self->result->other_name)
        vx_json_text(&json, json.root,
                     verdict->status == VX_CASE_OBSOLETE ? "renamed_to" : "renamed_from",
                     self->result->other_name);
    if (self->resolved)
        vx_json_bool(&json, json.root, verdict->status == VX_CASE_OBSOLETE ? "pruned" : "updated",
                     true);
    VX_TRY(vx_json_end(&json, text));
    vx_buffer_truncate(text, text->size - strlen("\n"));
    return vx_temp_file_spill(context, list->output);
}

/* Writes one case at a time, so that the whole document is never in memory. */
static vx_status compose_json(vx_context *context, void *owner, vx_temp_file *output)
{
    const vx_suite *suite = owner;
    vx_json json = vx_json_begin(context);
    vx_json_number(&json, json.root, "revision", VX_REVISION);
    vx_write_tolerance(&json, suite->options.tolerance);
    cJSON *counts = vx_json_object(&json, json.root, "counts");
    for (size_t status = 0; status < VX_CASE_STATUSES; status++)
        vx_json_number(&json, counts, vx_case_status_names[status], (double)suite->counts[status]);
    vx_json_array(&json, json.root, "cases");
    VX_TRY(vx_json_end(&json, &output->text));
    vx_buffer_truncate(&output->text, output->text.size - strlen("]}\n"));
    VX_TRY(print_cases(context, suite, print_json_case, &(json_list){output, ""}));
    return vx_buffer_printf(context, &output->text, "\n]}\n");
}

typedef struct junit {
    vx_temp_file *output;
    char suite_name[NAME_MAX + 1];
} junit;

static vx_status print_junit_case(vx_context *context, const vx_case *self, const char *command,
                                  void *out)
{
    const junit *file = out;
    vx_temp_file *output = file->output;
    const vx_verdict *verdict = vx_case_verdict(self);
    VX_TRY(vx_page_print(context, output, "<testcase classname=\"%s\" name=\"%s\"",
                         file->suite_name, self->item->name));
    const char *tag = command                               ? "failure"
                      : verdict->status == VX_CASE_ERROR    ? "error"
                      : verdict->status == VX_CASE_OBSOLETE ? "skipped"
                                                            : NULL;
    if (!tag)
        return vx_page_print(context, output, "/>\n");
    const char *message = vx_verdict_message(verdict);
    char first_line[sizeof(vx_error)];
    snprintf(first_line, sizeof first_line, "%.*s", (int)strcspn(message, "\n"), message);
    return vx_page_print(context, output, ">\n<%s message=\"%s: %s\">%s%s%s</%s>\n</testcase>\n",
                         tag, vx_case_status_word(verdict->status, self->resolved), first_line,
                         message, command ? "\nto accept: " : "", command ? command : "", tag);
}

static vx_status compose_junit(vx_context *context, void *owner, vx_temp_file *output)
{
    const vx_suite *suite = owner;
    junit file = {.output = output};
    vx_own_name(suite->folder, file.suite_name);
    char counts[160];
    snprintf(counts, sizeof counts, "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", suite->count,
             vx_suite_awaiting_update(suite), suite->counts[VX_CASE_ERROR]);
    VX_TRY(vx_buffer_printf(context, &output->text,
                            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
                            "<testsuite %s skipped=\"%zu\"",
                            counts, counts, suite->counts[VX_CASE_OBSOLETE]));
    VX_TRY(vx_page_print(context, output, " name=\"%s\">\n", file.suite_name));
    VX_TRY(print_cases(context, suite, print_junit_case, &file));
    return vx_page_print(context, output, "</testsuite>\n</testsuites>\n");
}

vx_status vx_report_write(vx_context *context, const vx_suite *suite)
{
    const char *folder = suite->options.report;
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/report.json", folder));
    VX_TRY(vx_file_compose(context, path, compose_json, (void *)suite));
    VX_TRY(vx_path_print(context, path, "%s/junit.xml", folder));
    VX_TRY(vx_file_compose(context, path, compose_junit, (void *)suite));
    VX_TRY(vx_summary_write(context, suite));
    return vx_report_page_write(context, suite);
}

static void print_line(FILE *stream, const char *label, const char *text)
{
    char safe[3 * PATH_MAX];
    fprintf(stream, "%s%s\n", label, vx_escape(safe, sizeof safe, text, VX_AS_LINE));
}

static vx_status print_plain_case(vx_context *context, const vx_case *self, const char *command,
                                  void *stream)
{
    (void)context;
    const vx_verdict *verdict = vx_case_verdict(self);
    if (verdict->status == VX_CASE_PASSED || verdict->status == VX_CASE_ERROR)
        return VX_OK;
    fputs(vx_case_status_word(verdict->status, self->resolved), stream);
    print_line(stream, ": ", self->item->name);
    for (const char *line = vx_verdict_message(verdict); *line;) {
        size_t length = strcspn(line, "\n");
        fprintf(stream, "    %.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
    if (command)
        print_line(stream, "    to accept: ", command);
    return VX_OK;
}

static vx_status print_accept_all(vx_context *context, const vx_suite *suite, FILE *stream)
{
    vx_buffer command = {0};
    vx_status status = vx_accept_command(context, suite, NULL, &command);
    if (status == VX_OK)
        print_line(stream, "to accept all: ", (const char *)command.data);
    vx_buffer_free(&command);
    return status;
}

static void print_older_baselines(const vx_suite *suite, FILE *stream)
{
    size_t count = 0;
    for (size_t i = 0; i < suite->count; i++)
        count += suite->cases[i].lacks_voxels;
    if (count && suite->options.update)
        fprintf(stream, "added the voxels to %zu older baseline%s\n", count, vx_plural(count));
    else if (count)
        fprintf(
            stream,
            "%zu voxel file%s passed by pixels only: --update adds the voxels to older baselines\n",
            count, vx_plural(count));
}

vx_status vx_report_print(vx_context *context, const vx_suite *suite, FILE *stream)
{
    VX_TRY(print_cases(context, suite, print_plain_case, stream));
    if (vx_suite_awaiting_update(suite) > 1)
        VX_TRY(print_accept_all(context, suite, stream));
    print_older_baselines(suite, stream);
    vx_buffer totals = {0};
    vx_status status = vx_append_totals(context, suite, &totals);
    if (status == VX_OK)
        fputs((const char *)totals.data, stream);
    vx_buffer_free(&totals);
    return status;
}
