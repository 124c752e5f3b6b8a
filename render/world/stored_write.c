#include <assert.h>

#include <string.h>

#include "render/base/cursor.h"
#include "render/base/memory.h"
#include "render/world/stored.h"
#include "render/world/stored_layout.h"
#include "render/world/table.h"

/* After a failure the writer writes nothing more, so its status is checked only at the end. */
typedef struct writer {
    vx_context *context;
    vx_buffer *out;
    vx_status status;
    const vx_texture **pictures; /* the distinct pictures written so far */
    size_t picture_count, picture_capacity;
} writer;

static void put_bytes(writer *to, const void *bytes, size_t size)
{
    if (to->status == VX_OK)
        to->status = vx_buffer_append(to->context, to->out, bytes, size);
}

static void put_number(writer *to, size_t number, size_t size)
{
    uint8_t bytes[4];
    vx_store_number(bytes, size, number);
    put_bytes(to, bytes, size);
}

static void put_real(writer *to, float real)
{
    uint32_t bits = 0; /* -0 is written as 0 */
    if (real != 0)
        memcpy(&bits, &real, sizeof bits);
    put_number(to, bits, 4);
}

static void put_text(writer *to, const char *text)
{
    put_bytes(to, text, strlen(text) + 1);
}

/* Writes a picture's number, counted from 1, and also its texels the first time. */
static void put_picture(writer *to, const vx_texture *picture)
{
    size_t index = 0;
    while (index < to->picture_count && !vx_same_picture(to->pictures[index], picture))
        index++;
    put_number(to, index + 1, 4);
    if (index < to->picture_count)
        return;
    put_number(to, picture->side, 2);
    put_bytes(to, picture->texels, sizeof(vx_color) * picture->side * picture->side);
    if (to->status == VX_OK)
        to->status = vx_reserve(to->context, &to->pictures, &to->picture_capacity, index + 1,
                                sizeof(const vx_texture *));
    if (to->status == VX_OK)
        to->pictures[to->picture_count++] = picture;
}

static void put_block(writer *to, const vx_block_state *block)
{
    uint8_t flags = (block->old_names ? VX_STORED_OLD_NAMES : 0) |
                    (block->waterlogged ? VX_STORED_WATERLOGGED : 0);
    const uint8_t small[] = {block->game, flags, block->param2, block->turns, block->overrides};
    put_bytes(to, small, sizeof small);
    put_text(to, block->state);
    put_text(to, block->biome);
    put_bytes(to, block->biome_colors, sizeof block->biome_colors);
}

static void put_material(writer *to, const vx_material *material)
{
    vx_shape shape = material->shape;
    unsigned flags = (material->animated ? VX_STORED_ANIMATED : 0u) |
                     (material->hidden ? VX_STORED_HIDDEN : 0u) |
                     (material->block.state ? VX_STORED_BLOCK : 0u) |
                     (material->finish.glossy ? VX_STORED_FINISH : 0u);
    put_number(to, flags, 1);
    put_text(to, material->name);
    put_real(to, material->opacity);
    put_real(to, material->emissive);
    put_bytes(to, (uint8_t[]){shape.kind, shape.turns, shape.variant, shape.joins}, 4);
    for (size_t side = 0; side < VX_SIDES; side++) {
        const vx_surface *surface = &material->surfaces[side];
        put_bytes(to, &surface->color, sizeof surface->color);
        put_bytes(to, &surface->accent, sizeof surface->accent);
        put_number(to, surface->pattern, 1);
        if (surface->picture)
            put_picture(to, surface->picture);
        else
            put_number(to, 0, 4);
    }
    if (material->block.state)
        put_block(to, &material->block);
    if (material->finish.glossy) {
        put_real(to, material->finish.roughness);
        put_real(to, material->finish.metallic);
        put_real(to, material->finish.ior);
    }
}

static unsigned version_for(const vx_world *world)
{
    for (size_t id = 0; id < world->material_count; id++)
        if (world->materials[id].block.state || world->materials[id].finish.glossy)
            return VX_STORED_VERSION;
    return VX_STORED_FIRST_VERSION;
}

static void poll_deadline(writer *to)
{
    if (to->status == VX_OK)
        to->status = vx_poll(to->context);
}

static void put_node(writer *to, const vx_node *node)
{
    const vx_chunk *chunk = node->chunk;
    if (chunk && chunk->bits == 0) {
        put_number(to, VX_STORED_UNIFORM, 1);
        put_number(to, chunk->palette[0], 2);
    } else if (chunk) {
        put_number(to, VX_STORED_CHUNK, 1);
        put_number(to, chunk->palette_size, 2);
        for (size_t entry = 0; entry < chunk->palette_size; entry++)
            put_number(to, chunk->palette[entry], 2);
        put_bytes(to, chunk->indices, vx_index_bytes(chunk->bits));
    } else {
        unsigned present = 0;
        for (unsigned child = 0; child < 8; child++)
            present |= (unsigned)(node->children[child] != NULL) << child;
        put_number(to, VX_STORED_BRANCH, 1);
        put_number(to, present, 1);
        poll_deadline(to);
        for (unsigned child = 0; to->status == VX_OK && child < 8; child++)
            if (node->children[child])
                put_node(to, node->children[child]);
    }
}

vx_status vx_world_write(vx_context *context, const vx_world *world, vx_buffer *out)
{
    assert(!world->pages);
    writer to = {.context = context, .out = out};
    put_bytes(&to, VX_STORED_MAGIC, VX_STORED_MAGIC_SIZE);
    put_number(&to, version_for(world), 4);
    put_text(&to, world->format);
    put_number(&to, world->material_count - 1, 2);
    for (size_t id = VX_AIR + 1; to.status == VX_OK && id < world->material_count; id++) {
        if (vx_table_is_builtin(world->table, id))
            put_number(&to, VX_STORED_BUILTIN, 1);
        else
            put_material(&to, &world->materials[id]);
        poll_deadline(&to);
    }
    if (world->root)
        put_node(&to, world->root);
    else
        put_number(&to, VX_STORED_AIR, 1);
    vx_free(to.pictures);
    return to.status;
}
