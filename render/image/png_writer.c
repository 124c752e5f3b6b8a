/* A picture is cut into bands of rows, whose number depends only on its size. Any worker may
 * compress a band, into a PNG chunk of its own. Each ends on a whole byte, so together they form
 * one zlib stream. */
#include "render/image/png_writer.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "render/base/memory.h"
#include "render/base/version.h"
#include "render/image/deflate.h"

enum {
    BAND_BYTES = 384 << 10,
    SAMPLED_LINES = 16, /* the Huffman codes are built from this many lines */
    CHUNK_HEAD = 8,
    CHUNK_TAIL = 4,
    FILTER_NONE = 0,
    FILTER_UP = 2,
    ROW_SLACK = 16, /* a vector may reach past a row's end */
};

typedef uint64_t pixel_pairs __attribute__((vector_size(16)));
typedef uint8_t samples __attribute__((vector_size(16)));

static const void *read_colors(const void *source, size_t first, size_t count, uint8_t *room)
{
    (void)count, (void)room;
    return (const vx_color *)source + first;
}

vx_png_picture vx_png_picture_of(const vx_image *image, bool opaque)
{
    return (vx_png_picture){.width = image->width,
                            .height = image->height,
                            .kind = opaque ? VX_PNG_RGB : VX_PNG_RGBA,
                            .bits = 8,
                            .read = read_colors,
                            .source = image->pixels};
}

void vx_png_put_number(uint8_t at[4], uint32_t number)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> (24 - 8 * i));
}

/* Writes the length, the type and the checksum around the data that `chunk` already has. */
static void seal_chunk(uint8_t *chunk, const char *type, size_t size)
{
    vx_png_put_number(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    vx_png_put_number(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, size + 4));
}

vx_status vx_png_put_chunk(vx_context *context, const char *type, const void *data, size_t size,
                           vx_buffer *out)
{
    uint8_t *chunk = vx_buffer_extend(context, out, CHUNK_HEAD + size + CHUNK_TAIL);
    if (!chunk)
        return VX_NO_MEMORY;
    memcpy(chunk + CHUNK_HEAD, data, size);
    seal_chunk(chunk, type, size);
    return VX_OK;
}

static vx_status put_text(vx_context *context, const char *key, const char *value, vx_buffer *out)
{
    size_t size = strlen(key) + 1 + strlen(value);
    uint8_t *chunk = vx_buffer_extend(context, out, CHUNK_HEAD + size + CHUNK_TAIL);
    if (!chunk)
        return VX_NO_MEMORY;
    snprintf((char *)chunk + CHUNK_HEAD, size + 1, "%s%c%s", key, '\0', value);
    seal_chunk(chunk, "tEXt", size);
    return VX_OK;
}

vx_status vx_png_put_head(vx_context *context, const vx_png_picture *picture,
                          const vx_png_text *texts, vx_buffer *out)
{
    uint8_t header[13] = {[8] = (uint8_t)picture->bits, [9] = (uint8_t)picture->kind};
    vx_png_put_number(header, picture->width);
    vx_png_put_number(header + 4, picture->height);
    char revision[16];
    snprintf(revision, sizeof revision, "%d", VX_REVISION);

    VX_TRY(vx_buffer_append(context, out, "\x89PNG\r\n\x1a\n", 8));
    VX_TRY(vx_png_put_chunk(context, "IHDR", header, sizeof header, out));
    VX_TRY(put_text(context, "revision", revision, out));
    for (; texts && texts->key; texts++)
        VX_TRY(put_text(context, texts->key, texts->value, out));
    return VX_OK;
}

typedef struct band {
    vx_buffer chunk;
    size_t raw_size;
    uint32_t adler;
} band;

typedef struct banding {
    const vx_png_picture *picture;
    const uint32_t *sequence;
    size_t row_size, row_room; /* bytes in the file, and in a buffer for any format */
    size_t lines, count;       /* the lines in a band, and the number of bands */
    vx_deflate_codes codes;
    band *bands;
} banding;

/* A reader prepares lines for deflate, in a buffer of this many rows. */
enum { ROWS = 3 };
typedef struct reader {
    const banding *plan;
    uint8_t *rows;
    const uint8_t *above; /* the row before `next_y`, once one was read */
    size_t next_y;
} reader;

static const uint8_t *read_row(const reader *from, size_t y)
{
    const vx_png_picture *picture = from->plan->picture;
    return picture->read(picture->source, y * picture->width, picture->width,
                         from->rows + y % 2 * from->plan->row_room);
}

static uint8_t *spare_row(const reader *from)
{
    return from->rows + (ROWS - 1) * from->plan->row_room;
}

/* Colours are not filtered, because a texture repeats them exactly and differences would hide that.
 * Depth changes smoothly, so it is stored as its difference from the row above. */
static vx_deflate_line read_line(reader *from, size_t y)
{
    size_t size = from->plan->row_size;
    const uint8_t *row = read_row(from, y), *above = from->above;
    bool follows = y == from->next_y;
    from->above = row;
    from->next_y = y + 1;
    if (from->plan->picture->kind != VX_PNG_GREY || y == 0)
        return (vx_deflate_line){FILTER_NONE, row, size};
    if (!follows || !above)
        above = read_row(from, y - 1);
    uint8_t *differences = spare_row(from);
    for (size_t i = 0; i < size; i += sizeof(samples)) {
        samples these, those;
        memcpy(&these, row + i, sizeof these);
        memcpy(&those, above + i, sizeof those);
        these -= those;
        memcpy(differences + i, &these, sizeof these);
    }
    return (vx_deflate_line){FILTER_UP, differences, size};
}

/* Packs each pair of pixels into six bytes. The next store overwrites the two spare bytes. */
static const uint8_t *without_alpha(const uint8_t *pixels, size_t count, uint8_t *row)
{
    size_t x = 0;
#pragma GCC unroll 4
    for (; x + 4 <= count; x += 4) {
        pixel_pairs pairs;
        memcpy(&pairs, pixels + 4 * x, sizeof pairs);
        pairs = (pairs & 0xffffff) | (pairs >> 8 & 0xffffff000000);
        uint64_t low = pairs[0], high = pairs[1];
        memcpy(row + 3 * x, &low, sizeof low);
        memcpy(row + 3 * x + 6, &high, sizeof high);
    }
    for (; x < count; x++)
        memcpy(row + 3 * x, pixels + 4 * x, 3);
    return row;
}

static uint32_t add_to_adler(const banding *plan, uint32_t adler, vx_deflate_line line,
                             uint8_t *room)
{
    const uint8_t *bytes = plan->picture->kind == VX_PNG_RGB
                               ? without_alpha(line.words, plan->picture->width, room)
                               : line.words;
    return libdeflate_adler32(libdeflate_adler32(adler, &line.filter, 1), bytes, line.size);
}

static vx_status choose_codes(vx_context *context, banding *plan)
{
    vx_deflate_histogram *histogram =
        vx_alloc(context, 1, sizeof *histogram + ROWS * plan->row_room);
    if (!histogram)
        return VX_NO_MEMORY;
    size_t height = plan->picture->height, count = height < SAMPLED_LINES ? height : SAMPLED_LINES;
    reader from = {plan, .rows = (uint8_t *)(histogram + 1)};
    vx_deflate_histogram_begin(histogram, plan->picture->kind == VX_PNG_RGB ? 3 : 4);
    for (size_t i = 0; i < count; i++)
        vx_deflate_histogram_add(histogram, read_line(&from, (2 * i + 1) * height / (2 * count)));
    vx_deflate_choose_codes(histogram, &plan->codes);
    vx_free(histogram);
    return VX_OK;
}

/* Writes a chunk's sequence number, if it has one, and returns how many bytes that took. */
static size_t put_sequence(const banding *plan, size_t index, uint8_t *data)
{
    if (!plan->sequence)
        return 0;
    vx_png_put_number(data, *plan->sequence + (uint32_t)index);
    return 4;
}

static const char *chunk_type(const banding *plan)
{
    return plan->sequence ? "fdAT" : "IDAT";
}

static vx_status compress_band(vx_context *context, void *argument, size_t index)
{
    const banding *plan = argument;
    band *own = &plan->bands[index];
    /* Every band makes one allocation of the same size, so that malloc can reuse warm memory. */
    size_t chunk_room = vx_deflate_room(plan->lines * (1 + plan->row_size)) + 32;
    vx_deflate_block *block =
        vx_alloc(context, 1, sizeof *block + ROWS * plan->row_room + chunk_room);
    if (!block)
        return VX_NO_MEMORY;
    reader from = {plan, .rows = (uint8_t *)(block + 1)};
    uint8_t *chunk = from.rows + ROWS * plan->row_room;
    uint8_t *data = chunk + CHUNK_HEAD, *end = data + put_sequence(plan, index, data);
    if (index == 0) {
        *end++ = 0x78; /* zlib's header: deflate, a window of 32 KiB */
        *end++ = 0x01;
    }
    own->adler = 1;
    vx_deflate_begin(block, &plan->codes, end);
    for (size_t y = index * plan->lines; y < (index + 1) * plan->lines && y < plan->picture->height;
         y++) {
        vx_deflate_line line = read_line(&from, y);
        own->adler = add_to_adler(plan, own->adler, line, spare_row(&from));
        own->raw_size += 1 + line.size;
        vx_deflate_add(block, line);
    }
    size_t size = (size_t)(vx_deflate_end(block, index + 1 == plan->count) - data);
    seal_chunk(chunk, chunk_type(plan), size);
    vx_status status =
        vx_buffer_append(context, &own->chunk, chunk, CHUNK_HEAD + size + CHUNK_TAIL);
    vx_free(block);
    return status;
}

/* Concatenates the bands. The stream's checksum is known only now, so it gets a chunk of its
 * own. */
static vx_status join_bands(vx_context *context, const banding *plan, vx_buffer *out)
{
    /* with the closing chunks, which would otherwise double the buffer */
    size_t needed = out->size + 64;
    for (size_t i = 0; i < plan->count; i++)
        needed += plan->bands[i].chunk.size;
    VX_TRY(vx_reserve(context, &out->data, &out->capacity, needed, 1));

    uLong adler = 1;
    for (size_t i = 0; i < plan->count; i++) {
        const band *next = &plan->bands[i];
        VX_TRY(vx_buffer_append(context, out, next->chunk.data, next->chunk.size));
        adler = adler32_combine(adler, next->adler, (z_off_t)next->raw_size);
    }
    uint8_t data[8];
    size_t size = put_sequence(plan, plan->count, data);
    vx_png_put_number(data + size, (uint32_t)adler);
    return vx_png_put_chunk(context, chunk_type(plan), data, size + 4, out);
}

vx_status vx_png_put_pixels(vx_context *context, const vx_png_picture *picture, uint32_t *sequence,
                            vx_buffer *out)
{
    size_t channels = picture->kind == VX_PNG_GREY ? 1 : picture->kind == VX_PNG_RGB ? 3 : 4;
    banding plan = {picture, sequence, .row_size = picture->width * channels * picture->bits / 8,
                    .row_room = picture->width * sizeof(vx_color) + ROW_SLACK};
    if (plan.row_size > INT32_MAX / 2)
        return vx_fail(context, VX_TOO_LARGE,
                       "the picture is too wide for a PNG: make it narrower");
    size_t even_count = (1 + plan.row_size) * picture->height / BAND_BYTES + 1;
    plan.lines = (picture->height + even_count - 1) / even_count;
    plan.count = (picture->height + plan.lines - 1) / plan.lines;
    VX_TRY(choose_codes(context, &plan));
    plan.bands = vx_alloc_zeroed(context, plan.count, sizeof *plan.bands);
    if (!plan.bands)
        return VX_NO_MEMORY;

    vx_status status = vx_parallel(context, plan.count, compress_band, &plan);
    if (status == VX_OK)
        status = join_bands(context, &plan, out);
    if (sequence)
        *sequence += (uint32_t)plan.count + 1;
    for (size_t i = 0; i < plan.count; i++)
        vx_buffer_free(&plan.bands[i].chunk);
    vx_free(plan.bands);
    return status;
}
