#include <stdio.h>

#include "server/pool/machine.h"
#include "tests/support/fixture.h"

static vx_machine limited_by(const named_fixture *files)
{
    char mount[32], membership[64];
    snprintf(mount, sizeof mount, "/proc/self/fd/%d", folder_of(files));
    snprintf(membership, sizeof membership, "%s/membership", mount);
    vx_machine machine = {.cpus = 64, .memory = 9000};
    vx_machine_apply_cgroups(&machine, membership, mount);
    return machine;
}

START_TEST(the_tightest_ancestor_counts)
{
    vx_machine machine = limited_by((named_fixture[]){
        {"membership", text_fixture("0::/pod/box\n")},
        {"pod/box/cpu.max", text_fixture("max 100000\n")},
        {"pod/box/memory.max", text_fixture("5000\n")},
        {"pod/cpu.max", text_fixture("250000 100000\n")},
        {"memory.max", text_fixture("4000\n")},
        {0},
    });
    ck_assert_uint_eq(machine.cpus, 3);
    ck_assert_uint_eq(machine.memory, 4000);
}
END_TEST

START_TEST(the_limit_at_which_the_kernel_throttles_counts)
{
    vx_machine machine = limited_by((named_fixture[]){
        {"membership", text_fixture("0::/unit\n")},
        {"unit/memory.max", text_fixture("max\n")},
        {"unit/memory.high", text_fixture("3000\n")},
        {0},
    });
    ck_assert_uint_eq(machine.memory, 3000);
}
END_TEST

START_TEST(a_container_of_version_1_sees_its_group_at_the_top)
{
    vx_machine machine = limited_by((named_fixture[]){
        {"membership", text_fixture("5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\nnonsense\n")},
        {"cpu,cpuacct/cpu.cfs_quota_us", text_fixture("50000\n")},
        {"cpu,cpuacct/cpu.cfs_period_us", text_fixture("100000\n")},
        {"memory/memory.limit_in_bytes", text_fixture("9223372036854771712\n")},
        {0},
    });
    ck_assert_uint_eq(machine.cpus, 1);
    ck_assert_uint_eq(machine.memory, 9000);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_test(all, the_tightest_ancestor_counts);
    tcase_add_test(all, the_limit_at_which_the_kernel_throttles_counts);
    tcase_add_test(all, a_container_of_version_1_sees_its_group_at_the_top);
}
