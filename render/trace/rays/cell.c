#include "render/trace/rays/cell.h"

#define SLACK 1e-4f /* Things that are nearer to each other than this lie in one place. */

/* A ray within one cell. Its distances count from `base`, and its points from the cell's corner. */
typedef struct passage {
    const vx_ray_grid *grid;
    const vx_ray *ray;
    uint32_t cell[3];
    vx_vec3 corner;
    double base;
    vx_float3 point; /* at `base` */
    float length;    /* to where it leaves the cell */
} passage;

/* The nearest patch so far. */
typedef struct patch_hit {
    float distance;
    const vx_traced_patch *patch;
    vx_color texel;
} patch_hit;

static int32_t voxel_of(const vx_ray_grid *grid, const uint32_t cell[3], int axis)
{
    return (int32_t)(cell[axis] + grid->origin[axis]);
}

static unsigned pick_of(const vx_ray_grid *grid, const uint32_t cell[3])
{
    return vx_model_pick(voxel_of(grid, cell, 0), voxel_of(grid, cell, 1), voxel_of(grid, cell, 2));
}

static unsigned case_of(const vx_ray_grid *grid, const uint32_t cell[3], vx_shape shape)
{
    if (vx_shape_cases(shape) == 1)
        return 0;
    vx_shape_neighbours neighbours = {0};
    for (int face = 0; face < VX_FACES; face++) {
        const vx_material *other = vx_grid_look(grid, cell, vx_grid_steps[face])->material;
        if (other->hidden)
            continue;
        neighbours.solid |= (uint8_t)((other->shape.kind == VX_SHAPE_CUBE) << face);
        neighbours.same_kind |= (uint8_t)((other->shape.kind == shape.kind) << face);
        neighbours.beside[face] = other->shape;
    }
    return vx_shape_case(shape, &neighbours);
}

/* Returns whether a point of a patch's plane lies on it and in no hole, and finds its texel. */
static inline bool texel_at(const vx_traced_patch *patch, vx_float3 point, vx_color *texel)
{
    float a = vx_dotf(point - patch->corner, patch->to_edges[0]);
    float b = vx_dotf(point - patch->corner, patch->to_edges[1]);
    if (vx_minf(a, b) < -SLACK || (patch->is_triangle ? a + b : vx_maxf(a, b)) > 1 + SLACK)
        return false;
    /* At the very edge, rounding would fetch the texel beyond it. */
    a = vx_minf(vx_maxf(a, 2e-3f), 1 - 2e-3f);
    b = vx_minf(vx_maxf(b, 2e-3f), 1 - 2e-3f);
    vx_float3 uv = patch->uv + patch->uv_steps[0] * a + patch->uv_steps[1] * b;
    *texel = vx_surface_texel(patch->surface, uv[0], uv[1]);
    return !patch->surface->has_holes || texel->a > 0;
}

static bool is_merged_away(const vx_ray_grid *grid, const uint32_t cell[3],
                           const vx_cell_look *look, const vx_traced_patch *patch)
{
    return look->merges && patch->cull < VX_FACES &&
           strcmp(vx_grid_look(grid, cell, vx_grid_steps[patch->cull])->material->name,
                  look->material->name) == 0;
}

/* Tests the patches of the cell that lies `step` away, as far as they reach into this one. */
static void test_patches(const passage *self, const vx_cell_look *look, const int step[3],
                         patch_hit *nearest)
{
    const uint32_t cell[3] = {self->cell[0] + (uint32_t)step[0], self->cell[1] + (uint32_t)step[1],
                              self->cell[2] + (uint32_t)step[2]};
    const vx_float3 from =
        self->point - (vx_float3){(float)step[0], (float)step[1], (float)step[2]};
    const vx_float3 direction = self->ray->direction;
    const float least = self->ray->after >= self->base ? SLACK : -SLACK;
    const unsigned pick = pick_of(self->grid, cell);
    int which = -1;
    for (const vx_traced_patch *patch = look->patches; patch < look->patches + look->patch_count;
         patch++) {
        float approach = vx_dotf(direction, patch->normal);
        if (approach >= 0 || pick < patch->first_pick || pick > patch->last_pick)
            continue;
        float distance = vx_dotf(patch->corner - from, patch->normal) / approach;
        vx_color texel;
        /* Of two patches in one plane, the later shows. */
        if (distance < least || distance > nearest->distance + SLACK ||
            !texel_at(patch, from + direction * distance, &texel))
            continue;
        if (patch->cases != VX_EVERY_CASE && which < 0)
            which = (int)case_of(self->grid, cell, look->material->shape);
        if ((patch->cases == VX_EVERY_CASE || patch->cases >> which & 1) &&
            !is_merged_away(self->grid, cell, look, patch))
            *nearest = (patch_hit){distance, patch, texel};
    }
}

static void test_guests(const passage *self, patch_hit *nearest)
{
    for (int i = 0; i < 27; i++) {
        const int step[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        const vx_cell_look *look = vx_grid_look(self->grid, self->cell, step);
        if ((step[0] || step[1] || step[2]) && look->patch_count && vx_cell_look_overhangs(look))
            test_patches(self, look, step, nearest);
    }
}

static inline void place_hit(const passage *self, float distance, vx_float3 point, vx_float3 normal,
                             vx_ray_hit *hit)
{
    hit->distance = self->base + distance;
    hit->point = vx_add(self->corner, vx_vec3_of(point));
    hit->cell = self->corner;
    hit->normal = hit->shading_normal = normal;
}

/* Finds the surface and the texel at a point on one face of a look's box. */
static inline void paint_box(const passage *self, const vx_cell_look *look, unsigned face,
                             vx_float3 point, vx_ray_hit *hit)
{
    /* A table, because the face is random and would be a branch that is hard to predict. */
    static const vx_side sides[VX_FACES] = {VX_SIDE_SIDE,   VX_SIDE_SIDE, VX_SIDE_TOP,
                                            VX_SIDE_BOTTOM, VX_SIDE_SIDE, VX_SIDE_SIDE};
    hit->surface = look->sides[sides[face]];
    if (hit->surface) {
        float uv[2] = {0, 0};
        if (hit->surface->texels->side > 1)
            vx_upright_uv(face, (const float[]){point[0], point[1], point[2]}, uv);
        hit->texel = vx_surface_texel(hit->surface, uv[0], uv[1]);
        return;
    }
    const unsigned pick = pick_of(self->grid, self->cell);
    for (const vx_traced_patch *patch = look->patches + look->patch_count;
         patch-- > look->patches;) {
        if (patch->face != face || pick < patch->first_pick || pick > patch->last_pick)
            continue;
        hit->surface = patch->surface;
        hit->texel = (vx_color){0};
        if (texel_at(patch, point, &hit->texel))
            return;
    }
    if (!hit->surface) /* Its patches only add up to a cube, and leave this variant's face open. */
        hit->texel = vx_surface_texel(hit->surface = look->surfaces, 0, 0);
}

/* Makes a hit on a face of the box or of the cell, at the given height along that face's axis. */
static inline __attribute__((always_inline)) void
hit_box(const passage *self, const vx_cell_look *look, const vx_medium *beyond, float distance,
        unsigned face, float plane, vx_ray_hit *hit)
{
    /* The point keeps away from the edges, so that a ray from it does not start in a wall. */
    vx_float3 point = self->point + self->ray->direction * distance;
    point = vx_select(point > VX_RAY_OFFSET, point, vx_float3_all(VX_RAY_OFFSET));
    point = vx_select(point < 1 - VX_RAY_OFFSET, point, vx_float3_all(1 - VX_RAY_OFFSET));
    point = vx_select(vx_face_normal(face) != 0, vx_float3_all(plane), point);
    place_hit(self, distance, point, vx_face_normal(face), hit);
    hit->kind = beyond->key == VX_OPAQUE_CELL ? VX_HIT_OPAQUE : VX_HIT_BOUNDARY;
    hit->beyond = beyond;
    hit->surface = NULL;
    if (beyond->key != VX_AIR_CELL)
        paint_box(self, look, face, point, hit);
}

static float level_in(const vx_ray_grid *grid, const uint32_t cell[3], const vx_cell_look *look)
{
    return look->is_liquid && look->level < 1
               ? vx_level_under(look, vx_grid_look(grid, cell, vx_grid_steps[VX_FACE_UP]))
               : look->level;
}

/* It is kept out of line, so that the common case of an opaque cube needs no stack. */
__attribute__((noinline)) static bool intersect_mixed(const passage *self, const vx_brick *brick,
                                                      const vx_cell_look *look, unsigned face,
                                                      vx_ray *ray, vx_ray_hit *hit)
{
    /* The ray crosses the top of the box at `top`, if at all. */
    const float level = level_in(self->grid, self->cell, look), rise = ray->direction[1];
    const bool has_top = level > 0 && level < 1 && rise != 0;
    const float top = has_top ? (level - self->point[1]) / rise : 0;
    const bool is_ahead = has_top && top > (ray->after >= self->base ? SLACK : 0);
    const bool is_inside = has_top ? is_ahead == (rise > 0) : level == 1 || self->point[1] < level;
    const vx_medium *here = is_inside && level > 0 ? &look->medium : &vx_air_medium;

    if (here->key != ray->medium->key && (face == VX_FACES || ray->medium->key == VX_OPAQUE_CELL)) {
        hit->kind = VX_HIT_BURIED;
        if (here->key == VX_OPAQUE_CELL)
            return true;
        hit->kind = VX_HIT_NOTHING;
        ray->medium = here;
    }
    const bool at_entry = here->key != ray->medium->key;
    const bool at_top = !at_entry && is_ahead && top <= self->length && here->key != VX_OPAQUE_CELL;
    patch_hit nearest = {.distance = at_entry ? 0 : at_top ? top : self->length};
    const unsigned index = vx_grid_index(self->cell, 0);
    if (vx_has_free_patches(look))
        test_patches(self, look, vx_grid_steps[VX_FACES], &nearest);
    if (brick->guests && brick->guests[index / 64] >> index % 64 & 1)
        test_guests(self, &nearest);

    if (nearest.patch) {
        place_hit(self, nearest.distance, self->point + ray->direction * nearest.distance,
                  nearest.patch->normal, hit);
        hit->surface = nearest.patch->surface;
        hit->texel = nearest.texel;
        hit->kind = hit->surface->translucent ? VX_HIT_SHEET : VX_HIT_OPAQUE;
    } else if (at_entry) {
        hit_box(self, look, here, 0, face, (float)(~face & 1), hit);
    } else if (at_top) {
        hit_box(self, look, is_inside ? &vx_air_medium : &look->medium, top,
                is_inside ? VX_FACE_DOWN : VX_FACE_UP, level, hit);
    }
    return nearest.patch || at_entry || at_top;
}

bool vx_cell_intersect(const vx_ray_grid *grid, const vx_march_stops *stops, size_t index,
                       vx_ray *ray, vx_ray_hit *hit)
{
    const uint32_t cell[3] = {stops->cell[0][index], stops->cell[1][index], stops->cell[2][index]};
    passage self;
    self.grid = grid;
    self.ray = ray;
    memcpy(self.cell, cell, sizeof cell);
    self.corner = vx_vec(voxel_of(grid, cell, 0), voxel_of(grid, cell, 1), voxel_of(grid, cell, 2));
    self.base = vx_max(stops->enter[index], ray->after);
    self.point =
        vx_float3_of(vx_advance(vx_sub(ray->origin, self.corner), ray->direction, self.base));
    const vx_brick *brick = vx_grid_brick(grid, stops->entry[index]);
    const vx_cell_look *look = vx_brick_look(grid, brick, vx_grid_index(self.cell, 0));
    const unsigned face = stops->enter[index] >= ray->after ? stops->face[index] : VX_FACES;
    hit->resume = vx_maxf(stops->enter[index], 0);
    if (look->medium.key == VX_OPAQUE_CELL && look->level == 1 && face != VX_FACES &&
        ray->medium->key != VX_OPAQUE_CELL) {
        hit_box(&self, look, &vx_opaque_medium, 0, face, (float)(~face & 1), hit);
        return true;
    }
    self.length = (float)(stops->leave[index] - self.base);
    return self.length >= 0 && intersect_mixed(&self, brick, look, face, ray, hit);
}

const vx_medium *vx_medium_within(const vx_ray_grid *grid, vx_bounds box)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(box.high.at[axis] > grid->bounds.low.at[axis] &&
              box.low.at[axis] < grid->bounds.high.at[axis]))
            return &vx_air_medium;
    uint32_t cell[3];
    for (int axis = 0; axis < 3; axis++) {
        if (floor(box.low.at[axis]) != floor(box.high.at[axis]))
            return NULL;
        cell[axis] = (uint32_t)(int64_t)floor(box.low.at[axis]) - grid->origin[axis];
    }
    const vx_cell_look *look = vx_grid_look(grid, cell, vx_grid_steps[VX_FACES]);
    const double top = floor(box.low.y) + level_in(grid, cell, look);
    return box.high.y < top ? &look->medium : box.low.y >= top ? &vx_air_medium : NULL;
}
