#include "server/tiles/site.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/base/embed.h"
#include "server/pages/page.h"
#include "server/tiles/description.h"

#ifndef VX_LEAFLET
#define VX_LEAFLET "/usr/share/javascript/leaflet"
#endif

VX_EMBED(leaflet_script, VX_LEAFLET "/leaflet.min.js")
VX_EMBED(leaflet_style, VX_LEAFLET "/leaflet.css")
VX_EMBED(map_body, "server/pages/map.html")
VX_EMBED(map_style, "server/pages/map.css")
VX_EMBED(layer_script, "server/pages/map-layer.js")
VX_EMBED(map_script, "server/pages/map.js")

void vx_site_free(vx_site *site)
{
    vx_buffer_free(&site->layers);
    vx_buffer_free(&site->markers);
}

static vx_status end_item(vx_json *json, vx_buffer *items)
{
    VX_TRY(vx_json_end(json, items));
    items->data[items->size - 1] = ',';
    return VX_OK;
}

vx_status vx_site_add_layer(vx_context *context, vx_site *site, const char *dimension,
                            const char *path, const vx_tile_plan *plan,
                            const vx_folder_contents *contents)
{
    char version_text[17];
    snprintf(version_text, sizeof version_text, "%016" PRIx64, contents->version);
    unsigned zoom = vx_tile_plan_heights_zoom(plan), sharp = vx_pyramid_sharp_zoom(plan->pyramid);

    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "dimension", dimension);
    vx_json_text(&json, json.root, "path", path);
    vx_json_text(&json, json.root, "tile_ending", site->tile_ending);
    vx_json_text(&json, json.root, "version", version_text);
    vx_json_text(&json, json.root, "direction", plan->pyramid->view.direction);
    const vx_map_area shown = contents->shown;
    vx_json_numbers(&json, json.root, "shown_bounds",
                    (double[]){shown.left, shown.top, shown.right, shown.bottom}, 4);
    vx_json_number(&json, json.root, "heights_zoom", zoom);
    /* An averaged pixel has the height of the top left pixel that it was made from. */
    vx_json_number(&json, json.root, "heights_offset",
                   ldexp(0.5, zoom < sharp ? (int)zoom - (int)sharp : 0));
    vx_pyramid_describe(&json, json.root, plan->pyramid, plan->max_zoom);
    return end_item(&json, &site->layers);
}

vx_status vx_site_add_marker(vx_context *context, vx_site *site, const char *kind,
                             const vx_marker *marker)
{
    char color[sizeof "#rrggbb"];
    snprintf(color, sizeof color, "#%02x%02x%02x", marker->color.r, marker->color.g,
             marker->color.b);
    vx_json json = vx_json_begin(context);
    vx_json_text(&json, json.root, "kind", kind);
    vx_json_text(&json, json.root, "name", marker->name);
    vx_json_text(&json, json.root, "dimension", marker->dimension);
    vx_json_numbers(&json, json.root, "position", marker->position, 3);
    vx_json_text(&json, json.root, "color", marker->color.a ? color : NULL);
    return end_item(&json, &site->markers);
}

static int without_last_comma(const vx_buffer *items)
{
    return items->size ? (int)items->size - 1 : 0;
}

static vx_status write_data(vx_context *context, const vx_site *site, const char *path)
{
    vx_buffer text = {0};
    vx_status status = vx_buffer_printf(
        context, &text, "voxshotMap({\"mirrors_z\":%s,\"layers\":[%.*s],\"markers\":[%.*s]})\n",
        site->mirrors_z ? "true" : "false", without_last_comma(&site->layers),
        site->layers.size ? (const char *)site->layers.data : "",
        without_last_comma(&site->markers),
        site->markers.size ? (const char *)site->markers.data : "");
    if (status == VX_OK)
        status = vx_file_update(context, path, vx_buffer_bytes(&text));
    vx_buffer_free(&text);
    return status;
}

vx_status vx_site_write(vx_context *context, const vx_site *site, const char *folder)
{
    const vx_html_page page = {
        .title = site->title,
        .body = map_body(),
        .styles = {leaflet_style(), map_style()},
        .scripts = {leaflet_script(), vx_search_script(), layer_script(), map_script()},
        .slots = (const vx_page_slot[]){{0}},
    };
    char path[PATH_MAX];
    VX_TRY(vx_path_print(context, path, "%s/map-data.js", folder));
    VX_TRY(write_data(context, site, path));
    VX_TRY(vx_path_print(context, path, "%s/index.html", folder));
    return vx_page_update(context, path, &page);
}
