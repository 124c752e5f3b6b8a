/* Tests whole requests, from their JSON to their output files. */
#include <string.h>

#include "render/base/shared.h"
#include "server/frame/describe.h"
#include "server/frame/probe.h"
#include "tests/support/request.h"

#define WHITE_PNG                                                                       \
    "{'data': 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj" \
    "2FAAAAABJRU5ErkJggg=='"
#define SPONGE "{'generate': {'type': 'menger', 'size': [3, 3, 3]}}"
#define BOX(from, to) "{'op': 'box', 'from': " from ", 'to': " to ", 'material': 3}"
#define BLOCK BOX("[0, 0, 0]", "[7, 7, 7]")

static const char everything[] =
    "{'scene': {'world': " SPONGE ", 'materials': {'tile': {'texture': {'top': " WHITE_PNG "}}}},"
    "'edits': [{'op': 'voxels', 'list': [[4, 0, 0, 'tile'], [4, 1, 0, '#f00']]},"
    "          {'op': 'paste', 'world': " SPONGE ", 'at': [0, 0, 4]}],"
    "'actors': [{'material': '#0f0'}, {'world': " SPONGE ", 'position': [5, 0, 5]}],"
    "'environment': {'weather': 'rain'},"
    "'overlay': [{'type': 'hotbar', 'slots': ['tile']}, " WHITE_PNG ", 'type': 'image'}]},"
    "'animation': {'frames': 2, 'turntable': true},"
    "'output': {'width': 24, 'height': 16, 'files': ['color.png', 'color.npy', 'depth.npy',"
    "  'depth.pfm', 'depth.png', 'depth.u32', 'depth-preview.png', 'normal.npy', 'normal.png',"
    "  'hit.npy', 'frame.json', 'color.apng', 'sheet.png', 'color.jpg', 'mask.png', 'label.png',"
    "  'color.webp', 'color.gif', 'sheet.json', 'transforms.json', 'cameras.txt', 'images.txt',"
    "  'points3D.txt', 'points.ply']}}";

static vx_status hire_worker(void)
{
    context->worker = vx_worker_new(context, VX_ISA_BASELINE);
    return context->worker ? VX_OK : VX_NO_MEMORY;
}

static vx_status run(const char *json, vx_file_sink *sink, void *owner)
{
    vx_request *request;
    VX_TRY(read_request((vx_request_desc){0}, json, &request));
    vx_status status = hire_worker();
    if (status == VX_OK) {
        status = vx_render_files(context, request, NULL, sink, owner, &(vx_costs){0});
        vx_worker_free(context->worker);
    }
    vx_request_free(request);
    return status;
}

typedef struct tally {
    vx_digest digest; /* of all files so far */
    size_t count;
} tally;

static vx_status count_file(vx_context *unused, void *owner, vx_file *file)
{
    (void)unused;
    tally *files = owner;
    vx_digest body = vx_digest_of(vx_buffer_bytes(&file->body));
    files->digest = vx_digest_with(&files->digest, body.hex);
    files->count++;
    return VX_OK;
}

static vx_status digest_everything(vx_digest *digest)
{
    tally files = {0};
    vx_status status = run(everything, count_file, &files);
    *digest = files.digest;
    ck_assert(status != VX_OK || files.count == 2 * 14 + 10);
    return status;
}

static vx_status compare_everything(void *expected)
{
    vx_digest digest;
    VX_TRY(digest_everything(&digest));
    ck_assert_str_eq(digest.hex, expected);
    return VX_OK;
}

START_TEST(a_request_gives_all_its_files_or_an_error)
{
    vx_digest expected;
    assert_ok(digest_everything(&expected));
    fail_each_allocation(compare_everything, expected.hex);
}

static vx_status note_memory(vx_context *running, void *owner, vx_file *file)
{
    size_t *used = owner;
    if (strcmp(file->name, "color-0001.npy") == 0)
        used[0] = running->budget->used;
    used[1] = running->budget->used;
    return VX_OK;
}

START_TEST(an_animation_needs_the_memory_of_one_frame)
{
    size_t used[2] = {0};
    assert_ok(run("{'scene': {'edits': [" BLOCK "]}, 'animation': {'frames': 40},"
                  "'output': {'width': 64, 'height': 64, 'files': ['color.npy']}}",
                  note_memory, used));
    ck_assert_uint_eq(used[1], used[0]);
}

static const struct {
    const char *json, *warning;
} pictures[] = {
    {"{}", "no visible voxel"},
    {"{'scene': {'edits': [" BLOCK "]}, 'camera': {'position': [0, 0, -5]}}", "sees nothing"},
    {"{'scene': {'edits': [" BLOCK "," BOX("[900, 0, 0]", "[900, 0, 0]") "]}}", "crop"},
    {"{'scene': {'edits': [" BLOCK "," BOX("[0, -2e9, 0]", "[0, -2e9, 0]") "]}}", "crop"},
    {"{'scene': {'edits': [" BLOCK "], 'actors': [{'position': [1e9, 0, 0]}]}}",
     "actors' positions"},
    {"{'scene': {'edits': [" BOX("[0, 0, 0]", "[0, 400, 0]") "]}}", NULL},
    {"{'scene': {'edits': [" BLOCK "]}}", NULL},
};

START_TEST(a_picture_of_next_to_nothing_warns)
{
    assert_ok(run(pictures[_i].json, count_file, &(tally){0}));
    ck_assert_uint_eq(context->warnings.count, pictures[_i].warning != NULL);
    ck_assert(!pictures[_i].warning || strstr(context->warnings.texts[0], pictures[_i].warning));
}

START_TEST(a_probe_tells_what_hides_what)
{
    vx_request *request;
    vx_buffer answer = {0};
    assert_ok(read_request((vx_request_desc){.kind = VX_REQUEST_PROBE},
                           "{'scene': {'edits': [" BLOCK
                           "], 'actors': [{'position': [-3, 4, 7.6]}]},"
                           "'camera': {'position': [4.5, 4.5, 16], 'projection': 'stretched'},"
                           "'points': [[4, 4, 8], [4, 4, -1], [99, 4, 8], [4, 4, 99]],"
                           "'pixels': [[400, 300], [25, 303], [0, 0]]}",
                           &request));
    assert_ok(hire_worker());
    assert_ok(vx_answer_probe(context, request, &answer, &(vx_costs){0}));
    static const char *const parts[] = {
        "\"pixel\":[375,318.75],\"depth\":8,",
        "\"in_view\":true,\"visible\":true}",
        "\"in_view\":true,\"visible\":false}",
        "\"in_view\":false,\"visible\":false},null]",
        "{\"voxel\":[4,4,7],\"face\":\"+z\",\"material\":\"stone\",\"depth\":",
        "{\"actor\":0,\"depth\":",
        "},null]}"};
    const char *rest = (const char *)answer.data;
    for (size_t i = 0; i < VX_COUNT(parts); i++) {
        rest = strstr(rest, parts[i]);
        ck_assert_msg(rest, "no %s in %s", parts[i], (char *)answer.data);
    }
    vx_worker_free(context->worker);
    vx_buffer_free(&answer);
    vx_request_free(request);
}

START_TEST(a_world_is_described_commonest_material_first)
{
    vx_request *request = valid_request(
        "{'scene': {'edits': [" BLOCK ", {'op': 'set', 'at': [-1, 0, 9], 'material': 'brick'}]}}");
    const vx_world *world;
    vx_buffer answer = {0};
    assert_ok(vx_request_world(context, request, &world));
    assert_ok(vx_describe_world(context, world, "ab", &answer));
    ck_assert_str_eq((char *)answer.data,
                     "{\"id\":\"ab\",\"format\":\"empty\",\"min\":[-1,0,0],\"size\":[9,8,10],"
                     "\"voxels\":513,\"materials\":{\"stone\":512,\"brick\":1},\"warnings\":[]}\n");
    vx_buffer_free(&answer);
    vx_drop(world);
    vx_request_free(request);
}

void tests(TCase *all)
{
    tcase_add_test(all, a_request_gives_all_its_files_or_an_error);
    tcase_add_test(all, an_animation_needs_the_memory_of_one_frame);
    tcase_add_loop_test(all, a_picture_of_next_to_nothing_warns, 0, VX_COUNT(pictures));
    tcase_add_test(all, a_probe_tells_what_hides_what);
    tcase_add_test(all, a_world_is_described_commonest_material_first);
}
