#include "render/import/packs/luanti/texture_string.h"

#include <ctype.h>
#include <nettle/base64.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "render/base/color_names.h"
#include "render/base/memory.h"
#include "render/import/packs/luanti/bitmap.h"
#include "render/import/packs/sprite.h"

enum {
    MAX_DEPTH = 16,
    MAX_LENGTH = 1 << 20,
    MAX_WORK = 8 * VX_MAX_SPRITE_PIXELS, /* the pixels of all steps of one string */
    LEAST_WORK = MAX_WORK / 4096,        /* what a step counts as, however small its image is */
    MAX_NUMBER = 1 << 24
};

typedef struct drawing {
    vx_context *context;
    const vx_catalog *catalog;
    int depth;
    size_t work;
} drawing;

/* A modifier reads its arguments from `rest`, which it may change. */
typedef vx_status modifier(drawing *self, char *rest, vx_image *image);

static vx_status draw(drawing *self, char *text, vx_image *image);

vx_status vx_color_string_parse(vx_context *context, const char *text, vx_color *color)
{
    const size_t length = strcspn(text, "#");
    const char *hex = text + length + (text[length] != '\0');
    const size_t digits = strspn(hex, "0123456789abcdefABCDEF");
    const unsigned long value = digits ? strtoul(hex, NULL, 16) : UINT8_MAX;
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    if (vx_color_by_name(name, color)) {
        color->a = (uint8_t)(digits == 1 ? value * 17 : value);
        return VX_OK;
    }
    if (length > 0 || !(digits == 3 || digits == 4 || digits == 6 || digits == 8))
        return vx_fail(context, VX_INVALID, "unknown colour \"%.30s\"", text);
    const size_t bits = digits > 4 ? 8 : 4, count = digits * 4 / bits;
    uint8_t levels[] = {0, 0, 0, UINT8_MAX};
    for (size_t i = 0; i < count; i++) {
        const unsigned long level = value >> (count - 1 - i) * bits;
        levels[i] = (uint8_t)(bits == 8 ? level : level % 16 * 17);
    }
    *color = (vx_color){levels[0], levels[1], levels[2], levels[3]};
    return VX_OK;
}

/* Cuts the text at its first separator that is neither escaped nor in parentheses. Returns the part
 * before, and leaves `rest` after it. */
static char *cut(char **rest, char separator)
{
    char *start = *rest, *at = start;
    for (long open = 0; *at && (*at != separator || open > 0); at++) {
        open += (*at == '(') - (*at == ')');
        at += *at == '\\' && at[1];
    }
    *rest = at + (*at != '\0');
    *at = '\0';
    return start;
}

/* Reads a number and the one character that follows it. */
static long take_number(char **rest)
{
    const long number = strtol(*rest, rest, 10);
    *rest += **rest != '\0';
    return number < -MAX_NUMBER ? -MAX_NUMBER : number > MAX_NUMBER ? MAX_NUMBER : number;
}

static uint8_t take_level(char **rest)
{
    const long number = take_number(rest);
    return (uint8_t)(number < 0 ? 0 : number > UINT8_MAX ? UINT8_MAX : number);
}

/* Draws an argument that is a texture string itself, and so has been escaped. */
static vx_status draw_argument(drawing *self, char **rest, vx_image *image)
{
    char *text = cut(rest, ':'), *to = text;
    for (const char *from = text; *from; from++) {
        from += *from == '\\' && from[1];
        *to++ = *from;
    }
    *to = '\0';
    VX_TRY(draw(self, text, image));
    return image->pixels ? VX_OK : vx_bitmap_create(self->context, 1, 1, image);
}

static vx_status combine(drawing *self, char *rest, vx_image *image)
{
    const long width = take_number(&rest), height = take_number(&rest);
    vx_status status =
        image->pixels ? VX_OK : vx_bitmap_create(self->context, width, height, image);
    while (*rest && status == VX_OK) {
        const long x = take_number(&rest), y = take_number(&rest);
        vx_image part = {0};
        status = draw_argument(self, &rest, &part);
        if (status == VX_OK)
            vx_bitmap_blend(image, &part, x, y);
        vx_free(part.pixels);
    }
    return status;
}

static vx_status fill(drawing *self, char *rest, vx_image *image)
{
    const long width = take_number(&rest), height = take_number(&rest);
    const bool placed = strchr(rest, ':');
    const long x = placed ? take_number(&rest) : 0, y = placed ? take_number(&rest) : 0;
    vx_color color;
    vx_image part = {0};
    VX_TRY(vx_color_string_parse(self->context, rest, &color));
    VX_TRY(vx_bitmap_create(self->context, width, height, &part));
    self->work += vx_bitmap_area(&part);
    for (size_t i = 0; i < vx_bitmap_area(&part); i++)
        part.pixels[i] = color;
    if (!image->pixels)
        return vx_bitmap_cover(self->context, image, &part);
    vx_bitmap_blend(image, &part, x, y);
    vx_free(part.pixels);
    return VX_OK;
}

static vx_status embedded_png(drawing *self, char *rest, vx_image *image)
{
    struct base64_decode_ctx decoder;
    size_t size;
    base64_decode_init(&decoder);
    /* The bytes are fewer than their text, so they can take its place. */
    if (!base64_decode_update(&decoder, &size, (uint8_t *)rest, strlen(rest), rest))
        return vx_fail(self->context, VX_INVALID, "[png holds no base64");
    vx_image part = {0};
    vx_status status = vx_bitmap_decode(self->context, (vx_bytes){(uint8_t *)rest, size}, &part);
    if (status == VX_OK)
        status = vx_bitmap_cover(self->context, image, &part);
    vx_free(part.pixels);
    return status;
}

static vx_status resize(drawing *self, char *rest, vx_image *image)
{
    const long width = take_number(&rest), height = take_number(&rest);
    return vx_bitmap_resize(self->context, image, width, height);
}

static vx_status sheet(drawing *self, char *rest, vx_image *image)
{
    const long columns = take_number(&rest), rows = take_number(&rest);
    const long x = take_number(&rest), y = take_number(&rest);
    return vx_bitmap_cell(self->context, image, (long[]){columns, rows}, (long[]){x, y});
}

static vx_status vertical_frame(drawing *self, char *rest, vx_image *image)
{
    const long count = take_number(&rest), frame = take_number(&rest);
    return vx_bitmap_cell(self->context, image, (long[]){1, count}, (long[]){0, frame});
}

static vx_status transform(drawing *self, char *rest, vx_image *image)
{
    /* From 4 on, a transform's number mirrors the image before it turns it. */
    static const char *const names[] = {"i", "r90", "r180", "r270", "fx", "fxr90", "fy", "fyr90"};
    int turns = 0;
    bool mirrored = false;
    while (*rest) {
        int number = 7;
        while (number >= 0 && *rest != '0' + number &&
               strncasecmp(rest, names[number], strlen(names[number])) != 0)
            number--;
        if (number < 0)
            break;
        rest += isdigit((unsigned char)*rest) ? 1 : strlen(names[number]);
        turns = ((number >= 4 ? 4 - turns : turns) + number) % 4;
        mirrored ^= number >= 4;
    }
    if (mirrored)
        vx_bitmap_mirror(image);
    for (; turns > 0; turns--)
        VX_TRY(vx_bitmap_turn(self->context, image));
    return VX_OK;
}

static vx_status mask(drawing *self, char *rest, vx_image *image)
{
    vx_image bits = {0};
    vx_status status = draw_argument(self, &rest, &bits);
    if (status == VX_OK)
        status = vx_bitmap_match(self->context, image, &bits);
    for (size_t i = 0; status == VX_OK && i < vx_bitmap_area(image) * sizeof(vx_color); i++)
        ((uint8_t *)image->pixels)[i] &= ((const uint8_t *)bits.pixels)[i];
    vx_free(bits.pixels);
    return status;
}

static vx_status low_part(drawing *self, char *rest, vx_image *image)
{
    const long percent = take_number(&rest);
    vx_image part = {0};
    vx_status status = draw_argument(self, &rest, &part);
    if (status == VX_OK)
        status = vx_bitmap_match(self->context, image, &part);
    if (status == VX_OK && percent > 0) {
        const uint32_t top = percent < 100 ? (uint32_t)(part.height * (100 - percent) / 100) : 0;
        const vx_image low = {part.width, part.height - top,
                              part.pixels + (size_t)top * part.width};
        vx_bitmap_blend(image, &low, 0, top);
    }
    vx_free(part.pixels);
    return status;
}

static uint8_t mix(unsigned from, unsigned to, unsigned ratio)
{
    return (uint8_t)((from * (255 - ratio) + to * ratio) / 255);
}

static void mix_with(vx_image *image, vx_color color, unsigned ratio)
{
    for (vx_color *each = image->pixels; each < image->pixels + vx_bitmap_area(image); each++)
        *each = (vx_color){mix(each->r, color.r, ratio), mix(each->g, color.g, ratio),
                           mix(each->b, color.b, ratio), each->a};
}

static void fade(vx_image *image, unsigned opacity)
{
    for (size_t i = 0; i < vx_bitmap_area(image); i++)
        image->pixels[i].a = mix(0, image->pixels[i].a, opacity);
}

static vx_status colorize(drawing *self, char *rest, vx_image *image)
{
    vx_color color;
    VX_TRY(vx_color_string_parse(self->context, cut(&rest, ':'), &color));
    if (strcmp(rest, "alpha") == 0) {
        mix_with(image, color, UINT8_MAX);
        fade(image, color.a);
    } else {
        mix_with(image, color, *rest ? take_level(&rest) : color.a);
    }
    return VX_OK;
}

static vx_status multiply(drawing *self, char *rest, vx_image *image)
{
    vx_color color;
    VX_TRY(vx_color_string_parse(self->context, rest, &color));
    vx_bitmap_multiply(image, color);
    return VX_OK;
}

static vx_status screen(drawing *self, char *rest, vx_image *image)
{
    vx_color color;
    VX_TRY(vx_color_string_parse(self->context, rest, &color));
    for (vx_color *each = image->pixels; each < image->pixels + vx_bitmap_area(image); each++)
        *each = (vx_color){mix(each->r, 255, color.r), mix(each->g, 255, color.g),
                           mix(each->b, 255, color.b), each->a};
    return VX_OK;
}

static void make_alpha(char *rest, vx_image *image)
{
    const uint8_t red = take_level(&rest), green = take_level(&rest), blue = take_level(&rest);
    for (vx_color *each = image->pixels; each < image->pixels + vx_bitmap_area(image); each++)
        if (each->r == red && each->g == green && each->b == blue)
            each->a = 0;
}

static void invert(const char *channels, vx_image *image)
{
    for (size_t channel = 0; channel < sizeof(vx_color); channel++)
        for (size_t i = 0, end = strchr(channels, "rgba"[channel]) ? vx_bitmap_area(image) : 0;
             i < end; i++)
            ((uint8_t *)&image->pixels[i])[channel] ^= UINT8_MAX;
}

/* Applies a modifier that changes each pixel by itself and cannot fail. Returns false for any
 * other. */
static bool adjust(const char *name, char *rest, vx_image *image)
{
    if (strcmp(name, "opacity") == 0)
        fade(image, take_level(&rest));
    else if (strcmp(name, "brighten") == 0)
        mix_with(image, (vx_color)VX_HEX(0xffffff), 128);
    else if (strcmp(name, "makealpha") == 0)
        make_alpha(rest, image);
    else if (strcmp(name, "invert") == 0)
        invert(rest, image);
    else if (strcmp(name, "noalpha") == 0)
        for (size_t i = 0; i < vx_bitmap_area(image); i++)
            image->pixels[i].a = UINT8_MAX;
    else
        return false;
    return true;
}

static vx_status modify(drawing *self, char *rest, vx_image *image)
{
    static const struct {
        const char *name;
        modifier *apply;
        bool can_start; /* it needs no image before it */
    } modifiers[] = {{"combine", combine, true},    {"fill", fill, true},
                     {"png", embedded_png, true},   {"resize", resize, false},
                     {"sheet", sheet, false},       {"verticalframe", vertical_frame, false},
                     {"mask", mask, false},         {"lowpart", low_part, false},
                     {"colorize", colorize, false}, {"multiply", multiply, false},
                     {"screen", screen, false}};
    static const char turning[] = "transform"; /* No colon follows this one. */
    if (image->pixels && strncmp(rest, turning, strlen(turning)) == 0)
        return transform(self, rest + strlen(turning), image);
    const char *name = cut(&rest, ':');
    for (size_t i = 0; i < VX_COUNT(modifiers); i++)
        if (strcmp(name, modifiers[i].name) == 0 && (image->pixels || modifiers[i].can_start))
            return modifiers[i].apply(self, rest, image);
    if (image->pixels && adjust(name, rest, image))
        return VX_OK;
    return vx_fail(self->context, VX_INVALID, "the texture modifier [%.30s %s", name,
                   image->pixels ? "is not supported" : "has no texture before it");
}

static vx_status load(drawing *self, const char *name, vx_image *image)
{
    if (strcmp(name, "blank.png") == 0) /* The engine brings this one. */
        return vx_bitmap_create(self->context, 1, 1, image);
    vx_buffer file = {0};
    vx_status status =
        vx_catalog_read(self->context, self->catalog, name, VX_MAX_SPRITE_FILE, &file);
    if (status == VX_OK)
        status = vx_bitmap_decode(self->context, vx_buffer_bytes(&file), image);
    if (status == VX_INVALID || status == VX_TOO_LARGE)
        vx_explain(self->context, "%.60s", name);
    vx_buffer_free(&file);
    return status;
}

static vx_status draw_part(drawing *self, char *part, vx_image *image)
{
    const size_t length = strlen(part);
    if (length == 0)
        return VX_OK;
    if (part[0] == '[')
        return modify(self, part + 1, image);
    const bool is_group = part[0] == '(' && part[length - 1] == ')';
    if (is_group)
        part[length - 1] = '\0';
    vx_image top = {0};
    vx_status status = is_group ? draw(self, part + 1, &top) : load(self, part, &top);
    if (status == VX_OK)
        status = vx_bitmap_cover(self->context, image, &top);
    vx_free(top.pixels);
    return status;
}

static vx_status draw(drawing *self, char *text, vx_image *image)
{
    if (++self->depth > MAX_DEPTH)
        return vx_fail(self->context, VX_TOO_LARGE, "a texture is nested more than %d deep",
                       MAX_DEPTH);
    do {
        VX_TRY(vx_poll(self->context));
        VX_TRY(draw_part(self, cut(&text, '^'), image));
        self->work += LEAST_WORK + vx_bitmap_area(image);
        if (self->work > MAX_WORK)
            return vx_fail(self->context, VX_TOO_LARGE, "a texture has too many modifiers");
    } while (*text);
    self->depth--;
    return VX_OK;
}

vx_status vx_texture_string_draw(vx_context *context, const vx_catalog *catalog, const char *text,
                                 vx_image *image)
{
    if (strlen(text) > MAX_LENGTH)
        return vx_fail(context, VX_TOO_LARGE, "a texture's string is longer than 1 MiB");
    char *copy = vx_copy_text(context, text, strlen(text));
    vx_status status =
        copy ? draw(&(drawing){.context = context, .catalog = catalog}, copy, image) : VX_NO_MEMORY;
    vx_free(copy);
    return status;
}
