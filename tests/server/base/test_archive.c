#include <archive.h>
#include <archive_entry.h>

#include "server/base/archive.h"
#include "tests/support/request.h"

static void assert_unpacks(const vx_buffer *packed)
{
    struct archive *reader = archive_read_new();
    struct archive_entry *entry;
    char body[8] = "";
    archive_read_support_format_all(reader);
    ck_assert_int_eq(archive_read_open_memory(reader, packed->data, packed->size), ARCHIVE_OK);
    ck_assert_int_eq(archive_read_next_header(reader, &entry), ARCHIVE_OK);
    ck_assert_str_eq(archive_entry_pathname(entry), "a/one.txt");
    ck_assert_int_eq(archive_entry_uid(entry), 0);
    ck_assert_int_lt(archive_entry_mtime(entry), 11L * 365 * 86400); /* zip's earliest is 1980 */
    ck_assert_int_eq(archive_read_data(reader, body, sizeof body), 5);
    ck_assert_str_eq(body, "first");
    ck_assert_int_eq(archive_read_next_header(reader, &entry), ARCHIVE_OK);
    ck_assert_int_eq(archive_read_next_header(reader, &entry), ARCHIVE_EOF);
    archive_read_free(reader);
}

static vx_status fill(vx_archive *archive)
{
    VX_TRY(vx_archive_add(context, archive, "a/one.txt", vx_text_bytes("first")));
    VX_TRY(vx_archive_add(context, archive, "empty", vx_text_bytes("")));
    return vx_archive_finish(context, archive);
}

static vx_status pack(void *argument)
{
    vx_archive_format format = *(int *)argument;
    vx_buffer out = {0};
    vx_archive *archive = vx_archive_new(context, format, &out);
    vx_status status = archive ? fill(archive) : VX_NO_MEMORY;
    vx_archive_free(archive);
    if (status == VX_OK && format == VX_ARCHIVE_JSON)
        ck_assert_str_eq((char *)out.data, "{\"a/one.txt\":\"Zmlyc3Q=\",\"empty\":\"\"}\n");
    else if (status == VX_OK)
        assert_unpacks(&out);
    vx_buffer_free(&out);
    return status;
}

START_TEST(an_archive_is_whole_or_an_error)
{
    fail_each_allocation(pack, &_i);
}

void tests(TCase *all)
{
    tcase_add_loop_test(all, an_archive_is_whole_or_an_error, VX_ARCHIVE_TAR, VX_ARCHIVE_JSON + 1);
}
