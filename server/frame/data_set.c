#include "server/frame/data_set.h"

#include <stdio.h>

#include "render/base/hash.h"
#include "render/scene/export.h"

enum { MAX_POINTS = 100000 }; /* for all views together */

static bool is_last(const vx_data_view *data)
{
    return data->index + 1 == data->count;
}

/* Only the cameras of a path can differ in their lenses. */
static bool has_one_lens(const vx_data_view *data)
{
    const vx_list *keys = &data->plan->animation.keys;
    const vx_camera *cameras = keys->items;
    for (size_t i = 0; i < keys->count; i++)
        for (vx_camera_key key = VX_CAMERA_PROJECTION; key <= VX_CAMERA_PROJECTION_MATRIX; key++)
            if (cameras[i].given[key])
                return false;
    return true;
}

static vx_file_name picture_name(const vx_data_view *data)
{
    const vx_output *output = &data->plan->output;
    const bool is_jpeg =
        vx_output_has(output, VX_COLOR_JPG) && !vx_output_has(output, VX_COLOR_PNG);
    return vx_saved_name(data->plan, data->target, is_jpeg ? VX_COLOR_JPG : VX_COLOR_PNG,
                         data->index);
}

static void write_lens(vx_json *json, const vx_view *view)
{
    vx_json_number(json, json->root, "fl_x", view->scale_x);
    vx_json_number(json, json->root, "fl_y", view->scale_y);
    vx_json_number(json, json->root, "cx", view->center_x);
    vx_json_number(json, json->root, "cy", view->center_y);
    vx_json_number(json, json->root, "w", view->width);
    vx_json_number(json, json->root, "h", view->height);
}

static void write_path(vx_json *json, const vx_data_view *data, const char *key, vx_file_kind kind)
{
    if (!vx_output_has(&data->plan->output, kind))
        return;
    const vx_file_name name = vx_saved_name(data->plan, data->target, kind, data->index);
    vx_json_text(json, json->root, key, name.text);
}

/* Writes the document up to the bracket that opens its frames. */
static vx_status begin_transforms(vx_context *context, const vx_data_view *data, vx_buffer *out)
{
    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "camera_model", "OPENCV");
    if (has_one_lens(data))
        write_lens(&json, data->view);
    vx_json_number(&json, json.root, "depth_unit_scale_factor", 1 / data->depth_scale);
    write_path(&json, data, "ply_file_path", VX_POINTS_PLY);
    VX_TRY(vx_json_end(&json, out));
    vx_buffer_truncate(out, out->size - strlen("}\n"));
    return vx_buffer_printf(context, out, ",\"frames\":[\n");
}

static vx_status add_transform(vx_context *context, const vx_data_view *data, vx_buffer *out)
{
    const vx_view *view = data->view;
    if (data->index == 0)
        VX_TRY(begin_transforms(context, data, out));
    const vx_file_name picture = picture_name(data);
    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "file_path", picture.text);
    write_path(&json, data, "depth_file_path", VX_DEPTH_PNG);
    write_path(&json, data, "mask_path", VX_MASK_PNG);
    if (!has_one_lens(data))
        write_lens(&json, view);
    cJSON *rows = vx_json_array(&json, json.root, "transform_matrix");
    for (int row = 0; row < 3; row++)
        vx_json_numbers(&json, rows, NULL,
                        (double[]){view->right.at[row], view->up.at[row], 0 - view->forward.at[row],
                                   view->position.at[row]},
                        4);
    vx_json_numbers(&json, rows, NULL, (double[]){0, 0, 0, 1}, 4);
    VX_TRY(vx_json_end(&json, out));
    vx_buffer_truncate(out, out->size - 1);
    return vx_buffer_printf(context, out, "%s\n", is_last(data) ? "\n]}" : ",");
}

static vx_status add_camera(vx_context *context, const vx_data_view *data, vx_buffer *out)
{
    const vx_view *view = data->view;
    if (data->index == 0)
        VX_TRY(vx_buffer_printf(context, out, "# CAMERA_ID MODEL WIDTH HEIGHT fx fy cx cy\n"));
    else if (has_one_lens(data))
        return VX_OK;
    return vx_buffer_printf(context, out, "%u PINHOLE %u %u %.17g %.17g %.17g %.17g\n",
                            data->index + 1, view->width, view->height, view->scale_x,
                            view->scale_y, view->center_x, view->center_y);
}

/* COLMAP's pose takes the world to a camera with x right, y down and z forward. */
static vx_status add_image(vx_context *context, const vx_data_view *data, vx_buffer *out)
{
    const vx_view *view = data->view;
    const vx_file_name picture = picture_name(data);
    if (strpbrk(picture.text, " \n"))
        return vx_fail(context, VX_INVALID,
                       "COLMAP cannot read a picture's name with a space in it: rename the item");
    if (data->index == 0)
        VX_TRY(vx_buffer_printf(context, out,
                                "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, then a line of "
                                "features, which is empty\n"));
    const vx_basis axes = {view->right, vx_scale(view->up, -1), view->forward};
    const vx_quat to_world = vx_quat_from_basis(&axes);
    return vx_buffer_printf(context, out, "%u %.17g %.17g %.17g %.17g %.17g %.17g %.17g %u %s\n\n",
                            data->index + 1, to_world.w, -to_world.x, -to_world.y, -to_world.z,
                            -vx_dot(view->right, view->position), vx_dot(view->up, view->position),
                            -vx_dot(view->forward, view->position),
                            has_one_lens(data) ? 1 : data->index + 1, picture.text);
}

static vx_vec3 unproject(const vx_view *view, size_t pixel, double depth)
{
    const size_t x = pixel % view->width, y = pixel / view->width;
    const double spread = view->orthographic ? 1 : depth;
    const vx_basis axes = {view->right, view->up, view->forward};
    const vx_vec3 local =
        vx_vec(((double)x + 0.5 - view->center_x) / view->scale_x * spread,
               (view->center_y - (double)y - 0.5) / view->scale_y * spread, depth);
    return vx_add(view->position, vx_basis_apply(&axes, local));
}

#define PLY_HEADER                                                                     \
    "ply\nformat binary_little_endian 1.0\nelement vertex %6zu\nproperty double x\n"   \
    "property double y\nproperty double z\nproperty uchar red\nproperty uchar green\n" \
    "property uchar blue\nend_header\n"

static vx_status put_point(vx_context *context, vx_file_kind kind, size_t id, vx_vec3 point,
                           vx_color color, vx_buffer *out)
{
    if (kind == VX_POINTS_TXT)
        return vx_buffer_printf(context, out, "%zu %.4f %.4f %.4f %u %u %u 0\n", id, point.x,
                                point.y, point.z, color.r, color.g, color.b);
    VX_TRY(vx_buffer_append(context, out, point.at, sizeof point.at));
    return vx_buffer_append(context, out, &color, 3);
}

/* Divides the pixels that show something into equal runs, and takes one from each at random. */
static vx_status sample_points(vx_context *context, vx_file_kind kind, const vx_data_view *data,
                               vx_buffer *out)
{
    const size_t pixels = (size_t)data->view->width * data->view->height;
    const size_t quota = MAX_POINTS / data->count;
    size_t covered = 0;
    for (size_t i = 0; i < pixels; i++)
        covered += data->depths[i] > 0;
    const size_t run = (covered + quota - 1) / quota;
    for (size_t i = 0, seen = 0, chosen = 0; i < pixels && run > 0; i++) {
        if (i % data->view->width == 0)
            VX_TRY(vx_poll(context));
        if (!(data->depths[i] > 0))
            continue;
        if (seen % run == 0)
            chosen = seen + vx_hash_point(0, data->index, (int64_t)seen, 0) % run;
        if (seen == chosen)
            VX_TRY(put_point(context, kind, data->index * quota + seen / run + 1,
                             unproject(data->view, i, data->depths[i]), data->colors[i], out));
        seen++;
    }
    return VX_OK;
}

/* The count in the header has a fixed width, so it can be corrected in place. */
static vx_status add_to_ply(vx_context *context, const vx_data_view *data, vx_buffer *out)
{
    if (data->index == 0)
        VX_TRY(vx_buffer_printf(context, out, PLY_HEADER, (size_t)0));
    VX_TRY(sample_points(context, VX_POINTS_PLY, data, out));
    char header[sizeof PLY_HEADER + 24];
    const size_t size = (size_t)snprintf(header, sizeof header, PLY_HEADER, (size_t)0);
    snprintf(header, sizeof header, PLY_HEADER, (out->size - size) / (3 * sizeof(double) + 3));
    memcpy(out->data, header, size);
    return VX_OK;
}

vx_status vx_data_set_add(vx_context *context, vx_file_kind kind, const vx_data_view *view,
                          vx_buffer *out)
{
    if (kind == VX_POINTS_PLY)
        return add_to_ply(context, view, out);
    if (view->view->orthographic)
        return vx_fail(context, VX_INVALID,
                       "%s describes pinhole cameras: set camera.projection to perspective, or ask "
                       "for frame.json",
                       vx_file_names[kind]);
    if (kind == VX_TRANSFORMS_JSON)
        return add_transform(context, view, out);
    if (kind == VX_CAMERAS_TXT)
        return add_camera(context, view, out);
    if (kind == VX_IMAGES_TXT)
        return add_image(context, view, out);
    if (view->index == 0)
        VX_TRY(vx_buffer_printf(context, out, "# POINT3D_ID X Y Z R G B ERROR, with no tracks\n"));
    return sample_points(context, kind, view, out);
}
