#include "render/pipeline/tile/tile.h"

#include <assert.h>
#include <string.h>

#include "render/pipeline/shade/geometry.h"
#include "render/pipeline/tile/surfaces.h"

enum { CACHED_PIXELS = 1 << 18 }; /* a larger buffer is written with streaming stores */

#define BASE_DEPTH_STEP 1024.0
#define SUN_DISC 0.04 /* in radians; the true 0.009 would hardly soften a shadow */

/* The samples lie on a rotated grid, so that no two share a row or a column. */
static const double sample_places[VX_SAMPLES][2] = {
    {-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}, {-0.375, 0.125}};

/* The suns of a soft shadow, on the sun's disc of diameter 1. They follow a sunflower's spiral, so
 * they lie evenly across an edge of any direction. */
static const double sun_places[VX_SAMPLES][VX_SUNS_A_SAMPLE][2] = {
    {{0.088, 0.000}, {-0.113, 0.103}, {0.017, -0.197}, {0.142, 0.186}},
    {{-0.261, -0.046}, {0.247, -0.157}, {-0.083, 0.308}, {-0.158, -0.304}},
    {{0.342, 0.125}, {-0.356, 0.147}, {0.172, -0.367}, {0.127, 0.404}},
    {{-0.382, -0.222}, {0.449, -0.099}, {-0.274, 0.389}, {-0.063, -0.488}}};

typedef struct tile {
    vx_context *context;
    const vx_prepared_frame *prepared;
    vx_raster_scratch *scratch;
    double left, top; /* in the image */
    vx_rect pixels;   /* those that are to be drawn */
    uint32_t area_height;
    uint32_t covered;
} tile;

/* One sample of the tile: where its rays and its suns are, and where its results go. */
typedef struct sample {
    double shift[2];
    const double (*suns)[2]; /* its places on the sun's disc, or NULL for the centre alone */
    vx_target color;         /* its `first` may be NULL */
    vx_planes geometry;      /* its colour is not used */
} sample;

/* Returns the rays of a tile whose pixel (0, 0) lies at the image point (x, y). */
static vx_rays rays_from(const vx_view *view, double x, double y)
{
    vx_rays rays = {.orthographic = view->orthographic,
                    .origin = view->position,
                    .forward = view->forward,
                    .across = vx_scale(view->right, 1 / view->scale_x),
                    .down = vx_scale(view->up, -1 / view->scale_y),
                    .near = view->near,
                    .far = view->far};
    vx_vec3 aside =
        vx_add(vx_scale(rays.across, x - view->center_x), vx_scale(rays.down, y - view->center_y));
    vx_vec3 *moved = view->orthographic ? &rays.origin : &rays.forward;
    *moved = vx_add(*moved, aside);
    return rays;
}

/* Parallel rays may start so far from the scene that a float's depth would be too coarse, so their
 * origin is moved up by this depth. It changes in large steps, so that a small change to the scene
 * changes no pixel. */
static double base_depth_of(const vx_rays *rays, vx_bounds bounds)
{
    if (!rays->orthographic || vx_bounds_are_empty(bounds))
        return 0;
    double entry = rays->near;
    for (int axis = 0; axis < 3; axis++) {
        double step = rays->forward.at[axis];
        double side = step > 0 ? bounds.low.at[axis] : bounds.high.at[axis];
        if (fabs(step) > 0.25)
            entry = vx_max((side - rays->origin.at[axis]) / step, entry);
    }
    return trunc(entry / BASE_DEPTH_STEP) * BASE_DEPTH_STEP;
}

/* Sets the shader's rays for a sample, and those of its sky. */
static void aim(const tile *self, const sample *pass, vx_shader *shader)
{
    const vx_view *view = &self->prepared->frame.view;
    vx_rays *rays = &shader->rays;
    *rays = rays_from(view, self->left + 0.5 + pass->shift[0], self->top + 0.5 + pass->shift[1]);
    rays->width = (int)vx_min(view->width - self->left, VX_TILE_SIDE);
    rays->height = (int)vx_min(view->height - self->top, VX_TILE_SIDE);
    shader->base_depth = base_depth_of(rays, self->prepared->bounds);
    rays->origin = vx_add(rays->origin, vx_scale(rays->forward, shader->base_depth));
    rays->near -= shader->base_depth;
    rays->far -= shader->base_depth;
    vx_rays_complete(rays);

    vx_view sky = *view;
    if (view->orthographic) {
        sky.orthographic = false;
        sky.scale_x = sky.scale_y = view->height;
        sky.center_x = view->width / 2.0;
        sky.center_y = view->height / 2.0;
    }
    shader->sky = rays_from(&sky, self->left + 0.5, self->top + 0.5);
}

/* Returns a target in one of the frame's own buffers. */
static vx_target target_of(const tile *self, vx_plane plane)
{
    bool large = plane.stride * self->area_height > CACHED_PIXELS;
    return (vx_target){self->pixels, plane.first, (size_t)plane.stride, large};
}

static void write_geometry(tile *self, const sample *pass, const vx_shader *shader,
                           const vx_layer *front)
{
    const vx_layer *opaque = shader->opaque;
    uint32_t covered = vx_mask_count_either(&opaque->drawn, front ? &front->drawn : &opaque->drawn);
    self->covered = covered > self->covered ? covered : self->covered;
    if (pass->geometry.normals.first || pass->geometry.hits.first)
        vx_write_geometry(shader, front, self->pixels, &pass->geometry);
}

/* Blends translucent layers until no pixel has another that could show. The first has been peeled
 * already. */
static vx_status blend_translucent(const tile *self, vx_shader *shader,
                                   vx_peel_buffers *peel_buffers)
{
    vx_rasterizer *raster = &self->scratch->raster;
    shader->blended = &peel_buffers->blended;
    memset(&shader->blended->covered, 0, sizeof(vx_mask));
    memset(&shader->blended->under_water, 0, sizeof(vx_mask));
    memset(&shader->blended->shaded, 0, sizeof(vx_mask));
    for (unsigned peels = 1;; peels++) {
        VX_TRY(vx_poll(self->context));
        VX_TRY(self->context->worker->kernels->blend_layer(shader, raster->layer,
                                                           &raster->peel.deeper));
        if (vx_mask_is_empty(&raster->peel.deeper))
            return VX_OK;
        VX_TRY(vx_draw_peel(self->context, self->prepared, &shader->rays, self->pixels, raster,
                            &peel_buffers->layers[peels % 2]));
    }
}

static vx_status shade(const tile *self, const sample *pass, vx_shader *shader,
                       vx_peel_buffers *peel_buffers)
{
    vx_shadow_map shadow_maps[VX_SUNS_A_SAMPLE];
    shader->shadow_maps = shadow_maps;
    shader->sun_count = !self->prepared->frame.look.shadows ? 0 : pass->suns ? VX_SUNS_A_SAMPLE : 1;
    for (int sun = 0; sun < shader->sun_count; sun++) {
        double tilt[2] = {0, 0};
        for (int axis = 0; axis < 2 && pass->suns; axis++)
            tilt[axis] = pass->suns[sun][axis] * SUN_DISC;
        vx_shadow_map_begin(&shadow_maps[sun], self->prepared, shader->rays.origin, tilt,
                            vx_draw_shadow_tile);
    }

    vx_lamp_map lamp_map;
    if (self->prepared->lamps && self->prepared->lamps->chunks) {
        lamp_map = (vx_lamp_map){.lamps = self->prepared->lamps};
        shader->lamp_map = &lamp_map;
    }

    vx_status status = peel_buffers ? blend_translucent(self, shader, peel_buffers) : VX_OK;
    if (status == VX_OK)
        status = self->context->worker->kernels->paint_color(shader, &pass->color);
    for (int sun = 0; sun < shader->sun_count; sun++)
        vx_shadow_map_end(&shadow_maps[sun]);
    if (shader->lamp_map)
        vx_lamp_map_end(&lamp_map);
    shader->shadow_maps = NULL;
    shader->lamp_map = NULL;
    return status;
}

/* The way of one sample: rasterise the opaque surfaces, peel the first translucent layer, write the
 * geometry of whichever is nearer, and then shade. */
static vx_status draw_sample(tile *self, const sample *pass)
{
    vx_rasterizer *raster = &self->scratch->raster;
    vx_shader shader = {
        .context = self->context, .prepared = self->prepared, .opaque = &self->scratch->layer};
    aim(self, pass, &shader);
    raster->occlusion = self->prepared->frame.look.ambient_occlusion && pass->color.first;
    raster->notes_patches = pass->geometry.normals.first || pass->geometry.hits.first;
    VX_TRY(vx_draw_opaque(self->context, self->prepared, &shader.rays, self->pixels, VX_CAMERA,
                          raster, &self->scratch->layer));

    vx_peel_buffers *peel_buffers = NULL;
    if (raster->translucent_count || self->prepared->translucent_triangles) {
        peel_buffers = vx_worker_peel_buffers(self->context);
        if (!peel_buffers)
            return VX_NO_MEMORY;
        VX_TRY(vx_draw_peel(self->context, self->prepared, &shader.rays, self->pixels, raster,
                            &peel_buffers->layers[0]));
    }
    const vx_layer *front = peel_buffers ? &peel_buffers->layers[0] : NULL;
    write_geometry(self, pass, &shader, front);
    vx_target depth = target_of(self, pass->geometry.depth);
    if (depth.first)
        self->context->worker->kernels->write_depth(&shader, front, &depth);
    return pass->color.first ? shade(self, pass, &shader, peel_buffers) : VX_OK;
}

/* Anti-aliasing and soft shadows are both the mean of a few ordinary samples. */
static vx_status draw_supersampled(tile *self, bool antialias, bool soft_shadows, vx_plane color)
{
    vx_samples *samples = vx_worker_samples(self->context);
    if (!samples)
        return VX_NO_MEMORY;
    int first = self->pixels.top * VX_TILE_SIDE + self->pixels.left;
    for (int i = 0; i < VX_SAMPLES; i++) {
        sample pass = {.color = {self->pixels, &samples->pixels[i][first], VX_TILE_SIDE, false}};
        pass.suns = soft_shadows ? sun_places[i] : NULL;
        for (int axis = 0; axis < 2; axis++)
            pass.shift[axis] = antialias ? sample_places[i][axis] : 0;
        VX_TRY(draw_sample(self, &pass));
    }
    self->context->worker->kernels->resolve(
        samples, &(vx_target){self->pixels, color.first, (size_t)color.stride, false});
    return VX_OK;
}

static vx_status draw_samples(tile *self, vx_planes planes)
{
    const vx_look *look = &self->prepared->frame.look;
    bool soft_shadows = look->shadows && look->soft_shadows;
    sample centre = {.color = target_of(self, planes.color), .geometry = planes};
    if (planes.color.first && (look->antialias || soft_shadows)) {
        VX_TRY(draw_supersampled(self, look->antialias, soft_shadows, planes.color));
        centre.color.first = NULL;
        if (!planes.depth.first && !planes.normals.first && !planes.hits.first)
            return VX_OK;
    }
    return draw_sample(self, &centre);
}

typedef struct tile_grid {
    const vx_prepared_frame *prepared;
    vx_window area;
    const vx_planes *planes;
    uint32_t first_column, first_row, columns;
    atomic_uint_least64_t covered_pixels, chunks_rebuilt;
} tile_grid;

static vx_status draw_tile(vx_context *context, void *argument, size_t index)
{
    tile_grid *grid = argument;
    const size_t column = grid->first_column + index % grid->columns;
    const size_t row = grid->first_row + index / grid->columns;
    tile self = {.context = context,
                 .prepared = grid->prepared,
                 .scratch = vx_worker_raster_scratch(context, VX_CAMERA),
                 .left = (double)column * VX_TILE_SIDE,
                 .top = (double)row * VX_TILE_SIDE,
                 .area_height = grid->area.height};
    if (!self.scratch)
        return VX_NO_MEMORY;
    double left = grid->area.x - self.left, top = grid->area.y - self.top;
    self.pixels = (vx_rect){(int)vx_max(left, 0), (int)vx_max(top, 0),
                            (int)vx_min(left + grid->area.width, VX_TILE_SIDE) - 1,
                            (int)vx_min(top + grid->area.height, VX_TILE_SIDE) - 1};

    uint64_t built_before = vx_worker_meshes_built(context->worker);
    VX_TRY(draw_samples(&self, vx_planes_from(*grid->planes, (ptrdiff_t)(self.pixels.left - left),
                                              (ptrdiff_t)(self.pixels.top - top))));
    grid->covered_pixels += self.covered;
    grid->chunks_rebuilt += vx_worker_meshes_built(context->worker) - built_before;
    return VX_OK;
}

vx_status vx_draw_tiles(vx_context *context, const vx_prepared_frame *prepared, vx_window area,
                        const vx_planes *planes, vx_frame_report *report)
{
    assert(context->worker && area.width > 0 && area.height > 0);
    tile_grid grid = {prepared, area, planes, .first_column = area.x / VX_TILE_SIDE,
                      .first_row = area.y / VX_TILE_SIDE};
    grid.columns = (area.x + area.width - 1) / VX_TILE_SIDE - grid.first_column + 1;
    size_t rows = (area.y + area.height - 1) / VX_TILE_SIDE - grid.first_row + 1;
    VX_TRY(vx_parallel(context, grid.columns * rows, draw_tile, &grid));
    *report = (vx_frame_report){grid.covered_pixels, grid.chunks_rebuilt};
    return VX_OK;
}
