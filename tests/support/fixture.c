#include "tests/support/fixture.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "render/base/hash.h"
#include "render/import/reader/unpack.h"

static fixture *newest; /* keeps them all reachable, so that none counts as a leak */
static char scratch[PATH_MAX];

fixture *new_fixture(void)
{
    fixture *file = malloc(sizeof *file);
    ck_assert_ptr_nonnull(file);
    *file = (fixture){.older = newest};
    newest = file;
    return file;
}

fixture *text_fixture(const char *text)
{
    fixture *file = new_fixture();
    put_text(file, text);
    return file;
}

vx_bytes fixture_bytes(const fixture *file)
{
    return (vx_bytes){file->data, file->size};
}

static void make_room(fixture *file, size_t size)
{
    if (file->data && file->size + size <= file->capacity)
        return;
    file->capacity = (file->size + size) * 2 + 1;
    uint8_t *grown = realloc(file->data, file->capacity);
    ck_assert_ptr_nonnull(grown);
    file->data = grown;
}

void put_bytes(fixture *file, const void *data, size_t size)
{
    make_room(file, size);
    if (size)
        memcpy(file->data + file->size, data, size);
    file->size += size;
}

void put_text(fixture *file, const char *text)
{
    put_bytes(file, text, strlen(text));
}

void put_fixture(fixture *file, const fixture *part)
{
    put_bytes(file, part->data, part->size);
}

void put_number(fixture *file, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)((uint64_t)value >> 8 * (file->big_endian ? size - 1 - i : i));
        put_bytes(file, &byte, 1);
    }
}

void put_number_list(fixture *file, size_t size, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_number(file, values[i], size);
}

typedef size_t compress(struct libdeflate_compressor *, const void *, size_t, void *, size_t);

static fixture *compressed(const fixture *file, compress *method)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    fixture *packed = new_fixture();
    make_room(packed, libdeflate_gzip_compress_bound(compressor, file->size));
    packed->size = method(compressor, file->data, file->size, packed->data, packed->capacity);
    libdeflate_free_compressor(compressor);
    return packed;
}

fixture *gzipped(const fixture *file)
{
    return compressed(file, libdeflate_gzip_compress);
}

fixture *zlibbed(const fixture *file)
{
    return compressed(file, libdeflate_zlib_compress);
}

static la_ssize_t collect(struct archive *writer, void *file, const void *data, size_t size)
{
    (void)writer;
    put_bytes(file, data, size);
    return (la_ssize_t)size;
}

fixture *zipped(const named_fixture *files)
{
    fixture *zip = new_fixture();
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_set_bytes_in_last_block(writer, 1);
    ck_assert_int_eq(archive_write_open(writer, zip, NULL, collect, NULL), ARCHIVE_OK);
    for (; files->path; files++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, files->path);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)files->content->size);
        ck_assert_int_eq(archive_write_header(writer, entry), ARCHIVE_OK);
        archive_write_data(writer, files->content->data, files->content->size);
        archive_entry_free(entry);
    }
    ck_assert_int_eq(archive_write_free(writer), ARCHIVE_OK);
    return zip;
}

static void save(const char *folder, const char *name, vx_bytes bytes)
{
    char path[PATH_MAX];
    ck_assert_int_lt(snprintf(path, sizeof path, "%s/%s", folder, name), sizeof path);
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *stream = fopen(path, "wb");
    ck_assert_msg(stream, "cannot write %s", path);
    if (bytes.size)
        ck_assert_uint_eq(fwrite(bytes.data, 1, bytes.size, stream), bytes.size);
    ck_assert_int_eq(fclose(stream), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int folder_of(const named_fixture *files)
{
    if (!scratch[0]) {
        snprintf(scratch, sizeof scratch, "%s/voxshot-test-XXXXXX", P_tmpdir);
        ck_assert_ptr_nonnull(mkdtemp(scratch));
        ck_assert_int_eq(atexit(remove_scratch), 0);
    }
    char folder[sizeof scratch + 8];
    snprintf(folder, sizeof folder, "%s/XXXXXX", scratch);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    for (; files->path; files++)
        save(folder, files->path, fixture_bytes(files->content));
    return open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* From a copy of the exact size, so that the sanitizer sees any read past the end. */
static vx_status import_copy(const fixture *file, size_t size, const vx_import_options *options,
                             const vx_world **world)
{
    uint8_t *copy = size ? memcpy(malloc(size), file->data, size) : NULL;
    context->warnings.count = 0;
    vx_status status = vx_import(context, (vx_bytes){copy, size},
                                 options ? options : &(vx_import_options){0}, world);
    free(copy);
    return status;
}

/* A gzipped file is saved unpacked as well: a fuzzer gets nowhere with packed bytes. */
static void save_seed(const char *folder, vx_bytes bytes)
{
    char name[17];
    snprintf(name, sizeof name, "%016" PRIx64, vx_hash_bytes(0, bytes.data, bytes.size));
    save(folder, name, bytes);

    vx_context apart = {.budget = &(vx_budget){.limit = SIZE_MAX}, .max_unpacked = 1 << 20};
    vx_buffer unpacked = {0};
    if (vx_is_gzip(bytes) && vx_gunzip(&apart, bytes, &unpacked) == VX_OK)
        save_seed(folder, vx_buffer_bytes(&unpacked));
    vx_buffer_free(&unpacked);
}

vx_status try_import(const fixture *file, const vx_import_options *options, const vx_world **world)
{
    const char *seeds = getenv("FUZZ_SEEDS");
    if (seeds)
        save_seed(seeds, fixture_bytes(file));
    return import_copy(file, file->size, options, world);
}

const vx_world *imported(const fixture *file, const vx_import_options *options)
{
    const vx_world *world = NULL;
    assert_ok(try_import(file, options, &world));
    return world;
}

const vx_material *material_at(const vx_world *world, int32_t x, int32_t y, int32_t z)
{
    return &world->materials[vx_world_voxel(world, (int32_t[]){x, y, z})];
}

size_t count_voxels(const vx_world *world)
{
    vx_box box = vx_world_bounds(world);
    size_t count = 0;
    for (int32_t y = box.from[1]; y <= box.to[1]; y++)
        for (int32_t z = box.from[2]; z <= box.to[2]; z++)
            for (int32_t x = box.from[0]; x <= box.to[0]; x++)
                count += vx_world_voxel(world, (int32_t[]){x, y, z}) != VX_AIR;
    return count;
}

bool was_warned(const char *words)
{
    for (size_t i = 0; i < context->warnings.count; i++)
        if (strstr(context->warnings.texts[i], words))
            return true;
    return false;
}

void assert_truncations_are_noticed(const fixture *file)
{
    const vx_world *world = imported(file, NULL);
    size_t voxels = count_voxels(world);
    vx_drop(world);
    for (size_t size = 0; size < file->size; size++) {
        vx_status status = import_copy(file, size, NULL, &world);
        if (status != VX_OK) {
            ck_assert_msg(status == VX_INVALID || status == VX_UNKNOWN_FORMAT, "cut to %zu: %s",
                          size, context->error.detail);
            continue;
        }
        ck_assert_msg(context->warnings.count || count_voxels(world) == voxels,
                      "%zu of %zu bytes pass for the whole file", size, file->size);
        vx_drop(world);
    }
}

typedef struct attempt {
    const fixture *file;
    size_t voxels;
} attempt;

static vx_status attempt_import(void *argument)
{
    const attempt *whole = argument;
    const vx_world *world = NULL;
    VX_TRY(import_copy(whole->file, whole->file->size, NULL, &world));
    ck_assert_uint_eq(count_voxels(world), whole->voxels);
    vx_drop(world);
    return VX_OK;
}

void assert_import_survives_any_allocation_failing(const fixture *file)
{
    const vx_world *world = imported(file, NULL);
    attempt whole = {file, count_voxels(world)};
    vx_drop(world);
    fail_each_allocation(attempt_import, &whole);
}
