#include "render/import/bedrock/keys.h"

/* Keys that are words can be as long as a chunk's, but read as places far beyond this. */
enum { FARTHEST_CHUNK = 1 << 26 };

static bool is_near(int32_t chunk)
{
    return chunk > -FARTHEST_CHUNK && chunk < FARTHEST_CHUNK;
}

static int32_t read_y(vx_cursor *cursor)
{
    int32_t byte = vx_cursor_u8(cursor);
    return byte > INT8_MAX ? byte - 256 : byte;
}

/* A key is x, z, the dimension unless that is the overworld, the tag, and a subchunk's y. */
bool vx_bedrock_key_read(vx_bytes bytes, vx_bedrock_key *key)
{
    vx_cursor cursor = {.bytes = bytes};
    key->x = vx_cursor_i32(&cursor);
    key->z = vx_cursor_i32(&cursor);
    uint32_t dimension = bytes.size > VX_BEDROCK_PREFIX_SIZE ? vx_cursor_u32(&cursor) : 0;
    uint8_t tag = vx_cursor_u8(&cursor);
    key->y = tag == VX_BEDROCK_SUBCHUNK ? read_y(&cursor) : 0;
    if (cursor.status != VX_OK || vx_cursor_left(&cursor) > 0 || dimension > VX_END ||
        !is_near(key->x) || !is_near(key->z))
        return false;
    key->dimension = (vx_dimension_kind)dimension;
    key->tag = (vx_bedrock_tag)tag;
    return tag == VX_BEDROCK_BIOMES || tag == VX_BEDROCK_FLAT_BIOMES ||
           tag == VX_BEDROCK_SUBCHUNK || tag == VX_BEDROCK_OLD_TERRAIN ||
           tag == VX_BEDROCK_PROGRESS;
}

vx_bytes vx_bedrock_key_prefix(const vx_bedrock_key *key, uint8_t room[VX_BEDROCK_PREFIX_SIZE])
{
    vx_store_number(room, 4, (uint32_t)key->x);
    vx_store_number(room + 4, 4, (uint32_t)key->z);
    vx_store_number(room + 8, 4, key->dimension);
    return (vx_bytes){room, key->dimension == VX_OVERWORLD ? 8 : VX_BEDROCK_PREFIX_SIZE};
}

bool vx_bedrock_is_unfinished(const vx_bedrock_key *key, vx_bytes value)
{
    enum { NEEDS_POPULATION = 1 }; /* At 0 only its liquids have yet to flow, and 2 is done. */
    return key->tag == VX_BEDROCK_PROGRESS && value.size > 0 && value.data[0] == NEEDS_POPULATION;
}

vx_status vx_bedrock_record_add(vx_context *context, vx_buffer *record, const vx_bedrock_key *key,
                                vx_bytes value)
{
    uint8_t header[6] = {(uint8_t)key->tag, (uint8_t)key->y};
    vx_store_number(header + 2, 4, (uint32_t)value.size);
    VX_TRY(vx_buffer_append(context, record, header, sizeof header));
    return vx_buffer_append(context, record, value.data, value.size);
}

vx_bytes vx_bedrock_record_next(vx_cursor *record, vx_bedrock_key *key)
{
    key->tag = (vx_bedrock_tag)vx_cursor_u8(record);
    key->y = read_y(record);
    return vx_cursor_take(record, vx_cursor_u32(record), 1);
}
