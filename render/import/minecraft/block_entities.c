#include "render/import/minecraft/block_entities.h"

#include <stdio.h>
#include <utf8proc.h>

#include "render/base/word_list.h"
#include "render/import/packs/json.h"
#include "render/model/states/dyes.h"
#include "render/model/states/java_block.h"
#include "render/model/states/legacy.h"

enum {
    MOST_MATERIALS = 8192,
    SIGN_LINES = 4,
    LONGEST_LINE = 96, /* bytes, with their escapes */
    MOST_PATTERNS = 16,
    DEEPEST_TEXT = 8,
    SECTION_SIGN = 0xa7, /* starts a formatting code */
    NO_GLYPH = 0x7f
};

/* Patterns had short codes until 1.20.5, and have them in Bedrock. */
static const char *const pattern_codes[][2] = {
    {"bl", "square_bottom_left"},
    {"br", "square_bottom_right"},
    {"tl", "square_top_left"},
    {"tr", "square_top_right"},
    {"bs", "stripe_bottom"},
    {"ts", "stripe_top"},
    {"ls", "stripe_left"},
    {"rs", "stripe_right"},
    {"cs", "stripe_center"},
    {"ms", "stripe_middle"},
    {"drs", "stripe_downright"},
    {"dls", "stripe_downleft"},
    {"ss", "small_stripes"},
    {"cr", "cross"},
    {"sc", "straight_cross"},
    {"bt", "triangle_bottom"},
    {"tt", "triangle_top"},
    {"bts", "triangles_bottom"},
    {"tts", "triangles_top"},
    {"ld", "diagonal_left"},
    {"rd", "diagonal_up_right"},
    {"lud", "diagonal_up_left"},
    {"rud", "diagonal_right"},
    {"mc", "circle"},
    {"mr", "rhombus"},
    {"vh", "half_vertical"},
    {"vhr", "half_vertical_right"},
    {"hh", "half_horizontal"},
    {"hhb", "half_horizontal_bottom"},
    {"bo", "border"},
    {"cbo", "curly_border"},
    {"gra", "gradient"},
    {"gru", "gradient_up"},
    {"bri", "bricks"},
    {"glb", "globe"},
    {"cre", "creeper"},
    {"sku", "skull"},
    {"flo", "flower"},
    {"moj", "mojang"},
    {"pig", "piglin"},
    {"flw", "flow"},
    {"gus", "guster"},
};

/* Copies a name without its namespace, up to its first letter that no name has. */
static const char *word_of(vx_bytes text, char word[32])
{
    const uint8_t *colon = text.size ? memchr(text.data, ':', text.size) : NULL;
    size_t length = 0;
    for (size_t at = colon ? (size_t)(colon - text.data) + 1 : 0;
         at < text.size && length < 31 &&
         (text.data[at] == '_' || (text.data[at] >= 'a' && text.data[at] <= 'z'));)
        word[length++] = (char)text.data[at++];
    word[length] = '\0';
    return word;
}

/* A text component is a string, which may hold JSON, or from 1.21.5 on a tree of tags. */
static vx_status flatten(vx_context *context, const vx_nbt *component, int depth, vx_buffer *text)
{
    if (!component || depth == DEEPEST_TEXT)
        return VX_OK;
    if (component->type == VX_NBT_STRING)
        return vx_append_json_text(context, vx_nbt_bytes(component), text);
    if (component->type == VX_NBT_COMPOUND) {
        const vx_nbt *own = vx_nbt_find(component, "text");
        vx_bytes words = vx_nbt_bytes(own ? own : vx_nbt_find(component, ""));
        VX_TRY(vx_buffer_append(context, text, words.data, words.size));
        component = vx_nbt_find(component, "extra");
    }
    VX_NBT_EACH(part, component)
        VX_TRY(flatten(context, part, depth + 1, text));
    return VX_OK;
}

/* Adds lines of UTF-8, each of which ends with a line feed. */
static void add_text(vx_java_block *added, const char *key, vx_bytes text)
{
    char escaped[SIGN_LINES * (LONGEST_LINE + 4) + 1], *end = escaped, *line = escaped;
    bool blank = true;
    for (size_t at = 0, lines = 0; at < text.size && lines < SIGN_LINES;) {
        int32_t code;
        ptrdiff_t size = utf8proc_iterate(text.data + at, (ptrdiff_t)(text.size - at), &code);
        at += size > 0 ? (size_t)size + (code == SECTION_SIGN) : 1;
        if (code == '\n') {
            *end++ = '|';
            line = end;
            lines++;
        } else if (code != SECTION_SIGN && end - line < LONGEST_LINE) {
            bool plain = code >= ' ' && code < NO_GLYPH && !strchr(",|%=:", code);
            end += plain ? snprintf(end, 2, "%c", code)
                         : snprintf(end, 4, "%%%02x",
                                    code >= 0 && code <= UINT8_MAX ? code : NO_GLYPH);
            blank &= code == ' ';
        }
    }
    if (!blank)
        vx_java_block_add(added, "%s=%.*s", key, (int)(end - escaped), escaped);
}

static vx_status read_lines(vx_context *context, const vx_nbt *side, vx_buffer *text)
{
    static const char *const old_keys[SIGN_LINES] = {"Text1", "Text2", "Text3", "Text4"};
    const vx_nbt *messages = vx_nbt_get(side, "messages", VX_NBT_LIST),
                 *next = vx_nbt_first(messages);
    const vx_bytes whole = vx_nbt_bytes(vx_nbt_find(side, "Text")); /* as Bedrock has it */
    VX_TRY(vx_buffer_append(context, text, whole.data, whole.size));
    for (size_t line = 0; line < SIGN_LINES; line++) {
        VX_TRY(flatten(context, messages ? next : vx_nbt_find(side, old_keys[line]), 0, text));
        VX_TRY(vx_buffer_append(context, text, "\n", 1));
        next = next ? vx_nbt_next(messages, next) : NULL;
    }
    return VX_OK;
}

static vx_status add_side(vx_context *context, const vx_nbt *side, bool back, vx_java_block *added)
{
    vx_buffer text = {0};
    vx_status status = read_lines(context, side, &text);
    const size_t before = strlen(added->state);
    if (status == VX_OK)
        add_text(added, back ? "back_text" : "text", vx_buffer_bytes(&text));
    vx_buffer_free(&text);
    const vx_nbt *dye = vx_nbt_find(side, "color");
    char word[32];
    word_of(vx_nbt_bytes(dye ? dye : vx_nbt_find(side, "Color")), word);
    if (word[0] && strlen(added->state) > before)
        vx_java_block_add(added, "%s=%s", back ? "back_ink" : "ink", word);
    return status;
}

static vx_status add_sign(vx_context *context, const vx_nbt *entity, vx_java_block *added)
{
    const vx_nbt *front = vx_nbt_find(entity, "front_text"),
                 *back = vx_nbt_find(entity, "back_text");
    front = front ? front : vx_nbt_find(entity, "FrontText");
    VX_TRY(add_side(context, front ? front : entity, false, added));
    return add_side(context, back ? back : vx_nbt_find(entity, "BackText"), true, added);
}

/* Where a banner's entity has its base colour, dyes are numbered from black. */
static void add_banner(const vx_nbt *entity, vx_java_block *added)
{
    int64_t base, number;
    const unsigned flip = vx_nbt_number(vx_nbt_find(entity, "Base"), &base) ? VX_DYES - 1 : 0;
    if (flip)
        vx_java_block_add(added, "kind=%s", vx_dye_name((unsigned)base ^ flip));
    const vx_nbt *patterns = vx_nbt_find(entity, "patterns");
    patterns = patterns ? patterns : vx_nbt_find(entity, "Patterns");
    char list[MOST_PATTERNS * 64 + 1] = "", name[32], dye[32];
    size_t count = 0;
    VX_NBT_EACH(layer, patterns) {
        const char *pattern = word_of(vx_nbt_bytes(vx_nbt_find(layer, "pattern")), name);
        for (size_t i = 0; i < VX_COUNT(pattern_codes); i++)
            if (vx_bytes_are(vx_nbt_bytes(vx_nbt_find(layer, "Pattern")), pattern_codes[i][0]))
                pattern = pattern_codes[i][1];
        const char *color = vx_nbt_number(vx_nbt_find(layer, "Color"), &number)
                                ? vx_dye_name((unsigned)number ^ flip)
                                : word_of(vx_nbt_bytes(vx_nbt_find(layer, "color")), dye);
        if (pattern[0] && count++ < MOST_PATTERNS)
            snprintf(list + strlen(list), sizeof list - strlen(list), "%s.%s|", pattern, color);
    }
    if (list[0])
        vx_java_block_add(added, "patterns=%s", list);
}

static void add_head(const vx_nbt *entity, bool has_kind, vx_java_block *added)
{
    static const char *const mobs[] = {"skeleton", "wither_skeleton", "zombie", "player",
                                       "creeper",  "dragon",          "piglin"};
    int64_t number;
    if (!has_kind && vx_nbt_number(vx_nbt_find(entity, "SkullType"), &number) &&
        (uint64_t)number < VX_COUNT(mobs))
        vx_java_block_add(added, "kind=%s", mobs[number]);
    if (vx_nbt_number(vx_nbt_find(entity, "Rot"), &number))
        vx_java_block_add(added, "rotation=%d", (int)(number & 15));
    const vx_nbt *angle = vx_nbt_get(entity, "Rotation", VX_NBT_FLOAT);
    uint32_t bits = angle ? (uint32_t)vx_load_number(angle->payload, 4, angle->big_endian) : 0;
    float degrees;
    memcpy(&degrees, &bits, sizeof degrees);
    if (angle && degrees >= -360 && degrees <= 360)
        vx_java_block_add(added, "rotation=%d", (int)(degrees / 22.5f + 16.5f) & 15);
}

static void add_plant(const vx_nbt *entity, vx_java_block *added)
{
    static const struct {
        const char *name;
        unsigned id;
    } items[] = {{"sapling", 6},        {"tallgrass", 31},  {"deadbush", 32},
                 {"yellow_flower", 37}, {"red_flower", 38}, {"brown_mushroom", 39},
                 {"red_mushroom", 40},  {"cactus", 81}};
    char word[32];
    int64_t id = 0, data = 0;
    const vx_nbt *item = vx_nbt_find(entity, "Item");
    vx_nbt_number(item, &id);
    vx_nbt_number(vx_nbt_find(entity, "Data"), &data);
    for (size_t i = 0; i < VX_COUNT(items); i++)
        id = strcmp(word_of(vx_nbt_bytes(item), word), items[i].name) == 0 ? items[i].id : id;
    const char *name =
        word_of(vx_nbt_bytes(vx_nbt_find(vx_nbt_find(entity, "PlantBlock"), "name")), word);
    const char *state;
    const vx_game game = name[0] ? VX_GAME_BEDROCK : VX_GAME_JAVA;
    if (!name[0] && (id <= 0 || !vx_block_from_legacy((unsigned)id, data & 15, &name, &state)))
        return;
    vx_java_block plant;
    vx_translate_block(name, &(vx_block_state){"", .game = (uint8_t)game}, &plant);
    vx_java_block_add(added, "kind=%s", plant.name);
}

static vx_status describe(vx_context *context, const char *name, const vx_nbt *entity,
                          vx_java_block *added)
{
    int64_t dye;
    if (vx_name_matches(name, "*sign"))
        return add_sign(context, entity, added);
    if (vx_name_matches(name, "*banner"))
        add_banner(entity, added);
    else if (vx_name_matches(name, "*skull *_head"))
        add_head(entity, !vx_name_matches(name, "*:skull *:skeleton_*"), added);
    else if (vx_name_matches(name, "*flower_pot"))
        add_plant(entity, added);
    else if (vx_name_matches(name, "*:bed *:red_bed") &&
             vx_nbt_number(vx_nbt_find(entity, "color"), &dye))
        vx_java_block_add(added, "kind=%s", vx_dye_name((unsigned)dye));
    return VX_OK;
}

vx_status vx_apply_block_entity(vx_schematic *schematic, const int64_t at[3], const vx_nbt *entity)
{
    vx_context *context = schematic->context;
    vx_builder *builder = schematic->job->builder;
    vx_material_id id;
    size_t count;
    VX_TRY(vx_poll(context));
    VX_TRY(vx_builder_get(builder, at[0], at[1], at[2], &id));
    const vx_material *block = &vx_builder_materials(builder, &count)[id];
    if (!block->block.state || count >= MOST_MATERIALS)
        return VX_OK;
    vx_java_block added;
    added.state[0] = '\0';
    VX_TRY(describe(context, block->name, entity, &added));
    if (!added.state[0] ||
        strlen(added.state) + strlen(block->block.state) + 1 >= VX_BLOCK_STATE_SIZE)
        return VX_OK;
    vx_java_block_add(&added, "%s", block->block.state);
    vx_cached_block *kind;
    VX_TRY(vx_block_cache_get(context, &schematic->cache, vx_text_bytes(block->name),
                              vx_text_bytes(added.state), &kind));
    VX_TRY(vx_block_material(context, &schematic->cache, kind, 0, &id));
    return vx_builder_set(builder, at[0], at[1], at[2], id);
}

static bool find_position(const vx_nbt *entity, const int64_t origin[3], int64_t at[3])
{
    static const char *const axes[] = {"x", "y", "z"};
    const vx_nbt *position = vx_nbt_find(entity, "Pos");
    for (size_t axis = 0; axis < 3; axis++) {
        if (vx_nbt_numbers(position) == 3)
            at[axis] = vx_nbt_number_at(position, axis);
        else if (!vx_nbt_number(vx_nbt_find(entity, axes[axis]), &at[axis]))
            return false;
        if (at[axis] < 0 || at[axis] > INT32_MAX - origin[axis] ||
            at[axis] + origin[axis] < INT32_MIN)
            return false;
        at[axis] += origin[axis];
    }
    return true;
}

vx_status vx_apply_block_entities(vx_schematic *schematic, const vx_nbt *list,
                                  const int64_t origin[3])
{
    VX_NBT_EACH(entity, list) {
        int64_t at[3];
        const vx_nbt *data = vx_nbt_get(entity, "Data", VX_NBT_COMPOUND);
        if (find_position(entity, origin, at))
            VX_TRY(vx_apply_block_entity(schematic, at, data ? data : entity));
    }
    return VX_OK;
}
