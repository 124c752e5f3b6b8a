/* A libFuzzer target for Bedrock Edition's worlds. Checksums would stop nearly every mutation of
 * their files, so an input is a list of changes to a small world, most of which are made before the
 * checksums are taken. A change is a part, a place in it, and a new byte or a cut. */
#include "render/base/shared.h"
#include "render/import/import.h"
#include "render/import/reader/archive.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/leveldb_files.h"

#define BYTES(text) ((vx_bytes){(const uint8_t *)(text), sizeof(text) - 1})
#define CHUNK "\0\0\0\0\0\0\0\0"
#define ENTRY(name, rest) "\12\0\0\10\4\0name\17\0minecraft:" name rest "\0"

enum { BLOCKS, BIOMES, NUMBERS, BLOCK, INDEX, TABLE, EDIT, MANIFEST, BATCH, LOG, PLACE, PARTS };
enum { CHANGE_SIZE = 4, CUT = 0xf0 };

static level_bytes parts[PARTS];

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    if (*count == 2 && strcmp((*arguments)[1], "--targets") == 0) {
        puts("bedrock");
        exit(EXIT_SUCCESS);
    }
    return 0;
}

/* Applies the changes to one part, and returns it. */
static vx_bytes changed(int which, vx_bytes changes)
{
    level_bytes *part = &parts[which];
    for (size_t i = 0; i + CHANGE_SIZE <= changes.size; i += CHANGE_SIZE) {
        const uint8_t *change = changes.data + i;
        if (change[0] % PARTS != which || part->size == 0)
            continue;
        size_t at = vx_load_number(change + 1, 2, false) % part->size;
        if (change[0] >= CUT)
            part->size = at;
        else
            part->data[at] = change[3];
    }
    return level_view(part);
}

static void put_layer(level_bytes *out, vx_bytes two_entries)
{
    level_fixed(out, 2, 1);
    for (int word = 0; word < 128; word++)
        level_fixed(out, 0x0f0f3355, 4);
    level_fixed(out, 2, 4);
    level_put(out, two_entries);
}

static void write_table(vx_bytes changes)
{
    level_put(&parts[BLOCKS], BYTES("\11\2\0"));
    put_layer(&parts[BLOCKS],
              BYTES(ENTRY("grass", "\12\6\0states\1\1\0a\1\0") ENTRY("fence", "\2\3\0val\1\0")));
    put_layer(&parts[BLOCKS], BYTES(ENTRY("water", "") ENTRY("stone", "")));
    level_fixed(&parts[BIOMES], 0, 512);
    put_layer(&parts[BIOMES], BYTES("\1\0\0\0\2\0\0\0"));
    level_put(&parts[BIOMES], BYTES("\377\1\6\0\0\0\377\377"));
    level_entry(&parts[BLOCK], 0, BYTES(CHUNK "+"), 1, changed(BIOMES, changes));
    level_entry(&parts[BLOCK], 8, BYTES("/\0"), 2, changed(BLOCKS, changes));
    level_end_block(&parts[BLOCK]);
    level_block(&parts[TABLE], changed(BLOCK, changes), &parts[PLACE]);
    level_entry(&parts[INDEX], 0, BYTES("\1"), 0, changed(PLACE, changes));
    level_end_block(&parts[INDEX]);
    level_end_table(&parts[TABLE], changed(INDEX, changes));
}

static vx_archive_file file_of(const char *path, vx_bytes bytes)
{
    return (vx_archive_file){(char *)path, .content = {(uint8_t *)bytes.data, .size = bytes.size}};
}

static vx_status import(vx_context *context, vx_bytes changes)
{
    for (int i = 0; i < PARTS; i++)
        parts[i].size = 0;
    write_table(changes);
    level_add_table(&parts[EDIT], 1, parts[TABLE].size, BYTES(CHUNK), BYTES("\1"), 2);
    level_record(&parts[MANIFEST], changed(EDIT, changes));
    level_fixed(&parts[NUMBERS], 0x0302af00, 1 + 6144);
    level_batch(&parts[BATCH], 3, BYTES(CHUNK "/\1"), changed(NUMBERS, changes));
    level_record(&parts[LOG], changed(BATCH, changes));

    vx_archive_file files[] = {file_of("db/000001.ldb", changed(TABLE, changes)),
                               file_of("db/000002.log", changed(LOG, changes)),
                               file_of("db/CURRENT", BYTES("MANIFEST-3\n")),
                               file_of("db/MANIFEST-3", changed(MANIFEST, changes))};
    vx_unpacked_archive *archive = vx_new(context, sizeof *archive, NULL);
    require(archive != NULL, "the budget starts empty");
    *archive = (vx_unpacked_archive){files, .count = VX_COUNT(files)};
    const vx_world *world = NULL;
    vx_status status = vx_import_folder(context, &(vx_files){-1, archive, .prefix = ""},
                                        &(vx_import_options){0}, &world);
    require(changes.size >= CHANGE_SIZE || (status == VX_OK && context->warnings.count == 0),
            "the unchanged world is whole");
    vx_drop(status == VX_OK ? world : NULL);
    vx_drop(archive);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_within_limits(import, (vx_bytes){data, size});
}
