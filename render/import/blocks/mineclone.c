#include "render/import/blocks/mineclone.h"

#include "render/base/status.h"
#include "render/base/word_list.h"

/* The first row that matches counts. */
static const struct {
    const char *nodes, *terms;
} renamed[] = {
    {"mcl_core:dirt_with_grass mcl_core:dirt_with_dry_grass", "grass_block"},
    {"mcl_core:*_snow", "dirt_with_snow"},
    {"mcl_core:snow mcl_core:snow_*", "snow"},
    {"mcl_core:grass_path", "dirt_path"},
    {"mcl_core:reeds", "sugar_cane"},
    {"mcl_core:darktree*", "dark_oak_log"},
    {"mcl_core:darkwood", "dark_oak_planks"},
    {"mcl_core:darkleaves*", "dark_oak_leaves"},
    {"mcl_core:darksapling", "dark_oak_sapling"},
    {"mcl_core:light_* mcl_core:realm_barrier mcl_core:*_marker", "barrier"},
    {"mcl_core:stripped_oak", "stripped_oak_log"},
    {"mcl_core:stripped_spruce", "stripped_spruce_log"},
    {"mcl_core:stripped_birch", "stripped_birch_log"},
    {"mcl_core:stripped_jungle", "stripped_jungle_log"},
    {"mcl_core:stripped_acacia", "stripped_acacia_log"},
    {"mcl_core:stripped_dark_oak", "stripped_dark_oak_log"},
    {"mcl_trees:leaves_azalea_flowering*", "flowering_azalea_leaves"},
    {"mcl_lush_caves:azalea_flowering", "flowering_azalea"},
    {"mcl_sculk:vein", "sculk_vein"},
    {"mcl_bamboo:bamboo_endcap mcl_bamboo:bamboo_big* mcl_bamboo:bamboo_small* mcl_bamboo:bamboo_1 "
     "mcl_bamboo:bamboo_2 mcl_bamboo:bamboo_3 mcl_bamboo:bamboo_shoot",
     "bamboo_stalk"},
    {"mcl_blackstone:nether_gold", "nether_gold_ore"},
    {"mcl_raw_ores:raw_iron_block", "raw_iron_block"},
    {"mcl_raw_ores:raw_gold_block", "raw_gold_block"},
    {"mcl_smithing_table:*", "smithing_table"},
    {"mcl_flowers:double_grass*", "tall_grass"},
    {"mcl_flowers:double_fern*", "large_fern"},
    {"mcl_flowers:waterlily", "lily_pad"},
    {"mcl_farming:soil*", "farmland"},
    {"mcl_farming:*tige* mcl_farming:pumpkin_1 mcl_farming:pumpkin_2 mcl_farming:pumpkin_3 "
     "mcl_farming:pumpkin_4 mcl_farming:pumpkin_5 mcl_farming:pumpkin_6 mcl_farming:pumpkin_7",
     "pumpkin_stem"},
    {"mcl_farming:pumpkin_face_light", "jack_o_lantern"},
    {"mcl_farming:pumpkin_face", "carved_pumpkin"},
    {"mcl_mushrooms:*_stem*", "mushroom_stem"},
    {"mcl_mushrooms:red_mushroom_block*", "red_mushroom_block"},
    {"mcl_mushrooms:brown_mushroom_block*", "brown_mushroom_block"},
    {"mcl_ocean:*kelp_sand mcl_ocean:seagrass_sand mcl_ocean:*_redsand", "sand"},
    {"mcl_ocean:kelp_gravel mcl_ocean:seagrass_gravel", "gravel"},
    {"mcl_ocean:kelp_dirt mcl_ocean:seagrass_dirt", "dirt"},
    {"mcl_ocean:sea_pickle_*", "dead_brain_coral_block"},
    {"mcl_panes:pane_natural_flat xpanes:pane_natural_flat", "glass_pane_flat"},
    {"mcl_nether:nether_lava_source", "lava"},
    {"mcl_nether:nether_lava_flowing", "lava_flowing"},
    {"mclx_core:river_water_source", "water"},
    {"mclx_core:river_water_flowing", "water_flowing"},
    {"mcl_dripstone:dripstone_bottom_* mcl_dripstone:dripstone_top_*", "pointed_dripstone"},
    {"mcl_lush_caves:dripleaf_big*", "big_dripleaf"},
    {"mcl_lush_caves:dripleaf_small*", "small_dripleaf"},
    {"mcl_pale_oak:hanging_moss*", "pale_hanging_moss"},
    {"mcl_pale_oak:pale_moss", "pale_moss_block"},
    {"mcl_pottery_sherds:pot", "decorated_pot"},
    {"mcl_flowerpots:flower_pot", "flower_pot"},
    {"mcl_flowerpots:*", "potted_poppy"},
    {"mcl_enchanting:table", "enchanting_table"},
    {"mcl_brewing:stand*", "brewing_stand"},
    {"mcl_sculk:catalyst", "sculk_catalyst"},
    {"mcl_lightning_rods:*", "lightning_rod"},
    {"mcl_armor_stand:*", "oak_fence"},
    {"mcl_itemframes:*", "oak_wall_sign"},
    {"mcl_portals:portal", "nether_portal"},
    {"mcl_portals:portal_end", "end_portal"},
    {"mcl_portals:portal_gateway", "end_gateway"},
    {"mcl_portals:end_portal_frame*", "end_portal_frame"},
    {"mcl_end:end_bricks", "end_stone_bricks"},
    {"mcl_fire:*fire", "fire"},
    {"mcl_cocoas:*", "cocoa"},
    {"mcl_minecarts:golden_rail*", "powered_rail"},
    {"mesecons:wire_* mcl_redstone:*", "redstone_wire"},
    {"mesecons_torch:redstoneblock", "redstone_block"},
    {"mesecons_torch:*wall* mcl_redstone_torch:*wall*", "redstone_wall_torch"},
    {"mesecons_torch:*", "redstone_torch"},
    {"mesecons_lightstone:lightstone_on", "lit_redstone_lamp"},
    {"mesecons_lightstone:*", "redstone_lamp"},
    {"mesecons_delayer:* mcl_repeaters:*", "repeater"},
    {"mcl_comparators:*", "comparator"},
    {"mesecons_walllever:*", "lever"},
    {"mesecons_solarpanel:*", "daylight_detector"},
    {"*pistons:*pusher*", "piston_head"},
    {"*pistons:*", "piston"},
    {"mcl_observers:*", "observer"},
    {"mcl_hoppers:*", "hopper"},
    {"mcl_dispensers:dispenser*", "dispenser"},
    {"*:dropper*", "dropper"},
    {"mcl_anvils:*", "anvil"},
    {"mcl_cauldrons:*", "cauldron"},
    {"mcl_composters:*", "composter"},
};

bool vx_is_mineclone_mod(const char *mod)
{
    return vx_name_matches(mod, "mcl_* mclx_* vl_* mesecons*");
}

bool vx_parse_mineclone_name(vx_parsed_name *parsed, const char *node)
{
    for (size_t i = 0; i < VX_COUNT(renamed); i++)
        if (vx_name_matches(node, renamed[i].nodes)) {
            vx_parse_name(parsed, renamed[i].terms);
            return true;
        }
    return false;
}

vx_biome vx_mineclone_biome(const vx_block *node)
{
    /* The grass palette's entries, as the numbers that their biomes had in Minecraft 1.12. */
    static const uint8_t biomes[] = {1,   35,  140, 30,  32,  160, 3,   131, 34, 25,
                                     12,  129, 5,   4,   132, 27,  155, 2,   29, 37,
                                     165, 38,  166, 163, 21,  149, 23,  151, 6,  14};
    /* VoxeLibre's leaves and water have palettes of their own, which are not known here. */
    const bool tinted = vx_name_matches(node->name, "mcl_core:dirt_with_grass mcl_core:reeds "
                                                    "mcl_flowers:*grass* mcl_flowers:*fern* "
                                                    "mcl_trees:leaves_*");
    const unsigned index = node->param2 % 32;
    return tinted && index < VX_COUNT(biomes) ? vx_biome_from_legacy(biomes[index]) : 0;
}
