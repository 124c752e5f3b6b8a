#include "server/snapshot/suite.h"

#include "render/base/memory.h"
#include "server/base/path.h"
#include "server/base/problem.h"
#include "server/base/text.h"

void vx_case_reset(vx_case *self)
{
    if (self->result)
        vx_verdict_free(&self->result->verdict);
    vx_free(self->result);
    *self = (vx_case){.item = self->item};
}

vx_status vx_case_begin(vx_context *context, vx_case *self, vx_case_status status)
{
    vx_case_reset(self);
    self->result = vx_alloc_zeroed(context, 1, sizeof *self->result);
    if (!self->result)
        return VX_NO_MEMORY;
    self->result->verdict.status = status;
    return VX_OK;
}

vx_status vx_case_fail(vx_context *context, vx_case *self)
{
    vx_problem problem;
    const char *line = vx_problem_line(&problem, &context->error);
    VX_TRY(vx_case_begin(context, self, VX_CASE_ERROR));
    return vx_verdict_add_line(context, &self->result->verdict, "%s", line);
}

const char *vx_case_status_word(vx_case_status status, bool resolved)
{
    if (!resolved)
        return vx_case_status_names[status];
    return status == VX_CASE_OBSOLETE  ? "pruned"
           : status == VX_CASE_MISSING ? "written"
                                       : "updated";
}

vx_status vx_baseline_path(vx_context *context, const vx_suite *suite, const char *name,
                           size_t file, char path[PATH_MAX])
{
    bool has_slash = suite->folder[strlen(suite->folder) - 1] == '/';
    return vx_path_print(context, path, "%s%s" VX_BASELINE_FOLDER "/%s.%s", suite->folder,
                         has_slash ? "" : "/", name, vx_baseline_endings[file]);
}

const vx_verdict *vx_case_verdict(const vx_case *self)
{
    static const vx_verdict passed = {.status = VX_CASE_PASSED};
    return self->result ? &self->result->verdict : &passed;
}

bool vx_case_awaits_update(const vx_case *self)
{
    vx_case_status status = vx_case_verdict(self)->status;
    return !self->resolved && (status == VX_CASE_CHANGED || status == VX_CASE_MISSING);
}

size_t vx_suite_awaiting_update(const vx_suite *suite)
{
    return suite->counts[VX_CASE_CHANGED] - suite->resolved[VX_CASE_CHANGED] +
           suite->counts[VX_CASE_MISSING] - suite->resolved[VX_CASE_MISSING];
}

vx_status vx_accept_command(vx_context *context, const vx_suite *suite, const vx_case *self,
                            vx_buffer *out)
{
    VX_TRY(vx_buffer_printf(context, out, "%s", suite->update_command));
    if (self)
        return vx_append_argument(context, out, "--filter", self->item->name);
    for (size_t i = 0; i < suite->options.filter_count; i++)
        VX_TRY(vx_append_argument(context, out, "--filter", suite->options.filters[i]));
    return VX_OK;
}

void vx_suite_free(vx_suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        vx_case_reset(&suite->cases[i]);
    vx_free(suite->cases);
    vx_free(suite->index.sorted);
    vx_items_free(&suite->items);
    vx_items_free(&suite->obsolete);
}
