/* Letters a sign with the text that its block entity gave its state. For this folder alone. */
#ifndef VX_MODEL_SIGN_TEXT_H
#define VX_MODEL_SIGN_TEXT_H

#include "render/model/builder.h"

/* Adds the text of both sides, if the material is a sign that has any. */
void vx_add_sign_text(vx_model_builder *builder, const vx_material *material);

#endif
