#include "render/pipeline/mesh/neighbourhood.h"

const uint16_t *vx_neighbour_cells(const vx_neighbourhood *neighbourhood, const int step[3],
                                   int reach, unsigned classes, vx_cell_set *room)
{
    static const uint16_t none[VX_CHUNK_ROWS];
    const vx_chunk *chunk = vx_path_chunk(&neighbourhood->path, step);
    if (!chunk)
        return none;
    bool chosen[VX_CHUNK_CELLS], some = false, all = true;
    for (size_t i = 0; i < chunk->palette_size; i++) {
        chosen[i] = neighbourhood->traits[chunk->palette[i]].classes & classes;
        some |= chosen[i];
        all &= chosen[i] || chunk->palette[i] == VX_AIR;
    }
    if (!some || all)
        return some ? chunk->filled : none;
    unsigned first_layer = step[1] < 0 ? (unsigned)(VX_CHUNK_SIDE - reach) : 0;
    vx_chunk_select(chunk, chosen, first_layer, step[1] ? (unsigned)reach : VX_CHUNK_SIDE,
                    room->rows);
    return room->rows;
}
