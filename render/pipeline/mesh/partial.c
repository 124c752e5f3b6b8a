#include "render/pipeline/mesh/partial.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/pipeline/mesh/greedy.h"

enum { ROW = VX_BORDERED_SIDE, LAYER = ROW * ROW, ALL_FACES = (1 << VX_FACES) - 1 };

static const int step_of[VX_FACES] = {1, -1, LAYER, -LAYER, ROW, -ROW};

static int bordered_index(int x, int y, int z)
{
    return (y + 1) * LAYER + (z + 1) * ROW + x + 1;
}

bool vx_has_partial_voxels(const vx_site *site)
{
    for (size_t i = 0; i < site->chunk->palette_size; i++)
        if (site->substances[site->chunk->palette[i]].fill >= VX_FILL_CLEAR)
            return true;
    return false;
}

static uint64_t copy_border(const vx_site *site, int face, vx_bordered *bordered)
{
    int axis = face / 2, step[3] = {0, 0, 0};
    step[axis] = face % 2 ? -1 : 1;
    const vx_chunk *neighbour = vx_site_neighbour(site, step);
    uint64_t hash = 0;
    for (unsigned i = 0; i < VX_CHUNK_ROWS; i++) {
        int at[3];
        at[axis] = face % 2 ? -1 : VX_CHUNK_SIDE;
        at[vx_u_axis(axis)] = (int)i % VX_CHUNK_SIDE;
        at[vx_v_axis(axis)] = (int)i / VX_CHUNK_SIDE;
        unsigned cell = vx_cell_index(at[0] & 15, at[1] & 15, at[2] & 15);
        vx_material_id material = neighbour ? vx_chunk_cell(neighbour, cell) : VX_AIR;
        bordered->cells[bordered_index(at[0], at[1], at[2])] = material;
        hash += vx_hash_mix(site->substances[material].signature, i);
    }
    return hash;
}

uint64_t vx_survey_partial_voxels(const vx_site *site, vx_bordered *bordered)
{
    vx_material_id cells[VX_CHUNK_CELLS];
    vx_chunk_unpack(site->chunk, cells);
    for (int row = 0; row < VX_CHUNK_ROWS; row++)
        memcpy(&bordered->cells[bordered_index(0, row / VX_CHUNK_SIDE, row % VX_CHUNK_SIDE)],
               &cells[row * VX_CHUNK_SIDE], VX_CHUNK_SIDE * sizeof *cells);

    uint64_t hash = 0;
    for (size_t i = 0; i < site->chunk->palette_size; i++)
        hash = vx_hash_mix(hash, site->substances[site->chunk->palette[i]].signature);
    for (int face = 0; face < VX_FACES; face++)
        hash = vx_hash_mix(hash, copy_border(site, face, bordered));
    return hash;
}

/* One voxel among its neighbours. Each set holds 1 << vx_face. */
typedef struct voxel {
    unsigned at[3];
    vx_material_id material;
    const vx_substance *substance;
    unsigned beside_solid, beside_kin;
    vx_shape_neighbours neighbours;
} voxel;

static void look_around(const vx_site *site, const vx_material_id *cell, voxel *self)
{
    const vx_substance *own = self->substance;
    for (int face = 0; face < VX_FACES; face++) {
        const vx_substance *other = &site->substances[cell[step_of[face]]];
        bool is_cube = other->fill == VX_FILL_SOLID || other->fill == VX_FILL_CLEAR;
        bool is_akin = other->fill == VX_FILL_SHAPED && other->shape.kind == own->shape.kind;
        self->beside_solid |= (unsigned)(other->fill == VX_FILL_SOLID) << face;
        self->beside_kin |= (unsigned)(own->kin && own->kin == other->kin) << face;
        self->neighbours.solid |= (uint8_t)(is_cube << face);
        self->neighbours.akin |= (uint8_t)(is_akin << face);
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
    if (!whole || last->paint != quad.paint || last->span >> 16 != quad.span >> 16 ||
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
        vx_paint(self->material, side, face, self->substance->translucent,
                 16 * self->at[axis] + plane_of(part, face)),
    };
}

/* `latest` holds, by face, the number of quads when one of that face was last added. */
static vx_status add_shape(vx_context *context, const voxel *self, size_t latest[VX_FACES],
                           vx_quad_list *list)
{
    vx_shape_part parts[VX_MAX_SHAPE_PARTS];
    size_t count = vx_shape_parts(self->substance->shape, self->neighbours, parts);
    VX_TRY(vx_reserve(context, &list->quads, &list->capacity, list->count + count * VX_FACES,
                      sizeof *list->quads));
    for (const vx_shape_part *part = parts; part < parts + count; part++)
        for (unsigned face = 0; face < VX_FACES; face++) {
            bool on_border = plane_of(part, face) == (face % 2 ? 0 : 16);
            if (on_border ? (self->beside_solid | self->beside_kin) >> face & 1
                          : is_covered(part, face, parts, count))
                continue;
            vx_quad quad = quad_of(self, part, face);
            if (!latest[face] || !extend(&list->quads[latest[face] - 1], quad)) {
                list->quads[list->count++] = quad;
                latest[face] = list->count;
            }
        }
    return VX_OK;
}

vx_status vx_mesh_partial_voxels(vx_context *context, const vx_site *site,
                                 const vx_bordered *bordered, vx_quad_list *list)
{
    vx_cell_set exposed[2][VX_FACES] = {0}; /* of cubes: opaque liquids, then the translucent */
    size_t latest[VX_FACES] = {0};
    for (unsigned cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        unsigned x = cell & 15, y = cell >> 8, z = cell >> 4 & 15;
        const vx_material_id *place = &bordered->cells[bordered_index((int)x, (int)y, (int)z)];
        const vx_substance *substance = &site->substances[*place];
        if (substance->fill < VX_FILL_CLEAR)
            continue;
        voxel self = {.at = {x, y, z}, .material = *place, .substance = substance};
        look_around(site, place, &self);

        bool submerged = substance->liquid && (self.beside_kin >> VX_FACE_UP & 1);
        if (substance->fill == VX_FILL_SHAPED && !submerged) {
            VX_TRY(add_shape(context, &self, latest, list));
            continue;
        }
        for (unsigned faces = ALL_FACES & ~(self.beside_solid | self.beside_kin); faces;
             faces &= faces - 1)
            exposed[substance->translucent][__builtin_ctz(faces)].words[cell / 64] |= (uint64_t)1
                                                                                      << cell % 64;
    }
    VX_TRY(vx_mesh_cubes(context, site->chunk, false, exposed[0], list));
    return vx_mesh_cubes(context, site->chunk, true, exposed[1], list);
}
