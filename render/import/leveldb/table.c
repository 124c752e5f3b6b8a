#include "render/import/leveldb/table.h"

#include <inttypes.h>
#include <stdio.h>

#include "render/base/bisect.h"
#include "render/base/memory.h"
#include "render/import/reader/unpack.h"

enum {
    FOOTER_SIZE = 48,
    MAGIC_SIZE = 8,
    TRAILER_SIZE = 5,              /* After each block come its compression and a checksum. */
    USUAL_BLOCK_SIZE = 256 * 1024, /* The game ends a block once it has 160 KiB. */
    LONGEST_KEY = 65536,
};

enum { UNCOMPRESSED = 0, ZLIB = 2, RAW_DEFLATE = 4 };

static const uint64_t table_magic = 0xdb4775248b80fb57;

typedef struct block_place {
    uint64_t offset, size;
    size_t key_at, key_size; /* No key of the block is greater than this one of `keys`. */
} block_place;

typedef struct vx_table_index {
    block_place *blocks;
    size_t count, capacity;
    vx_buffer keys;
} vx_table_index;

static void release_index(void *object)
{
    vx_table_index *index = object;
    vx_free(index->blocks);
    vx_buffer_free(&index->keys);
}

static vx_status read_packed(vx_table_reader *reader, uint64_t offset, size_t size)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%06" PRIu64 ".ldb", reader->folder, reader->table->number);
    vx_buffer_truncate(&reader->packed, 0);
    VX_TRY(vx_files_read(reader->context, reader->files, path, offset, size, &reader->packed));
    return reader->packed.size == size ? VX_OK
                                       : vx_fail(reader->context, VX_INVALID, "it is cut off");
}

static vx_status unpack_block(vx_table_reader *reader, vx_bytes packed, unsigned compression)
{
    vx_buffer_truncate(&reader->block, 0);
    if (compression == UNCOMPRESSED)
        return vx_buffer_append(reader->context, &reader->block, packed.data, packed.size);
    if (compression != ZLIB && compression != RAW_DEFLATE)
        return vx_fail(reader->context, VX_INVALID,
                       "a block's compression, %u, is none that the game uses", compression);
    return vx_inflate(reader->context, compression == ZLIB ? VX_WRAP_ZLIB : VX_WRAP_NONE, packed,
                      USUAL_BLOCK_SIZE, &reader->block, NULL);
}

/* Sets `entries` to a block's entries, without the list of restart points that ends it. */
static vx_status read_block(vx_table_reader *reader, block_place place)
{
    vx_context *context = reader->context;
    VX_TRY(vx_poll(context));
    if (place.size > context->max_unpacked)
        return vx_fail(context, VX_INVALID, "a block is larger than --max-body");
    VX_TRY(read_packed(reader, place.offset, place.size + TRAILER_SIZE));
    const uint8_t *packed = reader->packed.data;
    if (vx_leveldb_checksum((vx_bytes){packed, place.size + 1}) !=
        vx_load_number(packed + place.size + 1, 4, false))
        return vx_fail(context, VX_INVALID, "the block at byte %" PRIu64 " has a wrong checksum",
                       place.offset);
    VX_TRY(unpack_block(reader, (vx_bytes){packed, place.size}, packed[place.size]));

    vx_bytes block = vx_buffer_bytes(&reader->block);
    uint64_t restarts = block.size < 4 ? 0 : vx_load_number(block.data + block.size - 4, 4, false);
    if (restarts >= block.size / 4)
        return vx_fail(context, VX_INVALID, "a block is too short for its restart points");
    block.size -= 4 * (restarts + 1);
    reader->entries = (vx_cursor){context, block, .part = "a block"};
    vx_buffer_truncate(&reader->key, 0);
    return VX_OK;
}

/* An entry's key begins with some bytes of the key before it, and ends with its tag. */
static vx_status read_entry(vx_table_reader *reader)
{
    vx_cursor *entries = &reader->entries;
    uint64_t shared = vx_leveldb_number(entries), own = vx_leveldb_number(entries);
    uint64_t value_size = vx_leveldb_number(entries);
    vx_bytes rest = vx_cursor_take(entries, own, 1), value = vx_cursor_take(entries, value_size, 1);
    VX_TRY(entries->status);
    if (shared > reader->key.size || shared + own < VX_LEVELDB_TAG_SIZE ||
        shared + own > LONGEST_KEY)
        return vx_cursor_fail(entries, "a key has an impossible length");
    vx_buffer_truncate(&reader->key, shared);
    VX_TRY(vx_buffer_append(reader->context, &reader->key, rest.data, rest.size));
    vx_bytes key = {reader->key.data, reader->key.size - VX_LEVELDB_TAG_SIZE};
    reader->entry = (vx_leveldb_entry){
        key, value, vx_load_number(key.data + key.size, VX_LEVELDB_TAG_SIZE, false)};
    return VX_OK;
}

static block_place read_place(vx_cursor *cursor)
{
    uint64_t offset = vx_leveldb_number(cursor);
    return (block_place){offset, .size = vx_leveldb_number(cursor)};
}

static vx_status read_index(vx_table_reader *reader, vx_table_index *index)
{
    vx_context *context = reader->context;
    VX_TRY(read_packed(reader, reader->table->size - FOOTER_SIZE, FOOTER_SIZE));
    vx_cursor footer = {context, vx_buffer_bytes(&reader->packed), .part = "the footer"};
    if (vx_load_number(footer.bytes.data + FOOTER_SIZE - MAGIC_SIZE, MAGIC_SIZE, false) !=
        table_magic)
        return vx_fail(context, VX_INVALID, "it does not end as a table does");
    read_place(&footer); /* This one leads to the Bloom filters, which ranges cannot use. */
    block_place own = read_place(&footer);
    VX_TRY(footer.status);
    VX_TRY(read_block(reader, own));

    while (vx_cursor_left(&reader->entries) > 0) {
        VX_TRY(read_entry(reader));
        vx_cursor value = {context, reader->entry.value, .part = "the index"};
        block_place place = read_place(&value);
        VX_TRY(value.status);
        place.key_at = index->keys.size;
        place.key_size = reader->entry.key.size;
        VX_TRY(vx_buffer_append(context, &index->keys, reader->entry.key.data, place.key_size));
        VX_TRY(
            vx_reserve(context, &index->blocks, &index->capacity, index->count + 1, sizeof place));
        index->blocks[index->count++] = place;
    }
    return VX_OK;
}

static vx_status enter_table(vx_table_reader *reader, const vx_leveldb_table *table)
{
    vx_drop(reader->index);
    reader->table = table;
    reader->has_block = false;
    reader->index = vx_slot_get(&table->index);
    if (reader->index)
        return VX_OK;
    vx_table_index *index = vx_new(reader->context, sizeof *index, release_index);
    vx_status status = index ? read_index(reader, index) : VX_NO_MEMORY;
    if (status == VX_OK)
        reader->index = vx_slot_offer(&table->index, index);
    else
        vx_drop(index);
    return status;
}

static vx_status enter_block(vx_table_reader *reader, size_t number)
{
    if (reader->has_block && reader->block_number == number) {
        reader->entries.at = 0;
        return VX_OK;
    }
    reader->block_number = number;
    reader->has_block = false;
    if (number < reader->index->count) {
        VX_TRY(read_block(reader, reader->index->blocks[number]));
        reader->has_block = true;
    }
    return VX_OK;
}

vx_status vx_table_next(vx_table_reader *reader)
{
    reader->has_entry = false;
    while (!reader->has_block || vx_cursor_left(&reader->entries) == 0) {
        if (!reader->index || reader->block_number + 1 >= reader->index->count)
            return VX_OK;
        VX_TRY(enter_block(reader, reader->block_number + 1));
    }
    vx_status status = read_entry(reader);
    reader->has_entry = reader->has_block = status == VX_OK;
    return status;
}

static vx_bytes bound_of(const vx_table_index *index, size_t block)
{
    return (vx_bytes){index->keys.data + index->blocks[block].key_at,
                      index->blocks[block].key_size};
}

vx_status vx_table_seek(vx_table_reader *reader, const vx_leveldb_table *table, vx_bytes key)
{
    reader->has_entry = false;
    if (reader->table != table || !reader->index)
        VX_TRY(enter_table(reader, table));
    size_t block;
    VX_BISECT(block, reader->index->count,
              vx_leveldb_compare(bound_of(reader->index, block), key) < 0);
    VX_TRY(enter_block(reader, block));
    do
        VX_TRY(vx_table_next(reader));
    while (reader->has_entry && vx_leveldb_compare(reader->entry.key, key) < 0);
    return VX_OK;
}

void vx_table_reader_free(vx_table_reader *reader)
{
    vx_drop(reader->index);
    vx_buffer_free(&reader->packed);
    vx_buffer_free(&reader->block);
    vx_buffer_free(&reader->key);
}
