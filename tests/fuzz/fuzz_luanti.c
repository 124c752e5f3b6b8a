/* libFuzzer targets for Luanti's packs. An input is a dump of nodes or a colors.txt, a texture
 * string, or a mesh. Textures need no files, since "[fill" and "[png" make images. */
#include "render/base/shared.h"
#include "render/import/packs/luanti/mesh_file.h"
#include "render/import/packs/luanti/texture_string.h"
#include "render/import/packs/stack.h"
#include "tests/fuzz/fuzz.h"

static vx_status build_models(vx_context *context, const vx_packs *packs, uint8_t param2)
{
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    for (size_t i = 0; i < VX_COUNT(names); i++) {
        vx_material material = vx_plain_material(names[i], (vx_color)VX_HEX(0));
        material.shape.kind = VX_SHAPE_FENCE;
        material.block = (vx_block_state){"", "", .game = VX_GAME_LUANTI, .param2 = param2};
        const vx_block_model *model;
        VX_TRY(vx_model_of(context, packs, &material, &model));
        vx_drop(model);
    }
    return VX_OK;
}

static vx_status read_nodes(vx_context *context, vx_bytes input)
{
    vx_pack *pack;
    const vx_packs *packs = NULL;
    VX_TRY(vx_pack_open(context, input, &pack));
    vx_status status = vx_pack_check(context, pack);
    if (status == VX_OK)
        status = vx_packs_new(context, (const vx_pack *[]){pack}, 1, &packs);
    if (status == VX_OK)
        status = build_models(context, packs, (uint8_t)input.size);
    vx_drop(packs);
    vx_drop(pack);
    return status;
}

static vx_status draw_texture(vx_context *context, vx_bytes input)
{
    vx_buffer text = {0};
    vx_image image = {0};
    vx_status status = vx_buffer_append(context, &text, input.data, input.size);
    if (status == VX_OK && text.size > 0)
        status = vx_texture_string_draw(context, &(vx_catalog){0}, (const char *)text.data, &image);
    vx_free(image.pixels);
    vx_buffer_free(&text);
    return status;
}

static vx_status check_face(void *owner, vx_model_quad *face, size_t group)
{
    (void)owner;
    require(group != SIZE_MAX && isfinite(face->corners[3][0]), "a face is whole");
    return VX_OK;
}

static vx_status read_mesh(vx_context *context, vx_bytes input)
{
    vx_buffer file = {0};
    vx_status status = vx_buffer_append(context, &file, input.data, input.size);
    if (status == VX_OK)
        status = vx_read_mesh_file(context, "a.obj", &file, check_face, NULL);
    vx_buffer_free(&file);
    return status;
}

static const struct target {
    const char *name;
    vx_status (*attempt)(vx_context *context, vx_bytes input);
} targets[] = {{"luanti-nodes", read_nodes},
               {"luanti-texture", draw_texture},
               {"luanti-mesh", read_mesh}},
  *chosen = targets;

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    const bool lists = *count == 2 && strcmp((*arguments)[1], "--targets") == 0;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; i < VX_COUNT(targets); i++) {
        if (lists)
            puts(targets[i].name);
        if (name && strcmp(name, targets[i].name) == 0)
            chosen = &targets[i];
    }
    if (lists)
        exit(EXIT_SUCCESS);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return fuzz_within_limits(chosen->attempt, (vx_bytes){data, size});
}
