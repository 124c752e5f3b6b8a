/* The surfaces of actors. A vector of pixels may show several, so each is worked out in turn. */
#include "render/pipeline/kernels/surface.h"
#include "render/pipeline/shade/triangle_point.h"

static void merge(surfaces *found, const surfaces *other, ints lanes)
{
    for (size_t at = 0; at < sizeof *found; at += sizeof lanes)
        store_ints((char *)found + at, choose_ints(lanes, load_ints((const char *)other + at),
                                                   load_ints((char *)found + at)));
}

static surfaces placed_voxels(const brush *self, const fragments *pixels, const vx_model *model,
                              ints lanes)
{
    vx_vec3 origin = vx_mat4_point(&model->inverse, self->shader->rays.origin);
    floats point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = all((float)(origin.at[axis] - floor(origin.at[axis])));
        for (int i = 0; i < 3; i++)
            point[axis] += pixels->offset[i] * (float)model->inverse.at[4 * i + axis];
    }
    return voxel_surfaces(self, pixels, model, pixels->id & lanes, point);
}

static surfaces triangles(const brush *self, const fragments *pixels, ints actors, ints lanes)
{
    const vx_stage *stage = self->shader->stage;
    surfaces found = {0};
    floats x = all(0), y = all(0), size = all(1);
    ints surface = all_ints(0);
    for (unsigned rest = bits_of(lanes); rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest);
        vx_vec3 offset =
            vx_vec(pixels->offset[0][lane], pixels->offset[1][lane], pixels->offset[2][lane]);
        vx_triangle_point point =
            vx_triangle_point_at(&stage->actors[actors[lane]],
                                 pixels->layer->details[pixels->cell][pixels->first + lane],
                                 vx_add(self->shader->rays.origin, offset));
        vx_facing facing = vx_facing_of(&stage->frame.light, point.normal);
        found.sun[lane] = facing.sun;
        for (int i = 0; i < 3; i++) {
            found.ambient[i][lane] = facing.ambient[i];
            found.normal[i][lane] = (float)point.flat_normal.at[i];
        }
        x[lane] = (float)point.u, y[lane] = (float)point.v, size[lane] = (float)point.texture_size;
        surface[lane] = actors[lane] * VX_PLACES_A_MATERIAL + (int32_t)point.side;
    }
    const vx_atlas *atlas = stage->triangle_atlas;
    texture_points at = texture_points_of(self, gather(atlas->places, surface), x, y);
    found.texel = texel_of(self, pixels, atlas, &at, found.normal, size);
    add_traits(atlas, surface, at.place, &found);
    return found;
}

void VX_KERNEL(vx_add_actor_surfaces)(const brush *self, const fragments *at, surfaces *found)
{
    ints actors = load_ints(at->layer->actors[at->cell] + at->first);
    ints on_triangle = at->id >= VX_ID_TRIANGLE;
    if (bits_of(on_triangle)) {
        surfaces other = triangles(self, at, actors, on_triangle);
        merge(found, &other, on_triangle);
    }
    for (ints rest = (at->id >= VX_ID_ACTOR) & ~on_triangle; bits_of(rest);) {
        int32_t actor = actors[__builtin_ctz(bits_of(rest))];
        ints lanes = rest & (actors == actor);
        surfaces other = placed_voxels(self, at, &self->shader->stage->actors[actor], lanes);
        merge(found, &other, lanes);
        rest &= ~lanes;
    }
}
