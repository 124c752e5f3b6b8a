/* A case against its baseline when memory runs out, and the summing up of voxels into boxes. */
#include <string.h>

#include "server/snapshot/judge.h"
#include "server/snapshot/voxel_set.h"
#include "tests/support/request.h"

#define CASE(edit, camera)                                                                \
    "{'scene': {'edits': [{'op': 'box', 'from': [0, 0, 0], 'to': [3, 0, 3], 'material': " \
    "3}" edit "]}, 'camera': {" camera "}, 'output': {'width': 40, 'height': 30}}"
#define BRICK ", {'op': 'set', 'at': [2, 1, 1], 'material': 6}"
#define FIXED "'position': [2, 4, 7], 'target': [2, 0, 2]"

typedef struct scenario {
    const char *before, *after, *message;
    bool with_voxels;
} scenario;

static const scenario scenarios[] = {
    {CASE("", FIXED), CASE(BRICK, FIXED), "1 voxel added at (2, 1, 1)", false},
    {CASE(BRICK, ""), CASE("", ""), "1 voxel removed at (2, 1, 1)", false},
    {CASE("", FIXED), CASE("", FIXED ", 'fov': 40"), "the camera changed", false},
    {CASE("", FIXED), CASE(BRICK, FIXED), "1 voxel added at (2, 1, 1): brick", true},
};

static vx_status capture_request(const char *json, bool with_voxels, vx_request **request,
                                 vx_capture *capture)
{
    vx_digest of_world;
    VX_TRY(read_request((vx_request_desc){0}, json, request));
    VX_TRY(vx_request_digest(context, *request, &of_world, NULL));
    vx_capture_source source = {*request, NULL, &of_world, with_voxels};
    if (with_voxels)
        VX_TRY(vx_request_world(context, *request, &source.world));
    vx_status status = vx_capture_case(context, &source, capture, &(vx_costs){0});
    vx_drop(source.world);
    return status;
}

static vx_status judge(const scenario *given, vx_request *requests[2], vx_capture *baseline,
                       vx_check *check)
{
    VX_TRY(capture_request(given->before, given->with_voxels, &requests[0], baseline));
    VX_TRY(capture_request(given->after, given->with_voxels, &requests[1], &check->now));
    for (size_t file = 0; file < VX_BASELINE_FILES; file++)
        check->files[file] = (vx_baseline_file){"b", true, vx_buffer_bytes(&baseline->files[file])};
    VX_TRY(vx_check_run(context, check));
    const char *message = vx_verdict_message(&check->verdict);
    ck_assert_msg(strstr(message, given->message) == message, "%s", message);
    return VX_OK;
}

static vx_status run_scenario(void *given)
{
    context->worker = vx_worker_new(context, VX_ISA_BASELINE);
    if (!context->worker)
        return VX_NO_MEMORY;
    vx_request *requests[2] = {0};
    vx_capture baseline = {0};
    vx_check check = {0};
    vx_status status = judge(given, requests, &baseline, &check);
    vx_check_free(&check);
    vx_capture_free(&baseline);
    vx_request_free(requests[0]);
    vx_request_free(requests[1]);
    vx_worker_free(context->worker);
    return status;
}

START_TEST(a_check_gives_its_verdict_or_an_error)
{
    fail_each_allocation(run_scenario, (void *)&scenarios[_i]);
}
END_TEST

static bool holds(vx_box box, const int32_t at[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < box.from[axis] || at[axis] > box.to[axis])
            return false;
    return true;
}

START_TEST(each_voxel_is_in_one_of_a_few_boxes)
{
    static const int spreads[] = {3, 40, 100000, INT32_MAX / 2};
    vx_voxel_set suspects = {0};
    for (int count = random_int(1, 3000); count > 0; count--) {
        int32_t at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = random_int(-spreads[_i], spreads[_i]);
        ck_assert(vx_voxel_set_add(context, &suspects, at, VX_ADDED));
    }
    vx_changes changes = {0};
    vx_voxel_set_summarize(&suspects, VX_ADDED, &changes);
    ck_assert_uint_le(changes.count, VX_MAX_CHANGES_PER_KIND);
    uint64_t total = 0;
    for (const vx_change *change = changes.all; change < changes.all + changes.count; change++) {
        uint64_t inside = 0;
        for (size_t i = 0; i < suspects.count; i++)
            inside += holds(change->box, suspects.voxels[i].at);
        ck_assert_uint_eq(inside, change->voxels);
        total += inside;
    }
    ck_assert_uint_eq(total, suspects.count);
    vx_voxel_set_free(&suspects);
}
END_TEST

void tests(TCase *all)
{
    tcase_add_loop_test(all, a_check_gives_its_verdict_or_an_error, 0, VX_COUNT(scenarios));
    tcase_add_loop_test(all, each_voxel_is_in_one_of_a_few_boxes, 0, 4);
}
