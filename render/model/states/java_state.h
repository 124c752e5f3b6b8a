/* A block in the words of Java Edition today. java_block.h translates others into it. */
#ifndef VX_MODEL_STATES_JAVA_STATE_H
#define VX_MODEL_STATES_JAVA_STATE_H

#include "render/base/status.h"

typedef struct vx_java_block {
    char space[64], name[128]; /* "minecraft" and "oak_stairs" */
    char state[2560];          /* a key may occur twice, and then its first value counts */
} vx_java_block;

/* Appends properties to the block's state, as far as they fit. */
void vx_java_block_add(vx_java_block *java, const char *format, ...) VX_PRINTF(2, 3);

#endif
