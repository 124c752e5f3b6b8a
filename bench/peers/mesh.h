/* Greedy quads from bit masks, chunk by chunk: what both peers draw. The caller owns the arrays. */
#ifndef VX_BENCH_MESH_H
#define VX_BENCH_MESH_H

#include "bench/peers/peer.h"

/* A face is 2 x axis, plus 1 if its normal is positive. A quad is four of these, counter-clockwise
 * from outside. */
typedef struct peer_vertex {
    uint16_t position[3];
    uint8_t face, material;
} peer_vertex;

/* The quads of face f are first[f] up to first[f + 1], the nearest to who can see them first. */
typedef struct peer_chunk {
    int low[3], high[3]; /* tight */
    int first[7];
} peer_chunk;

typedef struct peer_mesh {
    peer_vertex *vertices;
    peer_chunk *chunks;
    int quads, chunk_count;
} peer_mesh;

peer_mesh greedy_mesh(const peer_world *world, int chunk_side);

#endif
