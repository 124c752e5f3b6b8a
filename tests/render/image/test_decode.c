#include <png.h>

#include "render/base/shared.h"
#include "render/image/decode.h"
#include "render/image/texture.h"
#include "tests/support/unit.h"

typedef struct layout {
    int type, bits, channels;
    uint32_t width, height;
    bool interlaced;
} layout;

static unsigned sample_at(const layout *form, size_t index)
{
    return (unsigned)(index * 40503u + 1) % (1u << form->bits);
}

static void append(png_structp png, png_bytep data, size_t size)
{
    assert_ok(vx_buffer_append(context, png_get_io_ptr(png), data, size));
}

static void flush(png_structp png)
{
    (void)png;
}

/* Writes a PNG with libpng, with a gamma that a reader must not apply. Palette entry i is (i, 0,
 * 9), and entry 0 is transparent. */
static vx_buffer written(const layout *form)
{
    vx_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, flush);
    png_set_IHDR(png, info, form->width, form->height, form->bits, form->type, form->interlaced, 0,
                 0);
    png_set_gAMA(png, info, 1.0);
    png_set_text(png, info, &(png_text){PNG_TEXT_COMPRESSION_NONE, .key = "by", .text = "test"}, 1);
    png_color palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = (png_color){i, 0, 9};
    if (form->type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 1 << form->bits);
        png_set_tRNS(png, info, (png_byte[]){0}, 1, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    size_t count = (size_t)form->width * form->channels;
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (size_t y = 0; y < form->height; y++) {
            png_byte row[4096], *at = row;
            for (size_t i = y * count; i < (y + 1) * count; i++) {
                if (form->bits == 16)
                    *at++ = sample_at(form, i) >> 8;
                *at++ = sample_at(form, i);
            }
            png_write_row(png, row);
        }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static void assert_read_unchanged(const layout *form)
{
    vx_buffer file = written(form);
    vx_png png;
    assert_ok(vx_png_decode(context, vx_buffer_bytes(&file), &png));
    unsigned stretch = form->bits < 8 ? 255 / ((1 << form->bits) - 1) : 1;
    for (size_t i = 0; i < (size_t)form->width * form->height * form->channels; i++) {
        unsigned expected = sample_at(form, i);
        if (form->type == PNG_COLOR_TYPE_PALETTE) {
            vx_color color = vx_png_color(&png, i);
            ck_assert(color.r == expected && color.b == 9 && color.a == (expected ? 255 : 0));
        } else {
            ck_assert_uint_eq(vx_png_sample(&png, i / form->channels, i % form->channels),
                              expected * stretch);
        }
    }
    vx_png_free(&png);
    vx_buffer_free(&file);
}

START_TEST(every_colour_type_depth_and_interlace_keeps_its_values)
{
    const int kinds[][3] = {{0, 1, 1}, {0, 2, 1},  {0, 4, 1}, {0, 8, 1}, {0, 16, 1},
                            {2, 8, 3}, {2, 16, 3}, {3, 1, 1}, {3, 4, 1}, {3, 8, 1},
                            {4, 8, 2}, {4, 16, 2}, {6, 8, 4}, {6, 16, 4}};
    for (size_t i = 0; i < 2 * VX_COUNT(kinds); i++)
        assert_read_unchanged(
            &(layout){kinds[i / 2][0], kinds[i / 2][1], kinds[i / 2][2], 11, 9, i % 2});
}
END_TEST

START_TEST(a_cut_or_huge_file_is_refused)
{
    vx_buffer file = written(&(layout){PNG_COLOR_TYPE_GRAY, 1, 1, 40, 30, false});
    vx_png png;
    for (size_t size = 0; size < file.size; size++)
        assert_fails(vx_png_decode(context, (vx_bytes){file.data, size}, &png), VX_INVALID, "PNG");
    context->max_unpacked = 40 * 30 - 1;
    assert_fails(vx_png_decode(context, vx_buffer_bytes(&file), &png), VX_TOO_LARGE, "--max-body");
    vx_buffer_free(&file);
}
END_TEST

START_TEST(a_texture_keeps_the_pixels_of_a_small_picture)
{
    const uint32_t cases[][3] = {{16, 16, 16}, {8, 2, 8}, {3, 5, 256}, {600, 2, 256}};
    for (size_t i = 0; i < VX_COUNT(cases); i++) {
        const layout form = {PNG_COLOR_TYPE_GRAY, 8, 1, cases[i][0], cases[i][1], false};
        vx_buffer file = written(&form);
        vx_texture *texture;
        assert_ok(vx_texture_decode(context, vx_buffer_bytes(&file), &texture));
        ck_assert_uint_eq(texture->side, cases[i][2]);
        if (form.width <= texture->side)
            ck_assert_uint_eq(texture->texels[texture->side * texture->side - 1].g,
                              sample_at(&form, form.width * form.height - 1));
        vx_drop(texture);
        vx_buffer_free(&file);
    }
}
END_TEST

static vx_status decode_texture(void *file)
{
    vx_texture *texture;
    VX_TRY(vx_texture_decode(context, vx_buffer_bytes(file), &texture));
    ck_assert_uint_eq(texture->side, 4);
    vx_drop(texture);
    return VX_OK;
}

START_TEST(decoding_survives_any_failed_allocation)
{
    vx_buffer file = written(&(layout){PNG_COLOR_TYPE_PALETTE, 4, 1, 4, 4, true});
    fail_each_allocation(decode_texture, &file);
    vx_buffer_free(&file);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, every_colour_type_depth_and_interlace_keeps_its_values);
    tcase_add_test(all, a_cut_or_huge_file_is_refused);
    tcase_add_test(all, a_texture_keeps_the_pixels_of_a_small_picture);
    tcase_add_test(all, decoding_survives_any_failed_allocation);
}
