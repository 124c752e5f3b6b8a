#include "render/import/packs/minecraft/animation.h"

#include "render/base/shared.h"
#include "render/image/texture.h"

enum { MOST_FRAMES = 256, LONGEST_FRAME = 1 << 20 };

/* The frames lie in rows. */
typedef struct sheet {
    const vx_png *png;
    uint32_t width, height, columns, count;
    const vx_texture *pictures[MOST_FRAMES]; /* by index, as far as they are needed */
} sheet;

static void cut_sheet(const cJSON *animation, sheet *frames)
{
    const vx_png *png = frames->png;
    const cJSON *width = vx_member(animation, "width"), *height = vx_member(animation, "height");
    /* Packs often lose a strip's .mcmeta, and only a mob's skin is oblong for another reason. */
    const bool is_strip = animation || png->height % png->width == 0;
    const uint32_t square = png->width < png->height ? png->width : png->height;
    const bool whole = !is_strip || width || height;
    frames->width = (uint32_t)vx_number_within(width, 1, png->width, whole ? png->width : square);
    frames->height =
        (uint32_t)vx_number_within(height, 1, png->height, whole ? png->height : square);
    frames->columns = png->width / frames->width;
    frames->count = animation ? frames->columns * (png->height / frames->height) : 1;
    frames->count = frames->count < MOST_FRAMES ? frames->count : MOST_FRAMES;
}

static vx_status get_picture(vx_context *context, sheet *frames, uint32_t index,
                             const vx_texture **picture)
{
    if (!frames->pictures[index]) {
        vx_texture *made;
        const vx_png_area area = {index % frames->columns * frames->width,
                                  index / frames->columns * frames->height, frames->width,
                                  frames->height};
        VX_TRY(vx_texture_of_area(context, frames->png, area, &made));
        frames->pictures[index] = made;
    }
    *picture = vx_keep(frames->pictures[index]);
    return VX_OK;
}

static vx_status fill_flipbook(vx_context *context, const cJSON *animation, const cJSON *entry,
                               sheet *frames, vx_flipbook *flipbook)
{
    const double usual = vx_number_within(vx_member(animation, "frametime"), 1, LONGEST_FRAME, 1);
    uint32_t end = 0;
    for (size_t i = 0; i < flipbook->count; i++, entry = entry ? entry->next : NULL) {
        const cJSON *index = cJSON_IsObject(entry) ? vx_member(entry, "index") : entry;
        end += (uint32_t)vx_number_within(vx_member(entry, "time"), 1, LONGEST_FRAME, usual);
        flipbook->frames[i].end = end;
        VX_TRY(get_picture(
            context, frames,
            (uint32_t)vx_number_within(index, 0, frames->count - 1, (double)(i % frames->count)),
            &flipbook->frames[i].picture));
    }
    return VX_OK;
}

static vx_status make_sprite(vx_context *context, const cJSON *animation, sheet *frames,
                             const vx_sprite **sprite)
{
    const cJSON *list = vx_member(animation, "frames");
    const cJSON *first = cJSON_IsArray(list) ? list->child : NULL;
    const size_t count = first ? (size_t)cJSON_GetArraySize(list) : frames->count;
    vx_flipbook *flipbook = vx_flipbook_new(context, count < MOST_FRAMES ? count : MOST_FRAMES);
    if (!flipbook)
        return VX_NO_MEMORY;
    vx_status status = fill_flipbook(context, animation, first, frames, flipbook);
    vx_sprite *made = status != VX_OK ? NULL
                                      : vx_sprite_new(context, vx_keep(flipbook->frames->picture),
                                                      count > 1 ? vx_keep(flipbook) : NULL);
    vx_drop(flipbook);
    if (!made)
        return status == VX_OK ? VX_NO_MEMORY : status;
    made->width = frames->width;
    made->height = frames->height;
    *sprite = made;
    return VX_OK;
}

vx_status vx_sprite_of_file(vx_context *context, vx_bytes file, const cJSON *meta,
                            const vx_sprite **sprite)
{
    vx_png png;
    VX_TRY(vx_sprite_decode(context, file, &png));
    sheet frames = {.png = &png};
    const cJSON *animation = vx_member(meta, "animation");
    cut_sheet(animation, &frames);
    vx_status status = make_sprite(context, animation, &frames, sprite);
    for (size_t i = 0; i < frames.count; i++)
        vx_drop(frames.pictures[i]);
    vx_png_free(&png);
    return status;
}
