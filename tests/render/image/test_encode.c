#include <math.h>

#include "render/image/animation.h"
#include "render/image/decode.h"
#include "render/image/encode.h"
#include "render/image/npy.h"
#include "tests/support/unit.h"

/* Runs of a few colours, or with a `variety` of 256 noise that does not compress. */
static vx_image random_image(uint32_t width, uint32_t height, int variety)
{
    vx_image image = {width, height, vx_alloc(context, (size_t)width * height, sizeof(vx_color))};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        uint64_t bits = random_bits();
        image.pixels[i] = i && (int)(bits >> 56) >= variety
                              ? image.pixels[i - 1]
                              : (vx_color){bits % variety, (bits >> 8) % variety, bits >> 16, 255};
    }
    return image;
}

static vx_png decoded(vx_buffer *file)
{
    vx_png png;
    assert_ok(vx_png_decode(context, vx_buffer_bytes(file), &png));
    vx_buffer_free(file);
    return png;
}

static void assert_round_trip(const vx_image *image, unsigned channels)
{
    vx_buffer file = {0};
    vx_image again;
    assert_ok(vx_encode_color_png(context, image, (vx_png_text[]){{"note", "a b"}, {0}}, &file));
    assert_ok(vx_image_decode(context, vx_buffer_bytes(&file), &again));
    ck_assert(
        !memcmp(again.pixels, image->pixels, sizeof(vx_color) * image->width * image->height));
    vx_png png = decoded(&file);
    ck_assert_uint_eq(png.channels, channels);
    ck_assert_str_eq(vx_png_find_text(&png, "note"), "a b");
    ck_assert_ptr_nonnull(vx_png_find_text(&png, "revision"));
    vx_png_free(&png);
    vx_free(again.pixels);
}

START_TEST(colour_comes_back_at_any_size)
{
    const uint32_t sizes[][2] = {{1, 1}, {3, 2}, {7, 61}, {501, 433}, {100001, 2}, {1, 90000}};
    for (size_t i = 0; i < 2 * VX_COUNT(sizes); i++) {
        vx_image image = random_image(sizes[i / 2][0], sizes[i / 2][1], i % 2 ? 256 : 8);
        assert_round_trip(&image, 3);
        image.pixels[random_int(0, (int)(image.width * image.height) - 1)].a = 254;
        assert_round_trip(&image, 4);
        vx_free(image.pixels);
    }
}
END_TEST

/* Last band first, and each with its scratch memory somewhere else and full of rubbish. */
static vx_status run_backward(vx_context *caller, size_t count, vx_task *task, void *argument)
{
    while (count-- > 0) {
        void *shift = vx_alloc(caller, random_int(1, 99999), 1),
             *used = vx_alloc(caller, 1 << 20, 1);
        memset(used, random_int(0, 255), 1 << 20);
        vx_free(used);
        assert_ok(task(caller, argument, count));
        vx_free(shift);
    }
    return VX_OK;
}

START_TEST(the_bytes_do_not_depend_on_who_compresses_a_band)
{
    for (int i = 0; i < 20; i++) {
        vx_image image = random_image(random_int(300, 500), 400, random_int(2, 60));
        vx_buffer alone = {0}, shared = {0};
        assert_ok(vx_encode_color_png(context, &image, NULL, &alone));
        context->host = &(vx_host){.parallel = run_backward};
        assert_ok(vx_encode_color_png(context, &image, NULL, &shared));
        context->host = NULL;
        ck_assert(alone.size == shared.size && !memcmp(alone.data, shared.data, alone.size));
        vx_buffer_free(&alone);
        vx_buffer_free(&shared);
        vx_free(image.pixels);
    }
}
END_TEST

/* ISA-L's dependence on an address shows about once in 2,000 places, 64 KiB apart. */
START_TEST(the_bytes_do_not_depend_on_an_address)
{
    static void *spacers[8000];
    vx_color pixels[20 * 30];
    for (size_t i = 0; i < VX_COUNT(pixels); i++)
        pixels[i] = (vx_color){i % 20 * 37 + i / 200, i % 20 * 11, i % 5, 255};
    vx_buffer first = {0}, later = {0};
    assert_ok(vx_encode_color_png(context, &(vx_image){20, 30, pixels}, NULL, &first));
    size_t differing = 0;
    for (size_t i = 0; i < VX_COUNT(spacers); i++) {
        spacers[i] = vx_alloc(context, 1 << 16, 1);
        vx_buffer_truncate(&later, 0);
        vx_encode_color_png(context, &(vx_image){20, 30, pixels}, NULL, &later);
        differing += later.size != first.size || memcmp(later.data, first.data, first.size) != 0;
    }
    ck_assert_uint_eq(differing, 0);
    for (size_t i = 0; i < VX_COUNT(spacers); i++)
        vx_free(spacers[i]);
    vx_buffer_free(&first);
    vx_buffer_free(&later);
}
END_TEST

START_TEST(depth_png_holds_rounded_depth_and_its_scale)
{
    float values[37 * 5];
    for (size_t i = 0; i < VX_COUNT(values); i++)
        values[i] = i % 7 ? (float)random_real(0.1, 100) : 0;
    const vx_float_image depth = {37, 5, values};
    vx_buffer file = {0};
    ck_assert_double_eq(vx_depth_scale(&depth), 512);
    assert_ok(vx_encode_depth_png(context, &depth, 512, &file));
    vx_png png = decoded(&file);
    ck_assert_str_eq(vx_png_find_text(&png, "depth_scale"), "512");
    for (size_t i = 0; i < VX_COUNT(values); i++)
        ck_assert_double_eq(vx_png_sample(&png, i, 0), floor(values[i] * 512.0 + 0.5));
    vx_png_free(&png);

    assert_fails(vx_encode_depth_png(context, &depth, 1000, &file), VX_INVALID, "512 or less");
    ck_assert_str_eq(context->error.pointer, "/output/depth_scale");
    ck_assert_double_eq(vx_depth_scale(&(vx_float_image){1, 1, (float[]){63.9999f}}), 512);
    ck_assert_double_eq(vx_depth_scale(&(vx_float_image){1, 1, (float[]){0}}), 1);
}
END_TEST

START_TEST(the_other_depth_files_and_normals)
{
    const vx_float_image depth = {2, 2, (float[]){0, 1.5f, 70000, 1.5f}};
    vx_buffer file = {0};
    assert_ok(vx_encode_depth_u32(context, &depth, &file));
    ck_assert(!memcmp(file.data, (uint32_t[]){UINT32_MAX, 98304, UINT32_MAX, 98304}, 16));
    vx_buffer_free(&file);

    assert_ok(vx_encode_depth_pfm(context, &depth, &file));
    ck_assert_mem_eq(file.data, "Pf\n2 2\n-1.0\n", 12);
    float rows[4];
    memcpy(rows, file.data + 12, sizeof rows);
    ck_assert(rows[0] == 70000 && rows[2] == 0 && rows[3] == 1.5f);
    vx_buffer_free(&file);

    assert_ok(vx_encode_depth_preview(context, &depth, &file));
    vx_png png = decoded(&file);
    ck_assert_mem_eq(png.samples, ((uint8_t[]){0, 255, 32, 255}), 4);
    vx_png_free(&png);

    assert_ok(vx_encode_normal_png(context, &(vx_float_image){2, 1, (float[6]){0, -1, 0}}, &file));
    png = decoded(&file);
    ck_assert_mem_eq(png.samples, ((uint8_t[6]){128, 0, 128}), 6);
    vx_png_free(&png);
}
END_TEST

START_TEST(an_npy_file_has_its_header_and_room_for_its_body)
{
    vx_buffer file = {0};
    uint8_t *body = vx_npy_create(context, &(vx_npy_array){VX_NPY_INT32, {2, 3, 5}}, &file);
    ck_assert_ptr_eq(body + 2 * 3 * 5 * 4, file.data + file.size);
    ck_assert_int_eq(body - file.data, 10 + file.data[8]);
    const char text[] = "{'descr': '<i4', 'fortran_order': False, 'shape': (2, 3, 5)} ";
    ck_assert_mem_eq(file.data + 10, text, strlen(text));
    vx_buffer_free(&file);
    ck_assert_ptr_null(vx_npy_create(context, &(vx_npy_array){0, {1ul << 32, 1ul << 32}}, &file));
}
END_TEST

static vx_status encode_animation(void *frame)
{
    vx_apng apng = {.frame_count = 2, .fps = 29.97};
    vx_buffer file = {0};
    vx_status status = vx_apng_add(context, &apng, frame, &file);
    if (status == VX_OK)
        status = vx_apng_add(context, &apng, frame, &file);
    /* After the type: the sequence number, the size, the corner, and then the delay. */
    if (status == VX_OK)
        ck_assert_mem_eq((char *)memmem(file.data, file.size, "fcTL", 4) + 24, "\0\x64\x0b\xb5", 4);
    vx_buffer_free(&file);
    return status;
}

START_TEST(an_animation_survives_any_failed_allocation)
{
    vx_image frame = random_image(300, 300, 4);
    fail_each_allocation(encode_animation, &frame);
    vx_free(frame.pixels);
}
END_TEST

START_TEST(a_sheet_is_nearly_square)
{
    vx_image sheet, frame = random_image(4, 3, 256);
    assert_fails(vx_sheet_create(context, 4, 3, 5, 71, &sheet), VX_TOO_LARGE, "--max-pixels");
    assert_ok(vx_sheet_create(context, 4, 3, 5, 72, &sheet));
    ck_assert(sheet.width == 12 && sheet.height == 6);
    vx_sheet_place(&sheet, 4, &frame);
    ck_assert_mem_eq(&sheet.pixels[5 * 12 + 4], &frame.pixels[2 * 4], 4 * sizeof(vx_color));
    ck_assert_int_eq(sheet.pixels[71].a, 0);
    vx_free(sheet.pixels);
    vx_free(frame.pixels);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, colour_comes_back_at_any_size);
    tcase_add_test(all, the_bytes_do_not_depend_on_who_compresses_a_band);
    tcase_add_test(all, the_bytes_do_not_depend_on_an_address);
    tcase_add_test(all, depth_png_holds_rounded_depth_and_its_scale);
    tcase_add_test(all, the_other_depth_files_and_normals);
    tcase_add_test(all, an_npy_file_has_its_header_and_room_for_its_body);
    tcase_add_test(all, an_animation_survives_any_failed_allocation);
    tcase_add_test(all, a_sheet_is_nearly_square);
}
