/* A picture is cut into bands by its size alone. Each is compressed on its own, by any worker,
 * into a chunk that ends on a byte's edge, so that the chunks join into one zlib stream. */
#include "render/image/png_writer.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#include "render/base/memory.h"
#include "render/base/version.h"

enum {
    BAND_BYTES = 256 << 10, /* with the compressor's tables, it stays in a core's own cache */
    LEVEL = 2,
    LEVEL_BYTES = ISAL_DEF_LVL2_MEDIUM,
    CHUNK_HEAD = 8,
    CHUNK_TAIL = 4,
};

typedef uint64_t pixel_pairs __attribute__((vector_size(16)));
typedef uint8_t samples __attribute__((vector_size(16)));

static void pack_rgba(const void *source, size_t first, size_t count, uint8_t *row)
{
    memcpy(row, (const vx_color *)source + first, count * sizeof(vx_color));
}

/* Closes up each pair of pixels into six bytes; the next store covers the two left over. */
static void pack_rgb(const void *source, size_t first, size_t count, uint8_t *row)
{
    const vx_color *pixels = (const vx_color *)source + first;
    size_t x = 0;
    for (; x + 4 <= count; x += 4) {
        pixel_pairs pairs;
        memcpy(&pairs, pixels + x, sizeof pairs);
        pairs = (pairs & 0xffffff) | (pairs >> 8 & 0xffffff000000);
        uint64_t low = pairs[0], high = pairs[1];
        memcpy(row + 3 * x, &low, sizeof low);
        memcpy(row + 3 * x + 6, &high, sizeof high);
    }
    for (; x < count; x++)
        memcpy(row + 3 * x, pixels + x, 3);
}

/* Unfiltered: a texture repeats its colours exactly, which differences would hide. */
vx_png_picture vx_png_picture_of(const vx_image *image, bool opaque)
{
    return (vx_png_picture){.width = image->width,
                            .height = image->height,
                            .kind = opaque ? VX_PNG_RGB : VX_PNG_RGBA,
                            .bits = 8,
                            .filter = VX_FILTER_NONE,
                            .pack = opaque ? pack_rgb : pack_rgba,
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
    vx_png_put_number(chunk + CHUNK_HEAD + size, crc32_gzip_refl(0, chunk + 4, size + 4));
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
    size_t pixel_size, line_size; /* bytes; a line is a filter's number and a row */
    size_t lines, count;          /* lines a band; bands */
    band *bands;
} banding;

/* One allocation, of the same size for every band, so that malloc hands back warm pages. */
typedef struct scratch {
    struct isal_zstream stream;
    _Alignas(16) uint8_t tables[LEVEL_BYTES];
    uint8_t bytes[]; /* the lines, then the chunk */
} scratch;

/* From the right, so that what is subtracted has not been changed yet. */
static void subtract_left(uint8_t *row, size_t size, size_t pixel_size)
{
    for (; size >= sizeof(samples) + pixel_size; size -= sizeof(samples)) {
        samples here, left;
        memcpy(&here, row + size - sizeof here, sizeof here);
        memcpy(&left, row + size - sizeof left - pixel_size, sizeof left);
        here -= left;
        memcpy(row + size - sizeof here, &here, sizeof here);
    }
    while (size-- > pixel_size)
        row[size] = (uint8_t)(row[size] - row[size - pixel_size]);
}

/* Returns the bytes written. */
static size_t fill_lines(const banding *plan, size_t index, uint8_t *lines)
{
    const vx_png_picture *picture = plan->picture;
    uint8_t *line = lines;
    for (size_t y = index * plan->lines; y < (index + 1) * plan->lines && y < picture->height;
         y++) {
        line[0] = (uint8_t)picture->filter;
        picture->pack(picture->source, y * picture->width, picture->width, line + 1);
        if (picture->filter == VX_FILTER_SUB)
            subtract_left(line + 1, plan->line_size - 1, plan->pixel_size);
        line += plan->line_size;
    }
    memset(line, 0, VX_ROW_SLACK);
    return (size_t)(line - lines);
}

/* Begins a chunk's data with its number, if it has one. Returns the bytes written. */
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

/* A few bytes go ahead. ISA-L 2.30 hashes the stream's own address when it starts on a long
 * input with no history, and one time in thousands that changes the bytes that it writes. */
static bool deflate_lines(scratch *work, size_t size, uint8_t *into, size_t room, bool last)
{
    uint32_t ahead = size > 16 ? 16 : 1;
    struct isal_zstream *stream = &work->stream;
    isal_deflate_init(stream);
    stream->level = LEVEL;
    stream->level_buf = work->tables;
    stream->level_buf_size = sizeof work->tables;
    stream->next_in = work->bytes;
    stream->avail_in = ahead;
    stream->next_out = into;
    stream->avail_out = (uint32_t)room;
    stream->flush = SYNC_FLUSH;
    if (isal_deflate(stream) != COMP_OK)
        return false;
    stream->avail_in = (uint32_t)size - ahead;
    stream->end_of_stream = last;
    return isal_deflate(stream) == COMP_OK && stream->avail_in == 0 && stream->avail_out > 0;
}

static vx_status compress_band(vx_context *context, void *argument, size_t index)
{
    const banding *plan = argument;
    band *own = &plan->bands[index];
    size_t lines_room = plan->lines * plan->line_size + VX_ROW_SLACK;
    size_t stream_room = lines_room + lines_room / 8 + 1024; /* noise grows a little */
    scratch *work = vx_alloc(context, 1, sizeof *work + lines_room + stream_room + 32);
    if (!work)
        return VX_NO_MEMORY;
    own->raw_size = fill_lines(plan, index, work->bytes);
    own->adler = isal_adler32(1, work->bytes, own->raw_size);

    uint8_t *chunk = work->bytes + lines_room, *data = chunk + CHUNK_HEAD;
    size_t size = put_sequence(plan, index, data);
    if (index == 0) {
        data[size++] = 0x78; /* zlib's header: deflate, a window of 32 KiB */
        data[size++] = 0x01;
    }
    vx_status status;
    if (deflate_lines(work, own->raw_size, data + size, stream_room, index + 1 == plan->count)) {
        size += work->stream.total_out;
        seal_chunk(chunk, chunk_type(plan), size);
        status = vx_buffer_append(context, &own->chunk, chunk, CHUNK_HEAD + size + CHUNK_TAIL);
    } else {
        status = vx_fail(context, VX_IO, "the PNG compressor failed: please report this");
    }
    vx_free(work);
    return status;
}

/* The stream's checksum is known only now, and gets a chunk to itself. */
static vx_status join_bands(vx_context *context, const banding *plan, vx_buffer *out)
{
    size_t needed = out->size + 64; /* the last chunks too, or they would double the buffer */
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
    banding plan = {picture, sequence, .pixel_size = channels * picture->bits / 8};
    plan.line_size = 1 + picture->width * plan.pixel_size;
    if (plan.line_size > INT32_MAX / 2)
        return vx_fail(context, VX_TOO_LARGE,
                       "the picture is too wide for a PNG: make it narrower");
    size_t even_count = plan.line_size * picture->height / (BAND_BYTES + BAND_BYTES / 8) + 1;
    plan.lines = (picture->height + even_count - 1) / even_count;
    plan.count = (picture->height + plan.lines - 1) / plan.lines;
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
