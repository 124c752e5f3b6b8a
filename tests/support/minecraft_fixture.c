#include "tests/support/minecraft_fixture.h"

#include <lz4.h>

enum { SECTOR = 4096, LZ4_BLOCK = 1024 };

static void put_string(fixture *file, const char *text)
{
    put_number(file, (int64_t)strlen(text), 2);
    put_text(file, text);
}

static void put_header(fixture *file, const char *name, vx_nbt_type type)
{
    if (!name)
        return;
    put_number(file, type, 1);
    put_string(file, name);
}

fixture *nbt_root(vx_nbt_order order)
{
    fixture *file = new_fixture();
    file->big_endian = order == VX_NBT_JAVA;
    nbt_open(file, "");
    return file;
}

void nbt_open(fixture *file, const char *name)
{
    put_header(file, name, VX_NBT_COMPOUND);
}

void nbt_close(fixture *file)
{
    put_number(file, VX_NBT_END, 1);
}

void nbt_number(fixture *file, const char *name, vx_nbt_type type, int64_t value)
{
    put_header(file, name, type);
    put_number(file, value, (size_t)1 << (type - VX_NBT_BYTE));
}

void nbt_string(fixture *file, const char *name, const char *text)
{
    put_header(file, name, VX_NBT_STRING);
    put_string(file, text);
}

void nbt_list(fixture *file, const char *name, vx_nbt_type type, int64_t count)
{
    put_header(file, name, VX_NBT_LIST);
    put_number(file, type, 1);
    put_number(file, count, 4);
}

void nbt_vector(fixture *file, const char *name, int x, int y, int z)
{
    nbt_list(file, name, VX_NBT_INT, 3);
    put_numbers(file, 4, x, y, z);
}

void nbt_bytes(fixture *file, const char *name, const void *bytes, size_t count)
{
    put_header(file, name, VX_NBT_BYTES);
    put_number(file, (int64_t)count, 4);
    put_bytes(file, bytes, count);
}

void nbt_indices(fixture *file, const char *name, const uint16_t *indices, size_t count,
                 unsigned bits, bool spanning)
{
    uint64_t longs[VX_CHUNK_CELLS] = {0};
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        if (!spanning && at % 64 + bits > 64)
            at += 64 - at % 64;
        for (unsigned bit = 0; bit < bits; bit++, at++)
            longs[at / 64] |= (uint64_t)(indices[i] >> bit & 1) << at % 64;
    }
    put_header(file, name, VX_NBT_LONGS);
    put_number(file, (int64_t)(at + 63) / 64, 4);
    for (size_t i = 0; i < (at + 63) / 64; i++)
        put_number(file, (int64_t)longs[i], 8);
}

void nbt_block(fixture *file, const char *name, const char *key, const char *value)
{
    if (key) {
        nbt_open(file, "Properties");
        nbt_string(file, key, value);
        nbt_close(file);
    }
    nbt_string(file, "Name", name);
    nbt_close(file);
}

static void put_section(fixture *file, chunk_layout layout, const test_section *section)
{
    bool nested = layout >= LAYOUT_1_18_SNAPSHOT;
    if (nested)
        nbt_open(file, "block_states");
    if (section->bits > 0)
        nbt_indices(file, nested ? "data" : "BlockStates", section->cells, VX_CHUNK_CELLS,
                    section->bits, layout == LAYOUT_1_13);
    nbt_list(file, nested ? "palette" : "Palette", VX_NBT_COMPOUND, (int64_t)section->name_count);
    for (size_t i = 0; i < section->name_count; i++)
        nbt_block(file, section->names[i], NULL, NULL);
    if (nested)
        nbt_close(file);
    nbt_number(file, "Y", VX_NBT_BYTE, section->y);
    nbt_close(file);
}

fixture *anvil_chunk(chunk_layout layout, int x, int z, const test_section *sections, size_t count)
{
    fixture *file = nbt_root(VX_NBT_JAVA);
    if (layout != LAYOUT_1_18)
        nbt_open(file, "Level");
    nbt_list(file, layout == LAYOUT_1_18 ? "sections" : "Sections", VX_NBT_COMPOUND,
             (int64_t)count + 1);
    nbt_number(file, "Y", VX_NBT_BYTE, -100);
    nbt_close(file);
    for (size_t i = 0; i < count; i++)
        put_section(file, layout, &sections[i]);
    nbt_number(file, "xPos", VX_NBT_INT, x);
    nbt_number(file, "zPos", VX_NBT_INT, z);
    if (layout != LAYOUT_1_18)
        nbt_close(file);
    nbt_close(file);
    return file;
}

/* Returns an LZ4 stream whose first block is stored and whose other blocks are compressed. */
static fixture *lz4_stream(const fixture *chunk)
{
    fixture *stream = new_fixture();
    for (size_t at = 0, size = 1; size > 0; at += size) {
        char packed[LZ4_COMPRESSBOUND(LZ4_BLOCK)];
        size = chunk->size - at < LZ4_BLOCK ? chunk->size - at : LZ4_BLOCK;
        const char *block = (const char *)chunk->data + at;
        bool stored = at == 0 || size == 0;
        int packed_size =
            stored ? (int)size : LZ4_compress_default(block, packed, (int)size, sizeof packed);
        put_text(stream, "LZ4Block");
        put_number(stream, stored ? 0x16 : 0x26, 1);
        put_numbers(stream, 4, packed_size, (int64_t)size, 0);
        put_bytes(stream, stored ? block : packed, (size_t)packed_size);
    }
    return stream;
}

fixture *compressed_chunk(const fixture *chunk, int compression)
{
    if (compression == CHUNK_LZ4)
        return lz4_stream(chunk);
    if (compression != CHUNK_PLAIN)
        return compression == CHUNK_GZIP ? gzipped(chunk) : zlibbed(chunk);
    fixture *copy = new_fixture();
    put_fixture(copy, chunk);
    return copy;
}

fixture *new_region(void)
{
    static const uint8_t tables[2 * SECTOR];
    fixture *region = new_fixture();
    region->big_endian = true;
    put_bytes(region, tables, sizeof tables);
    return region;
}

void put_packed_chunk(fixture *region, int x, int z, int compression, const fixture *packed)
{
    static const uint8_t padding[SECTOR];
    put_bytes(region, padding, (SECTOR - region->size % SECTOR) % SECTOR);
    size_t sector = region->size / SECTOR, sectors = (packed->size + 4) / SECTOR + 1;
    memcpy(region->data + 4 * ((z & 31) * 32 + (x & 31)),
           (uint8_t[]){0, (uint8_t)(sector >> 8), (uint8_t)sector, (uint8_t)sectors}, 4);
    put_number(region, (int64_t)packed->size + 1, 4);
    put_number(region, compression, 1);
    put_fixture(region, packed);
}

void put_chunk(fixture *region, int x, int z, const fixture *chunk)
{
    put_packed_chunk(region, x, z, CHUNK_ZLIB, zlibbed(chunk));
}

vx_status try_import_folder(const named_fixture *files, const vx_import_options *options,
                            const vx_world **world)
{
    return vx_import_folder(context, &(vx_files){.folder = folder_of(files)},
                            options ? options : &(vx_import_options){0}, world);
}
