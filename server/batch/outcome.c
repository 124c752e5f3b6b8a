#include "server/batch/outcome.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/survey.h"
#include "server/base/json.h"
#include "server/base/problem.h"
#include "server/base/text.h"

static const char WORDS_LOST[] = "it failed while no memory was left: raise --max-memory";

static int worth_showing(const char *file)
{
    if (strcmp(file, "color.apng") == 0)
        return 3;
    if (!strstr(file, ".png"))
        return 0;
    return strncmp(file, "color", strlen("color")) == 0 ? 2 : 1;
}

static void choose_file(const vx_request *request, char best[VX_FILE_NAME_SIZE])
{
    for (size_t i = 0; i < vx_request_file_count(request); i++) {
        char file[VX_FILE_NAME_SIZE];
        vx_request_file_name(request, i, file);
        if (i == 0 || worth_showing(file) > worth_showing(best))
            memcpy(best, file, sizeof file);
    }
}

static vx_status print_caption(vx_context *context, const vx_request *request,
                               const vx_world *world, vx_buffer *line)
{
    char file[VX_FILE_NAME_SIZE] = "";
    choose_file(request, file);
    VX_TRY(vx_buffer_printf(context, line, "%s\t", file));
    VX_TRY(vx_append_escaped(context, line, world->format, VX_AS_LINE));
    VX_TRY(vx_buffer_printf(context, line, "\t"));
    const vx_world *surveyed;
    VX_TRY(vx_world_survey(context, world, VX_SURVEY_BOUNDS, &surveyed));
    vx_box box = vx_world_visible_bounds(surveyed);
    vx_drop(surveyed);
    if (!vx_box_is_empty(box))
        VX_TRY(vx_buffer_printf(context, line, "%" PRId64 " × %" PRId64 " × %" PRId64,
                                vx_box_side(box, 0), vx_box_side(box, 1), vx_box_side(box, 2)));
    for (size_t i = 0; i < context->warnings.count; i++) {
        VX_TRY(vx_buffer_printf(context, line, "\t"));
        VX_TRY(vx_append_escaped(context, line, context->warnings.texts[i], VX_AS_LINE));
    }
    return VX_OK;
}

char *vx_caption_pack(vx_context *context, const vx_request *request, const vx_world *world)
{
    vx_buffer line = {0};
    char *packed = print_caption(context, request, world, &line) == VX_OK
                       ? vx_copy_text(context, (const char *)line.data, line.size)
                       : NULL;
    vx_buffer_free(&line);
    return packed;
}

static void take_field(const char **line, char *field, size_t size)
{
    size_t length = strcspn(*line, "\t");
    snprintf(field, size, "%.*s", (int)length, *line);
    *line += length + ((*line)[length] == '\t');
}

void vx_caption_unpack(const char *line, vx_caption *caption)
{
    take_field(&line, caption->file, sizeof caption->file);
    take_field(&line, caption->format, sizeof caption->format);
    take_field(&line, caption->size, sizeof caption->size);
    vx_warnings *warnings = &caption->warnings;
    for (warnings->count = 0; *line && warnings->count < VX_MAX_WARNINGS; warnings->count++)
        take_field(&line, warnings->texts[warnings->count], VX_WARNING_SIZE);
}

const char *vx_output_ending(const char *file)
{
    static const char *const pictures[] = {"color.png", "color.jpg", "color.webp", "color.gif"};
    for (size_t i = 0; i < VX_COUNT(pictures); i++)
        if (strcmp(file, pictures[i]) == 0)
            return file + strlen("color.");
    return file;
}

void vx_outcome_fail(vx_context *context, vx_outcome *outcome)
{
    vx_problem problem;
    const char *words = vx_problem_line(&problem, &context->error);
    const char *copy = vx_copy_text(context, words, strlen(words));
    *outcome = (vx_outcome){outcome->item, copy ? copy : WORDS_LOST, VX_ITEM_ERROR};
}

void vx_outcome_free(vx_outcome *outcome)
{
    if (outcome->verdict != VX_ITEM_UNCHANGED && outcome->text != WORDS_LOST)
        vx_free((char *)outcome->text);
}

static void add_warnings(vx_json *json, const char *packed_caption)
{
    vx_caption caption;
    vx_caption_unpack(packed_caption, &caption);
    cJSON *list = caption.warnings.count ? vx_json_array(json, json->root, "warnings") : NULL;
    for (size_t i = 0; i < caption.warnings.count; i++)
        vx_json_text(json, list, NULL, caption.warnings.texts[i]);
}

vx_status vx_outcome_print(vx_context *context, const vx_outcome *outcome, vx_buffer *out)
{
    static const char *const statuses[VX_ITEM_VERDICTS] = {
        [VX_ITEM_OK] = "ok", [VX_ITEM_UNCHANGED] = "unchanged", [VX_ITEM_ERROR] = "error"};
    if (outcome->verdict == VX_ITEM_PASSED_OVER)
        return VX_OK;
    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "name", outcome->item->name);
    vx_json_text(&json, json.root, "status", statuses[outcome->verdict]);
    if (outcome->verdict == VX_ITEM_ERROR)
        vx_json_text(&json, json.root, "error", outcome->text);
    else
        add_warnings(&json, outcome->text);
    return vx_json_end(&json, out);
}
