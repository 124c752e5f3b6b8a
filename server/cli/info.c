/* `voxshot info` describes a world, as text or as JSON. */
#include <inttypes.h>
#include <unistd.h>

#include "server/base/file.h"
#include "server/base/text.h"
#include "server/cli/single.h"
#include "server/frame/describe.h"

enum { MATERIALS_LISTED = 20 };

static vx_status print_facts(vx_context *context, const vx_world_facts *facts, vx_buffer *text)
{
    if (*facts->name)
        VX_TRY(vx_buffer_printf(context, text, "name       %s\n", facts->name));
    for (size_t i = 0; i < facts->dimension_count; i++) {
        const vx_dimension *dimension = &facts->dimensions[i];
        bool is_told = dimension == facts->dimension && facts->dimension_count > 1;
        VX_TRY(vx_buffer_printf(context, text, "%s%s%s", i ? ", " : "dimensions ", dimension->name,
                                is_told ? " (this one)" : ""));
    }
    return vx_buffer_printf(context, text, "\n");
}

static vx_status print_credits(vx_context *context, const vx_credits *credits, vx_buffer *text)
{
    const char *const lines[][2] = {
        {"name", credits->name}, {"author", credits->author}, {"game", credits->game_version}};
    for (size_t i = 0; i < VX_COUNT(lines); i++)
        if (*lines[i][1])
            VX_TRY(vx_buffer_printf(context, text, "%-10s %s\n", lines[i][0], lines[i][1]));
    return VX_OK;
}

static vx_status print_counts(vx_context *context, const vx_census *census, vx_buffer *text)
{
    for (size_t i = 0; i < census->tally_count; i++) {
        if (i == MATERIALS_LISTED)
            return vx_buffer_printf(context, text, "%12s  (--json lists them all)\n", "...");
        char name[256];
        VX_TRY(vx_buffer_printf(context, text, "%12" PRIu64 "  %s\n", census->tallies[i].voxels,
                                vx_escape(name, sizeof name, census->tallies[i].name, VX_AS_LINE)));
    }
    return VX_OK;
}

static vx_status print_summary(vx_context *context, const vx_world *world,
                               const vx_summary *summary, vx_buffer *text)
{
    const vx_census *census = &summary->census;
    const double *min = summary->min, *size = summary->size;
    VX_TRY(vx_buffer_printf(context, text, "format     %s\n", world->format));
    if (world->credits)
        VX_TRY(print_credits(context, world->credits, text));
    if (world->facts)
        VX_TRY(print_facts(context, world->facts, text));
    VX_TRY(
        vx_buffer_printf(context, text, "min        %.0f, %.0f, %.0f\n", min[0], min[1], min[2]));
    if (summary->is_mirrored)
        VX_TRY(vx_buffer_printf(context, text,
                                "game's min %.0f, %.0f, %.0f (the game's z is -1 - z)\n", min[0],
                                min[1], summary->game_min[2]));
    VX_TRY(vx_buffer_printf(
        context, text, "size       %.0f x %.0f x %.0f\nvoxels     %" PRIu64 "\nmaterials  %zu\n",
        size[0], size[1], size[2], census->voxels, census->tally_count));
    VX_TRY(print_counts(context, census, text));
    if (summary->items.tally_count == 0)
        return VX_OK;
    VX_TRY(vx_buffer_printf(context, text, "items      %zu\n", summary->items.tally_count));
    return print_counts(context, &summary->items, text);
}

static vx_status describe_plainly(vx_context *context, const vx_world *world, vx_buffer *text)
{
    vx_summary summary;
    VX_TRY(vx_summarize(context, world, &summary));
    vx_status status = print_summary(context, world, &summary, text);
    vx_summary_free(&summary);
    return status;
}

static vx_status run(vx_context *context, void *owner, const vx_request *request,
                     const vx_world *world)
{
    if (vx_request_has_actors(request))
        vx_warn(context, VX_ACTORS_LEFT_OUT);
    const vx_arguments *arguments = owner;
    vx_buffer text = {0};
    vx_status status = arguments->json ? vx_describe_world(context, world, NULL, &text)
                                       : describe_plainly(context, world, &text);
    if (status == VX_OK)
        status = vx_write_all(context, STDOUT_FILENO, "standard output", vx_buffer_bytes(&text));
    vx_buffer_free(&text);
    return status;
}

vx_exit vx_command_info(vx_context *context, const vx_arguments *arguments)
{
    return vx_run_single(
        context, arguments,
        &(vx_single){.run = run, .owner = (void *)arguments, .roof = VX_ROOF_KEPT});
}
