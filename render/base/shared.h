/* Counted objects, which threads share, and the slot in which an immutable object caches one. */
#ifndef VX_BASE_SHARED_H
#define VX_BASE_SHARED_H

#include <stdatomic.h>

#include "render/base/context.h"

/* Zeroed, with one reference. `release` (may be NULL) lets go of what the object holds. */
void *vx_new(vx_context *context, size_t size, void (*release)(void *object));
/* Both take NULL. vx_keep returns its argument. */
void *vx_keep(const void *object);
void vx_drop(const void *object);
/* Whether the caller's is the only reference, so that it may change the object. */
bool vx_is_sole_owner(const void *object);

/* Holds one reference, or none when zeroed. Any thread may call these at any time. */
typedef struct vx_slot {
    atomic_bool locked;
    void *object;
} vx_slot;

/* A new reference, or NULL. */
void *vx_slot_get(const vx_slot *slot);
/* Keeps `object` (NULL empties the slot) and drops what was there. */
void vx_slot_set(const vx_slot *slot, void *object);
/* Takes the caller's reference and returns one to the winner: `object`, unless one was there. */
void *vx_slot_offer(const vx_slot *slot, void *object);

#endif
