#include "render/paint/overlay.h"

#include "render/paint/text.h"
#include "render/scene/export.h"
#include "render/world/pattern.h"

const char *const vx_overlay_type_names[VX_OVERLAY_TYPES + 1] = {
    "rect", "line", "text", "image", "crosshair", "hotbar", "label", NULL};

static const vx_color white = VX_HEX(0xffffff), backdrop = {16, 18, 24, 160};

vx_overlay_item vx_overlay_default(vx_overlay_type type)
{
    static const vx_material_id slots[] = {VX_GRASS, VX_DIRT,   VX_STONE, VX_WOOD, VX_PLANKS,
                                           VX_BRICK, VX_LEAVES, VX_GLASS, VX_LAMP};
    vx_overlay_item item = {.type = type, .color = white, .width = 1, .scale = 2, .text = ""};
    for (; item.slot_count < VX_COUNT(slots); item.slot_count++)
        item.slots[item.slot_count] = vx_builtin_material(slots[item.slot_count]);
    return item;
}

static void paint_image(const vx_image *image, const vx_overlay_item *item)
{
    vx_brush_rect rect = {item->at[0], item->at[1], item->size[0], item->size[1]};
    if (rect.width == 0 && rect.height == 0) {
        rect.width = item->image.width;
        rect.height = item->image.height;
    }
    vx_paint_picture(image, rect, &item->image, item->color);
}

/* Paints a plus sign in three parts that do not overlap, so that a translucent colour is even. */
static void paint_plus(const vx_image *image, double arm, double thickness, vx_color color)
{
    double x = ceil((image->width - thickness) / 2), y = ceil((image->height - thickness) / 2);
    vx_paint_rect(image, (vx_brush_rect){x - arm, y, 2 * arm + thickness, thickness}, color);
    vx_paint_rect(image, (vx_brush_rect){x, y - arm, thickness, arm}, color);
    vx_paint_rect(image, (vx_brush_rect){x, y + thickness, thickness, arm}, color);
}

/* A faint dark edge keeps the crosshair visible against snow and sky. */
static void paint_crosshair(const vx_image *image, const vx_overlay_item *item)
{
    double dot = item->scale;
    paint_plus(image, 4 * dot, dot + 2, (vx_color){0, 0, 0, item->color.a / 4});
    paint_plus(image, 4 * dot, dot, item->color);
}

static void paint_material(const vx_image *image, vx_brush_rect rect, const vx_material *material)
{
    const vx_surface *surface = &material->surfaces[VX_SIDE_SIDE];
    const vx_texture *own = surface->picture;
    vx_color texels[VX_PATTERN_SIDE * VX_PATTERN_SIDE];
    vx_image picture = {VX_PATTERN_SIDE, VX_PATTERN_SIDE, texels};
    if (own) {
        picture = (vx_image){own->side, own->side, (vx_color *)own->texels};
    } else {
        vx_pattern_paint(surface, texels);
        for (size_t i = 0; i < VX_COUNT(texels); i++)
            texels[i].a =
                (uint8_t)(vx_mix(255 * material->opacity, 255, texels[i].a / 255.0) + 0.5);
    }
    vx_paint_picture(image, rect, &picture, white);
}

static vx_brush_rect grown(vx_brush_rect rect, double by)
{
    return (vx_brush_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static void paint_hotbar(const vx_image *image, const vx_overlay_item *item)
{
    double dot = item->scale, side = (VX_PATTERN_SIDE + 6) * dot;
    double width = side * (double)item->slot_count;
    vx_brush_rect bar = {floor((image->width - width) / 2), image->height - side - 4 * dot, width,
                         side};
    vx_paint_rect(image, bar, backdrop);
    for (size_t i = 0; i < item->slot_count; i++) {
        vx_brush_rect slot = {bar.x + side * (double)i, bar.y, side, side};
        vx_paint_border(image, grown(slot, -dot), dot, (vx_color){255, 255, 255, 48});
        if (item->slots[i])
            paint_material(image, grown(slot, -3 * dot), item->slots[i]);
        if (i == item->selected)
            vx_paint_border(image, slot, 2 * dot, item->color);
    }
}

static vx_status paint_label(vx_context *context, const vx_image *image, const vx_view *view,
                             const vx_overlay_item *item)
{
    vx_image_point pin;
    vx_brush_rect room = vx_text_room(item->text, item->scale);
    if (room.width == 0 || !vx_view_project(view, item->position, &pin) || pin.depth < view->near ||
        pin.depth > view->far)
        return VX_OK;
    double dot = item->scale;
    double x = floor(pin.x - (room.width - dot) / 2), y = floor(pin.y) - room.height - dot;
    vx_color behind = {backdrop.r, backdrop.g, backdrop.b,
                       (uint8_t)(backdrop.a * item->color.a / 255)};
    vx_paint_rect(image, (vx_brush_rect){x - 3 * dot, y, room.width + 5 * dot, room.height + dot},
                  behind);
    return vx_paint_text(context, image, x, y, item->text, item->scale, item->color);
}

static vx_status paint_item(vx_context *context, const vx_image *image, const vx_view *view,
                            const vx_overlay_item *item)
{
    switch (item->type) {
    case VX_OVERLAY_RECT:
        vx_paint_rect(image,
                      (vx_brush_rect){item->at[0], item->at[1], item->size[0], item->size[1]},
                      item->color);
        break;
    case VX_OVERLAY_LINE:
        vx_paint_line(image, item->from, item->to, item->width, item->color);
        break;
    case VX_OVERLAY_TEXT:
        return vx_paint_text(context, image, item->at[0], item->at[1], item->text, item->scale,
                             item->color);
    case VX_OVERLAY_IMAGE:
        paint_image(image, item);
        break;
    case VX_OVERLAY_CROSSHAIR:
        paint_crosshair(image, item);
        break;
    case VX_OVERLAY_HOTBAR:
        paint_hotbar(image, item);
        break;
    case VX_OVERLAY_LABEL:
        return paint_label(context, image, view, item);
    case VX_OVERLAY_TYPES:
        break;
    }
    return VX_OK;
}

vx_status vx_overlay_paint(vx_context *context, const vx_image *image, const vx_view *view,
                           const vx_overlay_item *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        VX_TRY(vx_poll(context));
        VX_TRY(paint_item(context, image, view, &items[i]));
    }
    return VX_OK;
}
