#include "render/import/packs/stack.h"

#include <assert.h>
#include <nettle/sha2.h>
#include <stdio.h>

#include "render/base/shared.h"
#include "render/import/packs/kind.h"

extern const vx_pack_kind vx_minecraft_packs, vx_luanti_packs;

static const vx_pack_kind *const kinds[] = {&vx_minecraft_packs, &vx_luanti_packs};

enum { KEPT_MODELS = 8192 };

typedef struct opened_kind {
    const vx_pack_kind *kind;
    const void *reader;
} opened_kind;

typedef struct stack {
    vx_packs face;
    opened_kind readers[VX_COUNT(kinds)]; /* that of the last pack comes first */
    size_t reader_count, pack_count;
    const vx_pack *packs[]; /* grouped by kind */
} stack;

static const vx_pack_kind *kind_of(const vx_pack *pack)
{
    for (size_t i = 0; i < VX_COUNT(kinds); i++)
        if (kinds[i]->recognizes(pack))
            return kinds[i];
    return NULL;
}

vx_status vx_pack_check(vx_context *context, const vx_pack *pack)
{
    char titles[512] = "";
    for (size_t i = 0; i < VX_COUNT(kinds); i++) {
        if (kinds[i]->recognizes(pack))
            return VX_OK;
        snprintf(titles + strlen(titles), sizeof titles - strlen(titles), "%s%s", i ? ", or " : "",
                 kinds[i]->title);
    }
    return vx_fail(context, VX_INVALID, "this is no pack that voxshot reads: name %s", titles);
}

bool vx_looks_like_pack(const vx_files *folder)
{
    for (size_t i = 0; i < VX_COUNT(kinds); i++)
        for (size_t marker = 0; marker < VX_COUNT(kinds[i]->marker_files); marker++)
            if (kinds[i]->marker_files[marker] &&
                vx_files_has(folder, kinds[i]->marker_files[marker], NULL))
                return true;
    return false;
}

void vx_packs_digest(const vx_pack *const *packs, size_t count, uint8_t digest[VX_PACK_DIGEST_SIZE])
{
    struct sha256_ctx state;
    sha256_init(&state);
    for (size_t i = 0; i < count; i++)
        sha256_update(&state, sizeof packs[i]->digest, packs[i]->digest);
    sha256_digest(&state, VX_PACK_DIGEST_SIZE, digest);
}

/* Turns a pack's fault into the model's note, and takes back the quads after the first `kept`. */
static vx_status forgive(vx_model_builder *builder, vx_status status, size_t kept)
{
    if (status == VX_OK)
        status = builder->status;
    if (!vx_is_pack_fault(status))
        return status;
    vx_block_model *model = builder->model;
    if (!model->note[0])
        snprintf(model->note, sizeof model->note, "%.*s", (int)sizeof model->note - 1,
                 builder->context->error.detail);
    model->quad_count = kept;
    builder->context->error = (vx_error){0};
    builder->status = VX_OK;
    return VX_OK;
}

static vx_status add_model(const vx_packs *packs, const vx_material *material,
                           vx_model_builder *builder, bool *found)
{
    const stack *self = (const stack *)packs;
    const size_t before = builder->model->quad_count;
    for (const opened_kind *each = self->readers;
         each < self->readers + self->reader_count && !*found; each++) {
        builder->placement = VX_UNPLACED;
        vx_status status = each->kind->add_model(each->reader, material, builder, found);
        *found = *found && status == VX_OK && builder->status == VX_OK;
        VX_TRY(forgive(builder, status, before));
    }
    return VX_OK;
}

static vx_status add_paints(const vx_packs *packs, const vx_material *material,
                            vx_model_builder *builder, int paints[VX_SIDES])
{
    const stack *self = (const stack *)packs;
    for (const opened_kind *each = self->readers; each < self->readers + self->reader_count;
         each++) {
        int own[VX_SIDES] = {VX_NO_PAINT, VX_NO_PAINT, VX_NO_PAINT};
        VX_TRY(forgive(builder, each->kind->add_paints(each->reader, material, builder, own),
                       builder->model->quad_count));
        for (int side = 0; side < VX_SIDES; side++)
            paints[side] = paints[side] == VX_NO_PAINT ? own[side] : paints[side];
    }
    return VX_OK;
}

static void release_stack(void *object)
{
    stack *self = object;
    vx_drop(self->face.models);
    for (size_t i = 0; i < self->reader_count; i++)
        vx_drop(self->readers[i].reader);
    for (size_t i = 0; i < self->pack_count; i++)
        vx_drop(self->packs[i]);
}

/* Opens all packs of one kind, unless that has been done. */
static vx_status open_kind(vx_context *context, stack *self, const vx_pack_kind *kind,
                           const vx_pack *const *packs, size_t count)
{
    assert(kind);
    for (size_t i = 0; i < self->reader_count; i++)
        if (self->readers[i].kind == kind)
            return VX_OK;
    const size_t first = self->pack_count;
    for (size_t i = 0; i < count; i++)
        if (kind_of(packs[i]) == kind)
            self->packs[self->pack_count++] = vx_keep(packs[i]);
    const void *reader;
    VX_TRY(kind->open(context, self->packs + first, self->pack_count - first, &reader));
    self->readers[self->reader_count++] = (opened_kind){kind, reader};
    return VX_OK;
}

vx_status vx_packs_new(vx_context *context, const vx_pack *const *packs, size_t count,
                       const vx_packs **made)
{
    stack *self = vx_new(context, sizeof *self + count * sizeof(const vx_pack *), release_stack);
    if (!self)
        return VX_NO_MEMORY;
    self->face = (vx_packs){.models = vx_cache_new(context, KEPT_MODELS),
                            .add_model = add_model,
                            .add_paints = add_paints};
    vx_packs_digest(packs, count, self->face.digest);
    vx_status status = self->face.models ? VX_OK : VX_NO_MEMORY;
    for (size_t i = count; i-- > 0 && status == VX_OK;)
        status = open_kind(context, self, kind_of(packs[i]), packs, count);
    if (status == VX_OK)
        *made = &self->face;
    else
        vx_drop(self);
    return status;
}
