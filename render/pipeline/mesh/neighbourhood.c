#include "render/pipeline/mesh/neighbourhood.h"

const uint16_t *vx_cells_of(const vx_chunk *chunk, const vx_traits *traits, unsigned classes,
                            unsigned first_layer, unsigned layers, vx_cell_set *room)
{
    static const uint16_t none[VX_CHUNK_ROWS];
    if (!chunk)
        return none;
    bool chosen[VX_CHUNK_CELLS], some = false, all = true;
    for (size_t i = 0; i < chunk->palette_size; i++) {
        chosen[i] = traits[chunk->palette[i]].classes & classes;
        some |= chosen[i];
        all &= chosen[i] || chunk->palette[i] == VX_AIR;
    }
    if (!some || all)
        return some ? chunk->filled : none;
    vx_chunk_select(chunk, chosen, first_layer, layers, room->rows);
    return room->rows;
}

const uint16_t *vx_neighbour_cells(const vx_neighbourhood *neighbourhood, const int step[3],
                                   int reach, unsigned classes, vx_cell_set *room)
{
    return vx_cells_of(vx_path_chunk(&neighbourhood->path, step), neighbourhood->traits, classes,
                       step[1] < 0 ? (unsigned)(VX_CHUNK_SIDE - reach) : 0,
                       step[1] ? (unsigned)reach : VX_CHUNK_SIDE, room);
}
