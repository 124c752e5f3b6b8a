#include <math.h>

#include "render/image/animation.h"
#include "render/image/decode.h"
#include "render/image/encode.h"
#include "render/image/huffman.h"
#include "render/image/npy.h"
#include "tests/support/unit.h"

/* Returns runs of a few colours, or with a `variety` of 256, noise that does not compress. */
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

/* Runs the last band first, and gives each band different, dirty scratch memory. */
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

/* The run lengths lie around the encoder's limits: the words that it compares at once, and the
 * longest copy. */
START_TEST(runs_of_every_length_come_back_at_every_width)
{
    for (uint32_t width = 1; width < 400; width++) {
        vx_image image = random_image(width, 24, 256);
        for (size_t y = 0; y < image.height; y++) {
            size_t length = y ? (size_t)random_int(1, (int)width) : width;
            vx_color *run = image.pixels + y * width + random_int(0, (int)(width - length));
            for (size_t x = 0; x < length; x++)
                run[x] = y % 2 ? run[0] : (vx_color){0, 0, 0, 255};
        }
        assert_round_trip(&image, 3);
        image.pixels[0] = (vx_color){0};
        assert_round_trip(&image, 4);
        vx_free(image.pixels);
    }
}
END_TEST

/* Every byte then has one of the longest codes, which is the most that a band can grow. */
START_TEST(lines_unlike_those_that_chose_the_codes_come_back)
{
    vx_image image = random_image(700, 32 * 9, 256);
    for (size_t y = 9; y < image.height; y += 18)
        for (size_t x = 0; x < image.width; x++)
            image.pixels[y * image.width + x] = (vx_color){x % 3, x % 5, x % 7, 255};
    assert_round_trip(&image, 3);
    image.pixels[0].a = 0;
    assert_round_trip(&image, 4);
    vx_free(image.pixels);
}
END_TEST

START_TEST(few_colours_and_long_runs_make_a_small_file)
{
    vx_image image = random_image(400, 300, 256);
    for (size_t i = 9; i < (size_t)image.width * image.height; i++)
        image.pixels[i] = image.pixels[i % 8 ? i - 1 : (size_t)random_int(0, 8)];
    vx_buffer file = {0};
    assert_ok(vx_encode_opaque_png(context, &image, &file));
    ck_assert_uint_lt(file.size, 400 * 300 / 8 * 2); /* two bytes a run */
    vx_buffer_free(&file);
    vx_free(image.pixels);
}
END_TEST

START_TEST(codes_are_complete_and_short_enough_however_skewed_the_counts)
{
    for (int round = 0; round < 300; round++) {
        uint32_t counts[VX_MOST_SYMBOLS] = {0};
        vx_code codes[VX_MOST_SYMBOLS];
        size_t symbols = (size_t)random_int(2, round % 2 ? VX_MOST_SYMBOLS : 30);
        unsigned longest = round % 2 ? 12 : 7, room = 0;
        for (size_t i = 0; i < symbols && round > 1; i++)
            counts[i] = (uint32_t)(random_bits() >> 32 >> random_int(0, round / 4 % 64));
        vx_huffman_codes(counts, symbols, longest, codes);
        for (size_t i = 0; i < symbols; i++) {
            ck_assert(codes[i].length >= 1 && codes[i].length <= longest);
            room += 1U << (longest - codes[i].length);
        }
        ck_assert_uint_eq(room, 1U << longest);
    }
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
    const vx_sheet_layout layout = vx_sheet_layout_of(4, 3, 5, 0);
    assert_fails(vx_sheet_create(context, &layout, 71, &sheet), VX_TOO_LARGE, "--max-pixels");
    assert_ok(vx_sheet_create(context, &layout, 72, &sheet));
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
    tcase_add_test(all, runs_of_every_length_come_back_at_every_width);
    tcase_add_test(all, lines_unlike_those_that_chose_the_codes_come_back);
    tcase_add_test(all, few_colours_and_long_runs_make_a_small_file);
    tcase_add_test(all, codes_are_complete_and_short_enough_however_skewed_the_counts);
    tcase_add_test(all, depth_png_holds_rounded_depth_and_its_scale);
    tcase_add_test(all, the_other_depth_files_and_normals);
    tcase_add_test(all, an_npy_file_has_its_header_and_room_for_its_body);
    tcase_add_test(all, an_animation_survives_any_failed_allocation);
    tcase_add_test(all, a_sheet_is_nearly_square);
}
