#include "render/world/define.h"

#include <string.h>

#include "render/world/builder_private.h"

/* The keys that are not given keep what the material had, such as the refraction of water. */
static vx_finish changed_finish(vx_finish finish, const vx_material_change *change)
{
    return (vx_finish){.glossy = true,
                       .roughness = change->roughness ? *change->roughness : finish.roughness,
                       .metallic = change->metallic ? *change->metallic : finish.metallic,
                       .ior = change->ior ? *change->ior : finish.ior};
}

static vx_material changed(vx_material material, bool is_builtin, const vx_material_change *change)
{
    if (change->roughness || change->metallic || change->ior)
        material.finish =
            changed_finish(vx_finish_of(&material, is_builtin || material.block.state), change);
    if (change->color) {
        vx_material plain = vx_plain_material(material.name, *change->color);
        memcpy(material.surfaces, plain.surfaces, sizeof plain.surfaces);
        material.opacity = plain.opacity < 1 ? plain.opacity : material.opacity;
    }
    for (size_t side = 0; side < VX_SIDES; side++) {
        vx_surface *surface = &material.surfaces[side];
        vx_color color = surface->color;
        if (change->textures[side])
            *surface = *change->textures[side];
        if (change->color)
            surface->color = color;
    }
    material.opacity = change->opacity ? *change->opacity : material.opacity;
    material.emissive = change->emissive ? *change->emissive : material.emissive;
    material.animated = change->animated ? *change->animated : material.animated;
    material.hidden = change->hidden ? *change->hidden : material.hidden;
    material.shape = change->shape ? *change->shape : material.shape;
    if (material.block.state) {
        const vx_surface *const *textures = change->textures;
        bool repainted = change->color || textures[0] || textures[1] || textures[2];
        material.block.overrides |= (repainted ? VX_OVERRIDES_PAINT : 0) |
                                    (change->shape ? VX_OVERRIDES_SHAPE : 0) |
                                    (change->opacity ? VX_OVERRIDES_OPACITY : 0);
    }
    return material;
}

vx_status vx_builder_define(vx_builder *builder, const vx_material_change *change)
{
    const char *name = change->name;
    if (strcmp(name, vx_builtin_material(VX_AIR)->name) == 0)
        return vx_fail(builder->context, VX_INVALID,
                       "\"air\" is the lack of a material and cannot be changed: use another name");
    VX_TRY(vx_builder_own_table(builder));
    vx_table *table = builder->table;
    int32_t id = vx_table_next_named(table, name, VX_NO_MATERIAL);
    if (id == VX_NO_MATERIAL) {
        vx_material fresh =
            changed(vx_plain_material(name, (vx_color)VX_HEX(0xb0b0b0)), false, change);
        return vx_table_append(builder->context, table, &fresh);
    }
    for (; id != VX_NO_MATERIAL; id = vx_table_next_named(table, name, id)) {
        vx_material look = changed(table->materials[id], id < VX_BUILTIN_MATERIALS, change);
        vx_table_change(table, (vx_material_id)id, &look);
    }
    return VX_OK;
}
