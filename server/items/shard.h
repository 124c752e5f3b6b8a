/* One of several processes that share a job between them. A plain value. */
#ifndef VX_ITEMS_SHARD_H
#define VX_ITEMS_SHARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Part `index` of `count`, from 0. A count of 0: no --shard was given. */
typedef struct vx_shard {
    size_t index, count;
} vx_shard;

/* `key` stands for a piece of work, and is the same on every machine and in every run. */
static inline bool vx_shard_owns(vx_shard shard, uint64_t key)
{
    return shard.count == 0 || key % shard.count == shard.index;
}

#endif
