#include "server/base/heap.h"

#include <malloc.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    LARGEST_IN_HEAP = 32 << 20, /* the most that glibc allows */
    THREAD_HEAP = 64 << 20,     /* a thread that needs more gets further ones of this size */
    LEAST_KEPT = 128 << 10,
    /* These two shares of the budget, and the sixteenth that is freed between two calls of `trim`,
     * add up to less than a quarter. */
    TOPS_SHARE = 16, /* free pages at the ends of all threads' heaps */
    SLACK_SHARE = 8, /* all resident memory that is not charged to the budget */
};

static int kept_a_thread; /* bytes */
static size_t resident_at_start;

static void keep_free_bytes(int bytes)
{
    mallopt(M_TRIM_THRESHOLD, bytes);
    mallopt(M_TOP_PAD, bytes);
}

/* Returns the resident bytes that no file backs, or 0 if the system does not tell. */
static size_t resident_bytes(void)
{
    char line[128] = "", *rest = line;
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    size_t pages[3] = {0}; /* all, resident, and resident from files */
    if (fgets(line, sizeof line, file))
        for (size_t i = 0; i < VX_COUNT(pages); i++)
            pages[i] = strtoul(rest, &rest, 10);
    fclose(file);
    return (pages[1] - pages[2]) * (size_t)getpagesize();
}

/* Each thread has a heap of its own, and cannot reuse what was freed in another's. */
static void trim(const vx_budget *budget)
{
    if (resident_bytes() > resident_at_start + budget->used + budget->limit / SLACK_SHARE)
        malloc_trim(0);
}

/* By default malloc returns a frame's buffers to the system as soon as they are freed, and the next
 * frame pays for every page again. */
void vx_heap_configure(vx_budget *budget, size_t workers)
{
    size_t share = budget->limit / TOPS_SHARE / workers;
    kept_a_thread = share < LEAST_KEPT    ? LEAST_KEPT
                    : share > THREAD_HEAP ? THREAD_HEAP
                                          : (int)share;
    mallopt(M_MMAP_THRESHOLD, kept_a_thread < LARGEST_IN_HEAP ? kept_a_thread : LARGEST_IN_HEAP);
    keep_free_bytes(kept_a_thread);
    resident_at_start = resident_bytes();
    budget->trim = trim;
}

/* Marks the thread's first heap for huge pages, without touching it, so that filling it faults far
 * less often. The heap's head has small pages already, so an unused block takes that up. */
void *vx_heap_prepare_thread(void)
{
    if (kept_a_thread < THREAD_HEAP)
        return NULL;
    const size_t size = LARGEST_IN_HEAP - HUGE_PAGE / 2;
    char *halves[2] = {malloc(size), malloc(size)};
    for (int i = 0; i < 2; i++) {
        if (halves[i]) {
            size_t skipped = -(uintptr_t)halves[i] % HUGE_PAGE;
            madvise(halves[i] + skipped, size - skipped, MADV_HUGEPAGE);
        }
        free(halves[i]);
    }
    return malloc(HUGE_PAGE);
}

/* malloc_trim does not shrink the top of a thread's heap. Only freeing a large block does that. */
void vx_heap_give_back(void)
{
    static pthread_mutex_t settings = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&settings);
    void *volatile large = malloc(HUGE_PAGE);
    keep_free_bytes(0);
    free(large);
    keep_free_bytes(kept_a_thread);
    malloc_trim(0);
    pthread_mutex_unlock(&settings);
}
