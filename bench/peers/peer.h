/* What the peers share: their input, the textures, timing and the report.
 *
 *   PEER JOB CHUNK MODE REPEATS DEPTH
 *
 * JOB is a file that bench/comparison/peers.py writes, CHUNK the side of a mesh's chunks, MODE the
 * peer's own setting and REPEATS the timed frames a camera. The first camera's depth goes to the
 * file DEPTH as raw floats, and the times to standard output as JSON. A failure ends the process,
 * and nothing is freed that lives as long as it. */
#ifndef VX_BENCH_PEER_H
#define VX_BENCH_PEER_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_CAMERAS = 64, MAX_REPEATS = 255, MATERIALS = 16, TEXELS = 16, MAX_CHUNK = 64 };
#define NEAR_PLANE 0.08f
#define SKY 0xffebce87u /* pixels are RGBA in memory, so 0xAABBGGRR here */

/* Indexed [x][y][z]; 0 is empty. */
typedef struct peer_world {
    int size[3];
    uint8_t *voxels;
} peer_world;

typedef struct peer_camera {
    float position[3], right[3], up[3], forward[3];
    float tan_x, tan_y; /* of half the field of view */
} peer_camera;

typedef struct peer_job {
    peer_world world;
    peer_camera cameras[MAX_CAMERAS];
    int camera_count, width, height;
    int chunk_side, mode, repeats;
    const char *depth_path;
    /* [face * MATERIALS + material][v][u], already lit. On a face of axis a, u runs along axis
     * (a + 1) % 3 and v along (a + 2) % 3. */
    uint32_t textures[6 * MATERIALS][TEXELS][TEXELS];
    uint32_t *color; /* top row first */
    float *depth;
} peer_job;

typedef struct peer_renderer {
    const char *name;
    double build_ms;                                          /* from voxels to ready to draw */
    void (*render)(peer_job *job, const peer_camera *camera); /* fills both buffers; timed */
    float (*distance)(float depth); /* from a value of its depth buffer to view space */
} peer_renderer;

_Noreturn void die(const char *message);
void *allocate(size_t count, size_t size); /* zeroed */
double cpu_ms(void);

void load_job(peer_job *job, int count, char **words);
/* Times every camera and prints the report. */
void measure(peer_job *job, const peer_renderer *renderer);

#endif
