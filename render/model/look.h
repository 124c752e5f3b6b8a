/* Finds the model of a material: from the packs if they have one for its block, and otherwise from
 * the built-in ones. The result depends on nothing but the material and the packs, so any thread
 * may ask for any material at any time. */
#ifndef VX_MODEL_LOOK_H
#define VX_MODEL_LOOK_H

#include "render/base/cache.h"
#include "render/base/hash.h"
#include "render/model/builder.h"

/* A stack of packs, as drawing sees it. render/import/packs makes one. It is reference-counted and
 * thread-safe. Its functions are called only for materials that are blocks. */
typedef struct vx_packs vx_packs;

struct vx_packs {
    uint8_t digest[32]; /* differs between any two stacks that give different models */
    vx_cache *models;   /* the models that were made with it */
    /* Adds the block's quads and sets `found`, or adds none. */
    vx_status (*add_model)(const vx_packs *packs, const vx_material *material,
                           vx_model_builder *builder, bool *found);
    /* Adds paints for the block's built-in model, and sets their numbers for the sides that it has
     * one for. */
    vx_status (*add_paints)(const vx_packs *packs, const vx_material *material,
                            vx_model_builder *builder, int paints[VX_SIDES]);
};

/* Returns a short form of a stack's digest, or 0 for NULL. */
static inline uint64_t vx_packs_key(const vx_packs *packs)
{
    return packs ? vx_hash_bytes(0, packs->digest, sizeof packs->digest) : 0;
}

/* Gives the caller a reference to a material's model. `packs` may be NULL. */
vx_status vx_model_of(vx_context *context, const vx_packs *packs, const vx_material *material,
                      const vx_block_model **model);

/* Returns true if a material's model is a cube that shows its three surfaces upright, whatever the
 * packs. A renderer need not ask for such a model. */
static inline bool vx_is_plain_cube(const vx_material *material)
{
    return !material->block.state && material->shape.kind == VX_SHAPE_CUBE;
}

#endif
