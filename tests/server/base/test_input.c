#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "server/base/digest.h"
#include "tests/support/unit.h"

START_TEST(a_file_that_is_truncated_while_mapped_gives_an_error)
{
    enum { SIZE = 32 << 20 };
    char path[32];
    int file = memfd_create("input", MFD_CLOEXEC);
    ck_assert_int_eq(ftruncate(file, SIZE), 0);
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    vx_input input;
    vx_digest digest;
    assert_ok(vx_input_open(context, AT_FDCWD, path, &input));
    ck_assert_ptr_nonnull(input.mapping);
    assert_ok(vx_digest_input(context, &input, &digest));
    ck_assert_int_eq(ftruncate(file, SIZE / 2), 0);
    assert_fails(vx_digest_input(context, &input, &digest), VX_INVALID, "changed");
    vx_input_close(&input);
    close(file);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, a_file_that_is_truncated_while_mapped_gives_an_error);
}
