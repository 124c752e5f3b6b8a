#include "render/import/minecraft/region.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/import/minecraft/chunk_status.h"
#include "render/import/minecraft/linear.h"
#include "render/import/minecraft/lz4_stream.h"
#include "render/import/reader/unpack.h"

enum {
    REGION_SIDE = 32,
    REGION_CHUNKS = REGION_SIDE * REGION_SIDE,
    FARTHEST_REGION = (1 << 22) - 1, /* The blocks of this region still have 32-bit coordinates. */
    SECTOR = 4096,
    FIRST_SECTOR = 2,
    LAST_SECTOR = 1 << 18, /* A region has at most 1024 chunks of 255 sectors. */
    CHUNK_HEADER = 5,
    MOST_MOVES = 8, /* of one chunk while it is being read */
    USUAL_CHUNK_BYTES = 128 * 1024,
};

enum { GZIP = 1, ZLIB, UNCOMPRESSED, LZ4, EXTERNAL = 128 };

struct vx_region_reader {
    vx_region region; /* In an archive, this has the file's bytes. */
    int file;         /* or -1 */
    vx_buffer table, header;
    const vx_linear_region *linear; /* A .linear file has this in place of a table. */
    char path[PATH_MAX];
};

static uint32_t table_entry(vx_bytes table, size_t index)
{
    assert(index < REGION_CHUNKS && table.size >= SECTOR);
    return (uint32_t)vx_load_number(table.data + 4 * index, 4, true);
}

static bool starts_chunk(vx_bytes file, uint32_t entry)
{
    size_t at = (size_t)(entry >> 8) * SECTOR;
    if (at + CHUNK_HEADER > file.size)
        return false;
    uint64_t length = vx_load_number(file.data + at, 4, true);
    unsigned compression = file.data[at + 4] % EXTERNAL;
    return length > 0 && length <= (entry & 0xff) * SECTOR && compression >= GZIP &&
           compression <= LZ4;
}

/* A region has no signature. Most entries of its table must be valid, and one must lead to a
 * chunk. */
bool vx_region_recognizes(vx_bytes head)
{
    size_t valid = 0, invalid = 0, chunks = 0;
    for (size_t i = 0; i < REGION_CHUNKS && head.size >= SECTOR; i++) {
        uint32_t entry = table_entry(head, i);
        bool in_range = entry >> 8 >= FIRST_SECTOR && entry >> 8 <= LAST_SECTOR;
        valid += in_range;
        invalid += entry != 0 && !in_range;
        chunks += in_range && starts_chunk(head, entry);
    }
    return chunks > 0 && invalid <= valid;
}

void vx_region_name(const vx_region *region, char name[VX_REGION_NAME_SIZE])
{
    static const char *const extensions[VX_REGION_KINDS] = {"mca", "mcr", "linear"};
    snprintf(name, VX_REGION_NAME_SIZE, "r.%d.%d.%s", region->x, region->z,
             extensions[region->kind]);
}

bool vx_region_parse_name(const char *name, vx_region *region)
{
    if (strncmp(name, "r.", 2) != 0)
        return false;
    char *end, spelt[VX_REGION_NAME_SIZE];
    long first = strtol(name + 2, &end, 10), second = *end ? strtol(end + 1, NULL, 10) : 0;
    if (first < -FARTHEST_REGION || first > FARTHEST_REGION || second < -FARTHEST_REGION ||
        second > FARTHEST_REGION)
        return false;
    vx_region named = *region;
    named.x = (int32_t)first;
    named.z = (int32_t)second;
    for (named.kind = VX_MCA; named.kind < VX_REGION_KINDS; named.kind++) {
        vx_region_name(&named, spelt);
        if (strcmp(name, spelt) == 0) {
            *region = named;
            return true;
        }
    }
    return false;
}

bool vx_is_region_name(const char *name)
{
    return vx_region_parse_name(name, &(vx_region){0});
}

static void write_path(const vx_region *region, const char *name, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s%s%s", region->folder, *region->folder ? "/" : "", name);
}

static void write_own_path(const vx_region *region, char path[PATH_MAX])
{
    char name[VX_REGION_NAME_SIZE];
    vx_region_name(region, name);
    write_path(region, name, path);
}

bool vx_region_exists(const vx_region *region)
{
    char path[PATH_MAX];
    write_own_path(region, path);
    return vx_files_has(region->files, path, NULL);
}

/* Appends `most` bytes, or fewer where the file ends. */
static vx_status read_range(vx_context *context, const vx_region_reader *reader, uint64_t offset,
                            size_t most, vx_buffer *into)
{
    if (reader->file >= 0)
        return vx_files_read_open(context, reader->file, reader->path, offset, most, into);
    vx_bytes bytes = reader->region.bytes;
    if (offset >= bytes.size)
        return VX_OK;
    size_t left = bytes.size - offset;
    return vx_buffer_append(context, into, bytes.data + offset, most < left ? most : left);
}

static vx_status unpack_linear(vx_context *context, void *file, const void **object)
{
    const vx_linear_region *region = NULL;
    vx_status status = vx_linear_read(context, *(const vx_bytes *)file, false, &region);
    *object = region;
    return status;
}

/* The cache knows a region by its content, so a file that was saved again is unpacked again. */
static vx_status read_linear(vx_context *context, vx_region_reader *reader, vx_bytes file,
                             bool only_to_list)
{
    enum { USUAL_GROWTH = 6 }; /* from the file to its chunks, packed one by one */
    if (file.size == 0)
        return VX_OK;
    if (only_to_list || !reader->region.unpacked)
        return vx_linear_read(context, file, only_to_list, &reader->linear);
    uint64_t key = vx_hash_bytes(0, file.data, file.size);
    const void *unpacked;
    VX_TRY(vx_cache_fetch(context, reader->region.unpacked, (vx_bytes){(uint8_t *)&key, sizeof key},
                          file.size * USUAL_GROWTH, unpack_linear, &file, &unpacked));
    reader->linear = unpacked;
    return VX_OK;
}

static vx_status open_linear(vx_context *context, vx_region_reader *reader, bool only_to_list)
{
    if (reader->file < 0)
        return read_linear(context, reader, reader->region.bytes, only_to_list);
    vx_buffer file = {0};
    vx_status status = read_range(context, reader, 0, SIZE_MAX, &file);
    if (status == VX_OK)
        status = read_linear(context, reader, vx_buffer_bytes(&file), only_to_list);
    vx_buffer_free(&file);
    return status;
}

static vx_status open_region(vx_context *context, const vx_region *region, bool only_to_list,
                             vx_region_reader **opened)
{
    vx_region_reader *reader = *opened = vx_alloc_zeroed(context, 1, sizeof *reader);
    if (!reader)
        return VX_NO_MEMORY;
    reader->region = *region;
    reader->file = -1;
    if (region->bytes.size == 0) {
        write_own_path(region, reader->path);
        vx_status status = vx_files_open(context, region->files, reader->path,
                                         &reader->region.bytes, &reader->file);
        if (status != VX_OK)
            return status == VX_NOT_FOUND ? VX_OK : status;
    }
    if (region->kind == VX_LINEAR)
        return open_linear(context, reader, only_to_list);
    VX_TRY(read_range(context, reader, 0, SECTOR, &reader->table));
    if (reader->table.size > 0 && reader->table.size < SECTOR)
        return vx_fail(context, VX_INVALID, "the region's table is cut off");
    return VX_OK;
}

vx_status vx_region_open(vx_context *context, const vx_region *region, vx_region_reader **opened)
{
    return open_region(context, region, false, opened);
}

void vx_region_close(vx_region_reader *reader)
{
    if (!reader)
        return;
    if (reader->file >= 0)
        close(reader->file);
    vx_drop(reader->linear);
    vx_buffer_free(&reader->table);
    vx_buffer_free(&reader->header);
    vx_free(reader);
}

/* Returns 0 for a chunk that the region lacks. */
static uint32_t entry_of(const vx_region_reader *reader, size_t index)
{
    if (reader->linear)
        return reader->linear->chunks[index].size;
    return reader->table.size ? table_entry(vx_buffer_bytes(&reader->table), index) : 0;
}

vx_status vx_region_list(vx_context *context, const vx_region *region, vx_page *page)
{
    *page = (vx_page){.x = region->x, .z = region->z};
    if (region->bytes.size == 0) {
        char path[PATH_MAX];
        write_own_path(region, path);
        page->stamp = vx_files_stamp(region->files, path);
    }
    vx_region_reader *reader;
    vx_status status = open_region(context, region, true, &reader);
    for (size_t i = 0; i < REGION_CHUNKS && (status == VX_OK || status == VX_INVALID); i++)
        if (status == VX_INVALID || entry_of(reader, i) != 0)
            page->columns[i / REGION_SIDE] |= 1u << i % REGION_SIDE;
    vx_region_close(reader);
    return status == VX_INVALID ? VX_OK : status;
}

static vx_status read_external(vx_context *context, const vx_region *region, int32_t x, int32_t z,
                               vx_buffer *record)
{
    char name[VX_REGION_NAME_SIZE], path[PATH_MAX];
    uint64_t size;
    snprintf(name, sizeof name, "c.%d.%d.mcc", x, z);
    write_path(region, name, path);
    vx_status status = VX_NOT_FOUND;
    if (region->files && vx_files_has(region->files, path, &size)) {
        VX_TRY(vx_check_unpacked(context, size));
        status = vx_files_read(context, region->files, path, 0, size, record);
    }
    if (status == VX_NOT_FOUND)
        return vx_fail(context, VX_INVALID,
                       "it lies in a .mcc file beside the region; give the world's whole folder");
    return status;
}

static vx_status read_record(vx_context *context, vx_region_reader *reader, uint32_t entry,
                             int32_t x, int32_t z, vx_buffer *record)
{
    uint64_t offset = (uint64_t)(entry >> 8) * SECTOR;
    vx_buffer *header = &reader->header;
    vx_buffer_truncate(header, 0);
    VX_TRY(read_range(context, reader, offset, CHUNK_HEADER, header));
    if (entry >> 8 < FIRST_SECTOR || header->size < CHUNK_HEADER)
        return vx_fail(context, VX_INVALID, "it lies outside the file, which may be cut off");
    VX_TRY(vx_buffer_append(context, record, &header->data[4], 1));
    if (header->data[4] >= EXTERNAL)
        return read_external(context, &reader->region, x, z, record);
    /* The length should include the compression byte, but some writers omit it. Reading one byte
     * too many works for both. */
    return read_range(context, reader, offset + CHUNK_HEADER, vx_load_number(header->data, 4, true),
                      record);
}

/* The game saves a chunk to new sectors, and may give the old ones to another chunk. So the entry
 * must still be the same once the chunk has been read. */
static vx_status refresh_entry(vx_context *context, vx_region_reader *reader, size_t index)
{
    vx_buffer *entry = &reader->header;
    vx_buffer_truncate(entry, 0);
    VX_TRY(read_range(context, reader, 4 * index, 4, entry));
    if (entry->size == 4)
        memcpy(reader->table.data + 4 * index, entry->data, 4);
    return VX_OK;
}

vx_status vx_region_fetch(vx_context *context, vx_region_reader *reader, int32_t x, int32_t z,
                          vx_buffer *record)
{
    size_t index = (size_t)(z & (REGION_SIDE - 1)) * REGION_SIDE + (size_t)(x & (REGION_SIDE - 1));
    uint32_t entry = entry_of(reader, index);
    if (entry == 0)
        return VX_OK;
    if (reader->linear) {
        VX_TRY(vx_buffer_append(context, record, &(uint8_t){UNCOMPRESSED}, 1));
        return vx_linear_chunk(context, reader->linear, index, record);
    }
    const size_t start = record->size;
    for (int moves = 0; moves < MOST_MOVES; moves++, entry = entry_of(reader, index)) {
        vx_status status = read_record(context, reader, entry, x, z, record);
        VX_TRY(refresh_entry(context, reader, index));
        if (entry == entry_of(reader, index))
            return status;
        vx_buffer_truncate(record, start);
    }
    return vx_fail(context, VX_INVALID, "it is being saved without a pause");
}

static vx_status unpack_chunk(vx_context *context, unsigned compression, vx_bytes packed,
                              vx_buffer *into)
{
    vx_buffer_truncate(into, 0);
    switch (compression) {
    case GZIP:
    case ZLIB:
        return vx_inflate(context, compression == GZIP ? VX_WRAP_GZIP : VX_WRAP_ZLIB, packed,
                          USUAL_CHUNK_BYTES, into, NULL);
    case UNCOMPRESSED:
        return vx_buffer_append(context, into, packed.data, packed.size);
    case LZ4:
        return vx_unpack_lz4_stream(context, packed, into);
    default:
        return vx_fail(context, VX_INVALID, "its compression, %u, is none of the game's four",
                       compression);
    }
}

vx_status vx_region_parse_chunk(vx_context *context, vx_bytes record, vx_buffer *unpacked,
                                vx_nbt_document *document)
{
    enum { USUAL_TAGS = 2048 }; /* Room for them at once spares a dozen copies. */
    assert(record.size > 0);
    VX_TRY(unpack_chunk(context, record.data[0] % EXTERNAL,
                        (vx_bytes){record.data + 1, record.size - 1}, unpacked));
    VX_TRY(vx_reserve(context, &document->tags, &document->capacity, USUAL_TAGS,
                      sizeof *document->tags));
    return vx_nbt_parse(context, vx_buffer_bytes(unpacked), VX_NBT_JAVA, document);
}

vx_status vx_region_sample(vx_context *context, const vx_region *region, vx_chunk_visitor *visit,
                           void *argument)
{
    enum { STRIDE = 397 }; /* Any odd stride reaches every chunk once. */
    vx_buffer record = {0}, unpacked = {0};
    vx_nbt_document document = {0};
    vx_region_reader *reader;
    vx_status status = vx_region_open(context, region, &reader);
    for (size_t i = 0; i < REGION_CHUNKS && status == VX_OK; i++) {
        size_t index = i * STRIDE % REGION_CHUNKS;
        if (entry_of(reader, index) == 0)
            continue;
        vx_buffer_truncate(&record, 0);
        status = vx_region_fetch(context, reader,
                                 region->x * REGION_SIDE + (int32_t)(index % REGION_SIDE),
                                 region->z * REGION_SIDE + (int32_t)(index / REGION_SIDE), &record);
        if (status == VX_OK)
            status = vx_region_parse_chunk(context, vx_buffer_bytes(&record), &unpacked, &document);
        if (status == VX_OK && visit(argument, index, document.tags))
            break;
        if (status == VX_OK || status == VX_INVALID)
            status = vx_poll(context);
    }
    vx_nbt_document_free(&document);
    vx_buffer_free(&unpacked);
    vx_buffer_free(&record);
    vx_region_close(reader);
    return status == VX_INVALID ? VX_OK : status; /* Reading the chunks reports the damage. */
}

/* The regions that chunks claim to lie in. A chunk that a tool has moved may keep its old place. */
typedef struct place_votes {
    struct place_tally {
        int32_t x, z;
        int votes;
    } places[REGION_CHUNKS];
    size_t count, leader;
    bool has_whole_chunk, has_sections, has_stacks;
} place_votes;

static bool read_chunk_coordinate(const vx_nbt *root, const char *key, int64_t *chunk)
{
    return vx_nbt_number(vx_nbt_find(vx_chunk_level(root), key), chunk) &&
           *chunk / REGION_SIDE > -FARTHEST_REGION && *chunk / REGION_SIDE < FARTHEST_REGION;
}

static bool vote_for_position(void *argument, size_t index, const vx_nbt *root)
{
    enum { TRUSTED_VOTE = 4, DECISIVE_LEAD = 16 * TRUSTED_VOTE };
    place_votes *votes = argument;
    const vx_nbt *level = vx_chunk_level(root);
    votes->has_whole_chunk = true;
    votes->has_sections |= vx_nbt_find(level, "sections") || vx_nbt_find(level, "Sections");
    votes->has_stacks |= vx_nbt_find(level, "Blocks") != NULL;
    int64_t x, z;
    if (!read_chunk_coordinate(root, "xPos", &x) || !read_chunk_coordinate(root, "zPos", &z))
        return false;
    int64_t column = x & (REGION_SIDE - 1), row = z & (REGION_SIDE - 1);
    struct place_tally *place = votes->places, *end = place + votes->count;
    *end = (struct place_tally){(int32_t)((x - column) / REGION_SIDE),
                                (int32_t)((z - row) / REGION_SIDE), 0};
    while (place->x != end->x || place->z != end->z)
        place++;
    votes->count += place == end;
    /* A chunk whose coordinates do not match its slot in the table has certainly been moved. */
    place->votes += row * REGION_SIDE + column == (int64_t)index ? TRUSTED_VOTE : 1;
    if (place->votes > votes->places[votes->leader].votes)
        votes->leader = (size_t)(place - votes->places);

    int lead = 0;
    for (size_t i = 0; i < votes->count; i++)
        lead += i == votes->leader ? votes->places[i].votes : -votes->places[i].votes;
    return lead >= DECISIVE_LEAD;
}

vx_status vx_region_locate(vx_context *context, vx_region *region, bool *found)
{
    place_votes votes = {0};
    VX_TRY(vx_region_sample(context, region, vote_for_position, &votes));
    *found = votes.count > 0 || votes.has_sections || !votes.has_whole_chunk;
    if (region->kind == VX_MCA && votes.has_stacks)
        region->kind = VX_MCR;
    region->x = votes.places[votes.leader].x;
    region->z = votes.places[votes.leader].z;
    return VX_OK;
}
