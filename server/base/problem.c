#include "server/base/problem.h"

#include <stdio.h>

#include "server/base/text.h"

#define STATUS(status) (1u << (status))

static const struct {
    unsigned http_status;
    unsigned statuses; /* a bit for each vx_status that maps to it */
    const char *title;
} problems[] = {
    {400, STATUS(VX_SYNTAX), "Bad Request"},
    {401, 0, "Unauthorized"},
    {403, STATUS(VX_FORBIDDEN), "Forbidden"},
    {404, STATUS(VX_NOT_FOUND), "Not Found"},
    {405, 0, "Method Not Allowed"},
    {408, 0, "Request Timeout"},
    {412, 0, "Precondition Failed"},
    {413, STATUS(VX_TOO_LARGE) | STATUS(VX_NO_MEMORY), "Content Too Large"},
    {415, STATUS(VX_UNKNOWN_FORMAT), "Unsupported Media Type"},
    {422, STATUS(VX_INVALID) | STATUS(VX_OTHER_DATABASE), "Unprocessable Content"},
    {425, 0, "Too Early"},
    {429, 0, "Too Many Requests"},
    {431, 0, "Request Header Fields Too Large"},
    {500, STATUS(VX_IO), "Internal Server Error"},
    {503, STATUS(VX_DEADLINE) | STATUS(VX_CANCELLED), "Service Unavailable"},
    {507, STATUS(VX_NO_SPACE), "Insufficient Storage"},
};

unsigned vx_http_status(vx_status status)
{
    for (size_t i = 0; i < VX_COUNT(problems); i++)
        if (problems[i].statuses & STATUS(status))
            return problems[i].http_status;
    return 200;
}

static const char *title_of(unsigned http_status)
{
    for (size_t i = 0; i < VX_COUNT(problems); i++)
        if (problems[i].http_status == http_status)
            return problems[i].title;
    return "Error";
}

const char *vx_problem_document(vx_problem *problem, unsigned http_status, const vx_error *error)
{
    char detail[6 * sizeof error->detail], pointer[6 * sizeof error->pointer];
    snprintf(problem->text, sizeof problem->text,
             "{\"type\":\"about:blank\",\"title\":\"%s\",\"status\":%u,\"detail\":\"%s%s%s\"}\n",
             title_of(http_status), http_status,
             vx_escape(detail, sizeof detail, error->detail, VX_AS_JSON),
             error->pointer[0] ? "\",\"pointer\":\"" : "",
             vx_escape(pointer, sizeof pointer, error->pointer, VX_AS_JSON));
    return problem->text;
}

vx_status vx_problem_list(vx_context *context, const vx_mistakes *mistakes, vx_buffer *out)
{
    vx_problem problem;
    const char *first = vx_problem_document(&problem, vx_http_status(VX_INVALID), mistakes->items);
    VX_TRY(vx_buffer_append(context, out, first, strlen(first) - strlen("}\n")));
    for (size_t i = 0; i < mistakes->count; i++) {
        const vx_error *error = &mistakes->items[i];
        char detail[6 * sizeof error->detail], pointer[6 * sizeof error->pointer];
        VX_TRY(vx_buffer_printf(context, out, "%s{\"detail\":\"%s\",\"pointer\":\"%s\"}",
                                i ? "," : ",\"errors\":[",
                                vx_escape(detail, sizeof detail, error->detail, VX_AS_JSON),
                                vx_escape(pointer, sizeof pointer, error->pointer, VX_AS_JSON)));
    }
    return vx_buffer_printf(context, out, "]}\n");
}

const char *vx_problem_line(vx_problem *problem, const vx_error *error)
{
    char line[sizeof *error];
    snprintf(line, sizeof line, "%s%s%s", error->pointer, error->pointer[0] ? ": " : "",
             error->detail);
    return vx_escape(problem->text, sizeof problem->text, line, VX_AS_LINE);
}
