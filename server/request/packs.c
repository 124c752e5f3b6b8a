/* Reads `scene.packs`, and stacks them on those of --pack. */
#include "render/base/memory.h"
#include "server/request/document.h"
#include "server/store/pack_library.h"

enum { SOURCE = 1 };

static const vx_key pack_keys[] = {
    {"file", vx_read_text_later, .offset = offsetof(vx_content, file), .conflicts = SOURCE},
    {"data", vx_read_text_later, .offset = offsetof(vx_content, data), .conflicts = SOURCE},
    {0},
};

static vx_status read_pack(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)key;
    const vx_content *content = value;
    VX_TRY(vx_read_members(reader, node, pack_keys, value));
    return content->file || content->data ? VX_OK
                                          : vx_reject(reader, node, "add \"file\" or \"data\"");
}

vx_status vx_read_packs(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    static const vx_key pack = {.read = read_pack};
    const vx_key packs = {key->name, .keys = &pack, .count = VX_MAX_PACKS,
                          .size = sizeof(vx_content)};
    return vx_read_list(reader, node, &packs, value);
}

static vx_status open_pack(vx_reader *reader, vx_content content, vx_input *input, vx_pack **pack)
{
    VX_TRY(vx_content_open(reader, content, input));
    VX_TRY(
        vx_locate_content_error(reader, content, vx_pack_of_input(reader->context, input, pack)));
    /* An upload has been read whole anyway, and stacks are shared between clients. */
    if (!input->is_folder && !input->mapping)
        vx_pack_digest_whole(*pack);
    return VX_OK;
}

static vx_status load_stack(vx_reader *reader, const vx_packs **stack)
{
    const vx_list *list = &reader->request->scene.packs;
    const vx_content *contents = list->items;
    vx_input *inputs = vx_alloc_zeroed(reader->context, list->count, sizeof *inputs);
    vx_pack *packs[VX_MAX_PACKS] = {0};
    if (!inputs)
        return VX_NO_MEMORY;
    vx_status status = VX_OK;
    for (size_t i = 0; i < list->count && status == VX_OK; i++)
        status = open_pack(reader, contents[i], &inputs[i], &packs[i]);
    if (status == VX_OK)
        status =
            vx_pack_library_stack(reader->context, reader->request->plan.settings->pack_library,
                                  packs, list->count, stack);
    for (size_t i = 0; i < list->count; i++) {
        vx_drop(packs[i]);
        vx_input_close(&inputs[i]);
    }
    vx_free(inputs);
    return status;
}

vx_status vx_request_packs(vx_context *context, const vx_request *request, const vx_packs **packs)
{
    const vx_packs *stack = vx_slot_get(&request->packs);
    if (!stack && request->scene.packs.count == 0)
        VX_TRY(
            vx_pack_library_stack(context, request->plan.settings->pack_library, NULL, 0, &stack));
    else if (!stack)
        VX_TRY(load_stack(&(vx_reader){.context = context, .request = request, .loading = true},
                          &stack));
    /* The request's own reference keeps the stack alive. */
    *packs = stack ? vx_slot_offer(&request->packs, (void *)stack) : NULL;
    vx_drop(*packs);
    return VX_OK;
}
