#include "bench/peers/mesh.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

typedef struct mesher {
    const peer_world *world;
    ptrdiff_t stride[3];
    peer_mesh mesh;
    int capacity, origin[3], extent[3];
    /* Exposed faces of one chunk: [face][slice][v], with one bit for each u. */
    uint64_t exposed[6][MAX_CHUNK][MAX_CHUNK];
} mesher;

/* Bit i is set if voxel (x, y, z + i) is solid, for i < count. */
static uint64_t occupancy(const mesher *m, int x, int y, int z, int count)
{
    const int *size = m->world->size;
    if (x < 0 || y < 0 || z < 0 || x >= size[0] || y >= size[1] || z >= size[2])
        return 0;
    const uint8_t *row = m->world->voxels + x * m->stride[0] + y * m->stride[1] + z;
    uint64_t bits = 0, eight;
    for (int i = 0; i < count; i += 8) {
        memcpy(&eight, row + i, 8);
        eight = (eight + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080; /* materials are below 128 */
        bits |= eight * 0x0002040810204081 >> 56 << i;
    }
    return bits & ~0ull >> (64 - count);
}

static void find_exposed(mesher *m)
{
    static uint64_t solid[MAX_CHUNK + 2][MAX_CHUNK + 2];
    const int *o = m->origin, *n = m->extent;
    for (int x = -1; x <= n[0]; x++)
        for (int y = -1; y <= n[1]; y++)
            solid[x + 1][y + 1] = occupancy(m, o[0] + x, o[1] + y, o[2], n[2]);
    for (int x = 0; x < n[0]; x++)
        for (int y = 0; y < n[1]; y++) {
            uint64_t row = solid[x + 1][y + 1];
            if (!row)
                continue;
            uint64_t before = occupancy(m, o[0] + x, o[1] + y, o[2] - 1, 1);
            uint64_t after = occupancy(m, o[0] + x, o[1] + y, o[2] + n[2], 1) << (n[2] - 1);
            uint64_t cover[6] = {solid[x][y + 1],     solid[x + 2][y + 1], solid[x + 1][y],
                                 solid[x + 1][y + 2], row << 1 | before,   row >> 1 | after};
            for (int face = 0; face < 6; face++)
                for (uint64_t bits = row & ~cover[face]; bits; bits &= bits - 1) {
                    int z = __builtin_ctzll(bits), axis = face / 2, p[5] = {x, y, z, x, y};
                    m->exposed[face][p[axis]][p[axis + 2]] |= 1ull << p[axis + 1];
                }
        }
}

static void add_quad(mesher *m, int face, int material, int slice, int u, int v, int w, int h)
{
    peer_mesh *mesh = &m->mesh;
    peer_chunk *chunk = &mesh->chunks[mesh->chunk_count];
    if (mesh->quads == m->capacity) {
        m->capacity = 2 * m->capacity + 4096;
        peer_vertex *grown = realloc(mesh->vertices, (size_t)m->capacity * sizeof(peer_vertex[4]));
        if (!grown)
            die("out of memory");
        mesh->vertices = grown;
    }
    peer_vertex *quad = mesh->vertices + 4 * (size_t)mesh->quads++;
    int positive = face & 1, offsets[3][4] = {{0}, {0, w, w, 0}, {0, 0, h, h}};
    int start[3] = {slice + positive, u, v};
    for (int k = 0; k < 3; k++) {
        int axis = (face / 2 + k) % 3, low = m->origin[axis] + start[k];
        for (int i = 0; i < 4; i++)
            quad[i].position[axis] = (uint16_t)(low + offsets[k][positive ? i : 3 - i]);
        chunk->low[axis] = MIN(chunk->low[axis], low);
        chunk->high[axis] = MAX(chunk->high[axis], low + offsets[k][2]);
    }
    for (int i = 0; i < 4; i++) {
        quad[i].face = (uint8_t)face;
        quad[i].material = (uint8_t)(material % MATERIALS);
    }
}

/* Merges the faces of one slice into rectangles, and leaves its masks zero. */
static void merge_slice(mesher *m, int face, int slice)
{
    int axis = face / 2, rows = m->extent[(axis + 2) % 3];
    ptrdiff_t du = m->stride[(axis + 1) % 3], dv = m->stride[(axis + 2) % 3];
    const uint8_t *plane = m->world->voxels + slice * m->stride[axis];
    for (int k = 0; k < 3; k++)
        plane += m->origin[k] * m->stride[k];
    uint64_t *mask = m->exposed[face][slice];
    for (int v = 0; v < rows; v++)
        while (mask[v]) {
            int u = __builtin_ctzll(mask[v]), w = 1, h = 1;
            const uint8_t *cell = plane + u * du + v * dv;
            while (u + w < 64 && mask[v] >> (u + w) & 1 && cell[w * du] == *cell)
                w++;
            uint64_t run = ~0ull >> (64 - w) << u;
            for (; v + h < rows && (mask[v + h] & run) == run; h++) {
                int same = 0;
                while (same < w && cell[same * du + h * dv] == *cell)
                    same++;
                if (same < w)
                    break;
            }
            for (int i = 0; i < h; i++)
                mask[v + i] &= ~run;
            add_quad(m, face, *cell, slice, u, v, w, h);
        }
}

static void mesh_chunk(mesher *m)
{
    peer_chunk *chunk = &m->mesh.chunks[m->mesh.chunk_count];
    *chunk = (peer_chunk){.low = {UINT16_MAX, UINT16_MAX, UINT16_MAX}, .first = {m->mesh.quads}};
    find_exposed(m);
    for (int face = 0; face < 6; face++) {
        int slices = m->extent[face / 2];
        for (int i = 0; i < slices; i++)
            merge_slice(m, face, face & 1 ? slices - 1 - i : i);
        chunk->first[face + 1] = m->mesh.quads;
    }
    if (chunk->first[6] > chunk->first[0])
        m->mesh.chunk_count++;
}

peer_mesh greedy_mesh(const peer_world *world, int chunk_side)
{
    const int *size = world->size;
    mesher *m = allocate(1, sizeof *m);
    m->world = world;
    m->stride[0] = (ptrdiff_t)size[1] * size[2];
    m->stride[1] = size[2];
    m->stride[2] = 1;
    size_t chunks = 1;
    for (int k = 0; k < 3; k++)
        chunks *= (size_t)((size[k] + chunk_side - 1) / chunk_side);
    m->mesh.chunks = allocate(chunks, sizeof(peer_chunk));
    int *o = m->origin;
    for (o[0] = 0; o[0] < size[0]; o[0] += chunk_side)
        for (o[1] = 0; o[1] < size[1]; o[1] += chunk_side)
            for (o[2] = 0; o[2] < size[2]; o[2] += chunk_side) {
                for (int k = 0; k < 3; k++)
                    m->extent[k] = MIN(chunk_side, size[k] - o[k]);
                mesh_chunk(m);
            }
    peer_mesh mesh = m->mesh;
    free(m);
    return mesh;
}
