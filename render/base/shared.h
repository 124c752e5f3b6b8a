/* Reference counting for objects that threads share, and the slot, in which an otherwise immutable
 * object caches one such object. */
#ifndef VX_BASE_SHARED_H
#define VX_BASE_SHARED_H

#include <stdatomic.h>

#include "render/base/context.h"

/* Returns a zeroed object with one reference, or NULL without memory. `release` is called before
 * the object is freed, to let go of what it holds, and may be NULL. */
void *vx_new(vx_context *context, size_t size, void (*release)(void *object));
/* These add and remove a reference. Both accept NULL, and vx_keep returns its argument. */
void *vx_keep(const void *object);
void vx_drop(const void *object);
/* Returns whether the caller holds the only reference, and so may change the object. */
bool vx_is_sole_owner(const void *object);

/* A slot holds one reference, or none when it is zeroed. Its functions are thread-safe. */
typedef struct vx_slot {
    atomic_bool locked;
    void *object;
} vx_slot;

/* Returns a new reference to the slot's object, or NULL if it is empty. */
void *vx_slot_get(const vx_slot *slot);
/* Stores a new reference to `object`, and drops the previous one. NULL empties the slot. */
void vx_slot_set(const vx_slot *slot, void *object);
/* Stores `object` only if the slot is empty. It takes over the caller's reference, and returns a
 * reference to whichever object the slot then holds. */
void *vx_slot_offer(const vx_slot *slot, void *object);

#endif
