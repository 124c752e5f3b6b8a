#include "render/pipeline/mesh/mesh.h"

#include "render/base/hash.h"
#include "render/pipeline/mesh/greedy.h"
#include "render/pipeline/mesh/partial.h"

enum { WORDS = VX_CHUNK_CELLS / 64, WORDS_A_LAYER = 4, LONGEST_VECTOR = 16 };

/* A word is four rows along x, one after another in z. */
static const uint64_t first_column = 0x0001000100010001u, last_column = 0x8000800080008000u;

/* Finds the faces of solid cubes, 64 cells at a time, and returns a hash of them. */
static uint64_t find_exposed(const vx_site *site, vx_cell_set exposed[VX_FACES])
{
    vx_cell_set solids, beside[VX_FACES];
    vx_site_solids(site, (int[3]){0, 0, 0}, 0, &solids);
    for (int face = 0; face < VX_FACES; face++) {
        int step[3] = {0, 0, 0};
        step[face / 2] = face % 2 ? -1 : 1;
        vx_site_solids(site, step, 1, &beside[face]);
    }

    const uint64_t *own = solids.words;
    uint64_t hashes[VX_FACES] = {0};
    for (int i = 0; i < WORDS; i++) {
        int up = i + WORDS_A_LAYER, down = i - WORDS_A_LAYER;
        uint64_t south = i % WORDS_A_LAYER == 3 ? beside[VX_FACE_SOUTH].words[i - 3] : own[i + 1];
        uint64_t north = i % WORDS_A_LAYER == 0 ? beside[VX_FACE_NORTH].words[i + 3] : own[i - 1];
        const uint64_t covered[VX_FACES] = {
            (own[i] >> 1 & ~last_column) | (beside[VX_FACE_EAST].words[i] & first_column) << 15,
            (own[i] << 1 & ~first_column) | (beside[VX_FACE_WEST].words[i] & last_column) >> 15,
            up < WORDS ? own[up] : beside[VX_FACE_UP].words[up - WORDS],
            down >= 0 ? own[down] : beside[VX_FACE_DOWN].words[down + WORDS],
            own[i] >> 16 | south << 48,
            own[i] << 16 | north >> 48,
        };
#pragma GCC unroll 6
        for (int face = 0; face < VX_FACES; face++) {
            exposed[face].words[i] = own[i] & ~covered[face];
            hashes[face] = vx_hash_mix(hashes[face], exposed[face].words[i]);
        }
    }
    return vx_hash_bytes(0, hashes, sizeof hashes);
}

static void release_mesh(void *object)
{
    vx_mesh *mesh = object;
    vx_slot_set(&mesh->occlusion, NULL);
}

static vx_mesh *sort_into_buckets(vx_context *context, const vx_quad_list *list)
{
    size_t count = list->count, words = count ? 2 * count + LONGEST_VECTOR : 0;
    vx_mesh *mesh = vx_new(context, sizeof *mesh + words * sizeof *mesh->words, release_mesh);
    if (!mesh)
        return NULL;
    uint32_t next[VX_BUCKETS] = {0};
    for (size_t i = 0; i < count; i++)
        next[vx_bucket_of(list->quads[i].paint)]++;
    for (int bucket = 0; bucket < VX_BUCKETS; bucket++) {
        mesh->starts[bucket + 1] = mesh->starts[bucket] + next[bucket];
        next[bucket] = mesh->starts[bucket];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t place = next[vx_bucket_of(list->quads[i].paint)]++;
        mesh->words[place] = list->quads[i].span;
        mesh->words[count + place] = list->quads[i].paint;
    }
    return mesh;
}

static const vx_mesh *find_kept(const vx_chunk *chunk, uint64_t key)
{
    for (size_t slot = 0; slot < VX_MESH_SLOTS; slot++) {
        const vx_mesh *mesh = vx_slot_get(&chunk->meshes[slot]);
        if (mesh && mesh->key == key)
            return mesh;
        vx_drop(mesh);
    }
    return NULL;
}

vx_status vx_mesh_get(vx_context *context, const vx_site *site, size_t slot, vx_quad_list *scratch,
                      const vx_mesh **mesh, bool *built)
{
    vx_cell_set exposed[VX_FACES];
    vx_bordered bordered;
    uint64_t key = find_exposed(site, exposed);
    bool partial = vx_has_partial_voxels(site);
    if (partial)
        key = vx_hash_mix(key, vx_survey_partial_voxels(site, &bordered));

    *mesh = find_kept(site->chunk, key);
    *built = !*mesh;
    if (*mesh)
        return VX_OK;

    scratch->count = 0;
    VX_TRY(vx_mesh_cubes(context, site->chunk, false, exposed, scratch));
    if (partial)
        VX_TRY(vx_mesh_partial_voxels(context, site, &bordered, scratch));

    vx_mesh *made = sort_into_buckets(context, scratch);
    if (!made)
        return VX_NO_MEMORY;
    made->key = key;
    vx_slot_set(&site->chunk->meshes[slot], made);
    *mesh = made;
    return VX_OK;
}
