#include "render/pipeline/mesh/partial.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/pipeline/mesh/face_culling.h"
#include "render/pipeline/mesh/greedy.h"

enum {
    WORDS = VX_CHUNK_CELLS / 64,
    WORDS_A_LAYER = WORDS / VX_CHUNK_SIDE,
    LAST = VX_CHUNK_SIDE - 1,
    ALL_FACES = (1 << VX_FACES) - 1
};

/* For each axis, the position of that coordinate in a cell's index. */
static const unsigned index_shifts[3] = {0, 2 * VX_CHUNK_SHIFT, VX_CHUNK_SHIFT};

static inline const vx_traits *traits_beside(const vx_neighbourhood *neighbourhood,
                                             const vx_partial_voxels *partial, unsigned cell,
                                             int face)
{
    unsigned shift = index_shifts[face / 2], own = cell >> shift & LAST;
    unsigned next = face % 2 ? own - 1 : own + 1;
    const vx_chunk *chunk = next > LAST ? partial->beside[face] : neighbourhood->chunk;
    cell ^= (own ^ (next & LAST)) << shift;
    return &neighbourhood->traits[chunk ? vx_chunk_cell(chunk, cell) : VX_AIR];
}

static uint64_t word_of(const uint16_t *rows, size_t word)
{
    uint64_t bits;
    memcpy(&bits, rows + word * (VX_CHUNK_ROWS / WORDS), sizeof bits);
    return bits;
}

/* Finds the faces of submerged water, which is a cube, with bit masks. Such a face is exposed only
 * where the neighbour is neither solid nor water. */
static uint64_t find_submerged_faces(const vx_neighbourhood *neighbourhood,
                                     vx_partial_voxels *partial)
{
    vx_cell_set own_room, room_above;
    const uint16_t *own =
        vx_neighbour_cells(neighbourhood, (int[3]){0}, 0, VX_CLASS_WATER, &own_room);
    const uint16_t *above = vx_neighbour_cells(neighbourhood, vx_face_steps[VX_FACE_UP], 1,
                                               VX_CLASS_WATER, &room_above);
    uint64_t hash =
        vx_find_exposed(neighbourhood, VX_CLASS_SOLID | VX_CLASS_WATER, partial->exposed);
    for (size_t word = 0; word < WORDS; word++) {
        size_t up = word + WORDS_A_LAYER;
        uint64_t submerged = word_of(own, word) & word_of(up < WORDS ? own : above, up % WORDS);
        partial->singles.words[word] &= ~submerged;
        for (int face = 0; face < VX_FACES; face++)
            partial->exposed[face].words[word] &= submerged;
        if (up >= WORDS)
            hash = vx_hash_mix(hash, submerged);
    }
    return hash;
}

/* Returns which cells of a word, which is four rows along x, touch one face of the chunk. */
static uint64_t cells_at_face(size_t word, int face)
{
    size_t layer = word / WORDS_A_LAYER, quarter = word % WORDS_A_LAYER;
    const uint64_t cells[VX_FACES] = {0x8000800080008000u,
                                      0x0001000100010001u,
                                      layer == LAST ? UINT64_MAX : 0,
                                      layer == 0 ? UINT64_MAX : 0,
                                      quarter == WORDS_A_LAYER - 1 ? 0xffff000000000000u : 0,
                                      quarter == 0 ? 0xffffu : 0};
    return cells[face];
}

static uint64_t hash_neighbours(const vx_neighbourhood *neighbourhood,
                                const vx_partial_voxels *partial, uint64_t hash)
{
    for (unsigned word = 0; word < WORDS; word++) {
        uint64_t singles = partial->singles.words[word];
        for (int face = 0; singles && face < VX_FACES; face++)
            for (uint64_t left = singles & cells_at_face(word, face); left; left &= left - 1) {
                unsigned cell = word * 64 + (unsigned)__builtin_ctzll(left);
                hash =
                    vx_hash_mix(hash, traits_beside(neighbourhood, partial, cell, face)->signature);
            }
    }
    return hash;
}

uint64_t vx_find_partial_voxels(const vx_neighbourhood *neighbourhood, unsigned classes,
                                vx_partial_voxels *partial)
{
    for (int face = 0; face < VX_FACES; face++)
        partial->beside[face] = vx_path_chunk(&neighbourhood->path, vx_face_steps[face]);
    vx_cell_set room;
    memcpy(
        partial->singles.rows,
        vx_neighbour_cells(neighbourhood, (int[3]){0}, 0, VX_CLASS_WATER | VX_CLASS_OTHER, &room),
        sizeof room);
    if (classes & VX_CLASS_WATER)
        return hash_neighbours(neighbourhood, partial,
                               find_submerged_faces(neighbourhood, partial));
    memset(partial->exposed, 0, sizeof partial->exposed);
    return hash_neighbours(neighbourhood, partial, 0);
}

/* One voxel and what lies beside it. Each set has the bit 1 << vx_face for a side. */
typedef struct voxel {
    unsigned at[3];
    vx_material_id material;
    const vx_traits *traits;
    unsigned beside_solid, beside_group;
    vx_shape_neighbours neighbours;
} voxel;

static void look_around(const vx_neighbourhood *neighbourhood, const vx_partial_voxels *partial,
                        unsigned cell, voxel *self)
{
    const vx_traits *own = self->traits;
#pragma GCC unroll 6
    for (int face = 0; face < VX_FACES; face++) {
        const vx_traits *other = traits_beside(neighbourhood, partial, cell, face);
        bool is_cube = other->fill == VX_FILL_SOLID || other->fill == VX_FILL_CLEAR;
        bool is_same_kind = other->fill == VX_FILL_SHAPED && other->shape.kind == own->shape.kind;
        self->beside_solid |= (unsigned)(other->fill == VX_FILL_SOLID) << face;
        self->beside_group |= (unsigned)(own->group && own->group == other->group) << face;
        self->neighbours.solid |= (uint8_t)(is_cube << face);
        self->neighbours.same_kind |= (uint8_t)(is_same_kind << face);
        self->neighbours.beside[face] = other->shape;
    }
}

static unsigned plane_of(const vx_shape_part *part, unsigned face)
{
    return face % 2 ? part->low[face / 2] : part->high[face / 2];
}

static bool is_covered(const vx_shape_part *part, unsigned face, const vx_shape_part *parts,
                       size_t count)
{
    int u = vx_u_axis((int)face / 2), v = vx_v_axis((int)face / 2);
    for (const vx_shape_part *other = parts; other < parts + count; other++)
        if (plane_of(other, face ^ 1) == plane_of(part, face) && other->low[u] <= part->low[u] &&
            other->high[u] >= part->high[u] && other->low[v] <= part->low[v] &&
            other->high[v] >= part->high[v])
            return true;
    return false;
}

/* Lengthens `last` if `quad` continues it along u, as in a row of slabs or a water's surface.
 * Both must span whole voxels there, because occlusion counts voxels from a quad's edge. */
static bool extend(vx_quad *last, vx_quad quad)
{
    bool whole = (last->span & 0x0f0f) == 0x0f00 && (quad.span & 0x0f0f) == 0x0f00;
    if (!whole || last->attributes != quad.attributes || last->span >> 16 != quad.span >> 16 ||
        (last->span >> 8 & 255) + 1 != (quad.span & 255))
        return false;
    last->span = (quad.span & ~255u) | (last->span & 255);
    return true;
}

static vx_quad quad_of(const voxel *self, const vx_shape_part *part, unsigned face)
{
    int axis = (int)face / 2, u = vx_u_axis(axis), v = vx_v_axis(axis);
    unsigned side = part->side < VX_SIDES ? part->side : vx_side_of(face);
    return (vx_quad){
        vx_span(16 * self->at[u] + part->low[u], 16 * self->at[u] + part->high[u],
                16 * self->at[v] + part->low[v], 16 * self->at[v] + part->high[v]),
        vx_quad_attributes(self->material, side, face, self->traits->translucent,
                           16 * self->at[axis] + plane_of(part, face)),
    };
}

/* For each direction, `latest` holds the length of the list when a quad of that direction was last
 * added. */
static vx_status add_shape(vx_context *context, const voxel *self, size_t latest[VX_FACES],
                           vx_quad_list *list)
{
    vx_shape_part parts[VX_MAX_SHAPE_PARTS];
    size_t count = vx_shape_parts(self->traits->shape, self->neighbours, parts);
    VX_TRY(vx_reserve(context, &list->quads, &list->capacity, list->count + count * VX_FACES,
                      sizeof *list->quads));
    for (const vx_shape_part *part = parts; part < parts + count; part++) {
#pragma GCC unroll 6
        for (unsigned face = 0; face < VX_FACES; face++) {
            bool on_border = plane_of(part, face) == (face % 2 ? 0 : 16);
            if (on_border ? (self->beside_solid | self->beside_group) >> face & 1
                          : is_covered(part, face, parts, count))
                continue;
            vx_quad quad = quad_of(self, part, face);
            if (!latest[face] || !extend(&list->quads[latest[face] - 1], quad)) {
                list->quads[list->count++] = quad;
                latest[face] = list->count;
            }
        }
    }
    return VX_OK;
}

vx_status vx_mesh_partial_voxels(vx_context *context, const vx_neighbourhood *neighbourhood,
                                 vx_partial_voxels *partial, vx_quad_list *list)
{
    vx_cell_set opaque[VX_FACES] = {0}; /* of cubes with holes, and of lava below its surface */
    size_t latest[VX_FACES] = {0};
    for (unsigned word = 0; word < WORDS; word++)
        for (uint64_t left = partial->singles.words[word]; left; left &= left - 1) {
            unsigned cell = word * 64 + (unsigned)__builtin_ctzll(left);
            voxel self = {.at = {cell & 15, cell >> 8, cell >> 4 & 15},
                          .material = vx_chunk_cell(neighbourhood->chunk, cell)};
            const vx_traits *traits = self.traits = &neighbourhood->traits[self.material];
            look_around(neighbourhood, partial, cell, &self);

            bool submerged = traits->liquid && (self.beside_group >> VX_FACE_UP & 1);
            if (traits->fill == VX_FILL_SHAPED && !submerged) {
                VX_TRY(add_shape(context, &self, latest, list));
                continue;
            }
            vx_cell_set *exposed = traits->translucent ? partial->exposed : opaque;
            for (unsigned faces = ALL_FACES & ~(self.beside_solid | self.beside_group); faces;
                 faces &= faces - 1)
                exposed[__builtin_ctz(faces)].words[word] |= left & -left;
        }
    VX_TRY(vx_mesh_cubes(context, neighbourhood->chunk, false, opaque, list));
    return vx_mesh_cubes(context, neighbourhood->chunk, true, partial->exposed, list);
}
