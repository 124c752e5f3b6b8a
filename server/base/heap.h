/* Tunes glibc's malloc. Keeping freed pages makes the next frame faster, but they count as resident
 * memory, so this module bounds them by a share of --max-memory. No result depends on it. */
#ifndef VX_SERVER_BASE_HEAP_H
#define VX_SERVER_BASE_HEAP_H

#include "render/base/memory.h"

/* Call it once, before any thread starts. It sets the budget's `trim`. */
void vx_heap_configure(vx_budget *budget, size_t workers);

/* Call it at the start of a thread that will load worlds or draw frames. It returns NULL or a
 * block, which the thread gives to free() when it ends. */
void *vx_heap_prepare_thread(void);

/* Returns the free pages of this thread's heap, and most of the other threads', to the system. */
void vx_heap_give_back(void);

#endif
