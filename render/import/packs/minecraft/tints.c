#include "render/import/packs/minecraft/tints.h"

#include <stdio.h>
#include <string.h>

#include "render/base/shared.h"
#include "render/base/word_list.h"
#include "render/import/blocks/biome.h"
#include "render/import/packs/minecraft/biome_file.h"
#include "render/model/states/state.h"

/* These follow the vx_biome_color values. */
enum { DRY_FOLIAGE = VX_BIOME_COLORS, FIXED, BY_POWER, BY_AGE, UNTINTED };

enum { USUAL_DRY_FOLIAGE = 0xa37546 };

static const struct {
    const char *names; /* for vx_name_matches; the first row that matches counts */
    int source;
    uint32_t color;
} rows[] = {
    {"spruce_leaves", FIXED, 0x619961},
    {"birch_leaves", FIXED, 0x80a755},
    {"cherry_leaves pale_oak_leaves *azalea_leaves *poplar_leaves bamboo* stonecutter "
     "lava* powder_snow_cauldron",
     UNTINTED, 0},
    {"lily_pad", FIXED, 0x208030},
    {"attached_*_stem", FIXED, 0xe0c71c},
    {"melon_stem pumpkin_stem", BY_AGE, 0},
    {"redstone_wire", BY_POWER, 0},
    {"*water* *cauldron bubble_column", VX_BIOME_WATER, 0},
    {"leaf_litter", DRY_FOLIAGE, 0},
    {"*leaves* *vine*", VX_BIOME_FOLIAGE, 0},
    {"*", VX_BIOME_GRASS, 0},
};

/* The tints that a biome's file sets, and those that follow from its climate. */
typedef struct local_climate {
    vx_climate climate;
    bool known;
} local_climate;

static vx_status find_climate(const vx_block_job *job, const char *name, local_climate *found)
{
    const vx_climate *own = vx_climate_named(name);
    *found = (local_climate){own ? *own : (vx_climate){0}, own != NULL};
    if (!vx_resource_exists(job->resources, VX_BIOME_FILE, name))
        return VX_OK;
    const vx_pack_json *json;
    VX_TRY(vx_resource_json(job->context, job->resources, VX_BIOME_FILE, name, &json));
    *found = (local_climate){vx_climate_of_json(json->root), true};
    vx_drop(json);
    return VX_OK;
}

static vx_status find_biome_tint(const vx_block_job *job, const char *name, int source,
                                 vx_color *tint, bool *known)
{
    static const char *const colormaps[] = {"colormap/grass", "colormap/foliage", NULL,
                                            "colormap/dry_foliage"};
    local_climate local;
    VX_TRY(find_climate(job, name, &local));
    *known = local.known;
    const vx_climate *climate = &local.climate;
    if (source == DRY_FOLIAGE)
        *tint = (vx_color)VX_HEX(climate->dry_foliage ? climate->dry_foliage : USUAL_DRY_FOLIAGE);
    else if (local.known)
        *tint = vx_climate_color(climate, (vx_biome_color)source, NULL);
    else
        *tint = job->material->block.biome_colors[source];
    if (!local.known || !colormaps[source] || (source == DRY_FOLIAGE && climate->dry_foliage) ||
        !vx_resource_exists(job->resources, VX_TEXTURE_FILE, colormaps[source]))
        return VX_OK;
    const vx_sprite *map;
    VX_TRY(vx_resource_sprite(job->context, job->resources, colormaps[source], &map));
    const vx_texture *picture = map->paint.surface.picture;
    *tint = source == DRY_FOLIAGE ? vx_colormap_at(climate, picture)
                                  : vx_climate_color(climate, (vx_biome_color)source, picture);
    vx_drop(map);
    return VX_OK;
}

/* A block near a border has the mean tint of several biomes. If one of them is not known here, it
 * keeps the tint that it came with. */
static vx_status find_mean_tint(const vx_block_job *job, int source, vx_color *tint)
{
    const char *names = job->material->block.biome[0] ? job->material->block.biome : "plains";
    unsigned red = 0, green = 0, blue = 0, count = 0;
    do {
        char name[VX_PACK_PATH_SIZE];
        const size_t length = strcspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        names += length + (names[length] == ' ');
        bool known;
        VX_TRY(vx_poll(job->context));
        VX_TRY(find_biome_tint(job, name, source, tint, &known));
        if (!known)
            return VX_OK;
        red += tint->r;
        green += tint->g;
        blue += tint->b;
        count++;
    } while (*names);
    *tint = (vx_color){(uint8_t)(red / count), (uint8_t)(green / count), (uint8_t)(blue / count),
                       tint->a};
    return VX_OK;
}

static int number_up_to(const char *state, const char *key, int most)
{
    int number = vx_state_number(state, key);
    return number < 0 ? 0 : number > most ? most : number;
}

vx_status vx_find_tint(const vx_block_job *job, int index, vx_color *tint)
{
    size_t row = 0;
    while (!vx_name_matches(job->block.name, rows[row].names))
        row++;
    const int power = number_up_to(job->block.state, "power", 15);
    const int age = number_up_to(job->block.state, "age", 7);
    *tint = (vx_color){0};
    if (index < 0 || rows[row].source == UNTINTED)
        return VX_OK;
    if (rows[row].source == FIXED)
        *tint = (vx_color)VX_HEX(rows[row].color);
    else if (rows[row].source == BY_AGE)
        *tint = (vx_color){(uint8_t)(32 * age), (uint8_t)(255 - 8 * age), (uint8_t)(4 * age), 255};
    else if (rows[row].source == BY_POWER)
        *tint = (vx_color){(uint8_t)(power ? 102 + 153 * power / 15 : 76),
                           (uint8_t)(power > 12 ? 179 * power * power / 225 - 128 : 0), 0, 255};
    else
        return find_mean_tint(job, rows[row].source, tint);
    return VX_OK;
}
