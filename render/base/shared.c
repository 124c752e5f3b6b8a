#include "render/base/shared.h"

#include <sched.h>

#include "render/base/memory.h"

typedef struct counter {
    _Alignas(16) atomic_size_t references;
    void (*release)(void *object);
} counter;

static counter *counter_of(const void *object)
{
    return (counter *)object - 1;
}

void *vx_new(vx_context *context, size_t size, void (*release)(void *object))
{
    counter *count = vx_alloc_zeroed(context, 1, sizeof *count + size);
    if (!count)
        return NULL;
    atomic_init(&count->references, 1);
    count->release = release;
    return count + 1;
}

void *vx_keep(const void *object)
{
    if (object)
        atomic_fetch_add_explicit(&counter_of(object)->references, 1, memory_order_relaxed);
    return (void *)object;
}

void vx_drop(const void *object)
{
    if (!object || atomic_fetch_sub(&counter_of(object)->references, 1) != 1)
        return;
    counter *count = counter_of(object);
    if (count->release)
        count->release(count + 1);
    vx_free(count);
}

bool vx_is_sole_owner(const void *object)
{
    return atomic_load(&counter_of(object)->references) == 1;
}

/* A slot is a cache, so it may be written even where the object around it is const. */
static vx_slot *lock(const vx_slot *constant)
{
    vx_slot *slot = (vx_slot *)constant;
    while (atomic_exchange_explicit(&slot->locked, true, memory_order_acquire))
        sched_yield();
    return slot;
}

static void unlock(vx_slot *slot)
{
    atomic_store_explicit(&slot->locked, false, memory_order_release);
}

void *vx_slot_get(const vx_slot *slot)
{
    vx_slot *locked = lock(slot);
    void *object = vx_keep(locked->object);
    unlock(locked);
    return object;
}

void vx_slot_set(const vx_slot *slot, void *object)
{
    vx_slot *locked = lock(slot);
    void *old = locked->object;
    locked->object = vx_keep(object);
    unlock(locked);
    vx_drop(old);
}

void *vx_slot_offer(const vx_slot *slot, void *object)
{
    vx_slot *locked = lock(slot);
    if (!locked->object)
        locked->object = vx_keep(object);
    void *winner = vx_keep(locked->object);
    unlock(locked);
    vx_drop(object);
    return winner;
}
