#include "render/pipeline/mesh/make_appearance.h"

#include <stdio.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/pipeline/mesh/bake.h"

static void release_appearance(void *object)
{
    vx_appearance *appearance = object;
    for (size_t id = 0; appearance->models && id < appearance->material_count; id++)
        vx_drop(appearance->models[id]);
    vx_slot_set(&appearance->atlases[0], NULL);
    vx_slot_set(&appearance->atlases[1], NULL);
    vx_free(appearance->simpler_traits);
    vx_free(appearance->models);
    vx_free((void *)appearance->mean_colors);
    vx_free(appearance->surfaces);
    vx_free(appearance->variants);
    vx_free(appearance->quads);
    vx_free(appearance->patches);
}

/* Makes the material a cube that shows its own three surfaces. */
static vx_status add_plain_cube(vx_context *context, vx_appearance *appearance, vx_material_id id)
{
    const vx_material *material = &appearance->materials[id];
    vx_traits *traits = &appearance->traits[id];
    uint32_t surfaces[VX_SIDES];
    for (unsigned side = 0; side < VX_SIDES; side++) {
        vx_drawn_surface surface = {.cutout = vx_cutout_of(material, side),
                                    .material = id,
                                    .side = (uint8_t)side,
                                    .drifts = material->animated};
        VX_TRY(vx_append_surface(context, appearance, surface, &surfaces[side]));
    }
    for (unsigned face = 0; face < VX_FACES; face++)
        traits->cube[face] = surfaces[vx_side_of(face)];
    traits->translucent = material->opacity < 1;
    traits->cutout = vx_has_holes(material);
    traits->fill = traits->translucent || traits->cutout ? VX_FILL_CLEAR : VX_FILL_SOLID;
    appearance->holes_move |= traits->cutout && material->animated;
    return VX_OK;
}

static void add_note(vx_appearance *appearance, const char *note)
{
    static const char more[] = "; and more";
    char *notes = appearance->notes;
    size_t used = strlen(notes), room = sizeof appearance->notes * 3 / 4;
    if (strstr(notes, note) || strstr(notes, more))
        return;
    if (used + strlen(note) < room)
        snprintf(notes + used, sizeof appearance->notes - used, "%s%s", used ? "; " : "", note);
    else
        snprintf(notes + used, sizeof appearance->notes - used, "%s", more);
}

static uint8_t classes_of(const vx_traits *traits, bool foliage)
{
    if (traits->fill == VX_FILL_NOTHING || traits->fill == VX_FILL_SOLID)
        return traits->fill == VX_FILL_SOLID ? VX_CLASS_SOLID : 0;
    bool water = traits->fluid == VX_CLEAR_FLUID;
    return (uint8_t)((water ? VX_CLASS_WATER : 0) |
                     (water && traits->only_fluid ? 0 : VX_CLASS_OTHER) |
                     (foliage ? VX_CLASS_FOLIAGE : 0));
}

static uint64_t signature_of(const vx_appearance *appearance, const vx_traits *traits)
{
    const uint8_t small[] = {traits->fill,           traits->classes,     traits->fluid,
                             traits->level,          traits->translucent, traits->cutout,
                             traits->patch_count > 0};
    uint64_t hash = vx_hash_bytes(traits->group, small, sizeof small);
    hash = vx_hash_bytes(hash, &traits->shape, sizeof traits->shape);
    hash = vx_hash_bytes(hash, traits->cube, sizeof traits->cube);
    if (traits->quad_count)
        hash = vx_hash_bytes(hash, appearance->quads + traits->first_quad,
                             traits->quad_count * sizeof *appearance->quads);
    for (uint32_t i = 0; i < traits->patch_count; i++)
        hash = vx_hash_mix(hash, appearance->patches[traits->first_patch + i].translucent);
    return hash;
}

static void finish_traits(vx_appearance *appearance, vx_material_id id, bool shaped)
{
    const vx_material *material = &appearance->materials[id];
    const vx_block_model *model = appearance->models[id];
    vx_traits *traits = &appearance->traits[id];
    if (shaped) {
        traits->shape = material->shape;
        if (model ? model->merges : traits->translucent)
            traits->group = (uint32_t)vx_hash_bytes(0, material->name, strlen(material->name)) | 1;
    } else {
        vx_traits cube = {.fill = VX_FILL_SOLID};
        memcpy(cube.cube, traits->cube, sizeof cube.cube);
        *traits = cube;
    }
    traits->classes = classes_of(traits, model && model->foliage);
    traits->signature = signature_of(appearance, traits);
    appearance->overhangs |= traits->overhangs;
    appearance->has_foliage |= traits->classes & VX_CLASS_FOLIAGE;
}

static vx_status add_material(vx_context *context, vx_appearance *appearance, vx_material_id id,
                              const vx_packs *packs, bool shaped)
{
    const vx_material *material = &appearance->materials[id];
    const size_t first_surface = appearance->surface_count;
    const bool modelled = shaped ? !vx_is_plain_cube(material) : material->block.state != NULL;
    if (!material->hidden && modelled) {
        VX_TRY(vx_poll(context));
        if (!appearance->models[id])
            VX_TRY(vx_model_of(context, packs, material, &appearance->models[id]));
        VX_TRY(vx_bake_model(context, appearance, id, shaped));
        add_note(appearance, appearance->models[id]->note);
    }
    if (!material->hidden) {
        if (!modelled || (!shaped && appearance->traits[id].fill == VX_FILL_NOTHING))
            VX_TRY(add_plain_cube(context, appearance, id));
        finish_traits(appearance, id, shaped);
    }
    /* Meshes hold the numbers of surfaces. With this padding, a change to one material seldom
     * changes the numbers of the others, so their meshes stay valid. */
    while (appearance->surface_count < first_surface + VX_SIDES)
        VX_TRY(vx_append_surface(context, appearance, (vx_drawn_surface){0}, &(uint32_t){0}));
    return VX_OK;
}

/* Takes away all but a model's fluid, whose quads come last. */
static void keep_only_fluid(const vx_appearance *appearance, vx_traits *traits)
{
    for (; traits->quad_count > 0 && !appearance->quads[traits->first_quad].when.fluid;
         traits->first_quad++)
        traits->quad_count--;
    traits->patch_count = 0;
    traits->only_fluid = true;
    traits->cutout = traits->varies = false;
    traits->fill = traits->fluid ? VX_FILL_SHAPED : VX_FILL_NOTHING;
}

static bool covers_centre_from_above(vx_quad quad)
{
    enum { CENTRE = 8 };
    return vx_bucket_of(quad.attributes) % VX_FIRST_TRANSLUCENT_BUCKET == VX_FACE_UP &&
           (quad.span & 255) <= CENTRE && (quad.span >> 8 & 255) >= CENTRE - 1 &&
           (quad.span >> 16 & 255) <= CENTRE && quad.span >> 24 >= CENTRE - 1;
}

/* Gives a model a copy of those of its quads that a map at a pixel a block can show. */
static vx_status keep_only_top(vx_context *context, vx_appearance *appearance, vx_traits *traits)
{
    VX_TRY(vx_reserve(context, &appearance->quads, &appearance->quad_capacity,
                      appearance->quad_count + traits->quad_count, sizeof *appearance->quads));
    const size_t first = appearance->quad_count;
    for (uint32_t i = traits->first_quad; i < traits->first_quad + traits->quad_count; i++)
        if (covers_centre_from_above(appearance->quads[i].quad))
            appearance->quads[appearance->quad_count++] = appearance->quads[i];
    traits->first_quad = (uint32_t)first;
    traits->quad_count = (uint32_t)(appearance->quad_count - first);
    if (traits->quad_count == 0 && traits->patch_count == 0)
        keep_only_fluid(appearance, traits);
    return VX_OK;
}

static vx_status add_simpler_traits(vx_context *context, vx_appearance *appearance)
{
    const size_t count = appearance->material_count;
    bool any = appearance->has_foliage;
    for (size_t id = 0; id < count; id++)
        any |= appearance->traits[id].thin && !appearance->traits[id].only_fluid;
    if (!any)
        return VX_OK;
    appearance->simpler_traits = vx_alloc(context, (VX_DETAILS - 1) * count, sizeof(vx_traits));
    if (!appearance->simpler_traits)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < (VX_DETAILS - 1) * count; i++) {
        vx_traits *traits = &appearance->simpler_traits[i];
        const vx_detail detail = (vx_detail)(i / count + 1);
        *traits = appearance->traits[i % count];
        if (traits->classes & VX_CLASS_FOLIAGE && traits->fill == VX_FILL_CLEAR) {
            traits->fill = VX_FILL_SOLID;
            traits->cutout = traits->translucent = false;
        } else if (traits->thin && detail == VX_ONE_PIXEL && !traits->fluid) {
            VX_TRY(keep_only_top(context, appearance, traits));
        } else if (traits->thin && detail >= VX_ONE_PIXEL) {
            keep_only_fluid(appearance, traits);
        }
        traits->classes = classes_of(traits, false);
        traits->signature = signature_of(appearance, traits);
    }
    return VX_OK;
}

vx_status vx_appearance_new(vx_context *context, const vx_material *materials, size_t count,
                            const vx_packs *packs, bool shaped, const vx_appearance *earlier,
                            const vx_appearance **appearance)
{
    vx_appearance *made =
        vx_new(context, sizeof *made + count * sizeof *made->traits, release_appearance);
    if (!made)
        return VX_NO_MEMORY;
    made->key = vx_packs_key(packs);
    made->shaped = shaped;
    made->materials = materials;
    made->material_count = count;
    made->models = vx_alloc_zeroed(context, count, sizeof(const vx_block_model *));
    made->mean_colors = vx_alloc_zeroed(context, count, sizeof *made->mean_colors);
    vx_status status = made->models && made->mean_colors ? VX_OK : VX_NO_MEMORY;
    const size_t known = earlier && earlier->key == made->key ? earlier->material_count : 0;
    for (size_t id = 0; id < known && status == VX_OK; id++) {
        made->models[id] = vx_keep(earlier->models[id]);
        made->mean_colors[id] = earlier->mean_colors[id];
    }
    for (size_t id = 0; id < count && status == VX_OK; id++)
        status = add_material(context, made, (vx_material_id)id, packs, shaped);
    if (status == VX_OK)
        status = add_simpler_traits(context, made);
    if (status == VX_OK)
        *appearance = made;
    else
        vx_drop(made);
    return status;
}
