/* Tunes the C library's heap for a program that fills megabytes at once. No result depends on it.
 */
#ifndef VX_SERVER_BASE_HEAP_H
#define VX_SERVER_BASE_HEAP_H

/* Once, before any thread starts. */
void vx_heap_configure(void);

/* At the start of a thread that will load worlds or draw frames. */
void vx_heap_prepare_thread(void);

/* Gives the free pages of the calling thread's heap back to the system, and most of the others'. */
void vx_heap_give_back(void);

#endif
