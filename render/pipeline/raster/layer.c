#include "render/pipeline/raster/layer.h"

#include <string.h>

enum { STAMPS_A_WORD = 4 };

static uint64_t word_at(const vx_mask *pixels, int stamp)
{
    uint64_t word;
    memcpy(&word, &pixels->stamps[stamp], sizeof word);
    return word;
}

bool vx_mask_is_empty(const vx_mask *pixels)
{
    for (int stamp = 0; stamp < VX_LAYER_STAMPS; stamp += STAMPS_A_WORD)
        if (word_at(pixels, stamp))
            return false;
    return true;
}

uint32_t vx_mask_count_either(const vx_mask *a, const vx_mask *b)
{
    uint32_t count = 0;
    for (int stamp = 0; stamp < VX_LAYER_STAMPS; stamp += STAMPS_A_WORD) {
        uint64_t word = word_at(a, stamp) | word_at(b, stamp);
        if (word) /* popcount is slow on the baseline, and most words are empty or full */
            count += ~word ? (uint32_t)__builtin_popcountll(word) : 64;
    }
    return count;
}
