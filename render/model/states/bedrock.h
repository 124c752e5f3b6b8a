/* Translates Bedrock Edition's names and states into Java Edition's. For this folder alone. */
#ifndef VX_MODEL_STATES_BEDROCK_H
#define VX_MODEL_STATES_BEDROCK_H

#include "render/model/states/java_state.h"

/* These take a block with Bedrock's name, in lower case, and with no state yet. The first changes
 * the name and adds what the old one implied. The second adds the properties. What they do not know
 * passes unchanged, so a block that is Java's already stays as it is. */
void vx_translate_bedrock_name(const char *state, vx_java_block *java);
void vx_translate_bedrock_state(const char *state, vx_java_block *java);

#endif
