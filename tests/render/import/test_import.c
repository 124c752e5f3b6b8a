#include <png.h>
#include <unistd.h>

#include "tests/support/editor_fixture.h"

static fixture *one_voxel(vx_material_id id)
{
    fixture *file = npy_header("|u1", "(1, 1, 1)", false);
    put_number(file, id, 1);
    return file;
}

static fixture *picture(void)
{
    return png_fixture(1, 1, PNG_FORMAT_GRAY, "\x10");
}

static fixture *zip_of(const char *path, const fixture *content)
{
    return zipped((named_fixture[]){{path, content}, {0}});
}

static void assert_holds(const fixture *file, const char *name)
{
    const vx_world *world = imported(file, NULL);
    assert_voxel(world, 0, 0, 0, name);
    vx_drop(world);
}

START_TEST(gzip_may_be_nested_split_and_padded)
{
    fixture *whole = one_voxel(VX_BRICK), *start = new_fixture(), *rest = new_fixture();
    assert_holds(gzipped(gzipped(whole)), "brick");
    put_bytes(start, whole->data, 20);
    put_bytes(rest, whole->data + 20, whole->size - 20);
    fixture *members = gzipped(start);
    put_fixture(members, gzipped(rest));
    put_numbers(members, 8, 0, 0);
    assert_holds(members, "brick");
    assert_truncations_are_noticed(members);
    assert_refused(gzipped(gzipped(gzipped(gzipped(gzipped(whole))))), VX_INVALID, "4 times over");
}
END_TEST

static fixture *download(void)
{
    return zipped((named_fixture[]){{"__MACOSX/a/._\xe5\x9f\x8e.npy", text_fixture("attributes")},
                                    {"a/._\xe5\x9f\x8e.npy", text_fixture("attributes")},
                                    {"a/empty", new_fixture()},
                                    {"a/preview.png", picture()},
                                    {"a/readme.txt", text_fixture("Enjoy.")},
                                    {"a/\xe5\x9f\x8e.bak", one_voxel(VX_BRICK)},
                                    {0}});
}

START_TEST(the_voxel_file_is_picked_out_of_a_zip)
{
    assert_holds(download(), "brick");
    ck_assert_uint_eq(context->warnings.count, 0);
    assert_holds(zip_of("inner.zip", zip_of("model.gz", gzipped(one_voxel(VX_SNOW)))), "snow");
    assert_holds(zip_of("heights.png", picture()), "sand");
}
END_TEST

START_TEST(a_choice_among_several_files_is_a_warning)
{
    assert_holds(zipped((named_fixture[]){
                     {"b.bin", one_voxel(VX_SNOW)}, {"a.npy", one_voxel(VX_BRICK)}, {0}}),
                 "brick");
    ck_assert(was_warned("2 files"));
    ck_assert(was_warned("a.npy"));
}
END_TEST

START_TEST(a_zip_says_what_is_wrong_inside_it)
{
    assert_refused(zip_of("readme.txt", text_fixture("Enjoy.")), VX_UNKNOWN_FORMAT,
                   "no voxel file");
    assert_refused(zip_of("a/b.vox", text_fixture("<html>")), VX_UNKNOWN_FORMAT,
                   "a/b.vox in the archive: this is an HTML page");

    fixture *zip = zip_of("a.npy", one_voxel(VX_BRICK));
    uint8_t *last_entry = memmem(zip->data, zip->size, "PK\7\10", 4);
    ck_assert_ptr_nonnull(last_entry);
    last_entry[-10] ^= 1;
    assert_refused(zip, VX_INVALID, "damaged at a.npy");
}
END_TEST

START_TEST(unpacked_size_is_bounded)
{
    fixture *file = npy_header("|u1", "(50, 50, 50)", false);
    for (int i = 0; i < 50 * 50 * 50; i++)
        put_number(file, VX_STONE, 1);
    fixture *packed = _i ? zip_of("a.npy", file) : gzipped(file);
    context->max_unpacked = file->size;
    assert_holds(packed, "stone");
    context->max_unpacked--;
    assert_refused(packed, VX_TOO_LARGE, "--max-body");
}
END_TEST

START_TEST(damage_and_lack_of_memory_are_clean_errors)
{
    assert_truncations_are_noticed(download());
    assert_import_survives_any_allocation_failing(gzipped(download()));
}
END_TEST

START_TEST(other_files_are_named_for_what_they_are)
{
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"\r\n", "is empty"},
        {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "git lfs pull"},
        {"\xef\xbb\xbf\n\n<!DOCTYPE html><title>404</title>", "HTML page"},
        {"gameid = minetest\nbackend = sqlite3\n", "give its folder"},
        {"Rar!\x1a\x07\n", "unpack it first"},
        {"%PDF-1.7\n", "not a voxel file"}};
    for (size_t i = 0; i < VX_COUNT(cases); i++) {
        assert_refused(text_fixture(cases[i][0]), VX_UNKNOWN_FORMAT, cases[i][1]);
        ck_assert_ptr_nonnull(strstr(context->error.detail, ".vox, "));
        ck_assert_ptr_null(strstr(context->error.detail, "curl"));
    }
    fixture *level = new_fixture();
    put_numbers(level, 1, 10, 0, 0, 10, 0, 4, 'D', 'a', 't', 'a', 0, 0);
    assert_refused(gzipped(level), VX_UNKNOWN_FORMAT, "level.dat, which holds no blocks");
}
END_TEST

START_TEST(a_file_mangled_by_curl_gets_advice)
{
    const fixture *files[] = {one_voxel(1), gzipped(one_voxel(1)), download(), picture(),
                              text_fixture("#binvox 1\ndim 1 1 1\ndata\n")};
    for (size_t i = 0; i < VX_COUNT(files); i++) {
        fixture *mangled = new_fixture();
        for (size_t at = 0; at < files[i]->size; at++)
            if (!memchr("\r\n", files[i]->data[at], 3))
                put_bytes(mangled, &files[i]->data[at], 1);
        const vx_world *world;
        ck_assert_int_ne(try_import(mangled, NULL, &world), VX_OK);
        ck_assert_ptr_nonnull(strstr(context->error.detail, "--data-binary"));
    }
}
END_TEST

START_TEST(options_that_a_format_does_not_use_are_warned_of)
{
    vx_drop(imported(one_voxel(1), &(vx_import_options){.frame = 3, .height = 9}));
    ck_assert(was_warned("not animated") && was_warned("no height map"));
}
END_TEST

START_TEST(voxel_files_are_known_by_name_or_signature)
{
    const vx_bytes text = fixture_bytes(text_fixture("hello"));
    ck_assert(vx_import_recognizes("a/castle.VOX", text));
    ck_assert(vx_import_recognizes("castle.bak", fixture_bytes(one_voxel(1))));
    ck_assert(vx_import_recognizes("castle.bak", fixture_bytes(gzipped(one_voxel(1)))));
    ck_assert(vx_import_recognizes("castle", fixture_bytes(download())));
    ck_assert(!vx_import_recognizes("a.vox/notes", text));
    ck_assert(!vx_import_recognizes("empty", (vx_bytes){0}));
    ck_assert(!vx_import_recognizes("castle.png", fixture_bytes(picture())));
    ck_assert(!vx_import_recognizes("notes.odt", fixture_bytes(zip_of("mimetype", picture()))));
}
END_TEST

START_TEST(a_folder_of_models_is_no_world)
{
    int folder = folder_of((named_fixture[]){{"a.npy", one_voxel(1)}, {0}});
    const vx_world *world;
    ck_assert(!vx_import_is_world_folder(folder));
    assert_fails(
        vx_import_folder(context, &(vx_files){.folder = folder}, &(vx_import_options){0}, &world),
        VX_UNKNOWN_FORMAT, "this folder");
    close(folder);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, gzip_may_be_nested_split_and_padded);
    tcase_add_test(all, the_voxel_file_is_picked_out_of_a_zip);
    tcase_add_test(all, a_choice_among_several_files_is_a_warning);
    tcase_add_test(all, a_zip_says_what_is_wrong_inside_it);
    tcase_add_loop_test(all, unpacked_size_is_bounded, 0, 2);
    tcase_add_test(all, damage_and_lack_of_memory_are_clean_errors);
    tcase_add_test(all, other_files_are_named_for_what_they_are);
    tcase_add_test(all, a_file_mangled_by_curl_gets_advice);
    tcase_add_test(all, options_that_a_format_does_not_use_are_warned_of);
    tcase_add_test(all, voxel_files_are_known_by_name_or_signature);
    tcase_add_test(all, a_folder_of_models_is_no_world);
}
