#include "render/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* so large a block holds a whole huge page, wherever it begins */
enum { HUGE_BLOCK_BYTES = 4 << 20 };

#define MOST_BYTES (((size_t)1 << 56) - 1)

typedef struct header {
    _Alignas(16) vx_budget *budget;
    size_t bytes : 56; /* as charged, this header included */
    size_t lead : 8;   /* bytes before this header, which align the block */
} header;

static vx_status refuse(vx_context *context, size_t bytes)
{
    return vx_fail(context, VX_NO_MEMORY,
                   "this needs more memory than --max-memory allows (%zu MiB; the step that did "
                   "not fit asked for %zu bytes): raise it, or ask for less",
                   context->budget->limit >> 20, bytes);
}

vx_status vx_charge(vx_context *context, size_t bytes)
{
    vx_budget *budget = context->budget;
    if (bytes > budget->limit || (budget->permit && !budget->permit(budget->permit_argument)))
        return refuse(context, bytes);
    if (budget->trim && budget->freed > budget->limit / 16 && atomic_exchange(&budget->freed, 0))
        budget->trim(budget);
    for (;;) {
        size_t used = atomic_load(&budget->used);
        if (used <= budget->limit - bytes) {
            if (atomic_compare_exchange_weak(&budget->used, &used, used + bytes))
                return VX_OK;
        } else if (!budget->reclaim || !budget->reclaim(budget->owner, bytes)) {
            return refuse(context, bytes);
        }
    }
}

void vx_refund(vx_budget *budget, size_t bytes)
{
    atomic_fetch_sub(&budget->used, bytes);
    atomic_fetch_add_explicit(&budget->freed, bytes, memory_order_relaxed);
}

/* Returns SIZE_MAX, which no budget grants, if the product overflows. */
static size_t block_bytes(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > MOST_BYTES - sizeof(header))
        return SIZE_MAX;
    /* An empty block gets a byte, so that its pointer lies inside it, where leak checkers look. */
    return (bytes ? bytes : 1) + sizeof(header);
}

/* Huge pages take one page fault where there would otherwise be hundreds. */
static void prefer_huge_pages(void *block, size_t bytes)
{
    size_t before = (uintptr_t)block % (size_t)getpagesize();
    madvise((char *)block - before, before + bytes, MADV_HUGEPAGE);
}

static void *adopt(vx_context *context, char *fresh, size_t lead, size_t bytes, size_t charged)
{
    if (!fresh) {
        vx_refund(context->budget, charged);
        refuse(context, bytes);
        return NULL;
    }
    if (bytes >= HUGE_BLOCK_BYTES)
        prefer_huge_pages(fresh, bytes);
    header *head = (header *)(fresh + lead);
    *head = (header){context->budget, bytes & MOST_BYTES, lead % VX_CACHE_LINE};
    return head + 1;
}

void *vx_alloc(vx_context *context, size_t count, size_t size)
{
    return vx_realloc(context, NULL, count, size);
}

void *vx_alloc_zeroed(vx_context *context, size_t count, size_t size)
{
    size_t bytes = block_bytes(count, size);
    if (vx_charge(context, bytes) != VX_OK)
        return NULL;
    return adopt(context, bytes == SIZE_MAX ? NULL : calloc(1, bytes), 0, bytes, bytes);
}

void *vx_alloc_aligned(vx_context *context, size_t size)
{
    size_t bytes = block_bytes(size / VX_CACHE_LINE + 2, VX_CACHE_LINE);
    if (vx_charge(context, bytes) != VX_OK)
        return NULL;
    char *fresh = bytes == SIZE_MAX ? NULL : malloc(bytes);
    return adopt(context, fresh, -((uintptr_t)fresh + sizeof(header)) % VX_CACHE_LINE, bytes,
                 bytes);
}

void *vx_realloc(vx_context *context, void *block, size_t count, size_t size)
{
    header *old = block ? (header *)block - 1 : NULL;
    size_t before = old ? old->bytes : 0, lead = old ? old->lead : 0;
    size_t bytes = block_bytes(count, size);
    bytes += bytes == SIZE_MAX ? 0 : lead;
    size_t growth = bytes > before ? bytes - before : 0;
    if (growth && vx_charge(context, growth) != VX_OK)
        return NULL;
    char *start = old ? (char *)old - lead : NULL;
    void *moved =
        adopt(context, bytes == SIZE_MAX ? NULL : realloc(start, bytes), lead, bytes, growth);
    if (moved && !growth)
        vx_refund(context->budget, before - bytes);
    return moved;
}

char *vx_copy_text(vx_context *context, const char *text, size_t length)
{
    char *copy = vx_alloc(context, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = '\0';
    }
    return copy;
}

void vx_free(void *block)
{
    if (!block)
        return;
    header *head = (header *)block - 1;
    vx_refund(head->budget, head->bytes);
    free((char *)head - head->lead);
}

vx_status vx_reserve(vx_context *context, void *array, size_t *capacity, size_t needed,
                     size_t item_size)
{
    if (needed <= *capacity)
        return VX_OK;
    size_t grown = *capacity * 2 > needed ? *capacity * 2 : needed;
    if (grown < 8)
        grown = 8;
    void *items;
    memcpy(&items, array, sizeof items);
    items = vx_realloc(context, items, grown, item_size);
    if (!items)
        return VX_NO_MEMORY;
    memcpy(array, &items, sizeof items);
    *capacity = grown;
    return VX_OK;
}
