#include "server/tiles/landmarks.h"

#include <fcntl.h>

#include "render/base/memory.h"

static vx_status add_landmark(vx_context *context, vx_site *site, const char *kind,
                              const char *name, const vx_landmark *landmark)
{
    const int32_t *at = landmark->position;
    vx_marker marker = {.name = name,
                        .dimension = landmark->dimension,
                        .position = {at[0], landmark->on_surface ? NAN : (double)at[1], at[2]}};
    return vx_site_add_marker(context, site, kind, &marker);
}

vx_status vx_landmarks_add_own(vx_context *context, const vx_world_facts *facts, bool players,
                               vx_site *site)
{
    if (facts && facts->has_spawn)
        VX_TRY(add_landmark(context, site, "spawn", "Spawn", &facts->spawn));
    if (!players)
        return VX_OK;
    if (!facts || !facts->read_players) {
        vx_warn(context, "no player is marked: the input is not a game's save that holds players");
        return VX_OK;
    }
    vx_landmarks found = {0};
    vx_status status = facts->read_players(context, facts->save, &found);
    for (size_t i = 0; i < found.count && status == VX_OK; i++)
        status = add_landmark(context, site, "player", found.items[i].name, &found.items[i]);
    vx_free(found.items);
    return status;
}

typedef struct destination {
    const vx_world_facts *facts;
    vx_site *site;
} destination;

static vx_status add_marker(vx_context *context, void *owner, const vx_marker *given)
{
    const destination *to = owner;
    vx_marker marker = *given;
    const vx_dimension *dimension = NULL;
    if (to->facts)
        dimension = given->dimension ? vx_dimension_find(to->facts, given->dimension)
                                     : to->facts->dimensions;
    if (to->facts && !dimension) {
        vx_warn(context, "markers in \"%s\" are left out: the world has no such dimension",
                given->dimension);
        return VX_OK;
    }
    marker.dimension = dimension ? dimension->name : VX_SOLE_DIMENSION;
    return vx_site_add_marker(context, to->site, "marker", &marker);
}

vx_status vx_landmarks_add_file(vx_context *context, const vx_settings *settings, const char *path,
                                const vx_world_facts *facts, vx_site *site)
{
    vx_input file = {0};
    VX_TRY(vx_input_open(context, AT_FDCWD, path, &file));
    vx_status status =
        vx_markers_read(context, settings, file.bytes, add_marker, &(destination){facts, site});
    status = vx_input_check(context, &file, status);
    vx_input_close(&file);
    if (status != VX_OK)
        vx_explain(context, "%s", path);
    return status;
}
