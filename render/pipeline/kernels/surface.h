/* What a vector of pixels shows, before it is lit. */
#ifndef VX_PIPELINE_KERNELS_SURFACE_H
#define VX_PIPELINE_KERNELS_SURFACE_H

#include "render/pipeline/kernels/brush.h"

/* All members are vectors, so that two can be merged lane by lane. */
typedef struct surfaces {
    colors texel; /* levels */
    floats emission;
    ints animated;
    floats ambient[3], sun, normal[3];
    floats occlusion; /* the share of the sky that is hidden */
} surfaces;

/* Replaces what `found` holds in the lanes that show an actor. */
void VX_KERNEL(vx_add_actor_surfaces)(const brush *self, const fragments *at, surfaces *found);

/* Below 1 even where the subtraction rounds up to it, and for what is not a number. */
INLINE floats fraction_of(floats value)
{
    return lesser(value - round_down(value), all(1 - 0x1p-20f));
}

/* A point on a face of a voxel. */
typedef struct face_points {
    ints face, place; /* see vx_atlas */
    floats u, v;      /* in the model's own space */
} face_points;

INLINE face_points face_points_of(const vx_model *model, ints id, const floats point[3])
{
    ints face = id >> VX_PAINT_FACE_SHIFT & 7;
    return (face_points){face, gather(model->atlas->places, id & VX_SURFACE_MASK),
                         choose(face < VX_FACE_UP, point[2], point[0]),
                         choose((face & 6) == VX_FACE_UP, point[2], point[1])};
}

INLINE floats side_of_texture(ints place)
{
    return (floats)(((place & VX_PLACE_SIDE_MASK) + 127) << 23);
}

/* Shares of a texture's width and height. */
typedef struct texture_points {
    ints place;
    floats x, y;
} texture_points;

INLINE texture_points texture_points_of(const brush *self, ints place, floats x, floats y)
{
    floats drift = (floats)((ints)all(self->drift) & ((place & VX_PLACE_ANIMATED) > 0));
    return (texture_points){place, fraction_of(x), fraction_of(y - drift)};
}

INLINE texture_points texture_points_on(const brush *self, const face_points *on)
{
    return texture_points_of(self, on->place, on->u * pick(vx_texture_signs[0], on->face),
                             on->v * pick(vx_texture_signs[1], on->face));
}

/* From the copy of the texture with this side, which starts `before` texels before the largest. */
INLINE colors nearest_texel(const vx_atlas *atlas, const texture_points *at, floats side,
                            ints before)
{
    ints first = (ints)((uints)at->place >> VX_PLACE_TEXEL_SHIFT) - before;
    ints within = to_ints(round_down(at->y * side) * side) + to_ints(at->x * side);
    return unpack_pixels(gather(atlas->texels, first + within));
}

INLINE colors smaller_texel(const vx_atlas *atlas, const texture_points *at, floats side,
                            floats full)
{
    return nearest_texel(atlas, at, side, to_ints((full * full - side * side) * (1.0f / 3) + 0.5f));
}

/* Where texels would be smaller than pixels, a blend of the two copies whose texels are about a
 * pixel. `size` is the texture's in the world. */
INLINE colors texel_of(const brush *self, const fragments *pixels, const vx_atlas *atlas,
                       const texture_points *at, const floats normal[3], floats size)
{
    floats full = side_of_texture(at->place);
    if (!self->filtered)
        return nearest_texel(atlas, at, full, all_ints(0));
    /* A slanted face is blurred less than it should be along the slant, or it would be mush. */
    floats slant = lesser(magnitude(dot(normal, pixels->ray)) * 1.75f, all(1));
    floats wanted = lesser(greater(size * slant / pixels->pixel, all(1)), full);
    floats coarse = power_of_two_below(wanted);
    colors texel = smaller_texel(atlas, at, coarse, full);
    if (!bits_of(wanted > coarse))
        return texel;
    colors finer = smaller_texel(atlas, at, lesser(2 * coarse, full), full);
    floats share = (floats)(((ints)wanted & 0x007fffff) | (ints)all(1)) - 1;
    EACH_CHANNEL texel.rgb[channel] = mix(texel.rgb[channel], finer.rgb[channel], share);
    texel.alpha = mix(texel.alpha, finer.alpha, share);
    return texel;
}

/* `surface` indexes the atlas's places. */
INLINE void add_traits(const vx_atlas *atlas, ints surface, ints place, surfaces *found)
{
    found->animated = (place & VX_PLACE_ANIMATED) > 0;
    found->emission = bits_of((place & VX_PLACE_EMISSIVE) > 0)
                          ? (floats)gather(atlas->places, surface | VX_EMISSION_WORD)
                          : all(0);
}

/* Between the corners of the voxel's face; their mean once a voxel is as small as a pixel. */
INLINE floats occlusion_of(const fragments *pixels, const face_points *on, float voxel_size)
{
    ints words = load_ints(pixels->layer->details[pixels->cell] + pixels->first) & pixels->drawn;
    if (!bits_of(words != 0))
        return all(0);
    colors corners = unpack_pixels(words);
    floats sharpness = clamp(1 - pixels->pixel * (1 / voxel_size), 0, 1);
    floats u = 0.5f + (fraction_of(on->u) - 0.5f) * sharpness;
    floats v = 0.5f + (fraction_of(on->v) - 0.5f) * sharpness;
    return mix(mix(corners.rgb[0], corners.rgb[1], u), mix(corners.rgb[2], corners.alpha, u), v) *
           (1.0f / 255);
}

/* `point` is in the model's own space, less any whole voxels. */
INLINE surfaces voxel_surfaces(const brush *self, const fragments *pixels, const vx_model *model,
                               ints id, const floats point[3])
{
    face_points on = face_points_of(model, id, point);
    surfaces found;
    found.sun = pick(model->facings.sun, on.face);
    EACH_AXIS
    {
        found.ambient[axis] = pick(model->facings.ambient[axis], on.face);
        found.normal[axis] = pick(model->facings.normal[axis], on.face);
    }
    texture_points at = texture_points_on(self, &on);
    found.texel = texel_of(self, pixels, model->atlas, &at, found.normal, all(model->voxel_size));
    add_traits(model->atlas, id & VX_SURFACE_MASK, on.place, &found);
    found.occlusion = self->occluded ? occlusion_of(pixels, &on, model->voxel_size) : all(0);
    return found;
}

INLINE surfaces surfaces_of(const brush *self, const fragments *pixels)
{
    floats point[3];
    EACH_AXIS point[axis] = pixels->offset[axis] + self->fraction[axis];
    ints on_actor = pixels->id >= VX_ID_ACTOR;
    surfaces found = voxel_surfaces(self, pixels, self->world, pixels->id & ~on_actor, point);
    if (!bits_of(on_actor))
        return found;
    /* Copies, so that the usual way through keeps everything in registers. */
    fragments same_pixels = *pixels;
    surfaces with_actors = found;
    VX_KERNEL(vx_add_actor_surfaces)(self, &same_pixels, &with_actors);
    return with_actors;
}

#endif
