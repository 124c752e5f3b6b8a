/* Shades each opaque pixel once, over the background and under the veil. */
#include "render/pipeline/kernels/lighting.h"
#include "render/pipeline/kernels/strip.h"

/* Without shadows, occlusion, fog or filtering, the light on the world depends on the face alone.
 */
typedef struct tints {
    bool suffice;
    float by_face[3][VX_WIDEST_VECTOR];
} tints;

static tints tints_of(const brush *self)
{
    tints made = {.suffice = !self->filtered && !self->occluded && !self->foggy &&
                             !self->shader->sunlight};
    for (int first = 0; first < VX_FACES && made.suffice; first += LANES) {
        ints face = (lane_numbers() + first) & 7;
        surfaces open = {.sun = pick(self->world->facings.sun, face)};
        EACH_CHANNEL
        {
            open.ambient[channel] = pick(self->world->facings.ambient[channel], face);
            store_floats(made.by_face[channel] + first, tint_of(self, &open, all(1), channel));
        }
    }
    return made;
}

/* The same values as `shade` gives, sooner. False if a pixel shows an actor or a lamp. */
INLINE bool shade_by_face(const brush *self, const tints *table, const fragments *pixels,
                          ints *shaded)
{
    if (bits_of(pixels->id >= VX_ID_ACTOR))
        return false;
    floats point[3];
    EACH_AXIS point[axis] = pixels->offset[axis] + self->fraction[axis];
    face_points on = face_points_of(self->world, pixels->id, point);
    texture_points at = texture_points_on(self, &on);
    colors levels = nearest_texel(self->world->atlas, &at, side_of_texture(on.place), all_ints(0));
    EACH_CHANNEL levels.rgb[channel] *= pick(table->by_face[channel], on.face);
    levels.alpha = all(255);
    *shaded = pack_pixels(levels);
    return !bits_of((on.place & VX_PLACE_EMISSIVE) > 0);
}

static ints shade(brush *self, int column, int row, int first)
{
    fragments pixels = fragments_at(self, self->shader->opaque, column, row, first);
    surfaces found = surfaces_of(self, &pixels);
    colors levels = lit(self, &pixels, &found);
    if (self->foggy) {
        floats share = fog_share(self, &pixels);
        EACH_CHANNEL levels.rgb[channel] = level_of_light(
            mix(light_of_level(levels.rgb[channel]), all(self->fog[channel]), share));
    }
    levels.alpha = all(255);
    return pack_pixels(levels);
}

static void shade_row(brush *self, const tints *table, int row, vx_rect rect, strip *restrict rows)
{
    const vx_layer *layer = self->shader->opaque;
    for (int column = rect.left / VX_CELL_SIDE; column <= rect.right / VX_CELL_SIDE; column++) {
        unsigned drawn = layer->drawn.cells[row * VX_CELL_STRIDE + column];
        if (!drawn)
            continue;
        for (int first = 0; first < VX_CELL_PIXELS; first += LANES) {
            fragments pixels = fragments_at(self, layer, column, row, first);
            ints shaded;
            if (!table->suffice || !shade_by_face(self, table, &pixels, &shaded))
                shaded = shade(self, column, row, first);
            uint32_t *place = strip_at(rows, column, first);
            store_rows(place, STRIP_STRIDE,
                       choose_ints(pixels.drawn, shaded, load_rows(place, STRIP_STRIDE)));
        }
    }
}

static void draw_veil_over(const vx_veil *veil, int row, vx_rect rect, strip *rows)
{
    for (int column = rect.left / VX_CELL_SIDE; column <= rect.right / VX_CELL_SIDE; column++) {
        int cell = row * VX_CELL_STRIDE + column;
        unsigned covered = veil->covered.cells[cell];
        for (int first = 0; covered && first < VX_CELL_PIXELS; first += LANES) {
            uint32_t *place = strip_at(rows, column, first);
            ints behind = load_rows(place, STRIP_STRIDE);
            colors light = unpack_weighted(behind);
            floats through = load_floats(veil->cells[cell][3] + first);
            EACH_CHANNEL light.rgb[channel] =
                load_floats(veil->cells[cell][channel] + first) + light.rgb[channel] * through;
            light.alpha = 1 - through * (1 - light.alpha);
            store_rows(place, STRIP_STRIDE,
                       choose_ints(mask_of(covered, first), pack_weighted(light), behind));
        }
    }
}

vx_status VX_KERNEL(vx_paint_color)(vx_shader *shader, const vx_target *target)
{
    brush self = VX_KERNEL(vx_brush_of)(shader);
    tints table = tints_of(&self);
    vx_rect rect = target->rect;
    strip rows;
    for (int row = rect.top / VX_CELL_SIDE; row <= rect.bottom / VX_CELL_SIDE; row++) {
        const uint16_t *drawn = &shader->opaque->drawn.cells[row * VX_CELL_STRIDE];
        VX_KERNEL(vx_paint_background)(shader, drawn, row, rect, &rows);
        shade_row(&self, &table, row, rect, &rows);
        if (shader->veil)
            draw_veil_over(shader->veil, row, rect, &rows);
        deliver(&rows, row, target);
    }
    return self.status;
}
