/* Voxel renderer on OpenGL through surfaceless EGL, tuned for Mesa's llvmpipe:
 * greedy chunk meshes in a static VBO, frustum and back-face culling, front-to-back
 * order and, with MODE 1, occlusion queries. */
#include "bench/peers/mesh.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <malloc.h>
#include <math.h>
#include <stdlib.h>

enum { FIRST_BATCH = 16, MIN_QUERY_QUADS = 200 };

/* Depth is reversed with no far plane: the buffer holds NEAR_PLANE / z. */
static const char VERTEX_SHADER[] =
    "#version 330\n"
    "layout(location = 0) in vec4 vertex;\n" /* w = face + 256 * material */
    "uniform mat3 view;\n"
    "uniform vec3 eye;\n"
    "uniform float near;\n"
    "out vec3 texcoord;\n"
    "void main() {\n"
    "    int face = int(vertex.w) & 255, material = int(vertex.w) >> 8;\n"
    "    vec2 uv = face < 2 ? vertex.yz : face < 4 ? vertex.zx : vertex.xy;\n"
    "    texcoord = vec3(uv, face * 16 + material);\n"
    "    vec3 p = view * (vertex.xyz - eye);\n"
    "    gl_Position = vec4(p.xy, near, p.z);\n"
    "}\n";

static const char FACE_SHADER[] = "#version 330\n"
                                  "uniform sampler2DArray textures;\n"
                                  "in vec3 texcoord;\n"
                                  "out vec4 color;\n"
                                  "void main() { color = texture(textures, texcoord); }\n";

static const char BOX_SHADER[] = "#version 330\nvoid main() {}\n";

typedef struct candidate {
    const peer_chunk *chunk;
    float distance2;
    GLuint hidden;
} candidate;

static peer_mesh mesh;
static candidate *candidates;
static GLint *range_first, *range_count;
static GLuint face_program, box_program, *queries;

static GLuint make_program(const char *fragment_shader)
{
    const char *sources[2] = {VERTEX_SHADER, fragment_shader};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        die("cannot build the shaders");
    return program;
}

static void attach(const peer_job *job, GLenum attachment, GLenum format)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, job->width, job->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void start_gl(const peer_job *job)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        die("cannot start surfaceless EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        die("cannot create an OpenGL context");

    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(job, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(job, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    glViewport(0, 0, job->width, job->height);
    glClearColor((float)(SKY & 255) / 255, (float)(SKY >> 8 & 255) / 255,
                 (float)(SKY >> 16 & 255) / 255, 1);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glClearDepth(0);
    glDepthFunc(GL_GREATER);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW); /* the image is drawn upside down so that it reads back top row first */

    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, TEXELS, TEXELS, 6 * MATERIALS, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, job->textures);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    face_program = make_program(FACE_SHADER);
    box_program = make_program(BOX_SHADER);
}

static void make_box(peer_vertex box[24], const peer_chunk *chunk)
{
    for (int i = 0; i < 24; i++) {
        int face = i / 4, corner = face & 1 ? i % 4 : 3 - i % 4;
        int high[3] = {face & 1, corner == 1 || corner == 2, corner >= 2};
        for (int k = 0; k < 3; k++) {
            int axis = (face / 2 + k) % 3;
            box[i].position[axis] = (uint16_t)(high[k] ? chunk->high[axis] : chunk->low[axis]);
        }
    }
}

/* One buffer holds all the quads, followed by the bounding box of each chunk. */
static void upload_mesh(void)
{
    size_t chunks = (size_t)mesh.chunk_count;
    GLsizeiptr quad_bytes = mesh.quads * (GLsizeiptr)sizeof(peer_vertex[4]);
    GLsizeiptr box_bytes = mesh.chunk_count * (GLsizeiptr)sizeof(peer_vertex[24]);
    peer_vertex *boxes = allocate(chunks, sizeof(peer_vertex[24]));
    for (size_t i = 0; i < chunks; i++)
        make_box(boxes + 24 * i, &mesh.chunks[i]);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, quad_bytes + box_bytes, NULL, GL_STATIC_DRAW);
    glBufferSubData(GL_ARRAY_BUFFER, 0, quad_bytes, mesh.vertices);
    glBufferSubData(GL_ARRAY_BUFFER, quad_bytes, box_bytes, boxes);
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, sizeof(peer_vertex), NULL);
    glEnableVertexAttribArray(0);
    free(boxes);
    free(mesh.vertices);

    candidates = allocate(chunks, sizeof *candidates);
    range_first = allocate(6 * chunks, sizeof *range_first);
    range_count = allocate(6 * chunks, sizeof *range_count);
    queries = allocate(chunks, sizeof *queries);
    glGenQueries(mesh.chunk_count, queries);
}

static int in_frustum(const peer_chunk *chunk, const peer_camera *c)
{
    for (int side = 0; side < 4; side++) {
        const float *across = side < 2 ? c->right : c->up;
        float slope = side < 2 ? c->tan_x : c->tan_y, reach = 0;
        for (int k = 0; k < 3; k++) {
            float normal = c->forward[k] * slope + (side & 1 ? across[k] : -across[k]);
            reach +=
                normal * ((float)(normal > 0 ? chunk->high[k] : chunk->low[k]) - c->position[k]);
        }
        if (reach < 0)
            return 0;
    }
    return 1;
}

static int nearest_first(const void *a, const void *b)
{
    float x = ((const candidate *)a)->distance2, y = ((const candidate *)b)->distance2;
    return (x > y) - (x < y);
}

static int find_candidates(const peer_camera *c)
{
    int count = 0;
    for (const peer_chunk *chunk = mesh.chunks; chunk < mesh.chunks + mesh.chunk_count; chunk++) {
        if (!in_frustum(chunk, c))
            continue;
        float distance2 = 0;
        for (int k = 0; k < 3; k++) {
            float gap = fmaxf((float)chunk->low[k] - c->position[k],
                              c->position[k] - (float)chunk->high[k]);
            distance2 += gap > 0 ? gap * gap : 0;
        }
        candidates[count++] = (candidate){chunk, distance2, 0};
    }
    qsort(candidates, (size_t)count, sizeof *candidates, nearest_first);
    return count;
}

static void set_camera(GLuint program, const peer_camera *c, float near)
{
    float view[3][3];
    for (int k = 0; k < 3; k++) {
        view[k][0] = c->right[k] / c->tan_x;
        view[k][1] = -c->up[k] / c->tan_y;
        view[k][2] = c->forward[k];
    }
    glUseProgram(program);
    glUniformMatrix3fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, view[0]);
    glUniform3fv(glGetUniformLocation(program, "eye"), 1, c->position);
    glUniform1f(glGetUniformLocation(program, "near"), near);
}

/* Draws the face directions of each chunk that can point at the camera. */
static void draw_chunks(int begin, int end, const peer_camera *camera)
{
    int ranges = 0;
    for (int i = begin; i < end; i++)
        for (int face = 0; face < 6 && !candidates[i].hidden; face++) {
            const peer_chunk *chunk = candidates[i].chunk;
            int axis = face / 2, quads = chunk->first[face + 1] - chunk->first[face];
            float eye = camera->position[axis];
            if (!quads ||
                (face & 1 ? eye <= (float)chunk->low[axis] : eye >= (float)chunk->high[axis]))
                continue;
            range_first[ranges] = 4 * chunk->first[face];
            range_count[ranges++] = 4 * quads;
        }
    glMultiDrawArrays(GL_QUADS, range_first, range_count, ranges);
}

/* Small chunks are cheaper to draw than to test, and the near plane may clip a close box. */
static int worth_testing(const candidate *c)
{
    return c->distance2 > 1 && c->chunk->first[6] - c->chunk->first[0] >= MIN_QUERY_QUADS;
}

static void mark_hidden(int begin, int end)
{
    glUseProgram(box_program);
    glColorMask(0, 0, 0, 0);
    glDepthMask(0);
    for (int i = begin; i < end; i++) {
        if (!worth_testing(&candidates[i]))
            continue;
        glBeginQuery(GL_ANY_SAMPLES_PASSED, queries[i]);
        glDrawArrays(GL_QUADS, 4 * mesh.quads + 24 * (int)(candidates[i].chunk - mesh.chunks), 24);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
    }
    for (int i = begin; i < end; i++) {
        GLuint seen = 1;
        if (worth_testing(&candidates[i]))
            glGetQueryObjectuiv(queries[i], GL_QUERY_RESULT, &seen);
        candidates[i].hidden = !seen;
    }
    glUseProgram(face_program);
    glColorMask(1, 1, 1, 1);
    glDepthMask(1);
}

static void render(peer_job *job, const peer_camera *camera)
{
    int count = find_candidates(camera);
    set_camera(box_program, camera, NEAR_PLANE * 1.0001f); /* boxes win depth ties */
    set_camera(face_program, camera, NEAR_PLANE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    /* With queries, each growing batch is tested against the depth of those before it. */
    for (int begin = 0, end; begin < count; begin = end) {
        end = job->mode ? begin + FIRST_BATCH + begin / 3 : count;
        if (end > count)
            end = count;
        if (begin)
            mark_hidden(begin, end);
        draw_chunks(begin, end, camera);
    }
    glFinish();
    glReadPixels(0, 0, job->width, job->height, GL_RGBA, GL_UNSIGNED_BYTE, job->color);
    glReadPixels(0, 0, job->width, job->height, GL_DEPTH_COMPONENT, GL_FLOAT, job->depth);
    if (glGetError())
        die("OpenGL error");
}

static float distance(float depth)
{
    return depth > 0 ? NEAR_PLANE / depth : 0;
}

int main(int count, char **words)
{
    static peer_job job;
    load_job(&job, count, words);
    start_gl(&job);
    double start = cpu_ms();
    mesh = greedy_mesh(&job.world, job.chunk_side);
    free(job.world.voxels);
    upload_mesh();
    double build_ms = cpu_ms() - start;

    /* llvmpipe frees its bins after every scene; kept in the process, they cost no page faults. */
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);

    measure(&job,
            &(peer_renderer){(const char *)glGetString(GL_RENDERER), build_ms, render, distance});
    return 0;
}
