#include "render/world/facts.h"

#include <string.h>

const char *vx_dimension_name(const char *name)
{
    static const char namespace[] = "minecraft:";
    static const struct {
        const char *in_the_game, *here;
    } names[] = {{"overworld", "overworld"}, {"the_nether", "nether"}, {"the_end", "end"}};
    size_t skipped = strncmp(name, namespace, strlen(namespace)) == 0 ? strlen(namespace) : 0;
    for (size_t i = 0; i < VX_COUNT(names); i++)
        if (strcmp(name + skipped, names[i].in_the_game) == 0)
            return names[i].here;
    return name;
}

const vx_dimension *vx_dimension_find(const vx_world_facts *facts, const char *name)
{
    for (size_t i = 0; facts && i < facts->dimension_count; i++)
        if (strcmp(facts->dimensions[i].name, vx_dimension_name(name)) == 0)
            return &facts->dimensions[i];
    return NULL;
}
