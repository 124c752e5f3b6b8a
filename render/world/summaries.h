/* Carries what one run has learned of a paged world's columns over to the next: the version of each
 * one's record, the digest of its blocks, and its heights. With them, vx_world_inspect reads
 * nothing of a page whose stamp is the same, and decodes only the columns whose records have
 * changed. */
#ifndef VX_WORLD_SUMMARIES_H
#define VX_WORLD_SUMMARIES_H

#include "render/base/buffer.h"
#include "render/world/world.h"

/* Appends the summaries, including those that were recalled and never looked at. */
vx_status vx_world_save_summaries(vx_context *context, const vx_world *world, vx_buffer *out);

/* Takes saved summaries over, for the columns that have none yet. Bytes that are damaged, or that
 * come from another release or another way of reading the world, are ignored. Call it before
 * drawing even if there are none, since drawing leaves summaries only from then on. */
vx_status vx_world_recall_summaries(vx_context *context, const vx_world *world, vx_bytes saved);

#endif
