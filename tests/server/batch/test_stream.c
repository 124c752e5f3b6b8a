/* A streamed batch, with every allocation failing in turn. */
#include <semaphore.h>

#include "render/base/shared.h"
#include "server/batch/stream.h"
#include "tests/support/request.h"

#define LINE(name, material)                                                   \
    "{\"name\": \"" name                                                       \
    "\", \"output\": {\"width\": 16, \"height\": 12}, \"scene\": {\"edits\": " \
    "[{\"op\": \"set\", \"at\": [0, 0, 0], \"material\": " material "}]}}\n"

typedef struct tar {
    char bytes[1 << 14];
    size_t size;
} tar;

static void wake(void *signal)
{
    sem_post(signal);
}

static vx_status receive(const vx_batch_stream_desc *desc, tar *out)
{
    vx_batch_stream *stream;
    VX_TRY(vx_batch_stream_new(context, desc, &stream));
    vx_batch_state state;
    do {
        size_t size = sizeof out->bytes - out->size;
        state = vx_batch_stream_read(stream, out->bytes + out->size, &size);
        out->size += size;
        if (state == VX_BATCH_RUNS && size == 0)
            sem_wait(desc->owner);
    } while (state == VX_BATCH_RUNS);
    vx_batch_stream_close(stream);
    return state == VX_BATCH_ENDED ? VX_OK : VX_NO_MEMORY;
}

static vx_status run_batch(tar *out)
{
    static const vx_override query = {"hour", "9"};
    vx_batch_stream_desc desc = {
        .lines = vx_text_bytes(LINE("brick", "6") LINE("sand", "7")),
        .common = {.settings = &test_settings, .overrides = &query, .override_count = 1},
        .worlds = vx_cache_new(context, 1),
        .wake = wake,
        .owner = vx_new(context, sizeof(sem_t), NULL)};
    vx_status status = VX_NO_MEMORY;
    if (desc.worlds && desc.owner && sem_init(desc.owner, 0, 0) == 0)
        status = vx_pool_new(context, &(vx_pool_options){1, 1, VX_ISA_BASELINE}, &desc.pool);
    if (status == VX_OK)
        status = receive(&desc, out);
    vx_pool_free(desc.pool);
    vx_drop(desc.worlds);
    vx_drop(desc.owner);
    return status;
}

static size_t count(const tar *within, const char *words)
{
    size_t found = 0;
    const char *end = within->bytes + within->size;
    for (const char *at = within->bytes;
         (at = memmem(at, (size_t)(end - at), words, strlen(words))); at++)
        found++;
    return found;
}

static vx_status run_as_before(void *whole)
{
    tar sent = {0};
    VX_TRY(run_batch(&sent));
    size_t errors = count(&sent, "\"status\":\"error\"");
    ck_assert_uint_eq(count(&sent, "\"status\":\"ok\"") + errors, 2);
    ck_assert_uint_eq(count(&sent, "--max-memory"), errors);
    ck_assert(errors > 0 || memcmp(&sent, whole, sizeof sent) == 0);
    return VX_OK;
}

START_TEST(a_line_gives_its_files_or_names_the_lack_of_memory)
{
    tar whole = {0};
    assert_ok(run_batch(&whole));
    ck_assert_uint_eq(count(&whole, "/color.png"), 2);
    fail_each_allocation(run_as_before, &whole);
}

void tests(TCase *all)
{
    tcase_add_test(all, a_line_gives_its_files_or_names_the_lack_of_memory);
}
