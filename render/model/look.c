#include "render/model/look.h"

#include "render/model/builtin.h"
#include "render/model/sign_text.h"

typedef struct request {
    const vx_packs *packs;
    const vx_material *material;
} request;

/* A pack's textures have their own alpha, so only an opacity that the request gave applies. */
static void fade_paints(const vx_material *material, vx_block_model *model)
{
    for (vx_paint *paint = model->paints; paint < model->paints + model->paint_count; paint++) {
        paint->opacity = material->opacity;
        paint->translucent = material->opacity < 1;
    }
}

static vx_status add_look(const vx_packs *packs, const vx_material *material,
                          vx_model_builder *builder)
{
    const unsigned overrides = material->block.overrides;
    int paints[VX_SIDES] = {VX_NO_PAINT, VX_NO_PAINT, VX_NO_PAINT};
    bool found = false;
    if (packs && !(overrides & (VX_OVERRIDES_PAINT | VX_OVERRIDES_SHAPE)))
        VX_TRY(packs->add_model(packs, material, builder, &found));
    if (packs && !found && !(overrides & VX_OVERRIDES_PAINT))
        VX_TRY(packs->add_paints(packs, material, builder, paints));
    builder->placement = VX_UNPLACED;
    if (!found)
        vx_add_builtin_model(builder, material, paints);
    vx_add_sign_text(builder, material);
    if (overrides & VX_OVERRIDES_OPACITY)
        fade_paints(material, builder->model);
    return builder->status;
}

static vx_status make_model(vx_context *context, void *argument, const void **made)
{
    const request *wanted = argument;
    vx_model_builder builder;
    VX_TRY(vx_model_begin(context, &builder));
    vx_status status = add_look(wanted->packs, wanted->material, &builder);
    if (status == VX_OK && wanted->material->block.waterlogged) {
        const vx_material water = vx_water_around(wanted->material);
        status = add_look(wanted->packs, &water, &builder);
    }
    const vx_block_model *model = NULL;
    status = vx_model_end(&builder, status, &model);
    *made = model;
    return status;
}

vx_status vx_model_of(vx_context *context, const vx_packs *packs, const vx_material *material,
                      const vx_block_model **model)
{
    request wanted = {material->block.state ? packs : NULL, material};
    const void *found = NULL;
    vx_status status;
    if (wanted.packs && !material->block.overrides) {
        const uint64_t key[] = {vx_material_hash(material, 0), vx_material_hash(material, 1)};
        status =
            vx_cache_fetch(context, packs->models, (vx_bytes){(const uint8_t *)key, sizeof key}, 1,
                           make_model, &wanted, &found);
    } else {
        status = make_model(context, &wanted, &found);
    }
    *model = found;
    return status;
}
