/* Digests what a request means: its values, and the contents of the files that it names. */
#include <string.h>

#include "render/base/version.h"
#include "render/import/import.h"
#include "server/request/document.h"

static void add_text(struct sha256_ctx *state, const char *text)
{
    vx_digest_add(state, text, strlen(text));
}

/* An input that is `skipped` adds nothing of its own content. */
static vx_status add_input(const vx_reader *reader, struct sha256_ctx *state, const vx_input *input,
                           bool skipped)
{
    vx_digest digest = {0};
    if (input && !skipped)
        VX_TRY(vx_digest_input(reader->context, input, &digest));
    add_text(state, digest.hex);
    if (input)
        vx_digest_add(state, &reader->request->removes_depths, sizeof(bool));
    if (input && (input->is_folder || vx_import_is_packed(input->bytes)))
        vx_digest_add(state, &reader->request->removes_roof, sizeof(bool));
    return VX_OK;
}

static vx_status add_file(vx_reader *reader, struct sha256_ctx *state, const cJSON *file)
{
    vx_input input;
    vx_status status = vx_content_open(reader, (vx_content){.file = (cJSON *)file}, &input);
    if (status == VX_OK)
        status = add_input(reader, state, &input, file == reader->skipped_file);
    vx_input_close(&input);
    return status;
}

/* Only an archive can hold a dimension, and these are how zip and gzip begin in base64. */
static bool is_packed_base64(const char *text)
{
    return strncmp(text, "UEsD", 4) == 0 || strncmp(text, "H4sI", 4) == 0;
}

static vx_status add_node(vx_reader *reader, struct sha256_ctx *state, const cJSON *node)
{
    uint8_t type = node ? (uint8_t)node->type : cJSON_Invalid;
    sha256_update(state, 1, &type);
    if (!node)
        return VX_OK;
    VX_TRY(vx_poll(reader->context));
    if (node->string)
        add_text(state, node->string);
    if (type == cJSON_Number)
        vx_digest_add(state, &node->valuedouble, sizeof node->valuedouble);
    else if (type == cJSON_String && node->string && strcmp(node->string, "file") == 0)
        VX_TRY(add_file(reader, state, node));
    else if (type == cJSON_String)
        add_text(state, node->valuestring);
    const bool is_data = type == cJSON_String && node->string && strcmp(node->string, "data") == 0;
    if (is_data)
        vx_digest_add(state, &reader->request->removes_depths, sizeof(bool));
    if (is_data && is_packed_base64(node->valuestring))
        vx_digest_add(state, &reader->request->removes_roof, sizeof(bool));
    for (const cJSON *child = node->child; child; child = child->next)
        VX_TRY(add_node(reader, state, child));
    return add_node(reader, state, NULL); /* This marks the end of the children. */
}

vx_status vx_fingerprint_world(vx_reader *reader, const cJSON *node, const vx_input *input,
                               vx_digest *digest)
{
    struct sha256_ctx state;
    sha256_init(&state);
    const uint32_t revision = VX_REVISION;
    vx_digest_add(&state, &revision, sizeof revision);
    VX_TRY(add_input(reader, &state, input, reader->skips_input));
    VX_TRY(add_node(reader, &state, node));
    *digest = vx_digest_finish(&state);
    return VX_OK;
}

/* Adds everything that affects the output files but not the world. */
static vx_status add_rest(vx_reader *reader, struct sha256_ctx *state, const cJSON *object)
{
    const vx_scene_nodes *scene = &reader->request->scene;
    for (const cJSON *part = object->child; part; part = part->next) {
        if (cJSON_IsString(part) || part == scene->world || part == scene->materials ||
            part == scene->edits || strcmp(part->string, "packs") == 0)
            continue;
        VX_TRY(strcmp(part->string, "scene") == 0 ? add_rest(reader, state, part)
                                                  : add_node(reader, state, part));
    }
    return VX_OK;
}

static vx_status digest_request(vx_reader reader, vx_digest *of_world, vx_digest *of_files)
{
    const vx_request *request = reader.request;
    vx_digest source;
    VX_TRY(vx_fingerprint_world(&reader, request->scene.world, request->voxel_input, &source));
    struct sha256_ctx state;
    sha256_init(&state);
    add_text(&state, source.hex);
    VX_TRY(add_node(&reader, &state, request->scene.materials));
    VX_TRY(add_node(&reader, &state, request->scene.edits));
    if (of_world) {
        struct sha256_ctx so_far = state;
        *of_world = vx_digest_finish(&so_far);
    }
    if (of_files) {
        VX_TRY(add_rest(&reader, &state, request->tree));
        const vx_packs *packs;
        VX_TRY(vx_request_packs(reader.context, request, &packs));
        if (packs)
            vx_digest_add(&state, packs->digest, sizeof packs->digest);
        *of_files = vx_digest_finish(&state);
    }
    return VX_OK;
}

vx_status vx_request_digest(vx_context *context, const vx_request *request, vx_digest *of_world,
                            vx_digest *of_files)
{
    return digest_request((vx_reader){.context = context, .request = request, .loading = true},
                          of_world, of_files);
}

vx_status vx_request_options_digest(vx_context *context, const vx_request *request,
                                    const vx_world *world, vx_digest *digest)
{
    if (!world->pages)
        return vx_request_digest(context, request, NULL, digest);
    return digest_request(
        (vx_reader){.context = context,
                    .request = request,
                    .loading = true,
                    .skips_input = true,
                    .skipped_file = cJSON_GetObjectItemCaseSensitive(request->scene.world, "file")},
        NULL, digest);
}
