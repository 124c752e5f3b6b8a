/* Trusts nothing: every size is checked against the bytes that are left, and chunks are packed and
 * placed anew, so that what comes out is a well-formed world whatever went in. */
#include <math.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/world/building.h"
#include "render/world/stored.h"
#include "render/world/stored_layout.h"

/* Past the end it reads zeros and notes it, so that a record needs one check. */
typedef struct reader {
    vx_builder *builder;
    vx_bytes bytes;
    size_t offset;
    bool ran_out;
    const vx_texture **pictures;
    size_t picture_count, picture_capacity;
} reader;

static vx_status require(const reader *from, bool sound, const char *fault)
{
    if (sound && !from->ran_out)
        return VX_OK;
    return vx_fail(from->builder->context, VX_INVALID,
                   "the stored world is damaged near byte %zu (%s): store it again", from->offset,
                   from->ran_out ? "it ends too soon" : fault);
}

static const uint8_t *take(reader *from, size_t size)
{
    from->ran_out = from->ran_out || size > from->bytes.size - from->offset;
    if (from->ran_out)
        return NULL;
    from->offset += size;
    return from->bytes.data + from->offset - size;
}

static uint32_t take_number(reader *from, size_t size)
{
    const uint8_t *bytes = take(from, size);
    uint32_t number = 0;
    for (size_t i = 0; bytes && i < size; i++)
        number |= (uint32_t)bytes[i] << 8 * i;
    return number;
}

static float take_real(reader *from)
{
    uint32_t bits = take_number(from, 4);
    float real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

static vx_color take_color(reader *from)
{
    const uint8_t *bytes = take(from, 4);
    return bytes ? (vx_color){bytes[0], bytes[1], bytes[2], bytes[3]} : (vx_color){0};
}

static const char *take_text(reader *from)
{
    const char *text = (const char *)from->bytes.data + from->offset;
    return take(from, strnlen(text, from->bytes.size - from->offset) + 1) ? text : "";
}

static vx_status read_new_picture(reader *from)
{
    vx_context *context = from->builder->context;
    uint32_t side = take_number(from, 2);
    VX_TRY(require(from, side > 0 && side <= VX_MAX_TEXTURE_SIDE && (side & (side - 1)) == 0,
                   "a picture's size"));
    size_t size = sizeof(vx_color) * side * side;
    const uint8_t *texels = take(from, size);
    VX_TRY(require(from, texels != NULL, "a picture"));
    VX_TRY(vx_reserve(context, &from->pictures, &from->picture_capacity, from->picture_count + 1,
                      sizeof(const vx_texture *)));
    vx_texture *picture = vx_new(context, sizeof *picture + size, NULL);
    if (!picture)
        return VX_NO_MEMORY;
    picture->side = side;
    memcpy(picture->texels, texels, size);
    from->pictures[from->picture_count++] = picture;
    return VX_OK;
}

static vx_status read_surface(reader *from, vx_surface *surface)
{
    surface->color = take_color(from);
    surface->accent = take_color(from);
    surface->pattern = (uint8_t)take_number(from, 1);
    size_t picture = take_number(from, 4);
    VX_TRY(require(from, surface->pattern < VX_PATTERNS, "an unknown pattern"));
    VX_TRY(require(from, picture <= from->picture_count + 1, "a picture's number"));
    if (picture > from->picture_count)
        VX_TRY(read_new_picture(from));
    surface->picture = picture ? from->pictures[picture - 1] : NULL;
    return VX_OK;
}

static vx_status read_material(reader *from, size_t id)
{
    bool builtin = id < VX_BUILTIN_MATERIALS;
    unsigned flags = take_number(from, 1);
    if (builtin && flags == VX_STORED_BUILTIN)
        return VX_OK;
    VX_TRY(require(from, (flags & ~(unsigned)(VX_STORED_ANIMATED | VX_STORED_HIDDEN)) == 0,
                   "a material's flags"));
    vx_material material = {.animated = flags & VX_STORED_ANIMATED,
                            .hidden = flags & VX_STORED_HIDDEN};
    material.name = take_text(from);
    material.opacity = take_real(from);
    material.emissive = take_real(from);
    material.shape.kind = (uint8_t)take_number(from, 1);
    material.shape.turns = (uint8_t)take_number(from, 1);
    material.shape.variant = (uint8_t)take_number(from, 1);
    material.shape.joins = (uint8_t)take_number(from, 1);
    VX_TRY(require(from, material.opacity >= 0 && material.opacity <= 1, "an opacity"));
    VX_TRY(require(from, material.emissive >= 0 && isfinite(material.emissive), "an emission"));
    VX_TRY(require(from, vx_shape_is_valid(material.shape), "an unknown shape"));
    for (size_t side = 0; side < VX_SIDES; side++)
        VX_TRY(read_surface(from, &material.surfaces[side]));
    if (!builtin)
        return vx_table_append(from->builder->context, from->builder->table, &material);
    vx_table_change(from->builder->table, (vx_material_id)id, &material);
    return VX_OK;
}

static vx_status read_id(reader *from, vx_material_id *id)
{
    *id = (vx_material_id)take_number(from, 2);
    return require(from, *id < from->builder->table->count, "a material that is not in its table");
}

static vx_status read_chunk(reader *from, const int32_t corner[3])
{
    vx_material_id palette[VX_CHUNK_CELLS];
    size_t size = take_number(from, 2);
    VX_TRY(require(from, size >= 2 && size <= VX_CHUNK_CELLS, "a palette's size"));
    for (size_t entry = 0; entry < size; entry++)
        VX_TRY(read_id(from, &palette[entry]));
    unsigned bits = vx_index_bits(size);
    const uint8_t *indices = take(from, vx_index_bytes(bits));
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
    unsigned kind = take_number(from, 1);
    if (kind == VX_STORED_AIR && level == VX_ROOT_LEVEL)
        return VX_OK;
    if (kind == VX_STORED_UNIFORM)
        return read_uniform(from, corner, level);
    VX_TRY(require(from, kind == (level ? VX_STORED_BRANCH : VX_STORED_CHUNK), "a node's kind"));
    if (level == 0)
        return read_chunk(from, corner);
    VX_TRY(vx_poll(from->builder->context));
    unsigned present = take_number(from, 1);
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
    const uint8_t *magic = take(from, VX_STORED_MAGIC_SIZE);
    uint32_t version = take_number(from, 4);
    VX_TRY(require(from, magic && !memcmp(magic, VX_STORED_MAGIC, VX_STORED_MAGIC_SIZE),
                   "a wrong signature"));
    if (version != VX_STORED_VERSION)
        return vx_fail(from->builder->context, VX_INVALID,
                       "the stored world is of version %u, and this release reads version %d: "
                       "use a newer voxshot",
                       (unsigned)version, VX_STORED_VERSION);
    *format = take_text(from);
    size_t last = take_number(from, 2);
    VX_TRY(require(from, last >= VX_BUILTIN_MATERIALS - 1, "too few materials"));
    for (size_t id = VX_AIR + 1; id <= last; id++)
        VX_TRY(read_material(from, id));
    VX_TRY(read_node(from, VX_ALL_SPACE.from, VX_ROOT_LEVEL));
    return require(from, from->offset == from->bytes.size, "bytes after its end");
}

vx_status vx_world_read(vx_context *context, vx_bytes bytes, const vx_world **world)
{
    reader from = {.builder = vx_builder_new(context, NULL), .bytes = bytes};
    if (!from.builder)
        return VX_NO_MEMORY;
    const char *format = NULL;
    vx_status status = read_world(&from, &format);
    for (size_t picture = 0; picture < from.picture_count; picture++)
        vx_drop(from.pictures[picture]);
    vx_free(from.pictures);
    return vx_builder_end(from.builder, status, format, world);
}
