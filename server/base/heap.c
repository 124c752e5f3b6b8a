#include "server/base/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    LARGEST_IN_HEAP = 32 << 20, /* the most that glibc allows */
    THREAD_HEAP = 64 << 20,
};

/* By default malloc gives a frame's buffers back to the system as soon as they are freed, and the
 * next frame pays for every page again. */
void vx_heap_configure(void)
{
#ifdef M_MMAP_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    mallopt(M_TRIM_THRESHOLD, THREAD_HEAP);
    mallopt(M_TOP_PAD, HUGE_PAGE);
#endif
}

/* A thread's heap grows by a system call and a fault for every page. Stretching it once, without
 * touching it, leaves one fault for every huge page. */
void vx_heap_prepare_thread(void)
{
    const size_t size = LARGEST_IN_HEAP - HUGE_PAGE / 2;
    char *halves[2] = {malloc(size), malloc(size)};
    for (int i = 0; i < 2; i++) {
        if (halves[i]) {
            size_t skipped = -(uintptr_t)halves[i] % HUGE_PAGE;
            madvise(halves[i] + skipped, size - skipped, MADV_HUGEPAGE);
        }
        free(halves[i]);
    }
}
