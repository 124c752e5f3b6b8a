/* A plane is a view into one of a frame's buffers, from some pixel on. Windows, tiles and passes
 * each get planes that start at their own top left pixel, so they write straight into the caller's
 * buffers. A plane owns no memory. */
#ifndef VX_PIPELINE_RASTER_PLANES_H
#define VX_PIPELINE_RASTER_PLANES_H

#include <stddef.h>

#include "render/scene/frame_desc.h"

typedef struct vx_plane {
    char *first;          /* NULL if this buffer is not wanted */
    ptrdiff_t pixel_size; /* in bytes */
    ptrdiff_t stride;     /* in pixels */
} vx_plane;

typedef struct vx_planes {
    vx_plane color, depth, normals, hits, radiance;
} vx_planes;

/* Returns the planes of buffers whose rows are `width` pixels long. */
static inline vx_planes vx_planes_of(const vx_buffers *buffers, ptrdiff_t width)
{
    return (vx_planes){{(char *)buffers->color, sizeof(vx_color), width},
                       {(char *)buffers->depth, sizeof(float), width},
                       {(char *)buffers->normals, 3 * sizeof(float), width},
                       {(char *)buffers->hits, VX_HIT_FIELDS * sizeof(int32_t), width},
                       {(char *)buffers->radiance, 3 * sizeof(float), width}};
}

/* Returns the address of a pixel, or NULL if the buffer is not wanted. The coordinates may be
 * negative where the buffer has a margin. */
static inline void *vx_plane_at(vx_plane plane, ptrdiff_t x, ptrdiff_t y)
{
    return plane.first ? plane.first + (y * plane.stride + x) * plane.pixel_size : NULL;
}

/* Returns the same planes, starting at the pixel (x, y). */
static inline vx_planes vx_planes_from(vx_planes planes, ptrdiff_t x, ptrdiff_t y)
{
    planes.color.first = vx_plane_at(planes.color, x, y);
    planes.depth.first = vx_plane_at(planes.depth, x, y);
    planes.normals.first = vx_plane_at(planes.normals, x, y);
    planes.hits.first = vx_plane_at(planes.hits, x, y);
    planes.radiance.first = vx_plane_at(planes.radiance, x, y);
    return planes;
}

#endif
