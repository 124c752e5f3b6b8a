/* Files that the tests write for the readers, and the checks that every reader must pass.
 * Fixtures lie outside the budget and last until the test ends, so nothing frees them. */
#ifndef VX_TESTS_SUPPORT_FIXTURE_H
#define VX_TESTS_SUPPORT_FIXTURE_H

#include "render/import/import.h"
#include "tests/support/unit.h"

typedef struct fixture {
    uint8_t *data;
    size_t size, capacity;
    bool big_endian; /* for put_number */
    struct fixture *older;
} fixture;

/* Empty and little-endian. */
fixture *new_fixture(void);
fixture *text_fixture(const char *text);
vx_bytes fixture_bytes(const fixture *file);

void put_bytes(fixture *file, const void *data, size_t size);
void put_text(fixture *file, const char *text); /* with no length and no terminator */
void put_fixture(fixture *file, const fixture *part);
void put_number(fixture *file, int64_t value, size_t size);

/* Several numbers of `size` bytes each. */
#define put_numbers(file, size, ...)                            \
    put_number_list(file, size, (const int64_t[]){__VA_ARGS__}, \
                    VX_COUNT(((const int64_t[]){__VA_ARGS__})))
void put_number_list(fixture *file, size_t size, const int64_t *values, size_t count);

fixture *gzipped(const fixture *file);
fixture *zlibbed(const fixture *file);

/* Lists of these end with a NULL path. */
typedef struct named_fixture {
    const char *path;
    const fixture *content;
} named_fixture;

fixture *zipped(const named_fixture *files);
/* An open descriptor of a temporary folder with the files, which is removed when the test ends. */
int folder_of(const named_fixture *files);

/* vx_import; `options` may be NULL. With FUZZ_SEEDS naming a folder, saves the file there. */
vx_status try_import(const fixture *file, const vx_import_options *options, const vx_world **world);
/* The same where it must succeed. The caller drops the world. */
const vx_world *imported(const fixture *file, const vx_import_options *options);

#define assert_refused(file, status, words) \
    assert_fails(try_import(file, NULL, &(const vx_world *){NULL}), status, words)

/* The material at a voxel: "air", "#rrggbb", "minecraft:stone". */
const vx_material *material_at(const vx_world *world, int32_t x, int32_t y, int32_t z);
#define assert_voxel(world, x, y, z, expected) \
    ck_assert_str_eq(material_at(world, x, y, z)->name, expected)

/* Counts one by one, so it is for small worlds. */
size_t count_voxels(const vx_world *world);
bool was_warned(const char *words);

/* Every shorter beginning of the file is refused, gives a warning, or gives all the same voxels. */
void assert_truncations_are_noticed(const fixture *file);
/* fail_each_allocation on importing the file. */
void assert_import_survives_any_allocation_failing(const fixture *file);

#endif
