#include "render/import/minecraft/chunk_status.h"

const vx_nbt *vx_chunk_level(const vx_nbt *root)
{
    const vx_nbt *level = vx_nbt_get(root, "Level", VX_NBT_COMPOUND);
    return level ? level : root;
}

/* Tools write many other words or none, so only the game's own early steps mean "unfinished". */
static vx_chunk_status status_of_name(vx_bytes name)
{
    static const char prefix[] = "minecraft:";
    static const char *const early_steps[] = {
        "structure_starts", "structure_references", "biomes", "noise", "surface", "carvers",
        "liquid_carvers", "features", "initialize_light", "light",
        /* These are the names of 1.13. */
        "base", "carved", "liquid_carved", "decorated", "lighted"};
    if (vx_bytes_start_with(name, prefix))
        name = vx_bytes_from(name, strlen(prefix));
    for (size_t i = 0; i < VX_COUNT(early_steps); i++)
        if (vx_bytes_are(name, early_steps[i]))
            return VX_CHUNK_UNFINISHED;
    return vx_bytes_are(name, "empty") ? VX_CHUNK_UNSTARTED : VX_CHUNK_FINISHED;
}

vx_chunk_status vx_chunk_status_of(const vx_nbt *root)
{
    /* Converting a chunk from before 1.13 gives it an early status, and leaves these keys. */
    static const char *const conversion_keys[] = {"TerrainPopulated", "hasLegacyStructureData",
                                                  "UpgradeData"};
    const vx_nbt *level = vx_chunk_level(root);
    for (size_t i = 0; i < VX_COUNT(conversion_keys); i++)
        if (vx_nbt_find(level, conversion_keys[i]))
            return VX_CHUNK_FINISHED;
    /* A chunk from before 1.18 is generated again below y = 0, and keeps its old status here. */
    const vx_nbt *upgrade = vx_nbt_find(level, "below_zero_retrogen");
    return status_of_name(vx_nbt_bytes(upgrade ? vx_nbt_find(upgrade, "target_status")
                                               : vx_nbt_find(level, "Status")));
}
