#include "render/base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void vx_record_error(vx_context *context, vx_status status, const char *format, ...)
{
    vx_error error = {.status = status}; /* a copy, as the arguments may quote the old error */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.detail, sizeof error.detail, format, arguments);
    va_end(arguments);
    context->error = error;
}

void vx_explain(vx_context *context, const char *format, ...)
{
    char place[sizeof context->error.detail / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);

    vx_error cause = context->error;
    vx_record_error(context, cause.status, "%s: %s", place, cause.detail);
    memcpy(context->error.pointer, cause.pointer, sizeof cause.pointer);
}

void vx_warn(vx_context *context, const char *format, ...)
{
    vx_warnings *warnings = &context->warnings;
    if (warnings->count == VX_MAX_WARNINGS)
        return;

    char *text = warnings->texts[warnings->count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, VX_WARNING_SIZE, format, arguments);
    va_end(arguments);

    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->texts[i], text) == 0)
            return;
    if (++warnings->count == VX_MAX_WARNINGS)
        snprintf(text, VX_WARNING_SIZE, "further warnings are left out");
}

vx_status vx_poll(vx_context *context)
{
    return context->host && context->host->poll ? context->host->poll(context) : VX_OK;
}

void vx_progress(vx_context *context, const char *what, size_t done, size_t total)
{
    if (context->host && context->host->progress)
        context->host->progress(context, what, done, total);
}

vx_status vx_parallel(vx_context *context, size_t count, vx_task *task, void *argument)
{
    if (count > 1 && context->host && context->host->parallel)
        return context->host->parallel(context, count, task, argument);
    for (size_t index = 0; index < count; index++) {
        VX_TRY(vx_poll(context));
        VX_TRY(task(context, argument, index));
    }
    return VX_OK;
}

vx_status vx_begin_long_work(vx_context *context)
{
    const vx_host *host = context->host;
    return host && host->begin_long_work ? host->begin_long_work(context) : VX_OK;
}
