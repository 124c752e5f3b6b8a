#include "render/model/items.h"

#include "render/base/memory.h"
#include "render/base/word_list.h"
#include "render/model/states/java_block.h"
#include "render/model/states/state.h"

/* A block that matches `block` is placed with `item`, in which a "*" stands for what it matched in
 * the block's name. The first row that matches counts, and a block without one is its own item. */
typedef struct item_rule {
    const char *block, *item;
    unsigned count;
} item_rule;

static const char without_item[] =
    "piston_head moving_piston moving_block *arm_collision fire soul_fire *_portal end_gateway "
    "bubble_column frosted_ice big_dripleaf_stem";

static const item_rule minecraft_rules[] = {
    {"*wall_torch", "*torch", 1},
    {"*_wall_sign", "*_sign", 1},
    {"*_wall_hanging_sign", "*_hanging_sign", 1},
    {"*_wall_banner", "*_banner", 1},
    {"*_wall_head", "*_head", 1},
    {"*_wall_skull", "*_skull", 1},
    {"*_wall_fan", "*_fan", 1},
    {"*_double_slab", "*_slab", 2},
    {"*_cauldron", "cauldron", 1},
    {"redstone_wire", "redstone", 1},
    {"tripwire", "string", 1},
    {"water", "water_bucket", 1},
    {"lava", "lava_bucket", 1},
    {"powder_snow", "powder_snow_bucket", 1},
    {"farmland", "dirt", 1},
    {"dirt_path", "dirt", 1},
    {"wheat", "wheat_seeds", 1},
    {"carrots", "carrot", 1},
    {"potatoes", "potato", 1},
    {"beetroots", "beetroot_seeds", 1},
    {"*melon_stem", "melon_seeds", 1},
    {"*pumpkin_stem", "pumpkin_seeds", 1},
    {"torchflower_crop", "torchflower_seeds", 1},
    {"pitcher_crop", "pitcher_pod", 1},
    {"cocoa", "cocoa_beans", 1},
    {"sweet_berry_bush", "sweet_berries", 1},
    {"cave_vines*", "glow_berries", 1},
    {"*_vines_plant", "*_vines", 1},
    {"kelp_plant", "kelp", 1},
    {"tall_seagrass", "seagrass", 1},
    {"bamboo_sapling", "bamboo", 1},
    {"potted_*azalea_bush", "*azalea", 1},
    {"potted_*", "*", 1},
    {"*candle_cake", "*candle", 1},
    {0},
};

static const item_rule luanti_rules[] = {
    {"*_flowing", "", 0},
    {"fire:basic_flame", "", 0},
    {"mcl_fire:*", "", 0},
    {"doors:hidden", "", 0},
    {"default:apple_mark", "", 0},
    {"beds:*_top", "", 0},
    {"mcl_beds:bed_*_top", "", 0},
    {"mcl_flowers:*_top", "", 0},
    {"*_t_1", "", 0},
    {"*_t_2", "", 0},
    {"mesecons_pistons:piston_*pusher*", "", 0},
    {"mcl_pistons:piston_*pusher*", "", 0},
    {"*_b_1", "*", 1},
    {"*_b_2", "*", 1},
    {"doors:door_*_a", "doors:door_*", 1},
    {"doors:door_*_b", "doors:door_*", 1},
    {"doors:door_*_c", "doors:door_*", 1},
    {"doors:door_*_d", "doors:door_*", 1},
    {"xpanes:door_steel_bar_*", "xpanes:door_steel_bar", 1},
    {"doors:gate_*_open", "doors:gate_*_closed", 1},
    {"*_open", "*", 1},
    {"*_active", "*", 1},
    {"*torch_wall", "*torch", 1},
    {"*torch_ceiling", "*torch", 1},
    {"xpanes:*pane", "xpanes:*pane_flat", 1},
    {"xpanes:bar", "xpanes:bar_flat", 1},
    {"mcl_stairs:slab_*_double", "mcl_stairs:slab_*", 2},
    {"mcl_stairs:slab_*_top", "mcl_stairs:slab_*", 1},
    {"mcl_stairs:*_inner", "mcl_stairs:*", 1},
    {"mcl_stairs:*_outer", "mcl_stairs:*", 1},
    {"mcl_chests:*chest_left", "mcl_chests:*chest", 1},
    {"mcl_chests:*chest_right", "mcl_chests:*chest", 1},
    {"mcl_chests:*chest_small", "mcl_chests:*chest", 1},
    {"default:*water_source", "bucket:bucket_*water", 1},
    {"default:lava_source", "bucket:bucket_lava", 1},
    {"mcl_core:*_source", "mcl_buckets:bucket_*", 1},
    {"default:grass_*", "default:grass_1", 1},
    {"default:dry_grass_*", "default:dry_grass_1", 1},
    {"default:marram_grass_*", "default:marram_grass_1", 1},
    {"default:fern_*", "default:fern_1", 1},
    {"farming:cotton_wild", "farming:cotton_wild", 1},
    {"farming:wheat_*", "farming:seed_wheat", 1},
    {"farming:cotton_*", "farming:seed_cotton", 1},
    {"farming:soil*", "default:dirt", 1},
    {"mcl_farming:soil*", "mcl_core:dirt", 1},
    {"mcl_farming:wheat*", "mcl_farming:wheat_seeds", 1},
    {0},
};

typedef struct counting {
    vx_context *context;
    vx_buffer *names;
    vx_material_tally *tallies; /* Their names are set at the end, as the text may still move. */
    size_t count;
} counting;

static vx_status add_item(counting *job, const item_rule *rule, const char *space, const char *name,
                          uint64_t count)
{
    while (rule->block && !vx_name_matches(name, rule->block))
        rule++;
    if (rule->block && __builtin_mul_overflow(count, rule->count, &count))
        count = UINT64_MAX;
    if (count == 0)
        return VX_OK;
    const char *item = rule->block ? rule->item : name;
    const char *star = rule->block ? strchr(item, '*') : NULL;
    VX_TRY(vx_buffer_printf(job->context, job->names, "%s%s", space, *space ? ":" : ""));
    if (star) {
        const int matched = (int)(strlen(name) + 1 - strlen(rule->block));
        VX_TRY(vx_buffer_printf(job->context, job->names, "%.*s%.*s", (int)(star - item), item,
                                matched, name + strcspn(rule->block, "*")));
        item = star + 1;
    }
    job->tallies[job->count++].voxels = count;
    return vx_buffer_append(job->context, job->names, item, strlen(item) + 1);
}

static unsigned items_in_cell(const vx_java_block *block)
{
    static const char *const amounts[] = {"candles", "pickles",       "eggs",
                                          "layers",  "flower_amount", "segment_amount"};
    static const char *const faces[] = {"north", "east", "south", "west", "up", "down"};
    const char *state = block->state;
    if (vx_state_is(state, "half", "upper") || vx_state_is(state, "part", "head") ||
        vx_state_is_on(state, "upper_block_bit") || vx_state_is_on(state, "head_piece_bit") ||
        vx_name_matches(block->name, without_item) ||
        (vx_name_matches(block->name, "water lava") && vx_state_number(state, "level") > 0))
        return 0;
    if (vx_state_is(state, "type", "double"))
        return 2;
    for (size_t i = 0; i < VX_COUNT(amounts); i++)
        if (vx_state_number(state, amounts[i]) > 0)
            return (unsigned)vx_state_number(state, amounts[i]);
    unsigned covered = 0;
    for (size_t i = 0; i < VX_COUNT(faces); i++)
        covered += vx_state_is_on(state, faces[i]);
    return covered && vx_name_matches(block->name, "vine glow_lichen sculk_vein resin_clump")
               ? covered
               : 1;
}

static vx_status add_items(counting *job, const vx_material *material, uint64_t voxels)
{
    static const item_rule no_rules[] = {{0}};
    if (material->block.game == VX_GAME_LUANTI)
        return add_item(job, luanti_rules, "", material->name, voxels);
    vx_java_block block;
    vx_translate_block(material->name, &material->block, &block);
    if (__builtin_mul_overflow(voxels, items_in_cell(&block), &voxels))
        voxels = UINT64_MAX;
    if (strcmp(block.space, "minecraft") != 0)
        return add_item(job, no_rules, block.space, block.name, voxels);
    if (vx_name_matches(block.name, "potted_* *candle_cake"))
        VX_TRY(add_item(job, no_rules, block.space,
                        vx_name_matches(block.name, "potted_*") ? "flower_pot" : "cake", voxels));
    return add_item(job, minecraft_rules, block.space, block.name, voxels);
}

vx_status vx_count_items(vx_context *context, const vx_world *world, vx_census *items,
                         vx_buffer *names)
{
    vx_material_tally *cells;
    VX_TRY(vx_world_tally(context, world, &cells));
    /* A block takes at most two kinds of item. */
    counting job = {context, names,
                    .tallies = vx_alloc(context, 2 * world->material_count, sizeof *cells)};
    vx_status status = job.tallies ? VX_OK : VX_NO_MEMORY;
    for (size_t id = 0; id < world->material_count && status == VX_OK; id++) {
        status = vx_poll(context);
        if (status == VX_OK && cells[id].voxels > 0 && world->materials[id].block.state)
            status = add_items(&job, &world->materials[id], cells[id].voxels);
    }
    vx_free(cells);
    if (status != VX_OK) {
        vx_free(job.tallies);
        return status;
    }
    const char *name = (const char *)names->data;
    for (size_t i = 0; i < job.count; i++, name += strlen(name) + 1)
        job.tallies[i].name = name;
    *items = vx_census_of(job.tallies, job.count);
    return VX_OK;
}
