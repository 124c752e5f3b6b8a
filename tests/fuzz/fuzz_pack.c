/* libFuzzer targets for Minecraft's packs and for block states. Random changes to a zip would only
 * break its checksums, so the targets write the zip themselves. */
#include <png.h>
#include <zlib.h>

#include "render/base/shared.h"
#include "render/import/blocks/look_up.h"
#include "render/import/packs/stack.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_FILES = 64, MOST_INPUT = 1 << 15 };

typedef struct zip_part {
    size_t size;
    uint8_t data[4 * MOST_INPUT];
} zip_part;

static zip_part zip, directory;
static size_t file_count;

static void put(zip_part *part, vx_bytes bytes)
{
    require(bytes.size <= sizeof part->data - part->size, "the zip has room");
    memcpy(part->data + part->size, bytes.data, bytes.size);
    part->size += bytes.size;
}

static void put_number(zip_part *part, uint64_t value, size_t size)
{
    for (; size > 0; size--, value >>= 8)
        put(part, (vx_bytes){&(uint8_t){(uint8_t)value}, 1});
}

/* Writes the fields that a file's two headers share. */
static void put_header(zip_part *part, vx_bytes name, vx_bytes content)
{
    put_number(part, 0, 10);
    put_number(part, crc32(0, content.data, (unsigned)content.size), 4);
    put_number(part, content.size << 32 | content.size, 8);
    put_number(part, name.size, 4);
}

static void add_file(vx_bytes name, vx_bytes content)
{
    put_number(&directory, 0x02014b50, 6);
    put_header(&directory, name, content);
    put_number(&directory, 0, 10);
    put_number(&directory, zip.size, 4);
    put(&directory, name);
    put_number(&zip, 0x04034b50, 4);
    put_header(&zip, name, content);
    put(&zip, name);
    put(&zip, content);
    file_count++;
}

static void begin_zip(void)
{
    static const char *const textures[] = {"block/stone",         "block/water_still",
                                           "block/oak_planks",    "colormap/grass",
                                           "entity/chest/normal", "entity/signs/oak"};
    static const uint8_t texels[2 * 4 * 4] = {9, 9, 9, 255, 200, 0, 0, 128, 1, 2, 3, 255};
    uint8_t file[256];
    png_alloc_size_t size = sizeof file;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 4, .format = PNG_FORMAT_RGBA};
    require(png_image_write_to_memory(&image, file, &size, 0, texels, 0, NULL), "a PNG is written");

    zip.size = directory.size = file_count = 0;
    for (size_t i = 0; i < VX_COUNT(textures); i++) {
        char path[VX_PACK_PATH_SIZE];
        int length = snprintf(path, sizeof path, "assets/minecraft/textures/%s.png", textures[i]);
        add_file((vx_bytes){(const uint8_t *)path, (size_t)length}, (vx_bytes){file, size});
    }
}

static void end_zip(void)
{
    size_t start = zip.size;
    put(&zip, (vx_bytes){directory.data, directory.size});
    put_number(&zip, 0x06054b50, 8);
    put_number(&zip, file_count << 16 | file_count, 4);
    put_number(&zip, start << 32 | directory.size, 8);
    put_number(&zip, 0, 2);
}

/* Returns the bytes before the next `end`, and removes them and it from `rest`. */
static vx_bytes take_until(vx_bytes *rest, char end)
{
    const uint8_t *found = memchr(rest->data, end, rest->size);
    vx_bytes taken = {rest->data, found ? (size_t)(found - rest->data) : rest->size};
    size_t used = taken.size + (found != NULL);
    *rest = (vx_bytes){rest->data + used, rest->size - used};
    return taken;
}

static vx_status build_model(vx_context *context, const vx_packs *packs, vx_block block)
{
    vx_block_look look = vx_block_look_up(&block);
    if (look.air)
        return VX_OK;
    const vx_block_model *model;
    VX_TRY(vx_model_of(context, packs, &look.material, &model));
    for (size_t i = 0; i < model->quad_count; i++) {
        const vx_model_quad *quad = &model->quads[i];
        require(quad->paint < model->paint_count, "a quad has a paint");
        for (int corner = 0; corner < 4; corner++)
            for (int axis = 0; axis < 3; axis++)
                require(fabsf(quad->corners[corner][axis] - 0.5f) <= 1.5f &&
                            isfinite(quad->uvs[corner][axis % 2]),
                        "a quad lies near its cell");
    }
    vx_drop(model);
    return VX_OK;
}

/* Builds the models of a few blocks from the zip, and that of `more` unless it is NULL. */
static vx_status use_zip(vx_context *context, const vx_block *more)
{
    static const char *const names[] = {"minecraft:stone",       "minecraft:oak_fence",
                                        "minecraft:grass_block", "minecraft:chest",
                                        "minecraft:water",       "minecraft:oak_stairs"};
    vx_pack *pack;
    const vx_packs *packs = NULL;
    VX_TRY(vx_pack_open(context, (vx_bytes){zip.data, zip.size}, &pack));
    vx_status status = vx_pack_check(context, pack);
    if (status == VX_OK)
        status = vx_packs_new(context, (const vx_pack *[]){pack, pack}, 2, &packs);
    vx_block block = {.state = "", .biome = vx_biome_from_name("minecraft:swamp")};
    for (size_t i = 0; i < (more ? 1 : VX_COUNT(names)) && status == VX_OK; i++) {
        block.name = names[i];
        status = build_model(context, packs, more ? *more : block);
    }
    vx_drop(packs);
    vx_drop(pack);
    return status;
}

/* The input is files, each of which starts with "@" and a line that holds its path. */
static vx_status read_files(vx_context *context, vx_bytes input)
{
    begin_zip();
    take_until(&input, '@');
    while (input.size > 0 && file_count < MOST_FILES) {
        vx_bytes name = take_until(&input, '\n');
        add_file(name, take_until(&input, '@'));
    }
    end_zip();
    return use_zip(context, NULL);
}

/* The input is changes to a zip: two bytes for a place, and one for its new value. */
static vx_status read_damaged_zip(vx_context *context, vx_bytes input)
{
    begin_zip();
    end_zip();
    for (size_t i = 0; i + 3 <= input.size; i += 3)
        zip.data[(size_t)(input.data[i] << 8 | input.data[i + 1]) % zip.size] = input.data[i + 2];
    return use_zip(context, NULL);
}

/* The input is a line with a block's name, and then its state. */
static vx_status read_state(vx_context *context, vx_bytes input)
{
    static char name[256], state[MOST_INPUT + 1];
    vx_bytes line = take_until(&input, '\n');
    snprintf(name, sizeof name, "%.*s", (int)line.size, (const char *)line.data);
    snprintf(state, sizeof state, "%.*s", (int)input.size, (const char *)input.data);
    begin_zip();
    end_zip();
    for (int kind = 0; kind < 3; kind++) {
        vx_block block = {.game = kind ? VX_GAME_JAVA : VX_GAME_BEDROCK,
                          .name = name,
                          .state = state,
                          .old_names = kind == 2};
        VX_TRY(build_model(context, NULL, block));
        VX_TRY(use_zip(context, &block));
    }
    return VX_OK;
}

static const struct target {
    const char *name;
    vx_status (*attempt)(vx_context *context, vx_bytes input);
} targets[] = {{"pack-files", read_files},
               {"pack-zip", read_damaged_zip},
               {"pack-state", read_state}},
  *chosen = targets;

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    const bool lists = *count == 2 && strcmp((*arguments)[1], "--targets") == 0;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; i < VX_COUNT(targets); i++) {
        if (lists)
            puts(targets[i].name);
        if (name && strcmp(name, targets[i].name) == 0)
            chosen = &targets[i];
    }
    if (lists)
        exit(EXIT_SUCCESS);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || size > MOST_INPUT)
        return 0;
    return fuzz_within_limits(chosen->attempt, (vx_bytes){data, size});
}
