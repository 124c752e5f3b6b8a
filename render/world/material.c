#include "render/world/material.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "render/base/hash.h"

#define SURFACE(pattern, rgb)                        \
    {                                                \
        VX_HEX(rgb), {0}, VX_PATTERN_##pattern, NULL \
    }
#define ACCENTED(pattern, rgb, accent)                          \
    {                                                           \
        VX_HEX(rgb), VX_HEX(accent), VX_PATTERN_##pattern, NULL \
    }
#define ALL(...)                              \
    {                                         \
        __VA_ARGS__, __VA_ARGS__, __VA_ARGS__ \
    }

enum { TURF = 0x6aa843, SOIL = 0x8a6242, BARK = 0x6d4f30, HEARTWOOD = 0xb99459 };

static const vx_material builtins[VX_BUILTIN_MATERIALS] = {
    [VX_AIR] = {"air", .hidden = true},
    [VX_GRASS] = {"grass",
                  {SURFACE(GRASS, TURF), ACCENTED(TURF, SOIL, TURF), SURFACE(SOIL, SOIL)},
                  .opacity = 1},
    [VX_DIRT] = {"dirt", ALL(SURFACE(SOIL, SOIL)), .opacity = 1},
    [VX_STONE] = {"stone", ALL(SURFACE(ROCK, 0x8b8a88)), .opacity = 1},
    [VX_WOOD] = {"wood",
                 {ACCENTED(RINGS, HEARTWOOD, BARK), SURFACE(BARK, BARK),
                  ACCENTED(RINGS, HEARTWOOD, BARK)},
                 .opacity = 1},
    [VX_WATER] = {"water", ALL(SURFACE(WATER, 0x3579c8)), .opacity = 0.68f, .animated = true},
    [VX_BRICK] = {"brick", ALL(ACCENTED(BRICK, 0xa85640, 0xbfae9c)), .opacity = 1},
    [VX_SAND] = {"sand", ALL(SURFACE(GRAIN, 0xdfcd98)), .opacity = 1},
    [VX_LEAVES] = {"leaves", ALL(SURFACE(LEAVES, 0x448a35)), .opacity = 1},
    [VX_SNOW] = {"snow", ALL(SURFACE(SMOOTH, 0xeff4f9)), .opacity = 1},
    [VX_PLANKS] = {"planks", ALL(SURFACE(PLANKS, 0xb78e55)), .opacity = 1},
    [VX_GLASS] = {"glass", ALL(ACCENTED(GLASS, 0xbfe0ea, 0xe2f1f5)), .opacity = 0.25f},
    [VX_GRAVEL] = {"gravel", ALL(SURFACE(GRAVEL, 0x8d857e)), .opacity = 1},
    [VX_LAMP] = {"lamp", ALL(ACCENTED(LAMP, 0xffd98a, 0xb9803c)), .opacity = 1, .emissive = 1},
    [VX_LAVA] = {"lava", ALL(ACCENTED(LAVA, 0xe25a16, 0xffb636)), .opacity = 1, .emissive = 1,
                 .animated = true},
    [VX_METAL] = {"metal", ALL(SURFACE(METAL, 0xb3bac2)), .opacity = 1},
};

const vx_material *vx_builtin_material(vx_material_id id)
{
    assert(id < VX_BUILTIN_MATERIALS);
    return &builtins[id];
}

vx_material vx_plain_material(const char *name, vx_color color)
{
    vx_surface surface = {.color = {color.r, color.g, color.b, 255}};
    return (vx_material){name, ALL(surface), .opacity = (float)color.a / 255};
}

vx_finish vx_finish_of(const vx_material *material, bool is_stock)
{
    if (material->finish.glossy || !is_stock)
        return material->finish;
    if (material->opacity < 1)
        return material->animated ? VX_WATER_FINISH : VX_GLASS_FINISH;
    if (material->surfaces[VX_SIDE_SIDE].pattern == VX_PATTERN_METAL)
        return (vx_finish){.glossy = true, .roughness = 0.4f, .metallic = 0.7f};
    return material->finish;
}

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return text ? vx_hash_bytes(hash, text, strlen(text)) : hash;
}

uint64_t vx_material_hash(const vx_material *material, uint64_t seed)
{
    const vx_block_state *block = &material->block;
    const uint8_t small[] = {material->animated, material->hidden,   block->game,
                             block->param2,      block->turns,       block->overrides,
                             block->old_names,   block->waterlogged, material->finish.glossy};
    const float reals[] = {material->opacity, material->emissive, material->finish.roughness,
                           material->finish.metallic, material->finish.ior};
    uint64_t hash =
        hash_text(hash_text(hash_text(seed, material->name), block->state), block->biome);
    hash = vx_hash_bytes(hash, block->biome_colors, sizeof block->biome_colors);
    hash = vx_hash_bytes(hash, &material->shape, sizeof material->shape);
    hash = vx_hash_bytes(vx_hash_bytes(hash, small, sizeof small), reals, sizeof reals);
    for (const vx_surface *each = material->surfaces; each < material->surfaces + VX_SIDES;
         each++) {
        const vx_color colors[] = {each->color, each->accent};
        hash = vx_hash_mix(vx_hash_bytes(hash, colors, sizeof colors), each->pattern);
        if (each->picture)
            hash = vx_hash_bytes(hash, each->picture->texels,
                                 sizeof(vx_color) * each->picture->side * each->picture->side);
    }
    return hash;
}

vx_color_name vx_name_of_color(vx_color color)
{
    vx_color_name name;
    snprintf(name.text, sizeof name.text, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    if (color.a == 255)
        name.text[strlen("#rrggbb")] = '\0';
    return name;
}
