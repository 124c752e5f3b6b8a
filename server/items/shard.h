/* With --shard, several processes split a batch or a map between them. A shard is one's share. */
#ifndef VX_ITEMS_SHARD_H
#define VX_ITEMS_SHARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Part `index` of `count`, counted from 0. The count is 0 if no --shard was given. */
typedef struct vx_shard {
    size_t index, count;
} vx_shard;

/* Whether a piece of work belongs to this shard. Its `key` must be the same on every machine and in
 * every run. */
static inline bool vx_shard_owns(vx_shard shard, uint64_t key)
{
    return shard.count == 0 || key % shard.count == shard.index;
}

#endif
