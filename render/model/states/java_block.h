/* Translates a block of any edition and age of Minecraft into the name and the properties that Java
 * Edition gives it today, by which packs and the built-in models know it. */
#ifndef VX_MODEL_STATES_JAVA_BLOCK_H
#define VX_MODEL_STATES_JAVA_BLOCK_H

#include "render/model/states/java_state.h"
#include "render/world/material.h"

/* Translates what a file says. It adds the defaults that are particular to the block, but nothing
 * that its neighbours could decide. */
void vx_translate_block(const char *name, const vx_block_state *block, vx_java_block *java);

/* Translates a material's block in one case of its shape (vx_shape_case), and gives every property
 * a value. */
void vx_java_block_of(const vx_material *material, unsigned which, vx_java_block *java);

/* Returns the name that a block had in some version from 1.13 on, or NULL if it has had no other.
 */
const char *vx_former_name(const char *name);

#endif
