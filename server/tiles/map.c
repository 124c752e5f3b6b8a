#include "server/tiles/map.h"

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/version.h"
#include "server/base/embed.h"
#include "server/pages/page.h"

#ifndef VX_LEAFLET
#define VX_LEAFLET "/usr/share/javascript/leaflet"
#endif

VX_EMBED(leaflet_script, VX_LEAFLET "/leaflet.min.js")
VX_EMBED(leaflet_style, VX_LEAFLET "/leaflet.css")
VX_EMBED(map_body, "server/pages/map.html")
VX_EMBED(map_style, "server/pages/map.css")
VX_EMBED(map_script, "server/pages/map.js")

enum { TILE_PIXELS = VX_MAP_TILE_SIDE * VX_MAP_TILE_SIDE };

static const int64_t NO_HEIGHT = INT64_MIN;

static vx_status fill_pyramid(vx_context *context, void *owner, vx_temp_file *draft)
{
    const vx_tile_plan *plan = owner;
    vx_buffer json = {0};
    vx_status status = vx_pyramid_describe(context, plan->pyramid, plan->max_zoom, &json);
    if (status == VX_OK)
        status = vx_page_print(context, draft, "%s", json.data);
    vx_buffer_free(&json);
    return status;
}

static int64_t height_at(const int32_t *hits, size_t pixel)
{
    const int32_t *hit = hits + pixel * VX_HIT_FIELDS;
    return hit[VX_HIT_MATERIAL] == VX_AIR || hit[VX_HIT_FACE] == VX_FACE_OF_ACTOR ? NO_HEIGHT
                                                                                  : hit[1];
}

static vx_status print_runs(vx_context *context, const int32_t *hits, vx_buffer *out)
{
    for (size_t start = 0, end = 0; start < TILE_PIXELS; start = end) {
        int64_t height = height_at(hits, start);
        while (end < TILE_PIXELS && height_at(hits, end) == height)
            end++;
        VX_TRY(vx_buffer_printf(context, out, "%s[%zu", start ? "," : "", end - start));
        VX_TRY(height == NO_HEIGHT ? vx_buffer_printf(context, out, "]")
                                   : vx_buffer_printf(context, out, ",%d]", (int32_t)height));
    }
    return VX_OK;
}

/* In a slanted view, the place under the pointer depends on the height of what is seen there. */
static vx_status fill_heights(vx_context *context, void *owner, vx_temp_file *draft)
{
    const vx_pyramid *pyramid = ((const vx_tile_plan *)owner)->pyramid;
    if (pyramid->view->preset == VX_PRESET_TOP)
        return VX_OK;
    int32_t *hits = vx_alloc(context, TILE_PIXELS, VX_HIT_FIELDS * sizeof *hits);
    if (!hits)
        return VX_NO_MEMORY;
    vx_frame frame = vx_pyramid_frame(pyramid, (vx_tile){0});
    vx_status status =
        vx_frame_draw(context, &frame, &(vx_buffers){.hits = hits}, &(vx_frame_report){0});
    if (status == VX_OK)
        status = print_runs(context, hits, &draft->text);
    vx_free(hits);
    return status;
}

static uint64_t inputs_of(const vx_tile_folder *folder)
{
    uint64_t inputs = vx_hash_mix(vx_receipt_inputs(&folder->digest), folder->plan->max_zoom);
    inputs = vx_hash_mix(inputs, vx_receipt_name(VX_VERSION));
    return vx_hash_mix(inputs, vx_receipt_name(folder->title));
}

vx_status vx_map_page_update(vx_context *context, const vx_tile_folder *folder)
{
    static const vx_page_slot slots[] = {{"pyramid", fill_pyramid}, {"heights", fill_heights}, {0}};
    const vx_page page = {.title = folder->title,
                          .body = map_body(),
                          .styles = {leaflet_style(), map_style()},
                          .scripts = {leaflet_script(), map_script()},
                          .slots = slots,
                          .owner = (void *)folder->plan};
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/index.html", folder->path));
    vx_receipt found = {vx_receipt_name("index.html"), inputs_of(folder), 0}, made = found;
    vx_receipt_add_file(context, &found, path);
    if (!folder->force && vx_ledger_find(folder->ledger, found))
        return VX_OK;
    VX_TRY(vx_page_write(context, path, &page));
    vx_receipt_add_file(context, &made, path);
    return vx_ledger_add(context, folder->ledger, made, "");
}
