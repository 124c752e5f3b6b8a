#include "render/import/luanti/map_block.h"

#include <assert.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "render/base/cursor.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/import/reader/unpack.h"

enum {
    FIRST_FORMAT = 25,
    FIRST_WITH_LIGHTING = 27,
    ZSTD_FORMAT = 29,
    /* A block stores all ids, then all of param1, then all of param2. */
    NODE_BYTES = 4 * VX_CHUNK_CELLS,
    PARAM2_AT = 3 * VX_CHUNK_CELLS,
    OBJECT_HEADER = 13,
    USUAL_BLOCK_BYTES = 32 * 1024,
    SHORT_BLOB = 192,
    CACHED_BLOBS = 256,
};

/* An entry in a cache of decoded blobs. Most blocks are all air, stone or water, or not yet
 * generated, and their blobs repeat byte for byte. */
typedef struct cached_blob {
    uint8_t bytes[SHORT_BLOB];
    size_t size;
    const vx_chunk *chunk;
} cached_blob;

struct vx_map_decoder {
    ZSTD_DCtx *zstd;
    vx_buffer unpacked;
    cached_blob cached[CACHED_BLOBS];
};

typedef struct map_block {
    vx_context *context;
    vx_block_cache *cache;
    const uint8_t *nodes;
    size_t name_count, material_count;
    bool ids_are_indices; /* Every id is less than name_count, as the game writes them. */
    bool uses_param2;     /* The look of some node depends on param2. */
    uint16_t ids[VX_CHUNK_CELLS];
    vx_cached_block *kinds[VX_CHUNK_CELLS];
    vx_material_id materials[2 * VX_CHUNK_CELLS]; /* One for each name, and then the variants. */
    /* These index `materials`, in the order of vx_cell_index. */
    uint16_t cells[VX_CHUNK_CELLS];
} map_block;

vx_map_decoder *vx_map_decoder_new(vx_context *context)
{
    vx_map_decoder *decoder = vx_alloc_zeroed(context, 1, sizeof *decoder);
    if (decoder && !(decoder->zstd = ZSTD_createDCtx())) {
        vx_free(decoder);
        (void)vx_fail_for_malloc(context);
        return NULL;
    }
    return decoder;
}

void vx_map_decoder_free(vx_map_decoder *decoder)
{
    if (!decoder)
        return;
    for (size_t i = 0; i < CACHED_BLOBS; i++)
        vx_drop(decoder->cached[i].chunk);
    ZSTD_freeDCtx(decoder->zstd);
    vx_buffer_free(&decoder->unpacked);
    vx_free(decoder);
}

/* The zstd frame does not state its size, so this tries again with more room until it fits. */
static vx_status unpack_zstd(vx_context *context, vx_map_decoder *decoder, vx_bytes packed)
{
    vx_buffer *into = &decoder->unpacked;
    for (size_t room = USUAL_BLOCK_BYTES;; room *= 4) {
        room = room < context->max_unpacked ? room : context->max_unpacked;
        vx_buffer_truncate(into, 0);
        if (!vx_buffer_extend(context, into, room))
            return VX_NO_MEMORY;
        size_t size =
            ZSTD_decompressDCtx(decoder->zstd, into->data, room, packed.data, packed.size);
        if (!ZSTD_isError(size)) {
            vx_buffer_truncate(into, size);
            return VX_OK;
        }
        if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
            return vx_fail(context, VX_INVALID, "its zstd frame is damaged (%s)",
                           ZSTD_getErrorName(size));
        VX_TRY(vx_check_unpacked(context, (uint64_t)room + 1));
    }
}

static vx_status read_names(map_block *block, vx_cursor *cursor)
{
    cursor->part = "its list of names";
    vx_cursor_u8(cursor); /* Skip the list's version. */
    size_t count = block->name_count = block->material_count = vx_cursor_u16(cursor);
    if (count > VX_CHUNK_CELLS)
        return vx_cursor_fail(cursor, "it has more names than nodes");
    block->ids_are_indices = true;
    block->uses_param2 = false;
    for (size_t i = 0; i < count; i++) {
        block->ids[i] = vx_cursor_u16(cursor);
        vx_bytes name = vx_cursor_take(cursor, vx_cursor_u16(cursor), 1);
        VX_TRY(cursor->status);
        VX_TRY(vx_block_cache_get(block->context, block->cache, name, (vx_bytes){0},
                                  &block->kinds[i]));
        block->ids_are_indices &= block->ids[i] < count;
        block->uses_param2 |= block->kinds[i]->variant_mask != 0;
    }
    return cursor->status;
}

static vx_status read_widths(vx_cursor *cursor)
{
    if (vx_cursor_u16(cursor) != 0x0202)
        return vx_cursor_fail(cursor, "its nodes do not have two bytes of id and two of params");
    return VX_OK;
}

static vx_status read_zstd_format(map_block *block, vx_map_decoder *decoder, vx_cursor *blob)
{
    VX_TRY(unpack_zstd(block->context, decoder, vx_cursor_take(blob, vx_cursor_left(blob), 1)));
    vx_cursor cursor = {.context = block->context,
                        .bytes = vx_buffer_bytes(&decoder->unpacked),
                        .big_endian = true};
    vx_cursor_take(&cursor, 7, 1); /* Skip the flags, the lighting and a timestamp. */
    VX_TRY(read_names(block, &cursor));
    cursor.part = "its nodes";
    VX_TRY(read_widths(&cursor));
    block->nodes = vx_cursor_take(&cursor, NODE_BYTES, 1).data;
    return cursor.status;
}

static vx_status inflate_next(vx_cursor *blob, vx_buffer *into)
{
    size_t consumed;
    vx_bytes rest = {blob->bytes.data + blob->at, vx_cursor_left(blob)};
    VX_TRY(vx_inflate(blob->context, VX_WRAP_ZLIB, rest, USUAL_BLOCK_BYTES, into, &consumed));
    blob->at += consumed;
    return VX_OK;
}

/* In the formats before 29 the names come last, after two zlib streams that state no length. */
static vx_status read_zlib_format(map_block *block, vx_buffer *unpacked, vx_cursor *blob,
                                  unsigned format)
{
    vx_cursor_take(blob, format >= FIRST_WITH_LIGHTING ? 3 : 1, 1);
    VX_TRY(read_widths(blob));
    vx_buffer_truncate(unpacked, 0);
    VX_TRY(inflate_next(blob, unpacked));
    if (unpacked->size != NODE_BYTES)
        return vx_cursor_fail(blob, "its nodes take %zu bytes instead of %d", unpacked->size,
                              NODE_BYTES);
    VX_TRY(inflate_next(blob, unpacked)); /* Skip the metadata. */
    block->nodes = unpacked->data;

    blob->part = "its objects";
    vx_cursor_u8(blob); /* Skip the list's version. */
    for (unsigned left = vx_cursor_u16(blob); left > 0 && blob->status == VX_OK; left--) {
        vx_cursor_take(blob, OBJECT_HEADER, 1);
        vx_cursor_take(blob, vx_cursor_u16(blob), 1);
    }
    vx_cursor_u32(blob); /* Skip a timestamp. */
    return read_names(block, blob);
}

/* A block is ordered by z, y and x. A chunk is ordered by y, z and x, and its z is mirrored. */
static size_t first_cell_of_row(size_t row)
{
    return vx_cell_index(0, row % VX_CHUNK_SIDE,
                         (unsigned)(VX_CHUNK_SIDE - 1 - row / VX_CHUNK_SIDE));
}

/* Copies the nodes' ids into `cells`. Returns true if all are less than the number of names. */
static bool copy_ids(map_block *block)
{
    typedef uint16_t half_row __attribute__((vector_size(VX_CHUNK_SIDE)));
    const uint8_t *nodes = block->nodes;
    half_row count = (half_row){0} + (uint16_t)block->name_count, beyond = {0};
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++) {
        uint16_t *cells = block->cells + first_cell_of_row(row);
#pragma GCC unroll 2
        for (size_t half = 0; half < 2; half++, nodes += sizeof(half_row)) {
            half_row ids;
            memcpy(&ids, nodes, sizeof ids);
            ids = ids << 8 | ids >> 8;
            beyond |= (half_row)(ids >= count);
            memcpy(cells + half * VX_CHUNK_SIDE / 2, &ids, sizeof ids);
        }
    }
    uint64_t halves[2];
    memcpy(halves, &beyond, sizeof halves);
    return !(halves[0] | halves[1]);
}

/* Reorders the kinds so that a node's id is the index of its kind. */
static vx_status sort_kinds(map_block *block)
{
    for (size_t index = 0; index < block->name_count; index++) {
        for (uint16_t id; (id = block->ids[index]) != index;) {
            if (block->ids[id] == id)
                return vx_fail(block->context, VX_INVALID, "the id %u has two names", id);
            vx_cached_block *kind = block->kinds[index];
            block->kinds[index] = block->kinds[id];
            block->ids[index] = block->ids[id];
            block->kinds[id] = kind;
            block->ids[id] = id;
        }
    }
    return VX_OK;
}

/* Replaces each id by the index of its kind. This slow path is for tools that write any ids. */
static vx_status search_kinds(map_block *block)
{
    VX_TRY(vx_poll(block->context));
    for (size_t cell = 0; cell < VX_CHUNK_CELLS; cell++) {
        uint16_t index = 0;
        while (index < block->name_count && block->ids[index] != block->cells[cell])
            index++;
        if (index == block->name_count)
            return vx_fail(block->context, VX_INVALID, "a node has the id %u, which has no name",
                           block->cells[cell]);
        block->cells[cell] = index;
    }
    return VX_OK;
}

static vx_status vary_cell(map_block *block, uint16_t *cell, uint8_t param2)
{
    if (!(block->kinds[*cell]->variant_mask & param2))
        return VX_OK;
    vx_material_id id;
    VX_TRY(vx_block_material(block->context, block->cache, block->kinds[*cell], param2, &id));
    size_t index = block->name_count;
    while (index < block->material_count && block->materials[index] != id)
        index++;
    assert(index < VX_COUNT(block->materials));
    block->materials[index] = id;
    block->material_count += index == block->material_count;
    *cell = (uint16_t)index;
    return VX_OK;
}

/* Nearly all of param2 is 0, so whole rows are skipped. */
static vx_status apply_param2(map_block *block)
{
    static const uint8_t zeros[VX_CHUNK_SIDE];
    for (size_t row = 0; row < VX_CHUNK_ROWS; row++) {
        const uint8_t *param2 = block->nodes + PARAM2_AT + row * VX_CHUNK_SIDE;
        if (memcmp(param2, zeros, sizeof zeros) == 0)
            continue;
        uint16_t *cells = block->cells + first_cell_of_row(row);
        for (size_t x = 0; x < VX_CHUNK_SIDE; x++)
            VX_TRY(vary_cell(block, &cells[x], param2[x]));
    }
    return VX_OK;
}

static vx_status pack(map_block *block, const vx_chunk **chunk)
{
    size_t airs = 0;
    while (airs < block->name_count && block->kinds[airs]->air)
        airs++;
    if (airs > 0 && airs == block->name_count)
        return VX_OK;
    VX_TRY(copy_ids(block) && block->ids_are_indices ? sort_kinds(block) : search_kinds(block));
    for (size_t i = 0; i < block->name_count; i++)
        VX_TRY(vx_block_material(block->context, block->cache, block->kinds[i], 0,
                                 &block->materials[i]));
    if (block->uses_param2)
        VX_TRY(apply_param2(block));
    return vx_chunk_pack(block->context, block->cells, sizeof *block->cells, block->materials,
                         block->material_count, chunk);
}

static vx_status decode(vx_context *context, vx_map_decoder *decoder, vx_block_cache *cache,
                        vx_bytes blob, const vx_chunk **chunk)
{
    map_block block; /* This is too large to clear for every block. */
    block.context = context;
    block.cache = cache;
    vx_cursor cursor = {.context = context, blob, "its header", .big_endian = true};
    unsigned format = vx_cursor_u8(&cursor);
    VX_TRY(cursor.status);
    if (format < FIRST_FORMAT || format > ZSTD_FORMAT)
        return vx_fail(context, VX_INVALID, "its format is %u, and %d to %d can be read", format,
                       FIRST_FORMAT, ZSTD_FORMAT);
    VX_TRY(format == ZSTD_FORMAT ? read_zstd_format(&block, decoder, &cursor)
                                 : read_zlib_format(&block, &decoder->unpacked, &cursor, format));
    return pack(&block, chunk);
}

vx_status vx_map_block_decode(vx_context *context, vx_map_decoder *decoder, vx_block_cache *cache,
                              vx_bytes blob, const vx_chunk **chunk)
{
    *chunk = NULL;
    if (blob.size == 0 || blob.size > SHORT_BLOB)
        return decode(context, decoder, cache, blob, chunk);

    cached_blob *known = &decoder->cached[vx_hash_bytes(0, blob.data, blob.size) % CACHED_BLOBS];
    if (known->size == blob.size && memcmp(known->bytes, blob.data, blob.size) == 0) {
        if (!known->chunk)
            return VX_OK;
        /* A chunk of one material can be shared. Any other chunk caches a mesh for one place, so it
         * is copied. */
        *chunk = known->chunk->bits ? vx_chunk_copy(context, known->chunk) : vx_keep(known->chunk);
        return *chunk ? VX_OK : VX_NO_MEMORY;
    }
    VX_TRY(decode(context, decoder, cache, blob, chunk));
    memcpy(known->bytes, blob.data, blob.size);
    known->size = blob.size;
    vx_drop(known->chunk);
    known->chunk = vx_keep(*chunk);
    return VX_OK;
}
