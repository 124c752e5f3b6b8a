/* Reads Qubicle .qb files. A file is a list of matrices, and a matrix is a box of four-byte cells
 * that are plain or run-length coded. */
#include "render/base/cursor.h"
#include "render/import/reader/format.h"
#include "render/import/reader/unpack.h"

enum { CELL_SIZE = 4, REPEAT = 2, NEXT_SLICE = 6, MAX_MATRICES = 65535, STEPS_A_POLL = 65536 };

typedef struct qb_file {
    const vx_import_job *job;
    vx_cursor cursor;
    bool blue_first, z_negated, compressed;
    uint32_t matrix_count;
    uint64_t filled; /* The solid cells placed so far. */
    uint64_t runs;
} qb_file;

typedef struct matrix {
    uint32_t size[3];
    int32_t position[3];
} matrix;

/* The format has no signature, so this also detects it: every field of the header must be small. */
static bool read_header(qb_file *file)
{
    vx_cursor *cursor = &file->cursor;
    uint32_t version = vx_cursor_u32(cursor), order = vx_cursor_u32(cursor);
    uint32_t orientation = vx_cursor_u32(cursor), compression = vx_cursor_u32(cursor);
    uint32_t masked = vx_cursor_u32(cursor);
    file->matrix_count = vx_cursor_u32(cursor);
    file->blue_first = order == 1;
    /* Qubicle calls this right-handed, yet it needs mirroring. */
    file->z_negated = orientation == 1;
    file->compressed = compression == 1;
    return version != 0 && (version & 0xf0f0f0f0) == 0 &&
           (order | orientation | compression | masked) <= 1 && file->matrix_count > 0 &&
           file->matrix_count <= MAX_MATRICES;
}

/* A cell's fourth byte is a mask of visible sides, not an opacity. Any value but 0 is solid. */
static vx_status place_run(qb_file *file, const matrix *box, uint32_t z, uint64_t first,
                           uint32_t count, uint32_t cell)
{
    const vx_import_job *job = file->job;
    if (++file->runs % STEPS_A_POLL == 0)
        VX_TRY(vx_poll(job->context));
    if (cell >> 24 == 0)
        return VX_OK;
    VX_TRY(vx_check_unpacked(job->context, (file->filled + count) * CELL_SIZE));

    uint8_t low = (uint8_t)cell, green = (uint8_t)(cell >> 8), high = (uint8_t)(cell >> 16);
    vx_color color = {file->blue_first ? high : low, green, file->blue_first ? low : high, 255};
    vx_material_id id;
    VX_TRY(vx_colors_material(job->colors, color, &id));
    int64_t depth = (int64_t)box->position[2] + z;
    for (uint64_t i = first; i < first + count; i++) {
        VX_TRY(vx_builder_set(job->builder, box->position[0] + (int64_t)(i % box->size[0]),
                              box->position[1] + (int64_t)(i / box->size[0]),
                              file->z_negated ? -1 - depth : depth, id));
        if (++file->filled % STEPS_A_POLL == 0)
            VX_TRY(vx_poll(job->context));
    }
    return VX_OK;
}

static vx_status read_plain_slice(qb_file *file, const matrix *box, uint32_t z, uint64_t area)
{
    vx_cursor_expect(&file->cursor, area, CELL_SIZE);
    VX_TRY(file->cursor.status);
    for (uint64_t i = 0; i < area; i++)
        VX_TRY(place_run(file, box, z, i, 1, vx_cursor_u32(&file->cursor)));
    return VX_OK;
}

/* A run-length coded slice may end before it is full. */
static vx_status read_coded_slice(qb_file *file, const matrix *box, uint32_t z, uint64_t area)
{
    vx_cursor *cursor = &file->cursor;
    for (uint64_t done = 0;;) {
        uint32_t cell = vx_cursor_u32(cursor), count = 1;
        if (cell == NEXT_SLICE)
            return VX_OK;
        if (cell == REPEAT) {
            count = vx_cursor_u32(cursor);
            cell = vx_cursor_u32(cursor);
        }
        VX_TRY(cursor->status);
        if (count > area - done)
            return vx_cursor_fail(cursor, "a slice has more cells than its size says");
        VX_TRY(place_run(file, box, z, done, count, cell));
        done += count;
    }
}

static vx_status read_matrix(qb_file *file)
{
    vx_cursor *cursor = &file->cursor;
    matrix box;
    vx_cursor_take(cursor, vx_cursor_u8(cursor), 1); /* Skip the matrix's name. */
    for (int axis = 0; axis < 3; axis++) {
        box.size[axis] = vx_cursor_u32(cursor);
        if (box.size[axis] > INT32_MAX)
            vx_cursor_fail(cursor, "its size is negative");
    }
    for (int axis = 0; axis < 3; axis++)
        box.position[axis] = vx_cursor_i32(cursor);
    VX_TRY(cursor->status);

    uint64_t area = (uint64_t)box.size[0] * box.size[1];
    for (uint32_t z = 0; z < box.size[2] && (file->compressed || area > 0); z++) {
        VX_TRY((file->compressed ? read_coded_slice : read_plain_slice)(file, &box, z, area));
        VX_TRY(vx_poll(file->job->context));
    }
    return VX_OK;
}

static vx_status read_qb(const vx_import_job *job)
{
    qb_file file = {.job = job,
                    .cursor = {.context = job->context, .bytes = job->bytes, .part = "a matrix"}};
    read_header(&file);
    for (uint32_t i = 0; i < file.matrix_count; i++)
        VX_TRY(read_matrix(&file));
    return VX_OK;
}

static bool is_qb(vx_bytes head)
{
    return read_header(&(qb_file){.cursor.bytes = head});
}

const vx_format vx_format_qb = {
    .name = "qb",
    .title = "Qubicle .qb file",
    .extensions = {".qb"},
    .recognizes = is_qb,
    .read = read_qb,
};
