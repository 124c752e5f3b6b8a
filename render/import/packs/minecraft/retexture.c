#include "render/import/packs/minecraft/retexture.h"

#include <stdio.h>

#include "render/base/word_list.h"
#include "render/import/packs/minecraft/tints.h"
#include "render/model/states/state.h"

enum { NAME_SIZE = 192 };

/* Blocks whose textures are not named after them. */
static const struct {
    const char *names, *textures[VX_SIDES];
} exceptions[] = {
    {"water bubble_column", {"water_still", "water_still", "water_still"}},
    {"lava", {"lava_still", "lava_still", "lava_still"}},
    {"grass_block", {"grass_block_top", "grass_block_side", "dirt"}},
    {"podzol", {"podzol_top", "podzol_side", "dirt"}},
    {"mycelium", {"mycelium_top", "mycelium_side", "dirt"}},
    {"dirt_path", {"dirt_path_top", "dirt", "dirt"}},
    {"farmland", {"farmland", "dirt", "dirt"}},
    {"snow_block", {"snow", "snow", "snow"}},
    {"magma_block", {"magma", "magma", "magma"}},
    {"bookshelf", {"oak_planks", "bookshelf", "oak_planks"}},
    {"moss_carpet", {"moss_block", "moss_block", "moss_block"}},
    {"smooth_sandstone*", {"sandstone_top", "sandstone_top", "sandstone_top"}},
    {"smooth_red_sandstone*", {"red_sandstone_top", "red_sandstone_top", "red_sandstone_top"}},
    {"smooth_quartz*", {"quartz_block_top", "quartz_block_top", "quartz_block_top"}},
};

/* Only a shape that is cut from a block can wear its texture. A plant's shows a whole plant. */
static bool wears_textures(const vx_block_job *job)
{
    return job->material->shape.kind == VX_SHAPE_CUBE || vx_shape_is_liquid(job->material->shape) ||
           vx_name_matches(job->block.name, "*_slab *_stairs *_wall *_fence *_fence_gate *_carpet "
                                            "*_pane *_button *_pressure_plate *door snow farmland "
                                            "dirt_path *_sign");
}

/* Returns the length of a name without the word for its shape. */
static size_t length_of_stuff(const char *name)
{
    static const char *const shapes[] = {
        "_slab",   "_stairs", "_wall_sign", "_hanging_sign", "_sign", "_wall",  "_fence",
        "_carpet", "_button", "_pane",      "_pressure",     "_wood", "_hyphae"};
    for (size_t i = 0; i < VX_COUNT(shapes); i++)
        if (strstr(name, shapes[i]))
            return (size_t)(strstr(name, shapes[i]) - name);
    return strlen(name);
}

static bool try_texture(const vx_block_job *job, const char *stuff, int length, const char *ending,
                        const char *side, char id[NAME_SIZE])
{
    /* The folder was "blocks" before 1.13. */
    for (int old = 0; old < 2; old++) {
        snprintf(id, NAME_SIZE, "%s:block%s/%.*s%s%s", job->block.space, old ? "s" : "", length,
                 stuff, ending, side);
        if (vx_resource_exists(job->resources, VX_TEXTURE_FILE, id))
            return true;
    }
    return false;
}

static bool find_texture(const vx_block_job *job, vx_side side, char id[NAME_SIZE])
{
    static const char *const by_side[VX_SIDES][4] = {
        {"_top", ""}, {"_side", ""}, {"_bottom", "_top", ""}};
    const char *name = job->block.name;
    for (size_t i = 0; i < VX_COUNT(exceptions); i++)
        if (vx_name_matches(name, exceptions[i].names))
            return try_texture(job, "", 0, exceptions[i].textures[side], "", id);
    if (vx_name_matches(name, "*_door")) {
        const char *half = vx_state_is(job->block.state, "half", "upper") ? "_top" : "_bottom";
        return try_texture(job, name, (int)strlen(name), half, "", id);
    }
    if (vx_name_matches(name, "waxed_* infested_*"))
        name = strchr(name, '_') + 1;
    const size_t length = length_of_stuff(name);
    const bool is_bark = vx_name_matches(name, "*_wood *_hyphae");
    const char *const of_bark[] = {"_log", "_stem", NULL}, *const of_carpet[] = {"_wool", NULL};
    const char *const of_others[] = {"_planks", "", "s", "_block", NULL};
    const char *const *ending = is_bark                   ? of_bark
                                : strstr(name, "_carpet") ? of_carpet
                                                          : of_others + !name[length];
    for (; *ending; ending++)
        for (const char *const *word = by_side[is_bark ? VX_SIDE_SIDE : side]; *word; word++)
            if (try_texture(job, name, (int)length, *ending, *word, id))
                return true;
    return false;
}

vx_status vx_retexture(const vx_block_job *job, int paints[VX_SIDES])
{
    for (unsigned side = 0; side < VX_SIDES && wears_textures(job); side++) {
        char id[NAME_SIZE];
        if (!find_texture(job, side, id))
            continue;
        vx_color tint;
        bool tinted = vx_name_matches(id, "*/water_still */grass_block_top *leaves");
        VX_TRY(vx_find_tint(job, tinted ? 0 : -1, &tint));
        VX_TRY(vx_add_texture(job, id, tint, &paints[side]));
    }
    return VX_OK;
}

vx_status vx_add_plant(const vx_block_job *job)
{
    static const vx_shape_kind plants[] = {VX_SHAPE_TUFT, VX_SHAPE_FLOWER, VX_SHAPE_SAPLING,
                                           VX_SHAPE_BUSH, VX_SHAPE_REEDS,  VX_SHAPE_MUSHROOM,
                                           VX_SHAPE_CROP, VX_SHAPE_WEB};
    const char *name = job->block.name, *former = vx_former_name(name), *state = job->block.state;
    bool is_plant = false;
    for (size_t i = 0; i < VX_COUNT(plants); i++)
        is_plant |= job->material->shape.kind == plants[i];
    char id[NAME_SIZE], stage[24];
    snprintf(stage, sizeof stage, "_stage%d", vx_state_number(state, "age"));
    const char *half = vx_state_is(state, "half", "upper") ? "_top" : "_bottom";
    const int length = (int)strlen(name);
    if (!is_plant || vx_name_matches(name, "*_fan *_stem sea_pickle *petals wildflowers") ||
        !(try_texture(job, name, length, "", "", id) ||
          try_texture(job, name, length, half, "", id) ||
          try_texture(job, name, length, stage, "", id) ||
          (former && try_texture(job, "", 0, former, "", id))))
        return VX_OK;
    vx_color tint;
    int paint;
    const bool tinted = vx_name_matches(name, "short_grass tall_grass *fern sugar_cane bush");
    VX_TRY(vx_find_tint(job, tinted ? 0 : -1, &tint));
    VX_TRY(vx_add_texture(job, id, tint, &paint));
    job->builder->placement = VX_UNPLACED;
    for (int angle = -45; angle <= 45; angle += 90) {
        vx_element plane = {.from = {0, 0, 8},
                            .to = {16, 16, 8},
                            .origin = {8, 8, 8},
                            .angles = {0, angle, 0},
                            .unshaded = true};
        plane.faces[VX_FACE_NORTH] = plane.faces[VX_FACE_SOUTH] =
            (vx_element_face){.shown = true, .paint = (uint16_t)paint, .cull = VX_NEVER_CULLED};
        vx_model_add_element(job->builder, &plane);
    }
    return job->builder->status;
}
