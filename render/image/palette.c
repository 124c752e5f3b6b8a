#include "render/image/palette.h"

#include <string.h>

#include "render/base/memory.h"

enum { LEVEL_BITS = 6, LEVELS = 1 << LEVEL_BITS, CELLS = LEVELS * LEVELS * LEVELS };
enum { PIXELS_A_POLL = 1 << 18, HALF_OPAQUE = 128 };

/* The number of some pixels, and the sums of their channels. */
typedef struct tally {
    uint64_t count, sums[3];
} tally;

typedef struct bin {
    tally pixels;
    uint32_t cell;
} bin;

/* A run of bins, and its best cut: those up to `level` on `axis` against the others. */
typedef struct box {
    bin *first, *end;
    tally pixels;
    unsigned axis, level;
    uint64_t gain;
} box;

static uint32_t cell_of(vx_color color)
{
    const unsigned drop = 8 - LEVEL_BITS;
    return (uint32_t)(color.r >> drop | color.g >> drop << LEVEL_BITS |
                      color.b >> drop << 2 * LEVEL_BITS);
}

static unsigned level_of(const bin *one, unsigned axis)
{
    return one->cell >> axis * LEVEL_BITS & (LEVELS - 1);
}

static void add(tally *total, const tally *part)
{
    total->count += part->count;
    for (int axis = 0; axis < 3; axis++)
        total->sums[axis] += part->sums[axis];
}

/* Returns how much the squared error falls if `part` gets a colour of its own. */
static uint64_t gain_of(const tally *part, const tally *whole)
{
    const uint64_t rest = whole->count - part->count, fraction = 16;
    if (part->count == 0 || rest == 0)
        return 0;
    uint64_t distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t apart = (int64_t)(part->sums[axis] * fraction / part->count) -
                              (int64_t)((whole->sums[axis] - part->sums[axis]) * fraction / rest);
        distance += (uint64_t)(apart * apart);
    }
    return distance * (part->count * rest / whole->count + 1);
}

static box box_of(bin *first, bin *end)
{
    box made = {.first = first, .end = end};
    tally slices[3][LEVELS] = {0};
    for (const bin *one = first; one < end; one++) {
        add(&made.pixels, &one->pixels);
        for (unsigned axis = 0; axis < 3; axis++)
            add(&slices[axis][level_of(one, axis)], &one->pixels);
    }
    for (unsigned axis = 0; axis < 3; axis++) {
        tally below = {0};
        for (unsigned level = 0; level < LEVELS; level++) {
            add(&below, &slices[axis][level]);
            const uint64_t gain = gain_of(&below, &made.pixels);
            if (gain > made.gain)
                made = (box){first, end, made.pixels, axis, level, gain};
        }
    }
    return made;
}

/* Makes `whole` its lower part, and returns the upper. */
static box split(box *whole)
{
    bin *middle = whole->first, *end = whole->end;
    for (bin *one = whole->first; one < end; one++) {
        if (level_of(one, whole->axis) <= whole->level) {
            const bin moved = *one;
            *one = *middle;
            *middle++ = moved;
        }
    }
    *whole = box_of(whole->first, middle);
    return box_of(middle, end);
}

/* `places` holds each cell's bin, counted from 1, and afterwards its index in the palette. */
typedef struct histogram {
    uint32_t *places;
    bin *bins;
    size_t count, capacity;
} histogram;

static vx_status count_pixels(vx_context *context, const vx_image *image, histogram *seen)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (i % PIXELS_A_POLL == 0)
            VX_TRY(vx_poll(context));
        const vx_color color = image->pixels[i];
        const uint32_t cell = cell_of(color);
        if (color.a < HALF_OPAQUE)
            continue;
        if (!seen->places[cell]) {
            VX_TRY(vx_reserve(context, &seen->bins, &seen->capacity, seen->count + 1, sizeof(bin)));
            seen->bins[seen->count] = (bin){.cell = cell};
            seen->places[cell] = (uint32_t)++seen->count;
        }
        add(&seen->bins[seen->places[cell] - 1].pixels, &(tally){1, {color.r, color.g, color.b}});
    }
    return VX_OK;
}

static uint8_t mean(const tally *pixels, int axis)
{
    return (uint8_t)(pixels->count ? (pixels->sums[axis] + pixels->count / 2) / pixels->count : 0);
}

static void choose_colors(const histogram *seen, vx_color colors[VX_PALETTE_SIZE])
{
    box boxes[VX_PALETTE_TRANSPARENT];
    size_t count = 1;
    boxes[0] = box_of(seen->bins, seen->bins + seen->count);
    while (count < VX_COUNT(boxes)) {
        box *best = boxes;
        for (box *other = boxes; other < boxes + count; other++)
            best = other->gain > best->gain ? other : best;
        if (best->gain == 0)
            break;
        boxes[count++] = split(best);
    }
    for (uint32_t i = 0; i < count; i++) {
        const tally *pixels = &boxes[i].pixels;
        colors[i] = (vx_color){mean(pixels, 0), mean(pixels, 1), mean(pixels, 2), UINT8_MAX};
        for (const bin *one = boxes[i].first; one < boxes[i].end; one++)
            seen->places[one->cell] = i;
    }
}

static vx_status reduce(vx_context *context, const vx_image *image, histogram *seen,
                        vx_color colors[VX_PALETTE_SIZE], uint8_t *indices)
{
    VX_TRY(count_pixels(context, image, seen));
    if (seen->count > 0)
        choose_colors(seen, colors);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (i % PIXELS_A_POLL == 0)
            VX_TRY(vx_poll(context));
        const vx_color color = image->pixels[i];
        indices[i] = (uint8_t)(color.a < HALF_OPAQUE ? VX_PALETTE_TRANSPARENT
                                                     : seen->places[cell_of(color)]);
    }
    return VX_OK;
}

vx_status vx_palette_reduce(vx_context *context, const vx_image *image,
                            vx_color colors[VX_PALETTE_SIZE], uint8_t *indices)
{
    memset(colors, 0, VX_PALETTE_SIZE * sizeof *colors);
    histogram seen = {.places = vx_alloc_zeroed(context, CELLS, sizeof *seen.places)};
    const vx_status status =
        seen.places ? reduce(context, image, &seen, colors, indices) : VX_NO_MEMORY;
    vx_free(seen.places);
    vx_free(seen.bins);
    return status;
}
