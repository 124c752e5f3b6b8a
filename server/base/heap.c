#include "server/base/heap.h"

#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    HUGE_PAGE = 2 << 20,
    LARGEST_IN_HEAP = 32 << 20, /* the most that glibc allows */
    THREAD_HEAP = 64 << 20,     /* a thread that needs more gets further ones of this size */
};

static void keep_free_bytes(int bytes)
{
    mallopt(M_TRIM_THRESHOLD, bytes);
    mallopt(M_TOP_PAD, bytes);
}

/* By default malloc gives a frame's buffers back to the system as soon as they are freed, and the
 * next frame pays for every page again. */
void vx_heap_configure(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
    keep_free_bytes(THREAD_HEAP);
}

/* Spans the thread's first heap without touching it, which leaves one fault for every huge page. */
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

/* malloc_trim leaves the top of a thread's heap, which only a large free looks at. */
void vx_heap_give_back(void)
{
    static pthread_mutex_t settings = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&settings);
    void *volatile large = malloc(HUGE_PAGE);
    keep_free_bytes(0);
    free(large);
    keep_free_bytes(THREAD_HEAP);
    malloc_trim(0);
    pthread_mutex_unlock(&settings);
}
