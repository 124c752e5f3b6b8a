#include "render/import/packs/luanti/tiles.h"

#include <stdio.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/shared.h"
#include "render/base/word_list.h"
#include "render/image/texture.h"
#include "render/import/packs/luanti/bitmap.h"
#include "render/import/packs/luanti/texture_string.h"
#include "render/import/packs/sprite.h"

enum { MAX_FRAMES = 64, TICKS_A_SECOND = 20, BRIGHTEST = 14, PALETTE_SIZE = 256, LAYERS = 2 };

typedef enum alpha_mode { OPAQUE, CLIP, BLEND } alpha_mode;

static const vx_color WHITE = VX_HEX(0xffffff);

/* All that decides a sprite. */
typedef struct sprite_desc {
    const vx_catalog *catalog;
    const char *textures[LAYERS]; /* the tile and its overlay */
    struct {
        vx_color colors[LAYERS];
        int32_t alpha;
        /* An animation has a frame's shape and the seconds of all frames, or a grid and the seconds
         * of one. */
        int32_t columns, rows;
        float aspect, seconds;
    } settings;
} sprite_desc;

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(vx_member(object, key));
    return text ? text : "";
}

bool vx_node_has(const vx_node_job *job, const char *key, const char *patterns)
{
    return vx_name_matches(text_of(job->definition, key), patterns);
}

static vx_status draw_layers(vx_context *context, const sprite_desc *desc, vx_image *image)
{
    for (int i = 0; i < LAYERS; i++) {
        vx_image layer = {0};
        vx_status status =
            vx_texture_string_draw(context, desc->catalog, desc->textures[i], &layer);
        if (status == VX_OK) {
            vx_bitmap_multiply(&layer, desc->settings.colors[i]);
            status = vx_bitmap_cover(context, image, &layer);
        }
        vx_free(layer.pixels);
        VX_TRY(status);
    }
    if (!image->pixels)
        return vx_fail(context, VX_NOT_FOUND, "a node has no tiles");
    for (size_t i = 0; i < vx_bitmap_area(image) && desc->settings.alpha != BLEND; i++)
        image->pixels[i].a = desc->settings.alpha == CLIP && image->pixels[i].a < 128 ? 0 : 255;
    return VX_OK;
}

/* Cuts the image into its frames. Of a long animation, some are skipped evenly. */
static vx_status fill_flipbook(vx_context *context, const sprite_desc *desc, const vx_image *image,
                               vx_flipbook **made)
{
    const vx_png png = {image->width, image->height, 4, 8, .samples = (uint8_t *)image->pixels};
    const double aspect = desc->settings.aspect;
    const uint32_t width = (uint32_t)vx_max(1, (double)png.width / desc->settings.columns);
    const uint32_t height = (uint32_t)vx_clamp(
        aspect > 0 ? width * aspect + 0.5 : (double)png.height / desc->settings.rows, 1,
        png.height);
    const size_t columns = png.width / width, total = columns * (png.height / height);
    const size_t count = total < MAX_FRAMES ? total : MAX_FRAMES;
    const double seconds = desc->settings.seconds * (aspect > 0 ? 1 : (double)total);
    const double ticks = vx_clamp(seconds * TICKS_A_SECOND, (double)count, INT32_MAX);
    vx_flipbook *book = *made = vx_flipbook_new(context, count);
    for (size_t i = 0; book && i < count; i++) {
        const size_t frame = i * total / count;
        const vx_png_area area = {(uint32_t)(frame % columns) * width,
                                  (uint32_t)(frame / columns) * height, width, height};
        vx_texture *picture;
        VX_TRY(vx_texture_of_area(context, &png, area, &picture));
        book->frames[i].picture = picture;
        book->frames[i].end = (uint32_t)(ticks * (double)(i + 1) / (double)count);
    }
    return book ? VX_OK : VX_NO_MEMORY;
}

static vx_status load_sprite(vx_context *context, void *argument, const void **sprite)
{
    vx_image image = {0};
    vx_flipbook *book = NULL;
    vx_status status = draw_layers(context, argument, &image);
    if (status == VX_OK)
        status = fill_flipbook(context, argument, &image, &book);
    if (status == VX_OK) {
        *sprite = vx_sprite_new(context, vx_keep(book->frames->picture),
                                book->count > 1 ? vx_keep(book) : NULL);
        status = *sprite ? VX_OK : VX_NO_MEMORY;
    }
    vx_drop(book);
    vx_free(image.pixels);
    return status;
}

static vx_status add_paint(const vx_node_job *job, sprite_desc *desc, float emissive, int *number)
{
    uint64_t key[2];
    for (size_t half = 0; half < VX_COUNT(key); half++) {
        key[half] = vx_hash_bytes(half, &desc->settings, sizeof desc->settings);
        for (int i = 0; i < LAYERS; i++)
            key[half] = vx_hash_bytes(key[half], desc->textures[i], strlen(desc->textures[i]) + 1);
    }
    const void *found;
    VX_TRY(vx_cache_fetch(job->context, job->catalog->sprites,
                          (vx_bytes){(const uint8_t *)key, sizeof key}, 1, load_sprite, desc,
                          &found));
    vx_paint paint = ((const vx_sprite *)found)->paint;
    paint.emissive = emissive;
    *number = vx_model_add_paint(job->builder, &paint);
    vx_drop(found);
    return job->builder->status;
}

vx_status vx_node_texture_add(const vx_node_job *job, const char *texture, int *paint)
{
    sprite_desc desc = {job->catalog, {texture, ""}, {{WHITE, WHITE}, BLEND, 1, 1, 1, 1}};
    return add_paint(job, &desc, job->material->emissive, paint);
}

/* Reads a string, a number 0xAARRGGBB or a table. Anything else leaves the colour as it is. */
static vx_status read_color(vx_context *context, const cJSON *spec, vx_color *color)
{
    if (cJSON_IsString(spec))
        return vx_color_string_parse(context, spec->valuestring, color);
    if (cJSON_IsNumber(spec))
        *color = (vx_color)VX_HEX((uint32_t)vx_number_within(spec, 0, UINT32_MAX, 0));
    if (cJSON_IsObject(spec))
        *color = (vx_color){(uint8_t)vx_number_within(vx_member(spec, "r"), 0, 255, 0),
                            (uint8_t)vx_number_within(vx_member(spec, "g"), 0, 255, 0),
                            (uint8_t)vx_number_within(vx_member(spec, "b"), 0, 255, 0), 255};
    return VX_OK;
}

/* A palette is stretched to 256 colours, and param2's bits of rotation count as zeros. */
static vx_status find_node_color(const vx_node_job *job, vx_color *color)
{
    *color = WHITE;
    VX_TRY(read_color(job->context, vx_member(job->definition, "color"), color));
    if (!vx_node_has(job, "paramtype2", "color*"))
        return VX_OK;
    const unsigned mask = vx_node_has(job, "paramtype2", "color")              ? 0xff
                          : vx_node_has(job, "paramtype2", "color4dir")        ? 0xfc
                          : vx_node_has(job, "paramtype2", "colorwallmounted") ? 0xf8
                                                                               : 0xe0;
    vx_image palette = {0};
    vx_status status = vx_texture_string_draw(job->context, job->catalog,
                                              text_of(job->definition, "palette"), &palette);
    const size_t area = vx_bitmap_area(&palette);
    if (status == VX_OK && area > 0) {
        const size_t step = area < PALETTE_SIZE ? PALETTE_SIZE / area : 1;
        const size_t index = (job->material->block.param2 & mask) / step;
        *color = index < area ? palette.pixels[index] : WHITE;
    }
    vx_free(palette.pixels);
    return status;
}

/* The last tile of a list stands for those after it. */
static const cJSON *tile_in(const vx_node_job *job, const char *key, int index)
{
    const cJSON *list = vx_member(job->definition, key);
    const cJSON *tile = cJSON_IsArray(list) ? list->child : NULL;
    for (; tile && tile->next && index > 0; index--)
        tile = tile->next;
    return tile;
}

static const char *texture_of(const cJSON *tile)
{
    if (tile && cJSON_IsString(tile))
        return tile->valuestring;
    return text_of(tile, vx_member(tile, "name") ? "name" : "image");
}

static bool is_listed(const char *list, const char *word)
{
    for (const char *at = list; (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ',') && strchr(",", at[strlen(word)]))
            return true;
    return false;
}

/* Returns the texture that an override.txt gives the tile, or NULL. */
static const char *override_of(const vx_node_job *job, int index)
{
    static const char *const faces[] = {"top", "bottom", "right", "left", "back", "front"};
    char special[32];
    snprintf(special, sizeof special, "special%d", index - VX_SPECIAL_TILE + 1);
    const bool is_face = index < VX_SPECIAL_TILE;
    for (const vx_catalog_entry *line =
             vx_catalog_find(job->catalog, VX_ENTRY_OVERRIDE, job->definition->string);
         line; line = vx_catalog_below(job->catalog, line))
        if (is_listed(line->targets, is_face ? faces[index] : special) ||
            (is_face && (is_listed(line->targets, "all") || is_listed(line->targets, "*") ||
                         (index >= 2 && is_listed(line->targets, "sides")))))
            return line->texture;
    return NULL;
}

static alpha_mode alpha_of(const vx_node_job *job, int index)
{
    if (index >= VX_SPECIAL_TILE && vx_node_has(job, "drawtype", "plantlike_rooted"))
        return CLIP;
    if (vx_node_has(job, "use_texture_alpha", "blend") ||
        cJSON_IsTrue(vx_member(job->definition, "use_texture_alpha")))
        return BLEND;
    if (vx_node_has(job, "use_texture_alpha", "clip"))
        return CLIP;
    const bool solid = !vx_member(job->definition, "drawtype") ||
                       vx_node_has(job, "drawtype", "normal *liquid plantlike_rooted");
    return solid || vx_node_has(job, "use_texture_alpha", "opaque") ? OPAQUE : CLIP;
}

static void read_animation(const cJSON *animation, sprite_desc *desc)
{
    const char *type = text_of(animation, "type");
    desc->settings.columns = desc->settings.rows = 1;
    if (strcmp(type, "vertical_frames") == 0) {
        desc->settings.aspect =
            (float)(vx_number_within(vx_member(animation, "aspect_h"), 1, 65536, 16) /
                    vx_number_within(vx_member(animation, "aspect_w"), 1, 65536, 16));
        desc->settings.seconds =
            (float)vx_number_within(vx_member(animation, "length"), 0, 3600, 1);
    } else if (strcmp(type, "sheet_2d") == 0) {
        desc->settings.columns =
            (int)vx_number_within(vx_member(animation, "frames_w"), 1, 4096, 1);
        desc->settings.rows = (int)vx_number_within(vx_member(animation, "frames_h"), 1, 4096, 1);
        desc->settings.seconds =
            (float)vx_number_within(vx_member(animation, "frame_length"), 0, 3600, 1);
    }
}

vx_status vx_node_tile_add(const vx_node_job *job, int index, vx_node_tile *tile)
{
    const bool special = index >= VX_SPECIAL_TILE;
    const cJSON *layers[LAYERS] = {
        tile_in(job, special ? "special_tiles" : "tiles", index % VX_NODE_TILES),
        special ? NULL : tile_in(job, "overlay_tiles", index)};
    sprite_desc desc = {job->catalog, .settings.alpha = (int32_t)alpha_of(job, index)};
    vx_color color;
    VX_TRY(find_node_color(job, &color));
    for (int i = 0; i < LAYERS; i++) {
        desc.textures[i] = texture_of(layers[i]);
        desc.settings.colors[i] = color;
        VX_TRY(read_color(job->context, vx_member(layers[i], "color"), &desc.settings.colors[i]));
    }
    const char *replacement = override_of(job, index);
    desc.textures[0] = replacement ? replacement : desc.textures[0];
    read_animation(vx_member(layers[0], "animation"), &desc);

    const double light =
        vx_number_within(vx_member(job->definition, "light_source"), 0, BRIGHTEST, 0);
    int paint;
    VX_TRY(add_paint(job, &desc, (float)(light / BRIGHTEST), &paint));
    *tile = (vx_node_tile){(uint16_t)paint, strcmp(text_of(layers[0], "align_style"), "world") == 0,
                           cJSON_IsTrue(vx_member(layers[0], "backface_culling"))};
    return VX_OK;
}
