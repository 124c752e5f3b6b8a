/* The edge functions are computed from the vertices before any division. So a triangle that reaches
 * behind the eye needs no clipping, and is cut at the near plane pixel by pixel. Two triangles get
 * exactly opposite values for an edge that they share, and the top-left rule gives each pixel to
 * one of them. */
#include "render/pipeline/raster/triangles.h"

#include <string.h>

#include "render/pipeline/prepare/facet.h"

/* The edges and the key are linear functions of (x, y, 1). */
typedef struct triangle {
    vx_vec3 edges[3]; /* not negative inside */
    vx_vec3 key;
    uint32_t index, actor;
    const vx_facet *cutout; /* NULL unless its material has holes */
} triangle;

static bool is_behind_last_peel(const vx_rasterizer *raster, int stamp, int pixel, float key)
{
    float last = raster->peel.previous->stamps[stamp].keys[pixel];
    float gap = raster->rays.orthographic ? VX_PEEL_ORTHOGRAPHIC_GAP : 0;
    return key <= last - (fabsf(last) * VX_PEEL_SHARE + gap);
}

static bool is_hole(const vx_rasterizer *raster, const vx_facet *facet, int x, int y, float key)
{
    const vx_rays *rays = &raster->rays;
    vx_vec3 point = vx_add(rays->origin, vx_rays_offset(rays, x, y, vx_rays_key(rays, key)));
    return vx_facet_has_hole_at(facet, point, raster->drift);
}

static void draw_pixel(vx_rasterizer *raster, const triangle *self, int x, int y, float key)
{
    vx_layer *layer = raster->layer;
    int stamp = vx_stamp_at(x, y), pixel = vx_pixel_at(x, y);
    uint16_t bit = (uint16_t)(1 << pixel), *drawn = &layer->drawn.stamps[stamp];
    const float *floor_keys = vx_rasterizer_floor(raster, (size_t)stamp);
    if (!(raster->open.stamps[stamp] & bit) ||
        !(key > floor_keys[pixel] && key <= raster->near_key) ||
        (raster->peel.previous && !is_behind_last_peel(raster, stamp, pixel, key)) ||
        (self->cutout && is_hole(raster, self->cutout, x, y, key)))
        return;

    raster->peel.deeper.stamps[stamp] |= *drawn & bit;
    if (!raster->visited[stamp])
        memcpy(layer->stamps[stamp].keys, floor_keys, sizeof layer->stamps[stamp].keys);
    raster->visited[stamp] = true;
    if (key <= layer->stamps[stamp].keys[pixel])
        return;
    *drawn |= bit;
    layer->stamps[stamp].keys[pixel] = key;
    layer->stamps[stamp].ids[pixel] = VX_ID_ACTOR | VX_ID_TRIANGLE;
    layer->extras->details[stamp][pixel] = self->index;
    layer->extras->actors[stamp][pixel] = self->actor;
}

static void draw_row(vx_rasterizer *raster, const triangle *self, int y)
{
    double from = 0, to = raster->rays.width;
    for (int i = 0; i < 3; i++) {
        vx_vec3 edge = self->edges[i];
        double at_left = edge.y * y + edge.z;
        if (edge.x > 0)
            from = vx_max(-at_left / edge.x, from);
        else if (edge.x < 0)
            to = vx_min(-at_left / edge.x, to);
        else if (at_left < 0 || (at_left == 0 && edge.y <= 0))
            return;
    }
    if (from >= to)
        return;
    for (int x = (int)ceil(from); x < to; x++)
        draw_pixel(raster, self, x, y, (float)(self->key.x * x + (self->key.y * y + self->key.z)));
}

/* Finds the rows that a triangle may cover, and returns false if there are none. `corners` hold x *
 * w, y * w and w. */
static bool find_rows(const vx_rays *rays, const vx_vec3 corners[3], int *top, int *bottom)
{
    const double margin = 1e-6;
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 3; i++) {
        low = vx_min(corners[i].z > 0 ? corners[i].y / corners[i].z : 0, low);
        high = vx_max(corners[i].z > 0 ? corners[i].y / corners[i].z : rays->height, high);
    }
    *top = (int)ceil(vx_clamp(low - margin, 0, rays->height));
    *bottom = (int)floor(vx_clamp(high + margin, -1, rays->height - 1));
    return *top <= *bottom;
}

static void draw_triangle(vx_rasterizer *raster, const vx_model *model, triangle *self,
                          bool both_sides)
{
    const vx_rays *rays = &raster->rays;
    const uint32_t *indices = &model->actor->mesh.triangles[3 * (size_t)self->index];
    vx_vec3 corners[3];
    double keys[3]; /* times w */
    for (int i = 0; i < 3; i++) {
        corners[i] = vx_rays_project(rays, model->vertices[indices[i]]);
        keys[i] = rays->orthographic ? -corners[i].z : 1;
        if (rays->orthographic)
            corners[i].z = 1;
    }
    int top, bottom;
    if (!find_rows(rays, corners, &top, &bottom))
        return;

    for (int i = 0; i < 3; i++)
        self->edges[i] = vx_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    double volume = vx_dot(corners[0], self->edges[0]); /* negative if counter-clockwise */
    if (!(fabs(volume) > 0) || (!both_sides && (volume < 0) == model->mirrored))
        return;
    self->key = vx_vec(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        self->key = vx_add(self->key, vx_scale(self->edges[i], keys[i] / volume));
        self->edges[i] = vx_scale(self->edges[i], volume < 0 ? -1 : 1);
    }
    vx_facet facet;
    if (model->cutout) {
        facet = vx_facet_of(model, self->index);
        self->cutout = &facet;
    }
    for (int y = top; y <= bottom; y++)
        draw_row(raster, self, y);
    self->cutout = NULL;
}

vx_status vx_draw_triangles(vx_context *context, vx_rasterizer *raster, const vx_model *model,
                            int32_t actor, bool both_sides)
{
    size_t count = model->actor->mesh.triangle_count;
    for (size_t first = 0; first < count; first += VX_TRIANGLES_A_GROUP) {
        if (!vx_rays_may_meet(&raster->rays, model->groups[first / VX_TRIANGLES_A_GROUP]))
            continue;
        VX_TRY(vx_poll(context));
        for (size_t i = first; i < count && i < first + VX_TRIANGLES_A_GROUP; i++) {
            triangle self = {.index = (uint32_t)i, .actor = (uint32_t)actor};
            draw_triangle(raster, model, &self, both_sides);
        }
    }
    return VX_OK;
}
