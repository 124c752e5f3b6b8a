#include "render/pipeline/mesh/partial.h"

#include <limits.h>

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

/* Returns whether a quad of a fluid shows in a cell that is open only at the top. */
static bool shows_when_calm(const vx_cell_quad *own)
{
    return own->when.cull == VX_FACE_UP || own->when.cull == VX_NEVER_CULLED;
}

/* Returns whether a row of such cells can share its quads. */
static bool can_lie_calm(const vx_appearance *appearance, const vx_traits *traits)
{
    bool can = traits->fill == VX_FILL_SHAPED && traits->patch_count == 0;
    for (uint32_t i = 0; i < traits->quad_count && can; i++) {
        const vx_cell_quad *own = &appearance->quads[traits->first_quad + i];
        const unsigned face = vx_bucket_of(own->quad.attributes) % VX_FIRST_TRANSLUCENT_BUCKET;
        can = own->when.fluid &&
              (!shows_when_calm(own) || (face / 2 == 1 && (own->quad.span & 0xffff) == 0x0f00));
    }
    return can;
}

/* Returns whether all water in and beside the chunk stands at one level, and so has no steps. */
static bool is_level(const vx_neighbourhood *neighbourhood, const vx_partial_voxels *partial)
{
    uint32_t levels = 0;
    for (int face = -1; face < VX_FACES; face++) {
        const vx_chunk *chunk = face < 0        ? neighbourhood->chunk
                                : face / 2 == 1 ? NULL
                                                : partial->beside[face];
        for (size_t i = 0; chunk && i < chunk->palette_size; i++) {
            const vx_traits *traits = &neighbourhood->traits[chunk->palette[i]];
            levels |= (uint32_t)(traits->fluid == VX_CLEAR_FLUID) << traits->level;
            if (face < 0 && traits->classes == VX_CLASS_WATER &&
                !can_lie_calm(neighbourhood->appearance, traits))
                return false;
        }
    }
    return (levels & (levels - 1)) == 0;
}

/* Finds the faces of submerged water, which is a cube, with bit masks. Such a face is exposed only
 * where the neighbour is neither solid nor water. */
static uint64_t find_submerged_faces(const vx_neighbourhood *neighbourhood,
                                     vx_partial_voxels *partial)
{
    vx_cell_set own_room, room_above, other_room;
    const uint16_t *others =
        vx_neighbour_cells(neighbourhood, (int[3]){0}, 0, VX_CLASS_OTHER, &other_room);
    const uint16_t *own =
        vx_neighbour_cells(neighbourhood, (int[3]){0}, 0, VX_CLASS_WATER, &own_room);
    const uint16_t *above = vx_neighbour_cells(neighbourhood, vx_face_steps[VX_FACE_UP], 1,
                                               VX_CLASS_WATER, &room_above);
    uint64_t hash =
        vx_find_exposed(neighbourhood, VX_CLASS_SOLID | VX_CLASS_WATER, partial->exposed);
    const bool level = is_level(neighbourhood, partial);
    hash = vx_hash_mix(hash, level);
    for (size_t word = 0; word < WORDS; word++) {
        size_t up = word + WORDS_A_LAYER;
        uint64_t submerged = word_of(own, word) & word_of(up < WORDS ? own : above, up % WORDS);
        partial->singles.words[word] &= ~submerged | word_of(others, word);
        uint64_t calm = level ? word_of(own, word) & ~word_of(others, word) : 0;
        for (int face = 0; face < VX_FACES; face++) {
            uint64_t *exposed = &partial->exposed[face].words[word];
            calm &= face == VX_FACE_UP ? *exposed : ~*exposed;
            *exposed &= submerged;
        }
        partial->calm.words[word] = calm;
        partial->singles.words[word] &= ~calm;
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
    partial->calm = (vx_cell_set){0};
    return hash_neighbours(neighbourhood, partial, 0);
}

/* One voxel and what lies beside it. Each set has the bit 1 << vx_face for a side. */
typedef struct voxel {
    unsigned at[3];
    vx_material_id material;
    const vx_traits *traits, *beside[VX_FACES];
    unsigned hidden, fluid_hidden; /* the sides whose neighbours cull its quads, and its fluid's */
    bool submerged;
} voxel;

static void look_around(const vx_neighbourhood *neighbourhood, const vx_partial_voxels *partial,
                        unsigned cell, voxel *self)
{
    const vx_traits *own = self->traits;
    unsigned solid = 0, same_group = 0, same_fluid = 0;
#pragma GCC unroll 6
    for (int face = 0; face < VX_FACES; face++) {
        const vx_traits *other = traits_beside(neighbourhood, partial, cell, face);
        self->beside[face] = other;
        solid |= (unsigned)(other->fill == VX_FILL_SOLID) << face;
        same_group |= (unsigned)(own->group == other->group) << face;
        same_fluid |= (unsigned)(own->fluid == other->fluid) << face;
    }
    self->hidden = solid | (own->group ? same_group : 0);
    self->fluid_hidden = solid | same_fluid;
    self->submerged = own->fluid && same_fluid >> VX_FACE_UP & 1;
}

static unsigned case_of(const voxel *self)
{
    if (vx_shape_cases(self->traits->shape) == 1)
        return 0;
    vx_shape_neighbours neighbours = {0};
    for (int face = 0; face < VX_FACES; face++) {
        const vx_traits *other = self->beside[face];
        bool is_cube = other->fill == VX_FILL_SOLID || other->fill == VX_FILL_CLEAR;
        bool is_same_kind =
            other->fill == VX_FILL_SHAPED && other->shape.kind == self->traits->shape.kind;
        neighbours.solid |= (uint8_t)(is_cube << face);
        neighbours.same_kind |= (uint8_t)(is_same_kind << face);
        neighbours.beside[face] = other->shape;
    }
    return vx_shape_case(self->traits->shape, &neighbours);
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

/* Returns whether a quad of a voxel's fluid shows. Beside a lower level of the same fluid, it cuts
 * the quad down to the step between the two. */
static bool shows_fluid(const voxel *self, unsigned cull, vx_quad *quad)
{
    if (self->submerged || !(self->fluid_hidden >> cull & 1))
        return !self->submerged;
    const vx_traits *other = self->beside[cull];
    bool steps = cull / 2 != 1 && other->fluid && other->level < self->traits->level &&
                 (quad->span >> 16 & 255) == 0;
    quad->span |= steps ? (uint32_t)other->level << 16 : 0;
    return steps;
}

static vx_quad moved_to(const voxel *self, vx_quad quad, unsigned face)
{
    int axis = (int)face / 2;
    quad.span += 16 * (self->at[vx_u_axis(axis)] * 0x0101 + self->at[vx_v_axis(axis)] * 0x01010000);
    quad.attributes += 16 * self->at[axis] << VX_QUAD_PLANE_SHIFT;
    return quad;
}

/* For each direction, `latest` holds the length of the list when a quad of that direction was last
 * added. */
static vx_status add_model(vx_context *context, const vx_neighbourhood *neighbourhood,
                           const voxel *self, size_t latest[VX_FACES], vx_quad_list *list)
{
    const vx_traits *traits = self->traits;
    const int32_t *corner = neighbourhood->path.at;
    const unsigned which = case_of(self);
    const unsigned pick = !traits->varies ? 0
                                          : vx_model_pick(corner[0] + (int32_t)self->at[0],
                                                          corner[1] + (int32_t)self->at[1],
                                                          corner[2] + (int32_t)self->at[2]);
    VX_TRY(vx_reserve(context, &list->quads, &list->capacity, list->count + traits->quad_count,
                      sizeof *list->quads));
    for (uint32_t i = 0; i < traits->quad_count; i++) {
        const vx_cell_quad *own = &neighbourhood->appearance->quads[traits->first_quad + i];
        vx_quad quad = own->quad;
        if (own->when.fluid ? !shows_fluid(self, own->when.cull, &quad)
                            : !vx_is_present(own->when, which, pick, self->hidden))
            continue;
        unsigned face = vx_bucket_of(quad.attributes) % VX_FIRST_TRANSLUCENT_BUCKET;
        quad = moved_to(self, quad, face);
        if (!latest[face] || !extend(&list->quads[latest[face] - 1], quad)) {
            list->quads[list->count++] = quad;
            latest[face] = list->count;
        }
    }
    if (!traits->patch_count)
        return VX_OK;
    VX_TRY(vx_reserve(context, &list->instances, &list->instance_capacity, list->instance_count + 1,
                      sizeof *list->instances));
    list->instances[list->instance_count++] =
        (vx_instance){(uint16_t)vx_cell_index(self->at[0], self->at[1], self->at[2]),
                      self->material, (uint8_t)self->hidden, (uint8_t)which};
    return VX_OK;
}

/* Adds one set of quads for each run of calm cells of one material. */
static vx_status add_calm_row(vx_context *context, const vx_neighbourhood *neighbourhood,
                              unsigned row, unsigned cells, vx_quad_list *list)
{
    while (cells) {
        const unsigned x = (unsigned)__builtin_ctz(cells), first = row * VX_CHUNK_SIDE + x;
        const vx_material_id material = vx_chunk_cell(neighbourhood->chunk, first);
        unsigned length = 1;
        while (cells >> (x + length) & 1 &&
               vx_chunk_cell(neighbourhood->chunk, first + length) == material)
            length++;
        cells &= UINT_MAX << (x + length);
        const vx_traits *traits = &neighbourhood->traits[material];
        const voxel self = {.at = {x, row / VX_CHUNK_SIDE, row % VX_CHUNK_SIDE}};
        VX_TRY(vx_reserve(context, &list->quads, &list->capacity, list->count + traits->quad_count,
                          sizeof *list->quads));
        for (uint32_t i = 0; i < traits->quad_count; i++) {
            const vx_cell_quad *own = &neighbourhood->appearance->quads[traits->first_quad + i];
            if (shows_when_calm(own)) {
                list->quads[list->count] = moved_to(&self, own->quad, VX_FACE_UP);
                list->quads[list->count++].span += 16 * (length - 1) << 8;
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
    for (unsigned row = 0; row < VX_CHUNK_ROWS; row++)
        if (partial->calm.rows[row])
            VX_TRY(add_calm_row(context, neighbourhood, row, partial->calm.rows[row], list));
    for (unsigned word = 0; word < WORDS; word++)
        for (uint64_t left = partial->singles.words[word]; left; left &= left - 1) {
            unsigned cell = word * 64 + (unsigned)__builtin_ctzll(left);
            voxel self = {.at = {cell & 15, cell >> 8, cell >> 4 & 15},
                          .material = vx_chunk_cell(neighbourhood->chunk, cell)};
            const vx_traits *traits = self.traits = &neighbourhood->traits[self.material];
            look_around(neighbourhood, partial, cell, &self);

            if (traits->fill == VX_FILL_SHAPED) {
                VX_TRY(add_model(context, neighbourhood, &self, latest, list));
                if (!self.submerged || traits->fluid == VX_CLEAR_FLUID)
                    continue;
            }
            vx_cell_set *exposed = traits->translucent ? partial->exposed : opaque;
            for (unsigned faces = ALL_FACES & ~(self.submerged ? self.fluid_hidden : self.hidden);
                 faces; faces &= faces - 1)
                exposed[__builtin_ctz(faces)].words[word] |= left & -left;
        }
    VX_TRY(vx_mesh_cubes(context, neighbourhood, false, opaque, list));
    return vx_mesh_cubes(context, neighbourhood, true, partial->exposed, list);
}
