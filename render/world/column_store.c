#include "render/world/column_store.h"

#include <stdlib.h>

#include "render/base/memory.h"

enum { GUESSED_COLUMN_BYTES = 16 << 10 };

static void release_store(void *object)
{
    vx_column_store *store = object;
    for (size_t i = 0; store->summaries && i < store->pages.count; i++)
        vx_free(store->summaries[i]);
    vx_free((void *)store->summaries);
    vx_free(store->pages.items);
    vx_free(store->boxes);
    vx_free(store->digests);
    vx_builder_free(store->materials);
    vx_drop(store->cache);
    vx_drop(store->source);
    pthread_rwlock_destroy(&store->materials_lock);
    pthread_mutex_destroy(&store->lock);
}

/* Compares two points along a Z-order curve: the axis with the highest differing bit decides. */
static int compare_points(int32_t ax, int32_t az, int32_t bx, int32_t bz)
{
    uint32_t in_x = (uint32_t)(ax ^ bx), in_z = (uint32_t)(az ^ bz);
    bool by_x = in_z < in_x && in_z < (in_z ^ in_x);
    return by_x ? (ax > bx) - (ax < bx) : (az > bz) - (az < bz);
}

static int compare_pages(const void *first, const void *second)
{
    const vx_page *a = first, *b = second;
    return compare_points(a->x, a->z, b->x, b->z);
}

int vx_compare_places(vx_column_place a, vx_column_place b)
{
    return compare_points(a.x, a.z, b.x, b.z);
}

size_t vx_column_store_find(const vx_column_store *store, int32_t x, int32_t z)
{
    const vx_page_list *pages = &store->pages;
    const vx_page *found = pages->count ? bsearch(&(vx_page){.x = x, .z = z}, pages->items,
                                                  pages->count, sizeof *found, compare_pages)
                                        : NULL;
    return found ? (size_t)(found - pages->items) : pages->count;
}

static vx_box chunks_box(const int32_t first[3], const int32_t last[3])
{
    return vx_box_union(vx_chunk_box(first), vx_chunk_box(last));
}

vx_box vx_page_box(const vx_page *page)
{
    uint32_t xs = 0, zs = 0;
    for (unsigned z = 0; z < VX_PAGE_SIDE; z++) {
        xs |= page->columns[z];
        zs |= (uint32_t)(page->columns[z] != 0) << z;
    }
    if (!xs)
        return VX_NO_BOX;
    int32_t x = page->x * VX_PAGE_SIDE, z = page->z * VX_PAGE_SIDE;
    return chunks_box(
        (int32_t[]){x + __builtin_ctz(xs), page->bottom, z + __builtin_ctz(zs)},
        (int32_t[]){x + (31 - __builtin_clz(xs)), page->top, z + (31 - __builtin_clz(zs))});
}

vx_box vx_selected_box(const vx_selected_column *column)
{
    const vx_column_place *at = &column->place;
    if (column->summary.bottom > column->summary.top)
        return VX_NO_BOX;
    return chunks_box((int32_t[]){at->x, column->summary.bottom, at->z},
                      (int32_t[]){at->x, column->summary.top, at->z});
}

/* Returns the bits of a page's columns along one axis that reach into the clip. */
static uint32_t bits_within(vx_box clip, int axis, int32_t page)
{
    uint32_t bits = 0;
    for (int32_t i = 0; i < VX_PAGE_SIDE; i++) {
        int32_t column = page * VX_PAGE_SIDE + i;
        bits |= (uint32_t)(column >= clip.from[axis] >> VX_CHUNK_SHIFT &&
                           column <= clip.to[axis] >> VX_CHUNK_SHIFT)
                << i;
    }
    return bits;
}

static int32_t height_within(vx_box clip, int32_t chunk)
{
    int32_t low = clip.from[1] >> VX_CHUNK_SHIFT, high = clip.to[1] >> VX_CHUNK_SHIFT;
    return chunk < low ? low : chunk > high ? high : chunk;
}

static void clip_pages(vx_page_list *pages, vx_box clip)
{
    size_t kept = 0;
    for (size_t i = 0; i < pages->count && !vx_box_is_empty(clip); i++) {
        vx_page page = pages->items[i];
        uint32_t xs = bits_within(clip, 0, page.x), zs = bits_within(clip, 2, page.z);
        for (unsigned z = 0; z < VX_PAGE_SIDE; z++)
            page.columns[z] &= zs >> z & 1 ? xs : 0;
        page.bottom = height_within(clip, page.bottom);
        page.top = height_within(clip, page.top);
        if (!vx_box_is_empty(vx_page_box(&page)))
            pages->items[kept++] = page;
    }
    pages->count = kept;
}

static vx_box enclose(vx_column_store *store, size_t node, size_t first, size_t end)
{
    size_t middle = (first + end) / 2;
    if (end - first <= 1)
        store->boxes[node] = end > first ? vx_page_box(&store->pages.items[first]) : VX_NO_BOX;
    else
        store->boxes[node] = vx_box_union(enclose(store, 2 * node + 1, first, middle),
                                          enclose(store, 2 * node + 2, middle, end));
    return store->boxes[node];
}

static vx_status list_pages(vx_context *context, vx_column_store *store)
{
    vx_page_list *pages = &store->pages;
    VX_TRY(store->source->type->list(context, store->source, pages));
    clip_pages(pages, store->clip);
    if (pages->count)
        qsort(pages->items, pages->count, sizeof *pages->items, compare_pages);
    /* The rest of the budget is for meshes, frames and other worlds. */
    if (!(store->cache = vx_cache_new(context, context->budget->limit / 8 * 3)) ||
        !(store->materials = vx_builder_new(context, NULL)) ||
        !(store->boxes = vx_alloc(context, 4 * pages->count + 1, sizeof *store->boxes)))
        return VX_NO_MEMORY;
    store->summaries =
        (vx_column_summary **)vx_alloc_zeroed(context, pages->count, sizeof(vx_column_summary *));
    enclose(store, 0, 0, pages->count);
    return store->summaries ? VX_OK : VX_NO_MEMORY;
}

vx_status vx_column_store_new(vx_context *context, const vx_column_store *wanted,
                              vx_column_store **store)
{
    vx_column_store *made = vx_new(context, sizeof *made, release_store);
    if (!made)
        return VX_NO_MEMORY;
    made->source = vx_keep(wanted->source);
    made->title = wanted->title;
    made->clip = wanted->clip;
    made->removes_roof = wanted->removes_roof;
    made->ceiling = wanted->ceiling;
    pthread_rwlockattr_t writers_first;
    pthread_rwlockattr_init(&writers_first);
    pthread_rwlockattr_setkind_np(&writers_first, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlock_init(&made->materials_lock, &writers_first);
    pthread_rwlockattr_destroy(&writers_first);
    pthread_mutex_init(&made->lock, NULL);

    vx_status status = list_pages(context, made);
    if (status == VX_OK)
        *store = made;
    else
        vx_drop(made);
    return status;
}

void vx_column_store_cut(vx_column_store *store, int32_t lowest)
{
    store->clip.from[1] = lowest;
    for (size_t i = 0; i < store->pages.count; i++) {
        vx_page *page = &store->pages.items[i];
        page->bottom = height_within(store->clip, page->bottom);
        page->top = height_within(store->clip, page->top);
        vx_free(store->summaries[i]);
        store->summaries[i] = NULL;
    }
    store->measured = store->measured_bytes = store->torn = 0;
    enclose(store, 0, 0, store->pages.count);
    while (vx_cache_evict(store->cache, NULL)) {
    }
}

vx_status vx_column_store_prepare(vx_context *context, vx_column_store *store, size_t page)
{
    pthread_mutex_lock(&store->lock);
    bool is_prepared = store->summaries[page] != NULL;
    pthread_mutex_unlock(&store->lock);
    if (is_prepared)
        return VX_OK;
    vx_column_summary *fresh = vx_alloc_zeroed(context, VX_PAGE_COLUMNS, sizeof *fresh);
    if (!fresh)
        return VX_NO_MEMORY;
    pthread_mutex_lock(&store->lock);
    if (!store->summaries[page]) {
        store->summaries[page] = fresh;
        fresh = NULL;
    }
    pthread_mutex_unlock(&store->lock);
    vx_free(fresh);
    return VX_OK;
}

void vx_column_store_count_floor(vx_column_store *store, int32_t floor)
{
    enum { HALF = VX_COUNTED_FLOORS / 2 };
    if (floor >= -HALF && floor < HALF)
        store->floor_counts[floor + HALF]++;
}

int32_t vx_column_store_usual_floor(vx_column_store *store)
{
    enum { COLUMNS_A_PIT = 50 };
    size_t all = 0, lower = 0;
    int32_t index = 0;
    pthread_mutex_lock(&store->lock);
    for (size_t i = 0; i < VX_COUNTED_FLOORS; i++)
        all += store->floor_counts[i];
    while (all > 0 && (lower += store->floor_counts[index]) <= all / COLUMNS_A_PIT)
        index++;
    pthread_mutex_unlock(&store->lock);
    return all > 0 ? index - VX_COUNTED_FLOORS / 2 : INT32_MIN;
}

typedef struct search {
    vx_context *context;
    vx_column_store *store;
    vx_box_test *test;
    const void *argument;
    size_t most;
    vx_selection *selection;
} search;

/* Appends the listed columns of a square whose boxes pass. The list has room for them. */
static void search_square(const search *self, vx_column_place corner, int32_t side)
{
    const vx_page *page = &self->store->pages.items[corner.page];
    uint32_t present = 0;
    for (int32_t z = 0; z < side; z++)
        present |= page->columns[(corner.z + z) & (VX_PAGE_SIDE - 1)];
    if (!(present >> (corner.x & (VX_PAGE_SIDE - 1)) << (VX_PAGE_SIDE - side)) ||
        !self->test(self->argument, chunks_box((int32_t[]){corner.x, page->bottom, corner.z},
                                               (int32_t[]){corner.x + (side - 1), page->top,
                                                           corner.z + (side - 1)})))
        return;
    if (side == 1)
        self->selection->items[self->selection->count++].place = corner;
    for (int32_t i = 0, half = side / 2; i < 4 && half > 0; i++)
        search_square(
            self, (vx_column_place){corner.page, corner.x + i % 2 * half, corner.z + i / 2 * half},
            half);
}

/* Gives the columns their summaries, or the listing's guess where they have none that holds. */
static void describe(vx_column_store *store, vx_selected_column *columns, size_t count)
{
    pthread_mutex_lock(&store->lock);
    size_t usual = store->measured ? store->measured_bytes / store->measured : GUESSED_COLUMN_BYTES;
    for (vx_selected_column *column = columns; column < columns + count; column++) {
        const vx_column_place at = column->place;
        const vx_column_summary *known = store->summaries[at.page];
        vx_column_summary *own = &column->summary;
        *own = known ? known[vx_column_index(at.x, at.z)] : (vx_column_summary){0};
        if (own->state != VX_COLUMN_MEASURED && own->state != VX_COLUMN_DIGESTED) {
            own->bottom = store->pages.items[at.page].bottom;
            own->top = store->pages.items[at.page].top;
            own->floor = INT32_MIN;
            own->digest = 0;
            own->kibibytes = (uint16_t)(usual >> 10 | 1);
        }
    }
    pthread_mutex_unlock(&store->lock);
}

static vx_status search_page(const void *argument, size_t index)
{
    const search *self = argument;
    vx_selection *selection = self->selection;
    const vx_page *page = &self->store->pages.items[index];
    size_t first = selection->count;
    VX_TRY(vx_poll(self->context));
    VX_TRY(vx_reserve(self->context, &selection->items, &selection->capacity,
                      first + VX_PAGE_COLUMNS, sizeof *selection->items));
    search_square(
        self, (vx_column_place){(uint32_t)index, page->x * VX_PAGE_SIDE, page->z * VX_PAGE_SIDE},
        VX_PAGE_SIDE);
    size_t end = selection->count;
    describe(self->store, selection->items + first, end - first);
    selection->count = first;
    for (size_t i = first; i < end; i++) {
        vx_box box = vx_selected_box(&selection->items[i]);
        if (vx_box_is_empty(box) || !self->test(self->argument, box))
            continue;
        selection->bytes += (size_t)selection->items[i].summary.kibibytes << 10;
        selection->items[selection->count++] = selection->items[i];
    }
    return selection->bytes > self->most ? VX_TOO_LARGE : VX_OK;
}

typedef struct page_walk {
    const vx_column_store *store;
    vx_box_test *test;
    const void *test_argument;
    vx_page_visitor *visit;
    const void *argument;
} page_walk;

static vx_status walk_pages(const page_walk *self, size_t node, size_t first, size_t end)
{
    if (end == first || !self->test(self->test_argument, self->store->boxes[node]))
        return VX_OK;
    if (end - first == 1)
        return self->visit(self->argument, first);
    VX_TRY(walk_pages(self, 2 * node + 1, first, (first + end) / 2));
    return walk_pages(self, 2 * node + 2, (first + end) / 2, end);
}

vx_status vx_column_store_visit_pages(const vx_column_store *store, vx_box_test *test,
                                      const void *test_argument, vx_page_visitor *visit,
                                      const void *argument)
{
    return walk_pages(&(page_walk){store, test, test_argument, visit, argument}, 0, 0,
                      store->pages.count);
}

vx_status vx_column_store_select(vx_context *context, vx_column_store *store, vx_box_test *test,
                                 const void *argument, size_t most, vx_selection *selection)
{
    selection->count = selection->bytes = 0;
    return vx_column_store_visit_pages(store, test, argument, search_page,
                                       &(search){context, store, test, argument, most, selection});
}

static bool pass_all(const void *argument, vx_box box)
{
    (void)argument, (void)box;
    return true;
}

vx_status vx_column_store_list(vx_context *context, vx_column_store *store, size_t page,
                               vx_selection *selection)
{
    selection->count = selection->bytes = 0;
    return search_page(&(search){context, store, pass_all, NULL, SIZE_MAX, selection}, page);
}

vx_status vx_column_store_report(vx_context *context, vx_column_store *store, bool read_any)
{
    const char *part = store->source->type->part;
    vx_status status = VX_OK;
    pthread_mutex_lock(&store->lock);
    if (store->torn > 0 && !read_any)
        status = vx_fail(context, VX_INVALID,
                         "cannot read this %s: none of its %ss is whole. The first is %s",
                         store->title, part, store->first_damage);
    else if (store->torn == 1)
        vx_warn(context, "a damaged %s is left out: %s", part, store->first_damage);
    else if (store->torn > 1)
        vx_warn(context, "%zu damaged %ss are left out. The first is %s", store->torn, part,
                store->first_damage);
    pthread_mutex_unlock(&store->lock);
    VX_TRY(status);
    pthread_rwlock_rdlock(&store->materials_lock);
    store->source->type->warn(context, store->source);
    pthread_rwlock_unlock(&store->materials_lock);
    return VX_OK;
}
