/* The allocator that all of voxshot uses. Every block is charged to a budget, which enforces
 * --max-memory and must outlive the block. A call that returns NULL has recorded VX_NO_MEMORY in
 * the context. */
#ifndef VX_BASE_MEMORY_H
#define VX_BASE_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "render/base/context.h"

enum { VX_CACHE_LINE = 64 };

struct vx_budget {
    size_t limit;       /* bytes: --max-memory */
    atomic_size_t used; /* bytes */
    /* Called on the allocating thread when `wanted` bytes do not fit. It returns true if the charge
     * should be tried again. May be NULL. */
    bool (*reclaim)(void *owner, size_t wanted);
    void *owner;
    /* Called before a charge once a sixteenth of the limit has been freed, so that the C library's
     * free pages can go back to the system. May be NULL. */
    void (*trim)(const vx_budget *budget);
    atomic_size_t freed; /* bytes since `trim` was last called */
    /* Called before every charge, which it refuses by returning false. Tests use it to make
     * allocations fail. May be NULL. */
    bool (*permit)(void *argument);
    void *permit_argument;
};

/* These charge and refund memory that a library allocates on our behalf. */
vx_status vx_charge(vx_context *context, size_t bytes);
void vx_refund(vx_budget *budget, size_t bytes);

/* Records the error for a library whose own malloc has failed. */
#define vx_fail_for_malloc(context) vx_fail(context, VX_NO_MEMORY, "the system has no memory left")

/* These allocate count * size bytes, aligned to 16. The product is checked for overflow. */
void *vx_alloc(vx_context *context, size_t count, size_t size);
void *vx_alloc_zeroed(vx_context *context, size_t count, size_t size);
/* The block is aligned to a cache line, until it is reallocated. */
void *vx_alloc_aligned(vx_context *context, size_t size);
/* On failure `block` is left as it was. */
void *vx_realloc(vx_context *context, void *block, size_t count, size_t size);
char *vx_copy_text(vx_context *context, const char *text, size_t length);
void vx_free(void *block);

/* Grows an array to `needed` items or more, by doubling. `array` is the address of the array's
 * pointer. */
vx_status vx_reserve(vx_context *context, void *array, size_t *capacity, size_t needed,
                     size_t item_size);

#endif
