/* Writes NBT, Anvil chunks and regions for the tests. */
#ifndef VX_TESTS_SUPPORT_MINECRAFT_FIXTURE_H
#define VX_TESTS_SUPPORT_MINECRAFT_FIXTURE_H

#include "render/import/minecraft/nbt.h"
#include "tests/support/fixture.h"

/* Starts a document and opens its root. In the functions below, a NULL name writes a list
 * element. */
fixture *nbt_root(vx_nbt_order order);
void nbt_open(fixture *file, const char *name);
void nbt_close(fixture *file);
void nbt_number(fixture *file, const char *name, vx_nbt_type type, int64_t value);
void nbt_string(fixture *file, const char *name, const char *text);
/* Starts a list. The caller writes its `count` elements next. */
void nbt_list(fixture *file, const char *name, vx_nbt_type type, int64_t count);
void nbt_vector(fixture *file, const char *name, int x, int y, int z);
void nbt_bytes(fixture *file, const char *name, const void *bytes, size_t count);
void nbt_indices(fixture *file, const char *name, const uint16_t *indices, size_t count,
                 unsigned bits, bool spanning);
/* Writes an entry of a Java palette with one property, or with none if `key` is NULL. */
void nbt_block(fixture *file, const char *name, const char *key, const char *value);

typedef enum chunk_layout {
    LAYOUT_1_13,
    LAYOUT_1_16,
    LAYOUT_1_18_SNAPSHOT,
    LAYOUT_1_18,
    CHUNK_LAYOUTS
} chunk_layout;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the height reads best first */
typedef struct test_section {
    int y;
    const char *const *names;
    size_t name_count;
    unsigned bits; /* With 0, no indices are written. */
    uint16_t cells[VX_CHUNK_CELLS];
} test_section;

/* Returns a chunk that has a section with only light, and then the given sections. */
fixture *anvil_chunk(chunk_layout layout, int x, int z, const test_section *sections, size_t count);

enum { CHUNK_GZIP = 1, CHUNK_ZLIB, CHUNK_PLAIN, CHUNK_LZ4, CHUNK_EXTERNAL = 128 };

fixture *compressed_chunk(const fixture *chunk, int compression);
fixture *new_region(void);
/* Adds a chunk that is already compressed. Like some writers, it leaves the last sector
 * unpadded. */
void put_packed_chunk(fixture *region, int x, int z, int compression, const fixture *packed);
void put_chunk(fixture *region, int x, int z, const fixture *chunk);

/* Calls vx_import_folder on a folder with these files. `options` may be NULL. */
vx_status try_import_folder(const named_fixture *files, const vx_import_options *options,
                            const vx_world **world);

#endif
