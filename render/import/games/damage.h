/* Counts the damaged parts of a game world (Minecraft chunks or Luanti blocks) that a reader has
 * skipped, so that one message can report them all. */
#ifndef VX_IMPORT_GAMES_DAMAGE_H
#define VX_IMPORT_GAMES_DAMAGE_H

#include "render/base/context.h"

/* A zeroed value means that nothing was damaged. */
typedef struct vx_damage {
    size_t count;
    char first[VX_WARNING_SIZE];
} vx_damage;

/* Counts one more damaged part. The description is kept only for the first. */
void vx_damage_add(vx_damage *damage, const char *format, ...) VX_PRINTF(2, 3);

/* Warns of the damage, or fails with VX_INVALID if nothing else could be read. `part` is the word
 * for one part, such as "chunk". */
vx_status vx_damage_report(vx_context *context, const vx_damage *damage, const char *part,
                           bool read_any);

#endif
