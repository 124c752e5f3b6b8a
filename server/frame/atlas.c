#include "server/frame/atlas.h"

#include <stdio.h>

#include "render/scene/export.h"

/* Finds where the middle of the subject's base appears, as shares of the cell's width and height.
 */
static vx_status find_pivot(vx_context *context, const vx_loaded_scene *scene, uint32_t index,
                            double pivot[2])
{
    vx_shot shot;
    VX_TRY(vx_loaded_scene_shot(context, scene, index, &shot));
    pivot[0] = pivot[1] = 0.5;
    if (vx_bounds_are_empty(shot.subject))
        return VX_OK;
    vx_vec3 base = vx_scale(vx_add(shot.subject.low, shot.subject.high), 0.5);
    base.y = shot.subject.low.y;
    vx_image_point seen;
    if (vx_view_project(&shot.view, base, &seen)) {
        pivot[0] = seen.x / shot.view.width;
        pivot[1] = seen.y / shot.view.height;
    }
    return VX_OK;
}

static void write_pair(vx_json *json, cJSON *object, const char *first, const char *second,
                       const double values[2])
{
    vx_json_number(json, object, first, values[0]);
    vx_json_number(json, object, second, values[1]);
}

static void write_cell(vx_json *json, cJSON *frame, const vx_sheet_layout *layout, uint32_t index,
                       const double pivot[2])
{
    const uint32_t column = index % layout->columns, row = index / layout->columns;
    const double size[2] = {layout->cell_width, layout->cell_height};
    cJSON *cell = vx_json_object(json, frame, "frame");
    write_pair(json, cell, "x", "y", (double[]){column * size[0], row * size[1]});
    write_pair(json, cell, "w", "h", size);
    vx_json_bool(json, frame, "rotated", false);
    vx_json_bool(json, frame, "trimmed", false);
    cJSON *source = vx_json_object(json, frame, "spriteSourceSize");
    write_pair(json, source, "x", "y", (double[]){0, 0});
    write_pair(json, source, "w", "h", size);
    write_pair(json, vx_json_object(json, frame, "sourceSize"), "w", "h", size);
    write_pair(json, vx_json_object(json, frame, "pivot"), "x", "y", pivot);
    write_pair(json, vx_json_object(json, frame, "anchor"), "x", "y", pivot); /* PixiJS's word */
}

static vx_status write_frames(vx_json *json, const vx_plan *plan, const vx_loaded_scene *scene,
                              const vx_sheet_layout *layout)
{
    const vx_animation *animation = &plan->animation;
    const uint32_t count = vx_loaded_scene_frames(scene), steps = vx_loaded_scene_steps(scene);
    /* A fitted camera circles the pivot. Projecting that anew would only add rounding errors. */
    const bool is_fixed =
        vx_camera_is_fitted(&plan->camera) && animation->keys.count == 0 && !animation->has_views;
    cJSON *frames = vx_json_array(json, json->root, "frames");
    cJSON *animations = vx_json_object(json, json->root, "animations"), *row = NULL;
    double pivot[2] = {0};
    for (uint32_t index = 0; index < count; index++) {
        VX_TRY(vx_poll(json->context));
        if (index == 0 || !is_fixed)
            VX_TRY(find_pivot(json->context, scene, index, pivot));
        char name[32];
        cJSON *frame = vx_json_object(json, frames, NULL);
        snprintf(name, sizeof name, "%u-%u", index / steps, index % steps);
        vx_json_text(json, frame, "filename", name);
        write_cell(json, frame, layout, index, pivot);
        vx_json_number(json, frame, "duration",
                       vx_frame_duration(index % steps, animation->fps, 1000));
        snprintf(name, sizeof name, "%u", index / steps);
        row = index % steps ? row : vx_json_array(json, animations, name);
        snprintf(name, sizeof name, "%u", index); /* PixiJS names an array's frames by index. */
        vx_json_text(json, row, NULL, name);
    }
    return VX_OK;
}

vx_status vx_write_atlas(vx_context *context, const vx_plan *plan, const vx_loaded_scene *scene,
                         const vx_sheet_layout *layout, const char *image, vx_buffer *out)
{
    vx_json json = vx_json_begin(context);
    const vx_status status = write_frames(&json, plan, scene, layout);
    if (status != VX_OK) {
        cJSON_Delete(json.root);
        return status;
    }
    cJSON *meta = vx_json_object(&json, json.root, "meta");
    vx_json_text(&json, meta, "app", "voxshot");
    vx_json_text(&json, meta, "image", image);
    vx_json_text(&json, meta, "format", "RGBA8888");
    write_pair(&json, vx_json_object(&json, meta, "size"), "w", "h",
               (double[]){(double)layout->columns * layout->cell_width,
                          (double)layout->rows * layout->cell_height});
    vx_json_text(&json, meta, "scale", "1");
    return vx_json_end(&json, out);
}
