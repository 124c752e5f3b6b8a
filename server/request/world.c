/* Reads a world's description: its one source, and the keys that turn, move and crop it. */
#include "render/import/import.h"
#include "render/world/generate.h"
#include "render/world/page_steps.h"
#include "server/request/document.h"

typedef enum up_axis { Y_UP, Z_UP } up_axis;

typedef struct description {
    vx_reader *reader;
    cJSON *node;           /* may be NULL */
    const vx_input *input; /* these two replace the source; either may be NULL */
    const vx_world *base;
    cJSON *id;
    vx_content content;
    bool generated, reads_file;
    vx_generator generator;
    up_axis up;
    vx_import_options options;
    vx_list empty_values; /* double */
    int32_t offset[3];
    int32_t min_y, max_y;
    bool roof, has_roof, has_min_y, has_max_y;
    vx_transform transform;
} description;

#define AT(member) .offset = offsetof(description, member)

enum { SOURCE = 1 };

static const vx_key generator_keys[] = {
    {"type", vx_read_choice, AT(generator.type), .names = vx_generator_names},
    {"seed", vx_read_int64, AT(generator.seed)},
    {"size", vx_read_int32s, AT(generator.size), .count = 3, .min = 1, .max = INT32_MAX},
    {0},
};

static const vx_key crop_keys[] = {
    {"from", vx_read_int32s, AT(transform.crop.from), .count = 3, .needed = VX_ALWAYS},
    {"to", vx_read_int32s, AT(transform.crop.to), .count = 3, .needed = VX_ALWAYS},
    {0},
};

enum { MAX_EMPTY_VALUES = 256 };

static const char *const channel_names[] = {
    [VX_CHANNELS_FIRST] = "first", [VX_CHANNELS_LAST] = "last", NULL};
static const char *const meaning_names[] = {[VX_ARRAY_MATERIALS] = "materials",
                                            [VX_ARRAY_LABELS] = "labels",
                                            [VX_ARRAY_VALUES] = "values",
                                            [VX_ARRAY_COLORS] = "colors",
                                            NULL};
static const vx_key any_value = {.read = vx_read_real, VX_ANY_SIZE};

#define ARRAY(member) \
    AT(options.array.member), .given = VX_GIVEN(description, options.array.has_##member)

static const vx_key array_keys[] = {
    {"key", vx_read_text, AT(options.array.key)},
    {"index", vx_read_int32, ARRAY(index), .max = INT32_MAX},
    {"channels", vx_read_choice, ARRAY(channels), .names = channel_names},
    {"above", vx_read_real, ARRAY(above), VX_ANY_SIZE},
    {"below", vx_read_real, ARRAY(below), VX_ANY_SIZE},
    {"empty", vx_read_list, AT(empty_values), .keys = &any_value, .count = MAX_EMPTY_VALUES,
     .size = sizeof(double), .given = VX_GIVEN(description, options.array.has_empty)},
    {"as", vx_read_choice, ARRAY(meaning), .names = meaning_names},
    {"colormap", vx_read_choice, ARRAY(colormap), .names = vx_colormap_names},
    {0},
};

static const char *const up_names[] = {[Y_UP] = "y", [Z_UP] = "z", NULL};

static const vx_key world_keys[] = {
    {"id", vx_read_text_later, AT(id), .conflicts = SOURCE},
    {"file", vx_read_text_later, AT(content.file), .conflicts = SOURCE},
    {"data", vx_read_text_later, AT(content.data), .conflicts = SOURCE},
    {"generate", vx_read_object, .keys = generator_keys, .conflicts = SOURCE,
     .given = VX_GIVEN(description, generated)},
    {"up", vx_read_choice, AT(up), .names = up_names},
    {"frame", vx_read_int32, AT(options.frame), .max = INT32_MAX,
     .given = VX_GIVEN(description, reads_file)},
    {"height", vx_read_int32, AT(options.height), .min = 1, .max = UINT16_MAX,
     .given = VX_GIVEN(description, reads_file)},
    {"dimension", vx_read_text, AT(options.dimension), .given = VX_GIVEN(description, reads_file)},
    {"array", vx_read_object, .keys = array_keys,
     .given = VX_GIVEN(description, options.array.given)},
    {"unfinished", vx_read_bool, AT(options.unfinished)},
    {"offset", vx_read_int32s, AT(offset), .count = 3},
    {"crop", vx_read_object, .keys = crop_keys, .given = VX_GIVEN(description, transform.cropped)},
    {"min_y", vx_read_int32, AT(min_y), .given = VX_GIVEN(description, has_min_y)},
    {"max_y", vx_read_int32, AT(max_y), .given = VX_GIVEN(description, has_max_y)},
    {"roof", vx_read_bool, AT(roof), .given = VX_GIVEN(description, has_roof)},
    {0},
};

/* The limits of height narrow the crop. */
static vx_status limit_heights(description *world)
{
    if (!world->has_min_y && !world->has_max_y)
        return VX_OK;
    vx_box heights = VX_ALL_SPACE;
    heights.from[1] = world->has_min_y ? world->min_y : INT32_MIN;
    heights.to[1] = world->has_max_y ? world->max_y : INT32_MAX;
    if (vx_box_is_empty(heights))
        return vx_reject(world->reader, world->node,
                         "\"min_y\" is above \"max_y\", so nothing is left: swap them");
    vx_transform *transform = &world->transform;
    transform->crop = transform->cropped ? vx_box_intersection(transform->crop, heights) : heights;
    transform->cropped = true;
    return VX_OK;
}

static vx_status describe(description *world)
{
    vx_reader *reader = world->reader;
    if (!world->node)
        return VX_OK;
    VX_TRY(vx_read_members(reader, world->node, world_keys, world));
    bool has_file = world->content.file || world->content.data;
    if ((world->input || world->base) && (has_file || world->id || world->generated))
        return vx_reject(reader, world->node,
                         "the input is the world already: leave out \"id\", \"file\", \"data\" and "
                         "\"generate\"");
    if ((world->reads_file || world->options.array.given) && !has_file && !world->input)
        return vx_reject(
            reader, world->node,
            "\"frame\", \"height\", \"array\" and \"dimension\" say how a file is read, and "
            "there is none: remove them");

    world->options.array.empty = world->empty_values.items;
    world->options.array.empty_count = world->empty_values.count;
    vx_transform *transform = &world->transform;
    transform->z_up = world->up == Z_UP;
    transform->crop = vx_box_between(transform->crop.from, transform->crop.to);
    for (int axis = 0; axis < 3; axis++)
        transform->offset[axis] = world->offset[axis];
    if (world->has_roof)
        world->options.roofless = !world->roof;
    return limit_heights(world);
}

static vx_status import(const description *world, const vx_input *input, const vx_world **read)
{
    vx_box kept = vx_transform_kept(&world->transform);
    vx_import_options options = world->options;
    options.only = world->transform.cropped ? &kept : NULL;
    options.shallow &= !world->transform.z_up;
    vx_context *context = world->reader->context;
    const vx_files files = vx_input_files(input);
    if (input->is_folder)
        return vx_import_folder(context, &files, &options, read);
    vx_status imported = vx_import(context, input->bytes, &options, read);
    vx_status status = vx_input_check(context, input, imported);
    if (imported == VX_OK && status != VX_OK)
        vx_drop(*read);
    return status;
}

static vx_status import_content(const description *world, const vx_world **read)
{
    vx_input input;
    vx_status status = vx_content_open(world->reader, world->content, &input);
    if (status == VX_OK)
        status =
            vx_locate_content_error(world->reader, world->content, import(world, &input, read));
    vx_input_close(&input);
    return status;
}

static vx_status fetch_stored(vx_reader *reader, const cJSON *id, const vx_world **read)
{
    const vx_source *source = vx_source_of(reader->request, id);
    if (!source->stored)
        return vx_reject(reader, id, "no worlds are stored here: name a \"file\" instead");
    return vx_locate_error(reader, id,
                           source->stored(reader->context, source->owner, id->valuestring, read));
}

static vx_status load_source(const description *world, const vx_world **read)
{
    vx_reader *reader = world->reader;
    if (world->input)
        return import(world, world->input, read);
    if (world->content.file || world->content.data)
        return import_content(world, read);
    if (world->id)
        return fetch_stored(reader, world->id, read);
    if (world->generated)
        return vx_locate_error(reader, world->node,
                               vx_generate(reader->context, &world->generator, read));
    if (world->base) {
        *read = vx_keep(world->base);
        return VX_OK;
    }
    vx_builder *builder = vx_builder_new(reader->context, NULL);
    return vx_builder_end(builder, builder ? VX_OK : VX_NO_MEMORY, NULL, read);
}

static vx_status load_transformed(const description *world, const vx_world **loaded)
{
    const vx_world *source = NULL;
    VX_TRY(load_source(world, &source));
    vx_status status = vx_step_transform(world->reader->context, source, &world->transform, loaded);
    vx_drop(source);
    return vx_locate_error(world->reader, world->node, status);
}

/* A crop that holds nothing was probably typed in the game's coordinates, if the game mirrors z and
 * the mirrored crop holds something. */
static vx_status warn_of_mirrored_crop(const description *world, const vx_world *loaded)
{
    if (!world->transform.cropped || !loaded->facts || !loaded->facts->mirrors_z ||
        !vx_box_is_empty(vx_world_bounds(loaded)))
        return VX_OK;
    description mirrored = *world;
    vx_box *crop = &mirrored.transform.crop;
    crop->from[2] = vx_game_z(loaded->facts, world->transform.crop.to[2]);
    crop->to[2] = vx_game_z(loaded->facts, world->transform.crop.from[2]);
    const vx_world *other;
    VX_TRY(load_transformed(&mirrored, &other));
    if (!vx_box_is_empty(vx_world_bounds(other)))
        vx_warn(world->reader->context,
                "the crop holds nothing, but its mirror image does: Luanti's z runs against "
                "voxshot's, which is -1 - z. For the game's z from %d to %d, crop from %d to %d",
                world->transform.crop.from[2], world->transform.crop.to[2], crop->from[2],
                crop->to[2]);
    vx_drop(other);
    return VX_OK;
}

static vx_status load(vx_context *context, void *argument, const vx_world **loaded)
{
    (void)context;
    VX_TRY(load_transformed(argument, loaded));
    vx_status status = warn_of_mirrored_crop(argument, *loaded);
    if (status != VX_OK) {
        vx_drop(*loaded);
        *loaded = NULL;
    }
    return status;
}

static vx_status read_world(description *world, const vx_world **loaded)
{
    vx_reader *reader = world->reader;
    *loaded = NULL;
    VX_TRY(describe(world));
    if (!reader->loading)
        return VX_OK;
    const vx_sharing *sharing = &reader->request->sharing;
    vx_file_frame *frame = world->node == reader->request->scene.world ? reader->file_frame : NULL;
    if (frame) {
        world->options.frame = frame->index;
        world->options.frame_count = &frame->count;
    }
    if (sharing->get && !world->base && !world->id && !frame) {
        vx_digest key;
        VX_TRY(vx_fingerprint_world(reader, world->node, world->input, &key));
        if (!world->options.lazy) /* A model is whole, where the scene's world may be paged. */
            key = vx_digest_with(&key, "model");
        VX_TRY(sharing->get(reader->context, sharing->owner, &key, load, world, loaded));
    } else {
        VX_TRY(load(reader->context, world, loaded));
    }
    return vx_reader_adopt(reader, *loaded, true);
}

vx_status vx_read_scene_world(vx_reader *reader, const vx_world **world)
{
    const vx_request *request = reader->request;
    description described = {.reader = reader,
                             .node = request->scene.world,
                             .input = request->voxel_input,
                             .base = request->base,
                             .options = {.roofless = request->removes_roof,
                                         .shallow = request->removes_depths && !reader->file_frame,
                                         .lazy = true}};
    return read_world(&described, world);
}

vx_status vx_read_model(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    const vx_world **world = value;
    for (size_t i = 0; i < reader->model_count; i++) {
        if (cJSON_Compare(reader->models[i].node, node, true)) {
            *world = reader->models[i].world;
            return VX_OK;
        }
    }
    description described = {.reader = reader, .node = node};
    VX_TRY(read_world(&described, world));
    if (!described.id && !described.generated && !described.content.file && !described.content.data)
        return vx_reject(reader, node, "add a source: \"id\", \"file\", \"data\" or \"generate\"");
    if (reader->loading && reader->model_count < VX_REMEMBERED_MODELS) {
        reader->models[reader->model_count].node = node;
        reader->models[reader->model_count++].world = *world;
    }
    return VX_OK;
}
