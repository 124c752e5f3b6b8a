/* The columns of one page source: their listing, a summary of each that has been read, and a cache
 * of the decoded ones. Everything here is on the source's own axes. A store is reference-counted,
 * and any thread may use it. For this folder alone. */
#ifndef VX_WORLD_COLUMN_STORE_H
#define VX_WORLD_COLUMN_STORE_H

#include <pthread.h>

#include "render/base/cache.h"
#include "render/world/page_source.h"

/* Summaries are saved with these numbers. */
typedef enum vx_column_state {
    VX_COLUMN_UNREAD,
    VX_COLUMN_RECALLED, /* summarised by an earlier run; it holds if the version is still the same
                         */
    VX_COLUMN_MEASURED, /* all is known but the digest */
    VX_COLUMN_DIGESTED,
    VX_COLUMN_TORN, /* it stays so for the life of the store, since pictures may lack it */
} vx_column_state;

typedef struct vx_column_summary {
    uint64_t version, digest;   /* hashes of its record and of its blocks */
    int32_t bottom, top, floor; /* in chunks; the bottom is above the top if all is air */
    uint16_t kibibytes;
    uint16_t state; /* vx_column_state */
} vx_column_summary;

/* A listed column. Lists of them are ordered by page, and within it along a Z-order curve. */
typedef struct vx_column_place {
    uint32_t page;
    int32_t x, z; /* in columns */
} vx_column_place;

enum { VX_COUNTED_FLOORS = 64 };

typedef struct vx_column_store {
    vx_page_source *source;
    const char *title; /* of the format, for messages */
    vx_box clip;
    bool removes_roof;
    int32_t ceiling;
    vx_page_list pages; /* along a Z-order curve */
    vx_box *boxes;      /* a binary tree around the pages, in which node n has 2n + 1 and 2n + 2 */
    vx_cache *cache;    /* of vx_column */
    atomic_bool wants_digests;

    /* Decoding holds this for reading, or for writing if it may add materials. */
    pthread_rwlock_t materials_lock;
    vx_builder *materials;
    uint64_t *digests; /* by material */
    size_t digest_count, digest_capacity;

    pthread_mutex_t lock;          /* guards the rest; nothing is allocated under it */
    vx_column_summary **summaries; /* by page: NULL, or one for each column */
    size_t measured, measured_bytes, torn;
    size_t floor_counts[VX_COUNTED_FLOORS]; /* of the measured columns; the middle is height 0 */
    vx_column_place first_torn;
    char first_damage[VX_WARNING_SIZE];
} vx_column_store;

/* Lists the source. The caller sets the first five members of `wanted`, and gets a reference. */
vx_status vx_column_store_new(vx_context *context, const vx_column_store *wanted,
                              vx_column_store **store);

/* Leaves out all below a height from now on, and forgets the columns that were read. Only the
 * store's sole user may call it. */
void vx_column_store_cut(vx_column_store *store, int32_t lowest);

/* Returns the box in which a page's blocks can lie, in whole chunks. */
vx_box vx_page_box(const vx_page *page);
/* Returns the index of the page at (x, z), or the number of pages if none is listed there. */
size_t vx_column_store_find(const vx_column_store *store, int32_t x, int32_t z);

static inline size_t vx_column_index(int32_t x, int32_t z)
{
    return (size_t)(z & (VX_PAGE_SIDE - 1)) * VX_PAGE_SIDE + (size_t)(x & (VX_PAGE_SIDE - 1));
}

/* Orders places as their lists are. */
int vx_compare_places(vx_column_place a, vx_column_place b);

/* Makes sure that a page has its summaries. */
vx_status vx_column_store_prepare(vx_context *context, vx_column_store *store, size_t page);

/* Counts the floor of a measured column. Call it with the store's lock. */
void vx_column_store_count_floor(vx_column_store *store, int32_t floor);
/* Returns a height that the floors of nearly all measured columns reach, or INT32_MIN. */
int32_t vx_column_store_usual_floor(vx_column_store *store);

/* A column, with what was known of it when it was selected. */
typedef struct vx_selected_column {
    vx_column_place place;
    vx_column_summary summary; /* heights and size are the listing's guess until it is measured */
} vx_selected_column;

/* A zeroed selection is empty. Its owner frees `items`. */
typedef struct vx_selection {
    vx_selected_column *items;
    size_t count, capacity, bytes;
} vx_selection;

/* Must pass every box around a box that it passes. */
typedef bool vx_box_test(const void *argument, vx_box box);

typedef vx_status vx_page_visitor(const void *argument, size_t page);

/* Visits the pages whose boxes pass, in their order. */
vx_status vx_column_store_visit_pages(const vx_column_store *store, vx_box_test *test,
                                      const void *test_argument, vx_page_visitor *visit,
                                      const void *argument);

/* Replaces the selection with the columns whose boxes pass, leaving out those known to be air.
 * Returns VX_TOO_LARGE, and records no error, as soon as they seem to take more than `most` bytes.
 */
vx_status vx_column_store_select(vx_context *context, vx_column_store *store, vx_box_test *test,
                                 const void *argument, size_t most, vx_selection *selection);

/* Replaces the selection with all columns of one page. */
vx_status vx_column_store_list(vx_context *context, vx_column_store *store, size_t page,
                               vx_selection *selection);

/* Returns the box of a selected column, in whole chunks. */
vx_box vx_selected_box(const vx_selected_column *column);

/* Reports the torn columns and the unknown blocks that have been met. Fails if there are torn
 * columns and `read_any` is false. */
vx_status vx_column_store_report(vx_context *context, vx_column_store *store, bool read_any);

#endif
