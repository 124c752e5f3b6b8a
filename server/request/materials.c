/* Reads `scene.materials`, and the names, numbers and colours by which a request refers to
 * materials. */
#include <string.h>

#include "render/image/texture.h"
#include "render/world/page_steps.h"
#include "server/request/accents.h"
#include "server/request/document.h"

enum { LONGEST_NAME = 255, MOST_SUGGESTED = 4096 };

/* Checking a name's spelling compares it with every material, so only this many are checked. */
enum { MOST_SPELLING_CHECKS = 32 };

typedef enum half { BOTTOM, TOP, BACK } half;

typedef struct shape_description {
    vx_shape_kind kind;
    int facing;
    half half;
    int32_t level;
    bool open;
} shape_description;

typedef struct texture_description {
    vx_content content;
    const vx_surface *sides[VX_SIDES];
} texture_description;

typedef struct definition {
    vx_color color;
    const vx_surface *textures[VX_SIDES];
    float opacity, emissive, roughness, metallic, ior;
    bool animated, hidden;
    vx_shape shape;
    bool has_color, has_texture, has_opacity, has_emissive, has_animated, has_hidden, has_shape;
    bool has_roughness, has_metallic, has_ior;
} definition;

static vx_status read_shape_kind(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    const char *names[VX_SHAPE_KINDS + 1] = {0};
    for (int kind = 0; kind < VX_SHAPE_KINDS; kind++)
        names[kind] = vx_shape_name((vx_shape_kind)kind);
    return vx_read_choice(reader, node, &(vx_key){"shape", .names = names}, value);
}

static vx_status read_shape(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    static const char *const facings[] = {"north", "east", "south", "west", NULL};
    static const char *const halves[] = {[BOTTOM] = "bottom", [TOP] = "top", [BACK] = "back", NULL};
    static const int half_flags[] = {[TOP] = VX_SHAPE_HANGING, [BACK] = VX_SHAPE_TIPPED};
    static const vx_key keys[] = {
        {"type", read_shape_kind, offsetof(shape_description, kind), .needed = VX_ALWAYS},
        {"facing", vx_read_choice, offsetof(shape_description, facing), .names = facings},
        {"half", vx_read_choice, offsetof(shape_description, half), .names = halves},
        {"level", vx_read_int32, offsetof(shape_description, level), .min = 1, .max = 16},
        {"open", vx_read_bool, .offset = offsetof(shape_description, open)},
        {0},
    };
    shape_description shape = {0};
    VX_TRY(cJSON_IsObject(node) ? vx_read_members(reader, node, keys, &shape)
                                : read_shape_kind(reader, node, key, &shape.kind));
    if (shape.level && !vx_shape_has_level(shape.kind))
        return vx_reject(reader, node, "a %s has no \"level\"", vx_shape_name(shape.kind));
    if (shape.open && !vx_shape_opens(shape.kind))
        return vx_reject(reader, node, "a %s cannot be \"open\"", vx_shape_name(shape.kind));
    int variant = shape.level | half_flags[shape.half] | (shape.open ? VX_SHAPE_OPEN : 0);
    *(vx_shape *)value =
        (vx_shape){(uint8_t)shape.kind, (uint8_t)shape.facing, (uint8_t)variant, 0};
    return VX_OK;
}

static vx_status read_builtin_texture(vx_reader *reader, cJSON *node, const vx_surface **sides)
{
    const char *names[VX_BUILTIN_MATERIALS] = {0};
    for (int id = 1; id < VX_BUILTIN_MATERIALS; id++)
        names[id - 1] = vx_builtin_material((vx_material_id)id)->name;
    int place;
    VX_TRY(vx_read_choice(reader, node, &(vx_key){"texture", .names = names}, &place));
    for (int side = 0; side < VX_SIDES; side++)
        sides[side] = &vx_builtin_material((vx_material_id)(place + 1))->surfaces[side];
    return VX_OK;
}

/* Holes have no colour, so they do not count. */
static vx_color mean_color(const vx_texture *texture)
{
    uint32_t count = 0, red = 0, green = 0, blue = 0;
    for (uint32_t i = 0; i < texture->side * texture->side; i++) {
        if (texture->texels[i].a <= VX_HOLE_ALPHA)
            continue;
        red += texture->texels[i].r;
        green += texture->texels[i].g;
        blue += texture->texels[i].b;
        count++;
    }
    count += count == 0;
    return (vx_color){(uint8_t)(red / count), (uint8_t)(green / count), (uint8_t)(blue / count),
                      255};
}

static vx_status load_picture(vx_reader *reader, vx_content content, const vx_surface **sides)
{
    vx_surface *surface = vx_reader_alloc(reader, 1, sizeof *surface);
    if (!surface)
        return VX_NO_MEMORY;
    vx_input input;
    vx_texture *texture = NULL;
    vx_status status = vx_content_open(reader, content, &input);
    if (status == VX_OK)
        status = vx_locate_content_error(reader, content,
                                         vx_texture_decode(reader->context, input.bytes, &texture));
    vx_input_close(&input);
    VX_TRY(status);
    *surface = (vx_surface){.color = mean_color(texture), .picture = texture};
    for (int side = 0; side < VX_SIDES; side++)
        sides[side] = surface;
    return vx_reader_adopt(reader, texture, true);
}

static vx_read read_side;

enum { ALL_SIDES, ONE_SIDE };

#define AT(member) .offset = offsetof(texture_description, member)
#define SIDE(side) .count = (side), .conflicts = 1u << (side), .only = VX_VARIANT(ALL_SIDES)

/* In this table, `count` is the side that a row is for. */
static const vx_key texture_keys[] = {
    {"file", vx_read_text_later, AT(content.file), .conflicts = VX_ALWAYS},
    {"data", vx_read_text_later, AT(content.data), .conflicts = VX_ALWAYS},
    {"top", read_side, AT(sides[VX_SIDE_TOP]), SIDE(VX_SIDE_TOP)},
    {"side", read_side, AT(sides[VX_SIDE_SIDE]), SIDE(VX_SIDE_SIDE)},
    {"bottom", read_side, AT(sides[VX_SIDE_BOTTOM]), SIDE(VX_SIDE_BOTTOM)},
    {0},
};

static vx_status read_sides(vx_reader *reader, cJSON *node, int variant, const vx_surface **sides)
{
    if (vx_text_of(node))
        return read_builtin_texture(reader, node, sides);
    if (!cJSON_IsObject(node) || !node->child)
        return vx_mismatch(reader, node, "a built-in's name, or a PNG as \"file\" or \"data\"");
    texture_description texture = {0};
    VX_TRY(vx_read_members_of(reader, node, texture_keys, variant, &texture));
    memcpy(sides, texture.sides, sizeof texture.sides);
    bool is_picture = texture.content.file || texture.content.data;
    return is_picture && reader->loading ? load_picture(reader, texture.content, sides) : VX_OK;
}

static vx_status read_side(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    const vx_surface *sides[VX_SIDES];
    VX_TRY(read_sides(reader, node, ONE_SIDE, sides));
    *(const vx_surface **)value = sides[key->count];
    return VX_OK;
}

static vx_status read_texture(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    return read_sides(reader, node, ALL_SIDES, value);
}

/* True and false stand for 1 and 0. */
static vx_status read_emissive(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    if (vx_is_number(node))
        return vx_read_float(reader, node, key, value);
    bool glows;
    if (vx_read_bool(reader, node, key, &glows) != VX_OK)
        return vx_mismatch(reader, node, "true, false or a number of 0 or more");
    *(float *)value = glows ? 1 : 0;
    return VX_OK;
}

#define OPTIONAL(member) offsetof(definition, member), .given = VX_GIVEN(definition, has_##member)

static const vx_key definition_keys[] = {
    {"color", vx_read_color, OPTIONAL(color)},
    {"texture", read_texture, offsetof(definition, textures),
     .given = VX_GIVEN(definition, has_texture)},
    {"opacity", vx_read_float, OPTIONAL(opacity), .max = 1},
    {"emissive", read_emissive, OPTIONAL(emissive), .max = VX_MAX_EMISSIVE},
    {"roughness", vx_read_float, OPTIONAL(roughness), .max = 1},
    {"metallic", vx_read_float, OPTIONAL(metallic), .max = 1},
    {"ior", vx_read_float, OPTIONAL(ior), .min = 1, .max = VX_MAX_IOR},
    {"animated", vx_read_bool, OPTIONAL(animated)},
    {"shape", read_shape, OPTIONAL(shape)},
    {"hidden", vx_read_bool, OPTIONAL(hidden)},
    {0},
};

static vx_suggestions suggest_material(const char *name, const vx_material *materials, size_t count)
{
    vx_suggestions suggestions = {.nearest.typed = name};
    for (size_t id = 0; id < count && id < MOST_SUGGESTED; id++)
        if (materials[id].name[0] != '#')
            vx_suggestions_offer(&suggestions, materials[id].name);
    return suggestions;
}

static bool warn_of_other_form(vx_reader *reader, const char *name, const vx_material *materials,
                               size_t count)
{
    if (vx_is_ascii(name) || count > MOST_SUGGESTED)
        return false;
    for (size_t id = 0; id < count; id++) {
        if (vx_differ_in_accent_form(name, materials[id].name)) {
            vx_warn(reader->context, "\"%.60s\" is a new material, not a change to \"%.60s\": %s",
                    name, materials[id].name, VX_ACCENT_ADVICE);
            return true;
        }
    }
    return false;
}

/* Makes sure that the builder knows the name if the world has it, and gives the materials to
 * suggest if not. */
static vx_status seek(vx_reader *reader, const char *name, const vx_material **materials,
                      size_t *count)
{
    const vx_world *met;
    VX_TRY(vx_builder_seek(reader->builder, name, &met));
    *materials = vx_builder_materials(reader->builder, count);
    if (!met)
        return VX_OK;
    *materials = met->materials;
    *count = met->material_count;
    return vx_reader_adopt(reader, met, true);
}

/* Warns when an entry was probably meant to change a material that the world lacks. That is so if
 * it gives no colour or texture, or if its name is close to one of the world's and nothing in the
 * scene could use a new material. */
static vx_status warn_if_absent(vx_reader *reader, const char *name, bool gives_look,
                                size_t *checks)
{
    const vx_scene_nodes *scene = &reader->request->scene;
    bool usable = scene->edits || scene->actors || scene->overlay;
    size_t count;
    const vx_material *materials;
    VX_TRY(seek(reader, name, &materials, &count));
    if (vx_builder_find(reader->builder, name, &(vx_material_id){0}))
        return VX_OK;
    if (++*checks > MOST_SPELLING_CHECKS)
        count = 0;
    if (warn_of_other_form(reader, name, materials, count) || (gives_look && usable))
        return VX_OK;
    const char *nearest = suggest_material(name, materials, count).nearest.best;
    if (nearest || !gives_look)
        vx_warn(reader->context,
                "the world has no material \"%s\" to change, so it is new and %s%s%s", name,
                gives_look ? "unused" : "plain grey", nearest ? "; the nearest name is " : "",
                nearest ? nearest : "");
    return VX_OK;
}

static vx_status define(vx_reader *reader, const char *name, const definition *given,
                        size_t *checks)
{
    vx_color named;
    vx_color_name canonical;
    if (name[0] == '#' &&
        vx_parse_color(name, &named)) { /* "#F00" must find the world's "#ff0000". */
        VX_TRY(vx_builder_color(reader->builder, named, &(vx_material_id){0}));
        canonical = vx_name_of_color(named);
        name = canonical.text;
    } else {
        VX_TRY(warn_if_absent(reader, name, given->has_color || given->has_texture, checks));
    }
    vx_material_change change = {.name = name,
                                 .color = given->has_color ? &given->color : NULL,
                                 .opacity = given->has_opacity ? &given->opacity : NULL,
                                 .emissive = given->has_emissive ? &given->emissive : NULL,
                                 .roughness = given->has_roughness ? &given->roughness : NULL,
                                 .metallic = given->has_metallic ? &given->metallic : NULL,
                                 .ior = given->has_ior ? &given->ior : NULL,
                                 .animated = given->has_animated ? &given->animated : NULL,
                                 .hidden = given->has_hidden ? &given->hidden : NULL,
                                 .shape = given->has_shape ? &given->shape : NULL};
    memcpy(change.textures, given->textures, sizeof change.textures);
    return vx_step_define(reader->builder, &change);
}

vx_status vx_read_definitions(vx_reader *reader, cJSON *node)
{
    VX_TRY(vx_expect_map(reader, node));
    size_t spelling_checks = 0;
    vx_status verdict = VX_OK;
    for (cJSON *member = node->child; member; member = member->next) {
        VX_TRY(vx_poll(reader->context));
        const char *name = member->string;
        if (!name[0] || strlen(name) > LONGEST_NAME || strcmp(name, "air") == 0)
            return vx_reject(reader, member,
                             "a material's name has 1 to %d bytes, and is not \"air\"",
                             LONGEST_NAME);
        definition given = {0};
        VX_TRY(
            vx_read_on(reader, vx_read_members(reader, member, definition_keys, &given), &verdict));
        if (reader->loading)
            VX_TRY(vx_locate_error(reader, member, define(reader, name, &given, &spelling_checks)));
    }
    return verdict;
}

/* How a request refers to a material: by name, by colour, or else by number. */
typedef struct reference {
    const char *name;
    bool is_color;
    vx_color color;
    int32_t number;
} reference;

static vx_status read_reference(vx_reader *reader, cJSON *node, reference *named)
{
    static const vx_key builtin = {.max = VX_BUILTIN_MATERIALS - 1};
    *named = (reference){0};
    if (vx_is_number(node))
        return vx_read_int32(reader, node, &builtin, &named->number);
    named->name = vx_text_of(node);
    if (!named->name)
        return vx_mismatch(reader, node, "a material's name, a built-in's number or a colour");
    named->is_color = named->name[0] == '#';
    return named->is_color ? vx_read_color(reader, node, NULL, &named->color) : VX_OK;
}

static vx_status reject_name(vx_reader *reader, const cJSON *node, const vx_material *materials,
                             size_t count)
{
    vx_suggestions suggestions = suggest_material(node->valuestring, materials, count);
    return vx_unknown(reader, node, "material", &suggestions);
}

vx_status vx_read_material_id(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    reference named;
    VX_TRY(read_reference(reader, node, &named));
    *(vx_material_id *)value = (vx_material_id)named.number;
    if (!reader->loading || !named.name)
        return VX_OK;
    if (named.is_color)
        return vx_locate_error(reader, node, vx_builder_color(reader->builder, named.color, value));
    size_t count;
    const vx_material *materials;
    VX_TRY(seek(reader, named.name, &materials, &count));
    if (vx_builder_find(reader->builder, named.name, value))
        return VX_OK;
    if (vx_parse_color(named.name, &named.color))
        return vx_locate_error(reader, node, vx_builder_color(reader->builder, named.color, value));
    return reject_name(reader, node, materials, count);
}

vx_status vx_read_material(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    vx_found_material *found = value;
    reference named;
    VX_TRY(read_reference(reader, node, &named));
    *found = (vx_found_material){0};
    if (!reader->loading)
        return VX_OK;
    const vx_world *world = reader->world;
    size_t id = named.is_color ? world->material_count : (size_t)named.number;
    while (named.name && id < world->material_count &&
           strcmp(world->materials[id].name, named.name) != 0)
        id++;
    if (id < world->material_count) {
        if (id != VX_AIR)
            *found = (vx_found_material){&world->materials[id], (vx_material_id)id};
        return VX_OK;
    }
    if (!vx_parse_color(named.name, &named.color))
        return reject_name(reader, node, world->materials, world->material_count);
    vx_material *plain = vx_reader_alloc(reader, 1, sizeof *plain);
    if (!plain)
        return VX_NO_MEMORY;
    *plain = vx_plain_material(named.name, named.color);
    found->material = plain;
    return VX_OK;
}
