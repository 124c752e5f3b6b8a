/* Reads binvox files. A header of text lines is followed by runs of cells along y, then z, then
 * x. */
#include <stdlib.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/import/reader/format.h"

enum { MAX_SIDE = 1 << 16, RUNS_A_POLL = 1 << 16 };

static const vx_color CLAY = VX_HEX(0xc4bdb0); /* The format has no colours. */

typedef struct binvox_file {
    const vx_import_job *job;
    vx_cursor cursor;
    size_t size[3];
    vx_material_id ids[UINT8_MAX + 1]; /* By value. An entry is VX_AIR until it is first used. */
    uint8_t value;
    size_t run; /* So many cells of that value are still to come. */
} binvox_file;

/* Reads a whole line, and keeps as much of it as fits. */
static void read_line(vx_cursor *cursor, char *line, size_t capacity)
{
    size_t length = 0;
    for (uint8_t byte; (byte = vx_cursor_u8(cursor)) != '\n' && cursor->status == VX_OK;)
        if (length + 1 < capacity)
            line[length++] = (char)byte;
    line[length] = '\0';
}

/* The sizes come in the order of the data, with the slowest axis first. */
static void parse_sizes(char *text, size_t size[3])
{
    size[0] = strtoull(text, &text, 10);
    size[2] = strtoull(text, &text, 10);
    size[1] = strtoull(text, &text, 10);
}

static vx_status read_header(binvox_file *file)
{
    char line[128];
    do {
        read_line(&file->cursor, line, sizeof line);
        VX_TRY(file->cursor.status);
        VX_TRY(vx_poll(file->job->context));
        if (strncmp(line, "dim", 3) == 0)
            parse_sizes(line + 3, file->size);
    } while (strncmp(line, "data", 4) != 0);
    for (int axis = 0; axis < 3; axis++)
        if (file->size[axis] < 1 || file->size[axis] > MAX_SIDE)
            return vx_cursor_fail(&file->cursor, "it needs a line `dim A B C`, each from 1 to %d",
                                  MAX_SIDE);
    return VX_OK;
}

/* Checks the runs against the size in the header, before any memory is spent on that size. */
static vx_status check_runs(vx_cursor cursor, uint64_t cells)
{
    uint64_t covered = 0;
    for (size_t runs = 1; covered < cells && cursor.status == VX_OK; runs++) {
        covered += vx_cursor_u16(&cursor) >> 8;
        if (runs % RUNS_A_POLL == 0)
            VX_TRY(vx_poll(cursor.context));
    }
    return covered > cells ? vx_cursor_fail(&cursor, "it has more cells than `dim` says")
                           : cursor.status;
}

/* Reads the next run. Values above 1 are the labels of version 2. */
static vx_status start_run(binvox_file *file)
{
    uint8_t value = file->value = vx_cursor_u8(&file->cursor);
    file->run = vx_cursor_u8(&file->cursor);
    if (value == 0 || file->ids[value] != VX_AIR)
        return VX_OK;
    return vx_builder_color(file->job->builder, value == 1 ? CLAY : vx_label_color(value),
                            &file->ids[value]);
}

static vx_status expand_runs(binvox_file *file, uint8_t *cells, size_t count)
{
    for (size_t done = 0, runs = 1; done < count; runs++) {
        if (runs % RUNS_A_POLL == 0)
            VX_TRY(vx_poll(file->job->context));
        if (file->run == 0)
            VX_TRY(start_run(file));
        size_t length = file->run < count - done ? file->run : count - done;
        memset(cells + done, file->value, length);
        file->run -= length;
        done += length;
    }
    return VX_OK;
}

/* A slab is one chunk thick, so the builder can take it as whole chunks. */
static vx_status place_slabs(binvox_file *file, uint8_t *slab, size_t thickness)
{
    const size_t *size = file->size;
    size_t area = size[1] * size[2];
    for (size_t x = 0; x < size[0]; x += thickness) {
        size_t planes = size[0] - x < thickness ? size[0] - x : thickness;
        VX_TRY(expand_runs(file, slab, planes * area));
        vx_grid grid = {.cells = slab,
                        .cell_size = 1,
                        .origin = {(int64_t)x},
                        .size = {(int64_t)planes, (int64_t)size[1], (int64_t)size[2]},
                        .strides = {(int64_t)area, 1, (int64_t)size[1]},
                        .palette = file->ids,
                        .palette_size = VX_COUNT(file->ids)};
        VX_TRY(vx_builder_grid(file->job->builder, &grid));
        VX_TRY(vx_poll(file->job->context));
    }
    return VX_OK;
}

static vx_status read_binvox(const vx_import_job *job)
{
    binvox_file file = {
        .job = job, .cursor = {.context = job->context, .bytes = job->bytes, .part = "the header"}};
    VX_TRY(read_header(&file));
    file.cursor.part = "the data";
    VX_TRY(check_runs(file.cursor, (uint64_t)file.size[0] * file.size[1] * file.size[2]));

    size_t thickness = file.size[0] < VX_CHUNK_SIDE ? file.size[0] : VX_CHUNK_SIDE;
    uint8_t *slab = vx_alloc(job->context, thickness, file.size[1] * file.size[2]);
    if (!slab)
        return VX_NO_MEMORY;
    vx_status status = place_slabs(&file, slab, thickness);
    vx_free(slab);
    return status;
}

static bool is_binvox(vx_bytes head)
{
    return vx_bytes_start_with(head, "#binvox");
}

const vx_format vx_format_binvox = {
    .name = "binvox",
    .title = ".binvox file",
    .extensions = {".binvox"},
    .recognizes = is_binvox,
    .read = read_binvox,
};
