#include "render/import/reader/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include "render/import/reader/archive.h"
#include "tests/support/fixture.h"

static void assert_text(const vx_files *files, const char *path, uint64_t offset, size_t most,
                        const char *expected)
{
    vx_buffer text = {0};
    assert_ok(vx_files_read(context, files, path, offset, most, &text));
    ck_assert_str_eq((const char *)text.data, expected);
    vx_buffer_free(&text);
}

static void assert_listing(const vx_files *files, const char *folder, const char *expected)
{
    vx_names names = {0};
    assert_ok(vx_files_list(context, files, folder, &names));
    fixture *joined = new_fixture();
    for (size_t i = 0; i < names.count; i++) {
        put_text(joined, names.items[i]);
        put_text(joined, ";");
    }
    put_number(joined, '\0', 1);
    ck_assert_str_eq((const char *)joined->data, expected);
    vx_names_free(&names);
}

static void assert_absent(const vx_files *files, const char *path)
{
    ck_assert(!vx_files_has(files, path, NULL));
    assert_fails(vx_files_read(context, files, path, 0, 9, &(vx_buffer){0}), VX_NOT_FOUND, path);
}

static void assert_is_the_sample(const vx_files *files)
{
    uint64_t size = 0;
    ck_assert(vx_files_has(files, "region/b", &size));
    ck_assert_uint_eq(size, 6);
    ck_assert(vx_files_has_folder(files, "region/old"));
    ck_assert(!vx_files_has_folder(files, "regio"));
    ck_assert(!vx_files_has_folder(files, "region.txt"));
    assert_absent(files, "region");
    assert_text(files, "region/b", 0, SIZE_MAX, "abcdef");
    assert_text(files, "region/b", 2, 3, "cde");
    assert_text(files, "region/b", 9, 3, "");
    assert_listing(files, "", "region.txt;");
    assert_listing(files, "region", "a;b;");
    assert_listing(files, "nowhere", "");
}

START_TEST(a_folder_and_an_archive_read_alike)
{
    const fixture *text = text_fixture("abcdef");
    named_fixture sample[] = {{"top/region/b", text},
                              {"top/region/a", text},
                              {"top/region/old/c", text},
                              {"top/region.txt", text},
                              {0}};
    const vx_unpacked_archive *archive;
    assert_ok(vx_archive_unpack(context, fixture_bytes(zipped(sample)), &archive));
    assert_is_the_sample(&(vx_files){.archive = archive, .prefix = "top/"});
    vx_drop(archive);

    for (named_fixture *file = sample; file->path; file++)
        file->path += strlen("top/");
    int folder = folder_of(sample);
    assert_is_the_sample(&(vx_files){.folder = folder});
    close(folder);
}
END_TEST

START_TEST(links_are_followed_but_pipes_and_parents_are_absent)
{
    const vx_files files = {
        .folder = folder_of((named_fixture[]){{"real/file", text_fixture("x")}, {0}})};
    ck_assert_int_eq(symlinkat("file", files.folder, "real/link"), 0);
    ck_assert_int_eq(symlinkat("real", files.folder, "linked"), 0);
    ck_assert_int_eq(mkfifoat(files.folder, "real/pipe", 0600), 0);
    assert_text(&files, "real/link", 0, 9, "x");
    assert_absent(&files, "real/pipe");
    assert_text(&files, "linked/file", 0, 9, "x");
    assert_absent(&files, "real/../real/file");
    assert_absent(&files, "/real/file");
    ck_assert(vx_files_has_folder(&files, "linked"));
    assert_listing(&files, "real", "file;link;");
    assert_listing(&files, "linked", "file;link;");
    close(files.folder);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_folder_and_an_archive_read_alike);
    tcase_add_test(all, links_are_followed_but_pipes_and_parents_are_absent);
}
