/* What every Check program here uses. A test file defines `tests`; the main function is shared. */
#ifndef VX_TESTS_SUPPORT_UNIT_H
#define VX_TESTS_SUPPORT_UNIT_H

#include <check.h>
#include <stdint.h>

#include "render/base/memory.h"

/* Defined by each test file: adds its tests with tcase_add_test. */
void tests(TCase *all);

/* Fresh for every test, with a budget of 1 GiB. A test that leaves any of it in use fails. */
extern vx_context *context;

#define assert_ok(call) ck_assert_msg((call) == VX_OK, "%s: %s", #call, context->error.detail)

/* The call fails with `expected`, and the error holds `words`. */
#define assert_fails(call, expected, words)                                            \
    do {                                                                               \
        ck_assert_int_eq(call, expected);                                              \
        ck_assert_msg(strstr(context->error.detail, words), "no \"%s\" in: %s", words, \
                      context->error.detail);                                          \
    } while (0)

/* A sequence that restarts with every test, from the variable SEED (1 without it). */
uint64_t random_bits(void);
int random_int(int low, int high); /* both included */
double random_real(double low, double high);

/* Runs `attempt` with its first allocation failing, then its second, and so on until it has all
 * that it needs; each once alone and once with all later ones failing too. Every run must end in
 * VX_OK or VX_NO_MEMORY and give back all memory. `attempt` checks its own result on VX_OK. */
void fail_each_allocation(vx_status (*attempt)(void *argument), void *argument);

#endif
