#include "render/import/minecraft/credits.h"

#include <stdio.h>

#include "render/base/shared.h"
#include "render/import/games/save_facts.h"

/* The data version of each release of Java Edition. */
static const struct {
    int number;
    const char *name;
} releases[] = {
    {169, "1.9"},     {175, "1.9.1"},   {176, "1.9.2"},   {183, "1.9.3"},    {184, "1.9.4"},
    {510, "1.10"},    {511, "1.10.1"},  {512, "1.10.2"},  {819, "1.11"},     {921, "1.11.1"},
    {922, "1.11.2"},  {1139, "1.12"},   {1241, "1.12.1"}, {1343, "1.12.2"},  {1519, "1.13"},
    {1628, "1.13.1"}, {1631, "1.13.2"}, {1952, "1.14"},   {1957, "1.14.1"},  {1963, "1.14.2"},
    {1968, "1.14.3"}, {1976, "1.14.4"}, {2225, "1.15"},   {2227, "1.15.1"},  {2230, "1.15.2"},
    {2566, "1.16"},   {2567, "1.16.1"}, {2578, "1.16.2"}, {2580, "1.16.3"},  {2584, "1.16.4"},
    {2586, "1.16.5"}, {2724, "1.17"},   {2730, "1.17.1"}, {2860, "1.18"},    {2865, "1.18.1"},
    {2975, "1.18.2"}, {3105, "1.19"},   {3117, "1.19.1"}, {3120, "1.19.2"},  {3218, "1.19.3"},
    {3337, "1.19.4"}, {3463, "1.20"},   {3465, "1.20.1"}, {3578, "1.20.2"},  {3698, "1.20.3"},
    {3700, "1.20.4"}, {3837, "1.20.5"}, {3839, "1.20.6"}, {3953, "1.21"},    {3955, "1.21.1"},
    {4080, "1.21.2"}, {4082, "1.21.3"}, {4189, "1.21.4"}, {4325, "1.21.5"},  {4435, "1.21.6"},
    {4438, "1.21.7"}, {4440, "1.21.8"}, {4554, "1.21.9"}, {4556, "1.21.10"}, {4671, "1.21.11"},
    {4786, "26.1"},
};

/* A snapshot, or a release that is newer than the table, is told by the release before it. */
static void name_version(int64_t number, char text[VX_FACT_TEXT_SIZE])
{
    for (size_t i = 0; i < VX_COUNT(releases) && releases[i].number <= number; i++)
        snprintf(text, VX_FACT_TEXT_SIZE, "%s%s", releases[i].number < number ? "after " : "",
                 releases[i].name);
}

vx_status vx_read_credits(vx_context *context, const vx_nbt *root, vx_builder *builder)
{
    const vx_nbt *inner = vx_nbt_get(root, "Schematic", VX_NBT_COMPOUND);
    const vx_nbt *top = inner ? inner : root, *about = vx_nbt_get(top, "Metadata", VX_NBT_COMPOUND);
    const vx_nbt *author = about ? vx_nbt_get(about, "Author", VX_NBT_STRING)
                                 : vx_nbt_get(top, "author", VX_NBT_STRING);
    vx_credits *credits = vx_new(context, sizeof *credits, NULL);
    if (!credits)
        return VX_NO_MEMORY;
    vx_copy_fact_text(credits->name, vx_nbt_bytes(vx_nbt_get(about, "Name", VX_NBT_STRING)));
    if (!vx_bytes_are(vx_nbt_bytes(author), "?")) /* The game writes this for an unknown one. */
        vx_copy_fact_text(credits->author, vx_nbt_bytes(author));
    int64_t version;
    if (vx_nbt_number(vx_nbt_find(top, "DataVersion"), &version) ||
        vx_nbt_number(vx_nbt_find(top, "MinecraftDataVersion"), &version))
        name_version(version, credits->game_version);
    vx_builder_credits(builder, credits);
    vx_drop(credits);
    return VX_OK;
}
