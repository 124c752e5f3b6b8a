#include "render/import/minecraft/nbt.h"

#include <assert.h>

#include "render/base/hash_long.h"
#include "render/base/memory.h"

enum {
    MAX_DEPTH = 512, /* This is the game's own limit. */
    TAGS_A_POLL = 65536,
    MAX_SKIPPED_TAGS = 1 << 22, /* Detecting a format cannot poll, so it gives up after so many. */
};

static const struct {
    const char *name;
    uint8_t size; /* The size of the number, or of each element of the array. */
    bool is_integer;
} types[VX_NBT_TYPES] = {
    [VX_NBT_END] = {"end", 0, false},           [VX_NBT_BYTE] = {"byte", 1, true},
    [VX_NBT_SHORT] = {"short", 2, true},        [VX_NBT_INT] = {"int", 4, true},
    [VX_NBT_LONG] = {"long", 8, true},          [VX_NBT_FLOAT] = {"float", 4, false},
    [VX_NBT_DOUBLE] = {"double", 8, false},     [VX_NBT_BYTES] = {"byte array", 1, true},
    [VX_NBT_STRING] = {"string", 1, false},     [VX_NBT_LIST] = {"list", 0, false},
    [VX_NBT_COMPOUND] = {"compound", 0, false}, [VX_NBT_INTS] = {"int array", 4, true},
    [VX_NBT_LONGS] = {"long array", 8, true},
};

typedef struct nbt_parser {
    vx_cursor cursor;
    vx_nbt_document *document; /* If this is NULL, tags are skipped and not stored. */
    size_t skipped;
} nbt_parser;

static vx_status read_value(nbt_parser *parser, uint8_t type, vx_bytes name, int depth);

static vx_bytes read_text(vx_cursor *cursor)
{
    return vx_cursor_take(cursor, vx_cursor_u16(cursor), 1);
}

static vx_status read_elements(vx_cursor *cursor, uint8_t type, uint32_t count, vx_nbt *tag)
{
    tag->payload = vx_cursor_take(cursor, count, types[type].size).data;
    tag->count = count;
    tag->element_type = type;
    tag->width = types[type].is_integer ? types[type].size : 0;
    return cursor->status;
}

static vx_status read_list(nbt_parser *parser, vx_nbt *tag, int depth)
{
    vx_cursor *cursor = &parser->cursor;
    uint8_t type = vx_cursor_u8(cursor);
    int32_t count = vx_cursor_i32(cursor);
    if (count <= 0)
        return cursor->status;
    if (type >= VX_NBT_BYTE && type <= VX_NBT_DOUBLE)
        return read_elements(cursor, type, (uint32_t)count, tag);
    vx_cursor_expect(cursor, (uint64_t)count, 1);
    for (; tag->count < (uint32_t)count; tag->count++)
        VX_TRY(read_value(parser, type, (vx_bytes){0}, depth + 1));
    return cursor->status;
}

static inline size_t load_size(const uint8_t *bytes, bool big_endian)
{
    return big_endian ? (size_t)bytes[0] << 8 | bytes[1] : (size_t)bytes[1] << 8 | bytes[0];
}

/* Most members are strings and single numbers. This stores one without the checks of each step, or
 * returns false to leave it to read_value. */
static inline bool read_simple_member(vx_cursor *cursor, vx_nbt_document *document)
{
    const size_t left = vx_cursor_left(cursor), next = document->count + 1;
    if (left < 3 || next > document->capacity || next % TAGS_A_POLL == 0)
        return false;
    const uint8_t *start = cursor->bytes.data + cursor->at, type = *start;
    const bool is_string = type == VX_NBT_STRING;
    if (!is_string && (type < VX_NBT_BYTE || type > VX_NBT_DOUBLE))
        return false;
    size_t name_size = load_size(start + 1, cursor->big_endian);
    size_t payload = 3 + name_size + (is_string ? 2 : 0);
    if (payload > left)
        return false;
    size_t count = is_string ? load_size(start + payload - 2, cursor->big_endian) : 1;
    if (count * types[type].size > left - payload)
        return false;
    cursor->at += payload + count * types[type].size;
    document->tags[document->count++] =
        (vx_nbt){.name = start + 3,
                 .payload = start + payload,
                 .count = (uint32_t)count,
                 .span = 1,
                 .name_size = (uint16_t)name_size,
                 .type = type,
                 .element_type = type,
                 .width = types[type].is_integer ? types[type].size : 0,
                 .big_endian = cursor->big_endian};
    return true;
}

static vx_status read_compound(nbt_parser *parser, vx_nbt *tag, int depth)
{
    vx_cursor *cursor = &parser->cursor;
    for (;; tag->count++) {
        if (parser->document && read_simple_member(cursor, parser->document))
            continue;
        uint8_t type = vx_cursor_u8(cursor);
        if (type == VX_NBT_END)
            return cursor->status;
        VX_TRY(read_value(parser, type, read_text(cursor), depth + 1));
    }
}

static vx_status read_payload(nbt_parser *parser, vx_nbt *tag, int depth)
{
    vx_cursor *cursor = &parser->cursor;
    switch (tag->type) {
    case VX_NBT_LIST:
        return read_list(parser, tag, depth);
    case VX_NBT_COMPOUND:
        return read_compound(parser, tag, depth);
    case VX_NBT_STRING:
        return read_elements(cursor, tag->type, vx_cursor_u16(cursor), tag);
    case VX_NBT_BYTES:
    case VX_NBT_INTS:
    case VX_NBT_LONGS:
        return read_elements(cursor, tag->type, vx_cursor_u32(cursor), tag);
    default:
        return read_elements(cursor, tag->type, 1, tag);
    }
}

static vx_status add_tag(vx_context *context, vx_nbt_document *document)
{
    if (++document->count % TAGS_A_POLL == 0)
        VX_TRY(vx_poll(context));
    if (document->count <= document->capacity)
        return VX_OK;
    if (document->count > UINT32_MAX)
        return vx_fail(context, VX_TOO_LARGE, "it has more than %u NBT tags", UINT32_MAX);
    return vx_reserve(context, &document->tags, &document->capacity, document->count,
                      sizeof *document->tags);
}

static vx_status read_value(nbt_parser *parser, uint8_t type, vx_bytes name, int depth)
{
    vx_cursor *cursor = &parser->cursor;
    if (type == VX_NBT_END || type >= VX_NBT_TYPES)
        return vx_cursor_fail(cursor, "%u is no type of tag, so the file is damaged", type);
    if (depth > MAX_DEPTH)
        return vx_cursor_fail(cursor, "tags are nested more than %d deep", MAX_DEPTH);

    vx_nbt tag = {.name = name.data,
                  .name_size = (uint16_t)name.size,
                  .type = type,
                  .big_endian = cursor->big_endian};
    vx_nbt_document *document = parser->document;
    if (!document && ++parser->skipped > MAX_SKIPPED_TAGS)
        return vx_cursor_fail(cursor, "there are too many tags to skip");
    if (!document)
        return read_payload(parser, &tag, depth);

    size_t place = document->count;
    VX_TRY(add_tag(cursor->context, document));
    VX_TRY(read_payload(parser, &tag, depth));
    tag.span = (uint32_t)(document->count - place);
    document->tags[place] = tag;
    return VX_OK;
}

/* Returns a parser whose cursor is at the root's first member. */
static nbt_parser start_parser(vx_context *context, vx_bytes bytes, vx_nbt_order order)
{
    nbt_parser parser = {
        .cursor = {context, bytes, "the NBT data", order == VX_NBT_JAVA, 0, VX_OK}};
    if (vx_cursor_u8(&parser.cursor) != VX_NBT_COMPOUND)
        vx_cursor_fail(&parser.cursor, "it does not start with a compound, so it is damaged");
    read_text(&parser.cursor);
    return parser;
}

vx_status vx_nbt_parse(vx_context *context, vx_bytes bytes, vx_nbt_order order,
                       vx_nbt_document *document)
{
    nbt_parser parser = start_parser(context, bytes, order);
    parser.document = document;
    document->count = 0;
    VX_TRY(read_value(&parser, VX_NBT_COMPOUND, (vx_bytes){0}, 0));
    document->size = parser.cursor.at;
    return VX_OK;
}

void vx_nbt_document_free(vx_nbt_document *document)
{
    vx_free(document->tags);
    *document = (vx_nbt_document){0};
}

bool vx_nbt_root_has(vx_bytes head, vx_nbt_order order, const vx_nbt_key *keys, size_t count)
{
    nbt_parser parser = start_parser(NULL, head, order);
    for (uint8_t type; (type = vx_cursor_u8(&parser.cursor)) != VX_NBT_END;) {
        vx_bytes name = read_text(&parser.cursor);
        for (size_t i = 0; i < count; i++)
            if (type == keys[i].type && vx_bytes_are(name, keys[i].name))
                return true;
        read_value(&parser, type, name, 1); /* After a failure the cursor reads VX_NBT_END. */
    }
    return false;
}

const vx_nbt *vx_nbt_find(const vx_nbt *compound, const char *key)
{
    if (!compound || compound->type != VX_NBT_COMPOUND)
        return NULL;
    size_t size = strlen(key);
    VX_NBT_EACH(member, compound)
        if (member->name_size == size && memcmp(member->name, key, size) == 0)
            return member;
    return NULL;
}

const vx_nbt *vx_nbt_get(const vx_nbt *compound, const char *key, vx_nbt_type type)
{
    const vx_nbt *member = vx_nbt_find(compound, key);
    return member && member->type == type ? member : NULL;
}

vx_status vx_nbt_require(vx_context *context, const vx_nbt *compound, const char *key,
                         vx_nbt_type type, const vx_nbt **member)
{
    *member = vx_nbt_get(compound, key, type);
    if (!*member)
        return vx_fail(context, VX_INVALID, "the %s `%s` is missing, so the file is damaged",
                       types[type].name, key);
    return VX_OK;
}

int64_t vx_nbt_number_at(const vx_nbt *tag, size_t index)
{
    assert(index < vx_nbt_numbers(tag));
    const uint8_t *bytes = tag->payload + index * tag->width;
    switch (tag->width) {
    case 1:
        return (int8_t)*bytes;
    case 2:
        return (int16_t)vx_load_number(bytes, 2, tag->big_endian);
    case 4:
        return (int32_t)vx_load_number(bytes, 4, tag->big_endian);
    default:
        return (int64_t)vx_load_number(bytes, 8, tag->big_endian);
    }
}

bool vx_nbt_number(const vx_nbt *tag, int64_t *value)
{
    if (!tag || tag->type > VX_NBT_LONG)
        return false;
    *value = vx_nbt_number_at(tag, 0);
    return true;
}

uint64_t vx_nbt_hash(const vx_nbt *member)
{
    if (!member)
        return 0;
    /* Only empty lists and the ends of compounds follow the last tag that has a payload. */
    const vx_nbt *last = member + member->span - 1;
    while (last > member && !last->payload)
        last--;
    const uint8_t *end = last->payload
                             ? last->payload + (size_t)last->count * types[last->element_type].size
                             : member->name + member->name_size;
    return vx_hash_long(member->span, member->name, (size_t)(end - member->name));
}

bool vx_nbt_point(const vx_nbt *tag, double point[3])
{
    if (!tag || tag->count != 3 ||
        (tag->element_type != VX_NBT_FLOAT && tag->element_type != VX_NBT_DOUBLE))
        return false;
    vx_cursor numbers = {.bytes = {tag->payload, 3 * (size_t)types[tag->element_type].size},
                         .big_endian = tag->big_endian};
    for (int axis = 0; axis < 3; axis++) {
        if (tag->element_type == VX_NBT_FLOAT)
            point[axis] = vx_cursor_f32(&numbers);
        else
            memcpy(&point[axis], &(uint64_t){vx_cursor_number(&numbers, 8)}, sizeof *point);
    }
    return true;
}
