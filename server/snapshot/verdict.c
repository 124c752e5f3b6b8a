#include "server/snapshot/verdict.h"

#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"
#include "server/base/text.h"

const char *const vx_case_status_names[VX_CASE_STATUSES] = {"changed", "error", "missing",
                                                            "obsolete", "passed"};

void vx_verdict_free(vx_verdict *verdict)
{
    vx_free(verdict->changes);
    vx_buffer_free(&verdict->message);
    *verdict = (vx_verdict){0};
}

vx_status vx_verdict_add_line(vx_context *context, vx_verdict *verdict, const char *format, ...)
{
    char line[PATH_MAX + sizeof(vx_error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (verdict->message.size)
        VX_TRY(vx_buffer_append(context, &verdict->message, "\n", 1));
    return vx_append_escaped(context, &verdict->message, line, VX_AS_LINE);
}

static void describe_materials(const vx_change *change, char *text, size_t size)
{
    const vx_material *before = change->before, *after = change->after;
    if (change->kind != VX_RECOLORED && (before || after))
        snprintf(text, size, ": %s", before ? before->name : after->name);
    else if (before && after && strcmp(before->name, after->name) == 0)
        snprintf(text, size, ": %s has another state or look", after->name);
    else if (before && after)
        snprintf(text, size, ": %s became %s", before->name, after->name);
    else if (after)
        snprintf(text, size, ": now %s", after->name);
}

static vx_status describe_change(vx_context *context, vx_verdict *verdict, const vx_change *change,
                                 const char *prefix)
{
    const int32_t *from = change->box.from, *to = change->box.to;
    const char *kind = vx_change_kind_names[change->kind];
    char materials[256] = "";
    describe_materials(change, materials, sizeof materials);
    if (change->voxels == 1)
        return vx_verdict_add_line(context, verdict, "%s1 voxel %s at (%d, %d, %d)%s", prefix, kind,
                                   from[0], from[1], from[2], materials);
    bool may_be_more = !verdict->exact && (double)change->voxels < vx_box_volume(change->box);
    return vx_verdict_add_line(context, verdict,
                               "%s%s%" PRIu64 " voxels %s from (%d, %d, %d) to (%d, %d, %d)%s",
                               prefix, may_be_more ? "at least " : "", change->voxels, kind,
                               from[0], from[1], from[2], to[0], to[1], to[2], materials);
}

vx_status vx_verdict_add_changes(vx_context *context, vx_verdict *verdict,
                                 const vx_changes *changes, const char *prefix)
{
    VX_TRY(vx_reserve(context, &verdict->changes, &verdict->change_capacity,
                      verdict->change_count + changes->count, sizeof *verdict->changes));
    for (size_t i = 0; i < changes->count; i++) {
        vx_change *kept = &verdict->changes[verdict->change_count++];
        *kept = changes->all[i];
        kept->before = kept->after = NULL; /* The verdict outlives the worlds. */
        VX_TRY(describe_change(context, verdict, &changes->all[i], prefix));
    }
    return VX_OK;
}

vx_status vx_verdict_add_difference(vx_context *context, vx_verdict *verdict, size_t area,
                                    vx_tolerance tolerance)
{
    const vx_difference *found = &verdict->difference;
    char depth[48] = "";
    if (found->depth_delta > 0)
        snprintf(depth, sizeof depth, " and %.4g in depth", found->depth_delta);
    VX_TRY(vx_verdict_add_line(context, verdict,
                               "%" PRIu64 " of %zu pixels changed (%" PRIu64 " in colour, %" PRIu64
                               " in depth); the largest difference is %u of 255 in colour%s",
                               found->pixels, area, found->color_pixels, found->depth_pixels,
                               found->color_delta, depth));
    return vx_verdict_add_line(context, verdict,
                               "limits: --max-pixels-changed %zu --max-color-delta %zu",
                               tolerance.max_pixels_changed, tolerance.max_color_delta);
}

const char *vx_verdict_message(const vx_verdict *verdict)
{
    return verdict->message.data ? (const char *)verdict->message.data : "";
}

static void write_corner(vx_json *json, cJSON *change, const char *key, const int32_t at[3])
{
    vx_json_numbers(json, change, key, (double[]){at[0], at[1], at[2]}, 3);
}

void vx_write_verdict(vx_json *json, const vx_verdict *verdict)
{
    cJSON *root = json->root;
    vx_json_text(json, root, "status", vx_case_status_names[verdict->status]);
    vx_json_number(json, root, "pixels", (double)verdict->difference.pixels);
    vx_json_number(json, root, "color_delta", verdict->difference.color_delta);
    vx_json_number(json, root, "depth_delta", verdict->difference.depth_delta);
    cJSON *changes = vx_json_array(json, root, "changes");
    for (size_t i = 0; i < verdict->change_count; i++) {
        const vx_change *change = &verdict->changes[i];
        cJSON *entry = vx_json_object(json, changes, NULL);
        vx_json_text(json, entry, "kind", vx_change_kind_names[change->kind]);
        write_corner(json, entry, "from", change->box.from);
        write_corner(json, entry, "to", change->box.to);
        vx_json_number(json, entry, "voxels", (double)change->voxels);
        if (verdict->exact)
            vx_json_number(json, entry, "frame", change->frame);
    }
    vx_json_text(json, root, "cause", verdict->cause);
    vx_json_text(json, root, "message", vx_verdict_message(verdict));
    if (verdict->status == VX_CASE_ERROR) /* A batch's results use this key too. */
        vx_json_text(json, root, "error", vx_verdict_message(verdict));
}

void vx_write_tolerance(vx_json *json, vx_tolerance tolerance)
{
    cJSON *limits = vx_json_object(json, json->root, "limits");
    vx_json_number(json, limits, "max_pixels_changed", (double)tolerance.max_pixels_changed);
    vx_json_number(json, limits, "max_color_delta", (double)tolerance.max_color_delta);
}
