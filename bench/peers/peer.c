#include "bench/peers/peer.h"

#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

void die(const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        die("out of memory");
    return memory;
}

double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static void read_exactly(FILE *file, void *into, size_t size)
{
    if (fread(into, size, 1, file) != 1)
        die("the job's file is cut off");
}

static peer_camera read_camera(FILE *file, float aspect)
{
    struct {
        float x, y, z, yaw, pitch, fov;
    } given;
    read_exactly(file, &given, sizeof given);
    const float radians = (float)M_PI / 180;
    float sy = sinf(given.yaw * radians), cy = cosf(given.yaw * radians);
    float sp = sinf(given.pitch * radians), cp = cosf(given.pitch * radians);
    float tan_y = tanf(given.fov * radians / 2);
    return (peer_camera){.position = {given.x, given.y, given.z},
                         .right = {cy, 0, sy},
                         .up = {sy * sp, cp, -cy * sp},
                         .forward = {sy * cp, -sp, -cy * cp},
                         .tan_x = tan_y * aspect,
                         .tan_y = tan_y};
}

static void read_job(peer_job *job, FILE *file)
{
    int *size = job->world.size;
    read_exactly(file, size, sizeof job->world.size);
    read_exactly(file, &job->width, sizeof job->width);
    read_exactly(file, &job->height, sizeof job->height);
    read_exactly(file, &job->camera_count, sizeof job->camera_count);
    if (job->camera_count < 1 || job->camera_count > MAX_CAMERAS)
        die("the job has no camera, or too many");
    for (int i = 0; i < job->camera_count; i++)
        job->cameras[i] = read_camera(file, (float)job->width / (float)job->height);
    size_t bytes = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    job->world.voxels = allocate(bytes + MAX_CHUNK, 1); /* the mesher reads whole words */
    read_exactly(file, job->world.voxels, bytes);
}

/* Each texture is its material's colour in eight random shades. */
static void make_textures(peer_job *job)
{
    static const uint32_t rgb[MATERIALS] = {
        0x000000, 0x6fb545, 0x96693f, 0x9a9a9e, 0x7a5632, 0x3f7fd9, 0xc0614a, 0xe6d79c,
        0x3f9435, 0xf8fbff, 0xb08850, 0xc8e8f0, 0xaaa08f, 0xffe090, 0xf06010, 0x6b7385};
    static const float light[6] = {0.544f, 0.856f, 0.46f, 0.94f, 0.61f, 0.79f};
    uint8_t *texel = (uint8_t *)job->textures;
    for (int face = 0; face < 6; face++) {
        uint32_t random = 1;
        for (int i = 0; i < MATERIALS * TEXELS * TEXELS; i++) {
            random = random * 1664525 + 1013904223;
            float shade = light[face] * (1 - (float)(random >> 29) / 32);
            for (int shift = 16; shift >= 0; shift -= 8)
                *texel++ = (uint8_t)((float)(rgb[i / (TEXELS * TEXELS)] >> shift & 255) * shade);
            *texel++ = 255;
        }
    }
}

static int number_within(const char *word, int low, int high)
{
    long number = strtol(word, NULL, 10);
    if (number < low || number > high)
        die("an argument is out of range");
    return (int)number;
}

static size_t pixel_count(const peer_job *job)
{
    return (size_t)job->width * (size_t)job->height;
}

void load_job(peer_job *job, int count, char **words)
{
    if (count != 6)
        die("usage: PEER JOB CHUNK MODE REPEATS DEPTH");
    job->chunk_side = number_within(words[2], 4, MAX_CHUNK);
    job->mode = number_within(words[3], 0, 1);
    job->repeats = number_within(words[4], 1, MAX_REPEATS);
    job->depth_path = words[5];
    FILE *file = fopen(words[1], "rb");
    if (!file)
        die("cannot open the job's file");
    read_job(job, file);
    fclose(file);
    make_textures(job);
    job->color = allocate(pixel_count(job), sizeof *job->color);
    job->depth = allocate(pixel_count(job), sizeof *job->depth);
}

/* The work of the fastest usual PNG encoder: unfiltered rows through libdeflate at its lowest
 * level. Returns the size. */
static size_t deflate_rows(const peer_job *job)
{
    size_t size = pixel_count(job) * 3;
    uint8_t *rows = allocate(size, 1), *packed = allocate(size, 2);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    if (!compressor)
        die("out of memory");
    for (size_t i = 0; i < pixel_count(job); i++)
        memcpy(rows + 3 * i, &job->color[i], 3);
    size = libdeflate_zlib_compress(compressor, rows, size, packed, 2 * size);
    libdeflate_free_compressor(compressor);
    free(packed);
    free(rows);
    return size;
}

static void save_depth(peer_job *job, const peer_renderer *renderer)
{
    for (size_t i = 0; i < pixel_count(job); i++)
        job->depth[i] = renderer->distance(job->depth[i]);
    FILE *file = fopen(job->depth_path, "wb");
    if (!file || !fwrite(job->depth, sizeof *job->depth * pixel_count(job), 1, file) ||
        fclose(file))
        die("cannot write the depth");
}

static int compare_doubles(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void measure(peer_job *job, const peer_renderer *renderer)
{
    int count = job->camera_count;
    for (int i = 0; i < count; i++) { /* This round warms the caches. */
        renderer->render(job, &job->cameras[i]);
        if (i == 0)
            save_depth(job, renderer);
    }

    /* Cameras take turns, so that no frame finds the caches primed by its twin. */
    static double times[MAX_CAMERAS][MAX_REPEATS];
    for (int round = 0; round < job->repeats; round++) {
        for (int i = 0; i < count; i++) {
            double start = cpu_ms();
            renderer->render(job, &job->cameras[i]);
            times[i][round] = cpu_ms() - start;
        }
    }
    double frame_ms = 0;
    for (int i = 0; i < count; i++)
        frame_ms += median(times[i], (size_t)job->repeats) / count;

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage); /* The encoder's buffers below do not count. */
    double png_ms = 0, png_bytes = 0;
    for (int i = 0; i < count; i++) {
        renderer->render(job, &job->cameras[i]);
        double start = cpu_ms();
        png_bytes += (double)deflate_rows(job) / count;
        png_ms += (cpu_ms() - start) / count;
    }
    printf("{\"name\": \"%s\", \"first_ms\": %.3f, \"frame_ms\": %.3f, \"png_ms\": %.3f, "
           "\"png_bytes\": %.0f, \"peak_mib\": %ld}\n",
           renderer->name, renderer->build_ms + median(times[0], (size_t)job->repeats), frame_ms,
           png_ms, png_bytes, usage.ru_maxrss / 1024);
}
