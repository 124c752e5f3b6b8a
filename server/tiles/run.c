#include "server/tiles/run.h"

#include <stdio.h>
#include <string.h>

#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/world/paged.h"
#include "server/base/path.h"
#include "server/frame/local.h"
#include "server/items/ledger.h"
#include "server/tiles/landmarks.h"
#include "server/tiles/map_scene.h"
#include "server/tiles/summary_files.h"

#define DIMENSION_KEY "scene.world.dimension"

typedef struct run {
    const vx_map_options *options;
    vx_map_report *report;
    vx_pool *pool;
    vx_cache *worlds;
    vx_request_desc desc;
    vx_override *overrides; /* the given ones, with room for the dimension */
    vx_site site;

    /* The dimension that is being drawn. */
    vx_local input;
    vx_request *request;
    const vx_world *world;
    vx_digest digest;
    char folder[PATH_MAX];

    /* The view that is being drawn. */
    const vx_map_view *view;
    vx_map_scene scene;
    vx_tile_plan plan;
} run;

/* Does a step on a worker, which gives it the deadline and room in memory. */
static vx_status on_worker(vx_context *context, run *self, vx_status (*step)(vx_context *, void *))
{
    vx_job job = {.run = step, .argument = self, .timeout = self->options->settings->timeout};
    vx_context waiting = *context;
    vx_pool_submit(self->pool, &job);
    vx_status status = vx_pool_wait(&waiting, self->pool, &job);
    for (size_t i = 0; i < waiting.warnings.count; i++)
        vx_warn(context, "%s", waiting.warnings.texts[i]);
    context->error = waiting.error;
    if (status != VX_OK)
        vx_explain(context, "%s", self->options->input);
    return status;
}

/* The world lies in the cache only so that the pool can free its meshes when memory is short. It is
 * the only one there, so its key need not tell its content, which would take reading all of it. */
static const vx_digest WORLD_KEY = {"map"};

/* Nothing is kept for the next run, which must see the files as they are then. */
static void close_world(run *self)
{
    vx_world_cache_remove(self->worlds, &WORLD_KEY);
    vx_drop(self->world);
    vx_request_free(self->request);
    vx_local_close(&self->input);
    self->world = NULL;
    self->request = NULL;
}

static vx_status read_world(vx_context *context, void *request, const vx_world **world)
{
    return vx_request_world(context, request, world);
}

static vx_status load_world(vx_context *context, void *argument)
{
    run *self = argument;
    close_world(self);
    VX_TRY(vx_local_open(context, self->desc.settings, self->options->input, &self->input));
    self->desc.input = &self->input.input;
    self->desc.source = self->input.source;
    VX_TRY(vx_request_read(context, &self->desc, &self->request));
    VX_TRY(vx_world_cache_fetch(context, self->worlds, &WORLD_KEY, read_world, self->request,
                                &self->world));
    return vx_request_options_digest(context, self->request, self->world, &self->digest);
}

/* `dimension` is NULL for the one that the request chooses. */
static vx_status open_world(vx_context *context, run *self, const char *dimension)
{
    self->overrides[self->options->override_count] = (vx_override){DIMENSION_KEY, dimension};
    self->desc.override_count = self->options->override_count + (dimension != NULL);
    return on_worker(context, self, load_world);
}

static const char *dimension_of(const run *self)
{
    const vx_world_facts *facts = self->world->facts;
    return facts ? facts->dimension->name : VX_SOLE_DIMENSION;
}

static void close_view(run *self)
{
    vx_tile_plan_free(&self->plan);
    vx_map_scene_close(&self->scene);
    self->scene = (vx_map_scene){0};
}

static vx_status plan_view(vx_context *context, void *argument)
{
    run *self = argument;
    const vx_pyramid *pyramid = &self->scene.pyramid;
    close_view(self);
    VX_TRY(vx_map_scene_open(context, self->request, self->world, self->view, &self->scene));
    if (vx_bounds_are_empty(pyramid->bounds))
        vx_warn(context, "the map is empty: the scene has no visible voxel and no actor");
    int zoom = (int)pyramid->max_zoom + ilogb(self->options->scale / VX_FINEST_SCALE);
    self->plan = (vx_tile_plan){.pyramid = pyramid,
                                .max_zoom = zoom > 0 ? (unsigned)zoom : 0,
                                .shard = self->options->shard};
    return vx_tile_plan_make(context, &self->plan);
}

static vx_status update_view(vx_context *context, run *self)
{
    const vx_map_options *options = self->options;
    const vx_map_view *view = self->view;
    char inside[PATH_MAX] = "", path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s", options->output));
    if (options->is_site) {
        VX_TRY(vx_path_print(context, inside, "%s/%s/", dimension_of(self), view->name));
        VX_TRY(vx_path_print(context, path, "%s/%s", self->folder, view->name));
    }
    VX_TRY(on_worker(context, self, plan_view));

    vx_digest digest =
        vx_digest_with(&self->digest, view->direction ? view->direction : view->name);
    const vx_folder_update update = {.path = path,
                                     .plan = &self->plan,
                                     .options = vx_receipt_inputs(&digest),
                                     .force = options->force,
                                     .timeout = self->options->settings->timeout,
                                     .stop = options->stop,
                                     .format = options->format,
                                     .quality =
                                         vx_request_plan(self->request)->output.image_quality};
    vx_folder_contents contents;
    VX_TRY(vx_tile_folder_update(context, self->pool, &update, &self->report->counts, &contents));
    if (self->plan.max_zoom > self->report->max_zoom)
        self->report->max_zoom = self->plan.max_zoom;
    return vx_site_add_layer(context, &self->site, dimension_of(self), inside, &self->plan,
                             &contents);
}

static vx_status update_dimension(vx_context *context, run *self)
{
    const vx_map_options *options = self->options;
    const vx_world *world = self->world;
    VX_TRY(options->is_site
               ? vx_path_print(context, self->folder, "%s/%s", options->output, dimension_of(self))
               : vx_path_print(context, self->folder, "%s", options->output));
    if (world->pages)
        VX_TRY(vx_summary_files_read(context, options->force ? NULL : self->folder, world));

    vx_status status = VX_OK;
    for (size_t i = 0; i < options->view_count && status == VX_OK; i++) {
        self->view = &options->views[i];
        status = update_view(context, self);
        close_view(self);
    }
    /* A run that was stopped keeps what it has learned, too. */
    if (world->pages && (status == VX_OK || status == VX_CANCELLED)) {
        vx_world_warn(context, world);
        VX_TRY(vx_summary_files_write(context, self->folder, options->shard, world));
    }
    return status;
}

static bool sets_dimension(const run *self)
{
    for (size_t i = 0; i < self->options->override_count; i++)
        if (strcmp(vx_full_path(self->overrides[i].path), DIMENSION_KEY) == 0)
            return true;
    return false;
}

/* Sets a flag in `wanted` for each of the world's dimensions that the list names. */
static vx_status choose_dimensions(vx_context *context, run *self, const vx_world_facts *facts,
                                   bool *wanted)
{
    const char *rest = self->options->dimensions;
    for (size_t i = 0; i < facts->dimension_count && !rest; i++)
        wanted[i] = true;
    while (rest && *(rest += strspn(rest, ", "))) {
        char name[VX_FACT_TEXT_SIZE];
        size_t length = strcspn(rest, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        rest += length;
        const vx_dimension *dimension = vx_dimension_find(facts, name);
        if (!dimension) /* The reader's refusal names the choices. */
            return open_world(context, self, name);
        wanted[dimension - facts->dimensions] = true;
    }
    return VX_OK;
}

static vx_status update_dimensions(vx_context *context, run *self)
{
    const vx_map_options *options = self->options;
    if (!self->world->facts || !options->is_site || (!options->dimensions && sets_dimension(self)))
        return update_dimension(context, self);

    const vx_world_facts *facts = vx_keep(self->world->facts);
    bool *wanted = vx_alloc_zeroed(context, facts->dimension_count, sizeof *wanted);
    vx_status status = wanted ? choose_dimensions(context, self, facts, wanted) : VX_NO_MEMORY;
    for (size_t i = 0; i < facts->dimension_count && status == VX_OK; i++) {
        if (!wanted[i])
            continue;
        status = open_world(context, self, facts->dimensions[i].name);
        if (status == VX_OK)
            status = update_dimension(context, self);
    }
    vx_free(wanted);
    vx_drop(facts);
    return status;
}

static vx_status run_steps(vx_context *context, run *self)
{
    const vx_map_options *options = self->options;
    snprintf(self->site.title, sizeof self->site.title, "Map");
    if (strcmp(options->input, "-") != 0)
        vx_own_name(options->input, self->site.title);
    VX_TRY(open_world(context, self, NULL));

    /* The markers come first, so that a mistake in their file shows before the long work. */
    const vx_world_facts *facts = self->world->facts;
    if (facts && facts->name[0])
        snprintf(self->site.title, sizeof self->site.title, "%s", facts->name);
    self->site.mirrors_z = facts && facts->mirrors_z;
    VX_TRY(vx_landmarks_add_own(context, facts, options->players, &self->site));
    if (options->markers)
        VX_TRY(vx_landmarks_add_file(context, self->options->settings, options->markers, facts,
                                     &self->site));
    VX_TRY(update_dimensions(context, self));
    return options->shard.count ? VX_OK : vx_site_write(context, &self->site, options->output);
}

vx_status vx_map_run(vx_context *context, vx_pool *pool, vx_cache *worlds,
                     const vx_map_options *options, vx_map_report *report)
{
    const size_t count = options->override_count;
    run self = {.options = options,
                .report = report,
                .pool = pool,
                .worlds = worlds,
                .overrides = vx_alloc(context, count + 1, sizeof(vx_override))};
    *report = (vx_map_report){0};
    if (!self.overrides)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        self.overrides[i] = options->overrides[i];
    self.site.tile_ending = options->format->ending;
    self.desc = (vx_request_desc){
        .settings = options->settings, .overrides = self.overrides, .roof = VX_ROOF_REMOVED};

    vx_status status = run_steps(context, &self);
    close_world(&self);
    vx_site_free(&self.site);
    vx_free(self.overrides);
    return status;
}
