#include "server/store/pack_library.h"

#include <assert.h>
#include <fcntl.h>

#include "render/base/memory.h"
#include "render/base/shared.h"

enum { KEPT_STACKS = 4 };

struct vx_pack_library {
    vx_cache *stacks;
    const vx_packs *own_stack;
    size_t count;
    vx_input inputs[VX_MAX_PACKS];
    const vx_pack *packs[VX_MAX_PACKS];
};

vx_status vx_pack_of_input(vx_context *context, const vx_input *input, vx_pack **pack)
{
    const vx_files files = vx_input_files(input);
    vx_pack *opened;
    VX_TRY(input->is_folder ? vx_pack_open_folder(context, &files, &opened)
                            : vx_pack_open(context, input->bytes, &opened));
    vx_status status = vx_input_check(context, input, vx_pack_check(context, opened));
    if (status == VX_OK)
        *pack = opened;
    else
        vx_drop(opened);
    return status;
}

static vx_status open_flag(vx_context *context, const char *path, vx_pack_library *library)
{
    vx_input *input = &library->inputs[library->count];
    const vx_pack **kept = &library->packs[library->count++];
    VX_TRY(vx_input_open(context, AT_FDCWD, path, input));
    vx_pack *pack = NULL;
    vx_status status = vx_pack_of_input(context, input, &pack);
    if (status != VX_OK)
        vx_explain(context, "%s", path);
    *kept = pack;
    return status;
}

vx_status vx_pack_library_new(vx_context *context, const vx_settings *settings,
                              vx_pack_library **library)
{
    vx_pack_library *made = *library = vx_alloc_zeroed(context, 1, sizeof *made);
    if (!made || !(made->stacks = vx_cache_new(context, KEPT_STACKS)))
        return VX_NO_MEMORY;
    vx_status status = VX_OK;
    for (size_t i = 0; i < settings->packs.count && status == VX_OK; i++)
        status = open_flag(context, settings->packs.paths[i], made);
    if (status == VX_OK && made->count > 0)
        status = vx_packs_new(context, made->packs, made->count, &made->own_stack);
    if (status != VX_OK)
        vx_explain(context, "--pack");
    return status;
}

void vx_pack_library_free(vx_pack_library *library)
{
    if (!library)
        return;
    vx_drop(library->stacks);
    vx_drop(library->own_stack);
    for (size_t i = 0; i < library->count; i++) {
        vx_drop(library->packs[i]);
        vx_input_close(&library->inputs[i]);
    }
    vx_free(library);
}

vx_cache *vx_pack_library_cache(const vx_pack_library *library)
{
    return library->stacks;
}

typedef struct wanted_stack {
    vx_pack *const *own; /* the request's */
    size_t own_count, count;
    const vx_pack *all[2 * VX_MAX_PACKS];
} wanted_stack;

static vx_status load_stack(vx_context *context, void *argument, const void **loaded)
{
    const wanted_stack *wanted = argument;
    for (size_t i = 0; i < wanted->own_count; i++)
        VX_TRY(vx_pack_own_bytes(context, wanted->own[i]));
    const vx_packs *stack;
    VX_TRY(vx_packs_new(context, wanted->all, wanted->count, &stack));
    *loaded = stack;
    return VX_OK;
}

vx_status vx_pack_library_stack(vx_context *context, const vx_pack_library *library,
                                vx_pack *const *packs, size_t count, const vx_packs **stack)
{
    assert(count <= VX_MAX_PACKS);
    if (count == 0) {
        *stack = library ? vx_keep(library->own_stack) : NULL;
        return VX_OK;
    }
    wanted_stack wanted = {.own = packs, .own_count = count};
    for (size_t i = 0; library && i < library->count; i++)
        wanted.all[wanted.count++] = library->packs[i];
    for (size_t i = 0; i < count; i++)
        wanted.all[wanted.count++] = packs[i];
    uint8_t digest[VX_PACK_DIGEST_SIZE];
    vx_packs_digest(wanted.all, wanted.count, digest);
    const void *found = NULL;
    vx_status status =
        library ? vx_cache_fetch(context, library->stacks, (vx_bytes){digest, sizeof digest}, 1,
                                 load_stack, &wanted, &found)
                : load_stack(context, &wanted, &found);
    *stack = found;
    return status;
}
