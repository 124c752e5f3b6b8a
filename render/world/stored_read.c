/* Reads a stored world without trusting it. Every size is checked against the bytes that are left,
 * and chunks are packed and placed anew, so any input gives either a well-formed world or an
 * error. */
#include <math.h>
#include <string.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/world/builder.h"
#include "render/world/builder_private.h"
#include "render/world/stored.h"
#include "render/world/stored_layout.h"

typedef struct reader {
    vx_builder *builder;
    vx_cursor cursor; /* records no errors, because `require` does */
    uint32_t version;
    const vx_texture **pictures;
    size_t picture_count, picture_capacity;
} reader;

static vx_status require(const reader *from, bool sound, const char *fault)
{
    bool ran_out = from->cursor.status != VX_OK;
    if (sound && !ran_out)
        return VX_OK;
    return vx_fail(from->builder->context, VX_INVALID,
                   "the stored world is damaged near byte %zu (%s): store it again",
                   from->cursor.at, ran_out ? "it ends too soon" : fault);
}

static vx_color take_color(reader *from)
{
    const uint8_t *bytes = vx_cursor_take(&from->cursor, 4, 1).data;
    return bytes ? (vx_color){bytes[0], bytes[1], bytes[2], bytes[3]} : (vx_color){0};
}

static const char *take_text(reader *from)
{
    vx_cursor *cursor = &from->cursor;
    const char *text = (const char *)cursor->bytes.data + cursor->at;
    return vx_cursor_take(cursor, strnlen(text, vx_cursor_left(cursor)) + 1, 1).data ? text : "";
}

static vx_status read_new_picture(reader *from)
{
    vx_context *context = from->builder->context;
    uint32_t side = vx_cursor_u16(&from->cursor);
    VX_TRY(require(from, side > 0 && side <= VX_MAX_TEXTURE_SIDE && (side & (side - 1)) == 0,
                   "a picture's size"));
    size_t size = sizeof(vx_color) * side * side;
    const uint8_t *texels = vx_cursor_take(&from->cursor, size, 1).data;
    VX_TRY(require(from, texels != NULL, "a picture"));
    VX_TRY(vx_reserve(context, &from->pictures, &from->picture_capacity, from->picture_count + 1,
                      sizeof(const vx_texture *)));
    vx_texture *picture = vx_new(context, sizeof *picture + size, NULL);
    if (!picture)
        return VX_NO_MEMORY;
    picture->side = side;
    memcpy(picture->texels, texels, size);
    vx_texture_find_holes(picture);
    from->pictures[from->picture_count++] = picture;
    return VX_OK;
}

static vx_status read_surface(reader *from, vx_surface *surface)
{
    surface->color = take_color(from);
    surface->accent = take_color(from);
    surface->pattern = vx_cursor_u8(&from->cursor);
    size_t picture = vx_cursor_u32(&from->cursor);
    VX_TRY(require(from, surface->pattern < VX_PATTERNS, "an unknown pattern"));
    VX_TRY(require(from, picture <= from->picture_count + 1, "a picture's number"));
    if (picture > from->picture_count)
        VX_TRY(read_new_picture(from));
    surface->picture = picture ? from->pictures[picture - 1] : NULL;
    return VX_OK;
}

static vx_status read_block(reader *from, vx_block_state *block)
{
    block->game = vx_cursor_u8(&from->cursor);
    unsigned flags = vx_cursor_u8(&from->cursor);
    block->old_names = flags & VX_STORED_OLD_NAMES;
    block->waterlogged = flags & VX_STORED_WATERLOGGED;
    block->param2 = vx_cursor_u8(&from->cursor);
    block->turns = vx_cursor_u8(&from->cursor);
    block->overrides = vx_cursor_u8(&from->cursor);
    block->state = take_text(from);
    block->biome = take_text(from);
    for (size_t i = 0; i < VX_BIOME_COLORS; i++)
        block->biome_colors[i] = take_color(from);
    return require(from,
                   block->game < VX_GAMES && block->turns < 4 &&
                       flags <= (VX_STORED_OLD_NAMES | VX_STORED_WATERLOGGED) &&
                       block->overrides <= VX_ALL_OVERRIDES,
                   "a block's state");
}

static vx_status read_finish(reader *from, vx_finish *finish)
{
    finish->glossy = true;
    finish->roughness = vx_cursor_f32(&from->cursor);
    finish->metallic = vx_cursor_f32(&from->cursor);
    finish->ior = vx_cursor_f32(&from->cursor);
    return require(from,
                   finish->roughness >= 0 && finish->roughness <= 1 && finish->metallic >= 0 &&
                       finish->metallic <= 1 &&
                       (finish->ior == 0 || (finish->ior >= 1 && finish->ior <= VX_MAX_IOR)),
                   "a finish");
}

static vx_status read_material(reader *from, size_t id)
{
    bool builtin = id < VX_BUILTIN_MATERIALS;
    unsigned flags = vx_cursor_u8(&from->cursor);
    if (builtin && flags == VX_STORED_BUILTIN)
        return VX_OK;
    unsigned known = VX_STORED_ANIMATED | VX_STORED_HIDDEN;
    if (from->version > VX_STORED_FIRST_VERSION)
        known |= VX_STORED_FINISH | (builtin ? 0u : VX_STORED_BLOCK);
    VX_TRY(require(from, (flags & ~known) == 0, "a material's flags"));
    vx_material material = {.animated = flags & VX_STORED_ANIMATED,
                            .hidden = flags & VX_STORED_HIDDEN};
    material.name = take_text(from);
    material.opacity = vx_cursor_f32(&from->cursor);
    material.emissive = vx_cursor_f32(&from->cursor);
    material.shape.kind = vx_cursor_u8(&from->cursor);
    material.shape.turns = vx_cursor_u8(&from->cursor);
    material.shape.variant = vx_cursor_u8(&from->cursor);
    material.shape.joins = vx_cursor_u8(&from->cursor);
    VX_TRY(require(from, material.opacity >= 0 && material.opacity <= 1, "an opacity"));
    VX_TRY(require(from, material.emissive >= 0 && isfinite(material.emissive), "an emission"));
    VX_TRY(require(from, vx_shape_is_valid(material.shape), "an unknown shape"));
    for (size_t side = 0; side < VX_SIDES; side++)
        VX_TRY(read_surface(from, &material.surfaces[side]));
    if (flags & VX_STORED_BLOCK)
        VX_TRY(read_block(from, &material.block));
    if (flags & VX_STORED_FINISH)
        VX_TRY(read_finish(from, &material.finish));
    if (!builtin)
        return vx_table_append(from->builder->context, from->builder->table, &material);
    vx_table_change(from->builder->table, (vx_material_id)id, &material);
    return VX_OK;
}

static vx_status read_id(reader *from, vx_material_id *id)
{
    *id = vx_cursor_u16(&from->cursor);
    return require(from, *id < from->builder->table->count, "a material that is not in its table");
}

static vx_status read_chunk(reader *from, const int32_t corner[3])
{
    vx_material_id palette[VX_CHUNK_CELLS];
    size_t size = vx_cursor_u16(&from->cursor);
    VX_TRY(require(from, size >= 2 && size <= VX_CHUNK_CELLS, "a palette's size"));
    for (size_t entry = 0; entry < size; entry++)
        VX_TRY(read_id(from, &palette[entry]));
    unsigned bits = vx_index_bits(size);
    const uint8_t *indices = vx_cursor_take(&from->cursor, vx_index_bytes(bits), 1).data;
    VX_TRY(require(from, indices != NULL, "a chunk"));

    uint8_t places[VX_CHUNK_CELLS];
    if (bits < 8)
        vx_chunk_spread(&(vx_chunk){.bits = (uint8_t)bits, .indices = indices}, places);
    const vx_chunk *chunk;
    vx_status status = vx_chunk_pack(from->builder->context, bits < 8 ? places : indices,
                                     bits == 16 ? 2 : 1, palette, size, &chunk);
    VX_TRY(require(from, status != VX_INVALID, "an index past its palette"));
    if (status == VX_OK)
        status = vx_tree_put(&from->builder->tree, corner, 0, chunk);
    vx_drop(chunk);
    return status;
}

static vx_status read_uniform(reader *from, const int32_t corner[3], int level)
{
    vx_material_id id;
    const vx_chunk *chunk;
    VX_TRY(read_id(from, &id));
    VX_TRY(vx_tree_uniform(&from->builder->tree, id, &chunk));
    return vx_tree_put(&from->builder->tree, corner, level, chunk);
}

static vx_status read_node(reader *from, const int32_t corner[3], int level)
{
    unsigned kind = vx_cursor_u8(&from->cursor);
    if (kind == VX_STORED_AIR && level == VX_ROOT_LEVEL)
        return VX_OK;
    if (kind == VX_STORED_UNIFORM)
        return read_uniform(from, corner, level);
    VX_TRY(require(from, kind == (level ? VX_STORED_BRANCH : VX_STORED_CHUNK), "a node's kind"));
    if (level == 0)
        return read_chunk(from, corner);
    VX_TRY(vx_poll(from->builder->context));
    unsigned present = vx_cursor_u8(&from->cursor);
    for (unsigned child = 0; child < 8; child++) {
        int32_t child_corner[3];
        vx_child_corner(corner, level, child, child_corner);
        if (present >> child & 1)
            VX_TRY(read_node(from, child_corner, level - 1));
    }
    return VX_OK;
}

static vx_status read_world(reader *from, const char **format)
{
    vx_bytes magic = vx_cursor_take(&from->cursor, VX_STORED_MAGIC_SIZE, 1);
    from->version = vx_cursor_u32(&from->cursor);
    VX_TRY(require(from, vx_bytes_are(magic, VX_STORED_MAGIC), "a wrong signature"));
    if (from->version < VX_STORED_FIRST_VERSION || from->version > VX_STORED_VERSION)
        return vx_fail(from->builder->context, VX_INVALID,
                       "the stored world is of version %u, and this release reads up to %d: "
                       "use a newer voxshot",
                       (unsigned)from->version, VX_STORED_VERSION);
    *format = take_text(from);
    size_t last = vx_cursor_u16(&from->cursor);
    VX_TRY(require(from, last >= VX_BUILTIN_MATERIALS - 1, "too few materials"));
    for (size_t id = VX_AIR + 1; id <= last; id++)
        VX_TRY(read_material(from, id));
    VX_TRY(read_node(from, VX_ALL_SPACE.from, VX_ROOT_LEVEL));
    return require(from, vx_cursor_left(&from->cursor) == 0, "bytes after its end");
}

vx_status vx_world_read(vx_context *context, vx_bytes bytes, const vx_world **world)
{
    reader from = {.builder = vx_builder_new(context, NULL), .cursor.bytes = bytes};
    if (!from.builder)
        return VX_NO_MEMORY;
    const char *format = NULL;
    vx_status status = read_world(&from, &format);
    for (size_t picture = 0; picture < from.picture_count; picture++)
        vx_drop(from.pictures[picture]);
    vx_free(from.pictures);
    return vx_builder_end(from.builder, status, format, world);
}
