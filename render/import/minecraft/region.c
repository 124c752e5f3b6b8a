#include "render/import/minecraft/region.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "render/import/minecraft/chunk_status.h"
#include "render/import/minecraft/lz4_stream.h"
#include "render/import/minecraft/sections.h"
#include "render/import/reader/unpack.h"

enum {
    REGION_SIDE = 32,
    REGION_CHUNKS = REGION_SIDE * REGION_SIDE,
    PAGE_SIDE = 8,
    PAGES_ACROSS = REGION_SIDE / PAGE_SIDE,
    FARTHEST_REGION = (1 << 22) - 1, /* The blocks of this region still have 32-bit coordinates. */
    SECTOR = 4096,
    FIRST_SECTOR = 2,
    LAST_SECTOR = 1 << 18, /* A region has at most 1024 chunks of 255 sectors. */
    CHUNK_HEADER = 5,
    USUAL_CHUNK_BYTES = 128 * 1024,
    PATH_SIZE = 128,
};

enum { GZIP = 1, ZLIB, UNCOMPRESSED, LZ4, EXTERNAL = 128 };
/* The buffers for reading one chunk. */
typedef struct chunk_scratch {
    vx_buffer packed, unpacked;
    vx_nbt_document document;
} chunk_scratch;

static void free_scratch(chunk_scratch *scratch)
{
    vx_buffer_free(&scratch->packed);
    vx_buffer_free(&scratch->unpacked);
    vx_nbt_document_free(&scratch->document);
}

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

bool vx_region_parse_name(const char *name, int32_t *x, int32_t *z)
{
    if (strncmp(name, "r.", 2) != 0)
        return false;
    char *end, spelt[PATH_SIZE];
    long first = strtol(name + 2, &end, 10), second = *end ? strtol(end + 1, NULL, 10) : 0;
    snprintf(spelt, sizeof spelt, "r.%ld.%ld.mca", first, second);
    if (strcmp(name, spelt) != 0 || first < -FARTHEST_REGION || first > FARTHEST_REGION ||
        second < -FARTHEST_REGION || second > FARTHEST_REGION)
        return false;
    *x = (int32_t)first;
    *z = (int32_t)second;
    return true;
}

static int32_t chunk_x(const vx_region *region, size_t index)
{
    return region->x * REGION_SIDE + (int32_t)(index % REGION_SIDE);
}

static int32_t chunk_z(const vx_region *region, size_t index)
{
    return region->z * REGION_SIDE + (int32_t)(index / REGION_SIDE);
}

static void write_path(const vx_region *region, char letter, int32_t x, int32_t z,
                       const char *extension, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "%s%s%c.%d.%d.%s", region->folder, *region->folder ? "/" : "", letter,
             x, z, extension);
}

/* Sets `range` to `most` bytes, or fewer where the file ends. They may be stored in `buffer`. */
static vx_status read_range(vx_context *context, const vx_region *region, uint64_t offset,
                            size_t most, vx_buffer *buffer, vx_bytes *range)
{
    if (!region->open_path) {
        offset = offset < region->bytes.size ? offset : region->bytes.size;
        size_t left = region->bytes.size - offset;
        *range = (vx_bytes){left ? region->bytes.data + offset : NULL, most < left ? most : left};
        return VX_OK;
    }
    vx_buffer_truncate(buffer, 0);
    VX_TRY(vx_files_read_open(context, region->file, region->open_path, offset, most, buffer));
    *range = vx_buffer_bytes(buffer);
    return VX_OK;
}

static vx_status read_external(vx_context *context, const vx_region *region, size_t index,
                               vx_buffer *buffer, vx_bytes *packed)
{
    char path[PATH_SIZE];
    uint64_t size;
    write_path(region, 'c', chunk_x(region, index), chunk_z(region, index), "mcc", path);
    if (!region->files || !vx_files_has(region->files, path, &size))
        return vx_fail(context, VX_INVALID,
                       "it lies in a .mcc file beside the region; give the world's whole folder");
    VX_TRY(vx_check_unpacked(context, size));
    vx_buffer_truncate(buffer, 0);
    VX_TRY(vx_files_read(context, region->files, path, 0, size, buffer));
    *packed = vx_buffer_bytes(buffer);
    return VX_OK;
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

/* Reads and parses one chunk, and leaves its NBT in scratch->document. */
static vx_status read_chunk(vx_context *context, const vx_region *region, size_t index,
                            uint32_t entry, chunk_scratch *scratch)
{
    uint64_t offset = (uint64_t)(entry >> 8) * SECTOR;
    vx_bytes header, packed;
    VX_TRY(read_range(context, region, offset, CHUNK_HEADER, &scratch->packed, &header));
    if (entry >> 8 < FIRST_SECTOR || header.size < CHUNK_HEADER)
        return vx_fail(context, VX_INVALID, "it lies outside the file, which may be cut off");
    size_t length = vx_load_number(header.data, 4, true);
    unsigned compression = header.data[4];

    /* `length` should include the compression byte, but some writers omit it. Reading one byte too
     * many works for both. */
    if (compression >= EXTERNAL)
        VX_TRY(read_external(context, region, index, &scratch->packed, &packed));
    else
        VX_TRY(
            read_range(context, region, offset + CHUNK_HEADER, length, &scratch->packed, &packed));
    VX_TRY(unpack_chunk(context, compression % EXTERNAL, packed, &scratch->unpacked));
    return vx_nbt_parse(context, vx_buffer_bytes(&scratch->unpacked), VX_NBT_JAVA,
                        &scratch->document);
}

/* Makes a copy of a region that can be read: its file is opened unless its bytes are in memory.
 * The copy borrows `path`. Call close_region on it whatever the result. */
static vx_status open_region(vx_context *context, const vx_region *region, char path[PATH_SIZE],
                             vx_region *opened)
{
    *opened = *region;
    if (region->bytes.size > 0)
        return VX_OK;
    write_path(region, 'r', region->x, region->z, "mca", path);
    VX_TRY(vx_files_open(context, region->files, path, &opened->bytes, &opened->file));
    opened->open_path = opened->file >= 0 ? path : NULL;
    return VX_OK;
}

static void close_region(const vx_region *opened)
{
    if (opened->open_path)
        close(opened->file);
}

/* Returns true when it has seen enough chunks. */
typedef bool chunk_visitor(void *argument, size_t index, const vx_nbt *root);

/* Visits the undamaged chunks in a scattered order, so that the first few are a fair sample. */
static vx_status sample_chunks(vx_context *context, const vx_region *region, chunk_visitor *visit,
                               void *argument)
{
    enum { STRIDE = 397 }; /* Any odd stride reaches every chunk once. */
    char path[PATH_SIZE];
    vx_region opened;
    chunk_scratch scratch = {0};
    vx_buffer buffer = {0};
    vx_bytes table = {0};
    vx_status status = open_region(context, region, path, &opened);
    if (status == VX_OK)
        status = read_range(context, &opened, 0, SECTOR, &buffer, &table);
    for (size_t i = 0; i < REGION_CHUNKS && table.size == SECTOR && status == VX_OK; i++) {
        size_t index = i * STRIDE % REGION_CHUNKS;
        if (table_entry(table, index) == 0)
            continue;
        status = read_chunk(context, &opened, index, table_entry(table, index), &scratch);
        if (status == VX_OK && visit(argument, index, scratch.document.tags))
            break;
        if (status == VX_OK || status == VX_INVALID)
            status = vx_poll(context);
    }
    vx_buffer_free(&buffer);
    free_scratch(&scratch);
    close_region(&opened);
    return status == VX_INVALID ? VX_OK : status; /* Reading the pages reports the damage. */
}

static bool is_finished(void *found, size_t index, const vx_nbt *root)
{
    (void)index;
    return *(bool *)found = vx_chunk_status_of(root) == VX_CHUNK_FINISHED;
}

vx_status vx_region_find_finished(vx_context *context, const vx_region *region, bool *found)
{
    return sample_chunks(context, region, is_finished, found);
}

/* The regions that chunks claim to lie in. A chunk that a tool has moved may keep its old place. */
typedef struct place_votes {
    struct place_tally {
        int32_t x, z;
        int votes;
    } places[REGION_CHUNKS];
    size_t count, leader;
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
    VX_TRY(sample_chunks(context, region, vote_for_position, &votes));
    *found = votes.count > 0;
    region->x = votes.places[votes.leader].x;
    region->z = votes.places[votes.leader].z;
    return VX_OK;
}

typedef struct page_reader {
    const vx_region *region;
    vx_damage *damage;
    vx_bytes table;
    uint16_t indices[PAGE_SIDE * PAGE_SIDE]; /* The chunks to read, by their index in the table. */
} page_reader;

static vx_status decode_chunk(void *source, const vx_record *record)
{
    page_reader *page = source;
    const vx_region *region = page->region;
    size_t index = page->indices[record->number];
    chunk_scratch scratch = {0};
    vx_status status =
        read_chunk(record->context, region, index, table_entry(page->table, index), &scratch);
    if (status == VX_OK &&
        (region->unfinished || vx_chunk_status_of(scratch.document.tags) != VX_CHUNK_UNFINISHED))
        status = vx_sections_decode(record, scratch.document.tags, chunk_x(region, index),
                                    chunk_z(region, index), region->only);
    free_scratch(&scratch);
    return status;
}

static vx_status note_damage(void *source, const vx_record *record)
{
    page_reader *page = source;
    const vx_region *region = page->region;
    size_t index = page->indices[record->number];
    vx_damage_add(page->damage, "chunk (%d, %d) of r.%d.%d.mca: %.280s", chunk_x(region, index),
                  chunk_z(region, index), region->x, region->z, record->context->error.detail);
    return VX_OK;
}

/* Returns the box of the chunks from `first` to `last`, at all heights. */
static vx_box columns_box(const vx_region *region, size_t first, size_t last)
{
    vx_box box =
        vx_box_union(vx_chunk_box((int32_t[]){chunk_x(region, first), 0, chunk_z(region, first)}),
                     vx_chunk_box((int32_t[]){chunk_x(region, last), 0, chunk_z(region, last)}));
    box.from[1] = INT32_MIN;
    box.to[1] = INT32_MAX;
    return box;
}

static size_t index_in_page(unsigned page, unsigned place)
{
    return (page / PAGES_ACROSS * PAGE_SIDE + place / PAGE_SIDE) * REGION_SIDE +
           page % PAGES_ACROSS * PAGE_SIDE + place % PAGE_SIDE;
}

/* Lists the page's chunks that exist and touch the crop, and returns their number. */
static size_t choose_chunks(page_reader *reader, unsigned page)
{
    size_t count = 0;
    for (unsigned place = 0; place < VX_COUNT(reader->indices); place++) {
        size_t index = index_in_page(page, place);
        if (table_entry(reader->table, index) != 0 &&
            vx_touches_crop(reader->region->only, columns_box(reader->region, index, index)))
            reader->indices[count++] = (uint16_t)index;
    }
    return count;
}

static vx_status read_page(vx_context *context, const vx_region *region, unsigned page,
                           vx_block_cache *cache, vx_damage *damage, vx_chunk_list *chunks)
{
    page_reader reader = {.region = region, .damage = damage};
    vx_buffer table = {0};
    vx_status status = read_range(context, region, 0, SECTOR, &table, &reader.table);
    if (status == VX_OK && reader.table.size == SECTOR) {
        vx_records records = {&reader, choose_chunks(&reader, page), decode_chunk, note_damage};
        if (records.count > 0)
            status = vx_records_decode(context, &records, cache, chunks);
    } else if (table.size > 0 && page == 0) { /* Empty files are normal. */
        vx_damage_add(damage, "r.%d.%d.mca, whose table is cut off", region->x, region->z);
    }
    vx_buffer_free(&table);
    return status;
}

vx_status vx_region_read_page(vx_context *context, const vx_region *region, unsigned page,
                              vx_block_cache *cache, vx_damage *damage, vx_chunk_list *chunks)
{
    assert(page < VX_REGION_PAGES);
    size_t first = index_in_page(page, 0), last = index_in_page(page, PAGE_SIDE * PAGE_SIDE - 1);
    if (!vx_touches_crop(region->only, columns_box(region, first, last)))
        return VX_OK;

    char path[PATH_SIZE];
    vx_region opened;
    vx_status status = open_region(context, region, path, &opened);
    if (status == VX_OK) {
        status = read_page(context, &opened, page, cache, damage, chunks);
    } else if (status == VX_INVALID) { /* The file is a symbolic link that leads nowhere. */
        if (page == 0 || damage->count == 0)
            vx_damage_add(damage, "%s", context->error.detail);
        status = VX_OK;
    }
    close_region(&opened);
    return status;
}
