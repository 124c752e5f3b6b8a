#include "render/pipeline/raster/layer.h"

#include <string.h>

enum { CELLS_A_WORD = 4 };

static uint64_t word_at(const vx_mask *pixels, int cell)
{
    uint64_t word;
    memcpy(&word, &pixels->cells[cell], sizeof word);
    return word;
}

bool vx_mask_is_empty(const vx_mask *pixels)
{
    for (int cell = 0; cell < VX_LAYER_CELLS; cell += CELLS_A_WORD)
        if (word_at(pixels, cell))
            return false;
    return true;
}

uint32_t vx_mask_count_either(const vx_mask *a, const vx_mask *b)
{
    uint32_t count = 0;
    for (int cell = 0; cell < VX_LAYER_CELLS; cell += CELLS_A_WORD) {
        uint64_t word = word_at(a, cell) | word_at(b, cell);
        if (word) /* popcount is slow on the baseline, and most words are empty or full */
            count += ~word ? (uint32_t)__builtin_popcountll(word) : 64;
    }
    return count;
}
