/* Voxel renderer on Embree 3 or 4: greedy quads in one BVH, traced on one thread
 * in coherent packets of 4x4 pixels. MODE is the quality of the BVH: 0 low, 1 medium. */
#include "bench/peers/mesh.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TILE = 4, LANES = TILE * TILE };

static RTCScene scene;
static uint8_t *quad_kind; /* face * MATERIALS + material */

static void on_error(void *user, enum RTCError code, const char *message)
{
    (void)user, (void)code;
    die(message);
}

static void build_scene(RTCDevice device, const peer_mesh *mesh, enum RTCBuildQuality quality)
{
    size_t quads = (size_t)mesh->quads;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    float *positions = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                               RTC_FORMAT_FLOAT3, sizeof(float[3]), 4 * quads);
    unsigned *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                RTC_FORMAT_UINT4, sizeof(unsigned[4]), quads);
    quad_kind = allocate(quads, 1);
    for (size_t i = 0; i < 4 * quads; i++) {
        const peer_vertex *vertex = &mesh->vertices[i];
        for (size_t k = 0; k < 3; k++)
            positions[3 * i + k] = vertex->position[k];
        indices[i] = (unsigned)i;
        quad_kind[i / 4] = (uint8_t)(vertex->face * MATERIALS + vertex->material);
    }
    rtcSetGeometryBuildQuality(geometry, quality);
    rtcCommitGeometry(geometry);
    scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, quality);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
}

/* Directions have a forward component of 1, so the hit distance is view-space depth. */
static void aim(struct RTCRayHit16 *packet, const peer_job *job, const peer_camera *camera, int x,
                int y)
{
    const peer_camera c = *camera;
    struct RTCRay16 *ray = &packet->ray;
    float step = 2 * c.tan_y / (float)job->height;
    for (int i = 0; i < LANES; i++) {
        int column = x + i % TILE, row = y + i / TILE;
        float u = ((float)column + 0.5f) * step - c.tan_x;
        float v = c.tan_y - ((float)row + 0.5f) * step;
        ray->org_x[i] = c.position[0];
        ray->org_y[i] = c.position[1];
        ray->org_z[i] = c.position[2];
        ray->dir_x[i] = c.forward[0] + u * c.right[0] + v * c.up[0];
        ray->dir_y[i] = c.forward[1] + u * c.right[1] + v * c.up[1];
        ray->dir_z[i] = c.forward[2] + u * c.right[2] + v * c.up[2];
        ray->tnear[i] = NEAR_PLANE;
        ray->tfar[i] = INFINITY;
        ray->mask[i] = ~0u;
        packet->hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
    }
}

static void trace(struct RTCRayHit16 *packet)
{
    static const _Alignas(64) int valid[LANES] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                  -1, -1, -1, -1, -1, -1, -1, -1};
#if RTC_VERSION_MAJOR >= 4
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid, scene, packet, &arguments);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid, scene, &context, packet);
#endif
}

static void shade(const struct RTCRayHit16 *packet, const peer_job *job, uint32_t color[LANES])
{
    const struct RTCRay16 *ray = &packet->ray;
    int texel[3][LANES];
    for (int i = 0; i < LANES; i++) {
        float t = ray->tfar[i] < INFINITY ? ray->tfar[i] : 0;
        texel[0][i] = (int)((ray->org_x[i] + t * ray->dir_x[i]) * TEXELS) & (TEXELS - 1);
        texel[1][i] = (int)((ray->org_y[i] + t * ray->dir_y[i]) * TEXELS) & (TEXELS - 1);
        texel[2][i] = (int)((ray->org_z[i] + t * ray->dir_z[i]) * TEXELS) & (TEXELS - 1);
    }
    for (int i = 0; i < LANES; i++) {
        static const int next[4] = {1, 2, 0, 1};
        color[i] = SKY;
        if (packet->hit.geomID[i] == RTC_INVALID_GEOMETRY_ID)
            continue;
        unsigned kind = quad_kind[packet->hit.primID[i]], axis = kind / MATERIALS / 2;
        color[i] = job->textures[kind][texel[next[axis + 1]][i]][texel[next[axis]][i]];
    }
}

static void render(peer_job *job, const peer_camera *camera)
{
    struct RTCRayHit16 packet = {0};
    uint32_t color[LANES];
    for (int y = 0; y < job->height; y += TILE)
        for (int x = 0; x < job->width; x += TILE) {
            aim(&packet, job, camera, x, y);
            trace(&packet);
            shade(&packet, job, color);
            for (int row = 0; row < TILE; row++) {
                int pixel = (y + row) * job->width + x;
                memcpy(job->color + pixel, color + row * TILE, sizeof(uint32_t[TILE]));
                memcpy(job->depth + pixel, packet.ray.tfar + row * TILE, sizeof(float[TILE]));
            }
        }
}

static float distance(float depth)
{
    return isinf(depth) ? 0 : depth;
}

int main(int count, char **words)
{
    static peer_job job;
    load_job(&job, count, words);
    if (job.width % TILE || job.height % TILE)
        die("the image's sides must be multiples of 4");
    RTCDevice device = rtcNewDevice("threads=1,frequency_level=simd512");
    if (!device)
        die("cannot start Embree");
    rtcSetDeviceErrorFunction(device, on_error, NULL);

    double start = cpu_ms();
    peer_mesh mesh = greedy_mesh(&job.world, job.chunk_side);
    free(job.world.voxels);
    build_scene(device, &mesh, job.mode ? RTC_BUILD_QUALITY_MEDIUM : RTC_BUILD_QUALITY_LOW);
    double build_ms = cpu_ms() - start;
    free(mesh.vertices);

    measure(&job, &(peer_renderer){"Embree " RTC_VERSION_STRING, build_ms, render, distance});
    return 0;
}
