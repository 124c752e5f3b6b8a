#include "render/world/part.h"

#include <stdlib.h>

#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/world/column_load.h"
#include "render/world/page_steps.h"
#include "render/world/paged_private.h"

enum {
    BLOCK_SHIFT = 3,   /* All of a world is visited in squares of 8 x 8 columns. */
    PITS = 16,         /* how many of the lowest floors are remembered with their places */
    USUAL_TOP = 1 << 9 /* Games keep their ground below this. */
};

size_t vx_part_limit(const vx_context *context)
{
    return context->budget->limit / 2;
}

vx_material_id vx_world_number_of(const vx_world *world, const vx_material *material)
{
    int32_t id = vx_table_find(world->table, material->name, material);
    return id == VX_NO_MATERIAL ? VX_AIR : (vx_material_id)id;
}

typedef struct placed_interest {
    const vx_pages *pages;
    const vx_interest *interest; /* With NULL everything matters. */
} placed_interest;

static bool matters(const void *argument, vx_box box)
{
    const placed_interest *self = argument;
    const vx_interest *interest = self->interest;
    return !interest || interest->matters(interest->argument, vx_pages_place(self->pages, box));
}

/* Whether each ray ends no lower than the floor of its column. One that starts inside the ground
 * meets no face there, and steps can make anything transparent. */
static bool ends_at_floor(const placed_interest *self, const vx_selected_column *column)
{
    const vx_pages *pages = self->pages;
    return self->interest && self->interest->from_above && pages->step_count == 0 &&
           !pages->transform.z_up &&
           self->interest->eye > vx_pages_place(pages, vx_selected_box(column)).to[1] + 1.0;
}

static vx_status select_digested(vx_context *context, const placed_interest *placed,
                                 vx_selection *columns)
{
    vx_column_store *store = placed->pages->store;
    store->wants_digests = true;
    VX_TRY(vx_column_store_select(context, store, matters, placed, SIZE_MAX, columns));
    size_t unread = 0;
    for (size_t i = 0; i < columns->count; i++)
        if (columns->items[i].summary.state < VX_COLUMN_DIGESTED)
            columns->items[unread++] = columns->items[i];
    if (unread == 0)
        return VX_OK;
    VX_TRY(vx_columns_load(context, store, columns->items, unread,
                           &(vx_column_loading){.need = VX_NEED_DIGEST}));
    return vx_column_store_select(context, store, matters, placed, SIZE_MAX, columns);
}

typedef struct page_inspection {
    const vx_pages *pages;
    vx_column_facts *facts;
} page_inspection;

static vx_status inspect_page(const void *argument, size_t index)
{
    const page_inspection *self = argument;
    const vx_page *page = &self->pages->store->pages.items[index];
    vx_column_facts *facts = self->facts;
    facts->seen = vx_box_union(facts->seen, vx_pages_place(self->pages, vx_page_box(page)));
    facts->digest = vx_hash_point(facts->digest ^ page->stamp, page->x, page->top, page->z);
    facts->digest = vx_hash_mix(facts->digest, self->pages->store->source->settings);
    facts->any = true;
    facts->torn |= page->stamp == 0;
    return VX_OK;
}

static vx_status inspect_columns(vx_context *context, placed_interest placed, bool exact,
                                 vx_column_facts *facts)
{
    const vx_pages *pages = placed.pages;
    vx_selection columns = {0};
    vx_status status = exact ? select_digested(context, &placed, &columns)
                             : vx_column_store_select(context, pages->store, matters, &placed,
                                                      vx_part_limit(context), &columns);
    facts->any = columns.count > 0;
    for (size_t i = 0; i < columns.count && status == VX_OK; i++) {
        vx_selected_column column = columns.items[i];
        facts->digest = vx_hash_mix(facts->digest, column.summary.digest);
        facts->torn |= column.summary.state == VX_COLUMN_TORN;
        if (column.summary.floor > column.summary.bottom && ends_at_floor(&placed, &column))
            column.summary.bottom = column.summary.floor;
        facts->seen = vx_box_union(facts->seen, vx_pages_place(pages, vx_selected_box(&column)));
    }
    vx_free(columns.items);
    if (status == VX_TOO_LARGE && !exact) { /* Listing them all would be work in vain. */
        facts->seen = vx_pages_place(pages, pages->store->boxes[0]);
        status = VX_OK;
    }
    return status;
}

vx_status vx_world_inspect(vx_context *context, const vx_world *world, const vx_interest *interest,
                           vx_inspection how, vx_column_facts *facts)
{
    const vx_pages *pages = world->pages;
    const placed_interest placed = {pages, interest};
    *facts = (vx_column_facts){.seen = VX_NO_BOX};
    const vx_status status =
        how == VX_INSPECT_STAMPS
            ? vx_column_store_visit_pages(pages->store, matters, &placed, inspect_page,
                                          &(page_inspection){pages, facts})
            : inspect_columns(context, placed, how == VX_INSPECT_EXACT, facts);
    if (!vx_box_is_empty(pages->added) && interest->matters(interest->argument, pages->added)) {
        facts->seen = vx_box_union(facts->seen, pages->added);
        facts->any = true;
    }
    return status;
}

/* Collects the chunks of columns. */
typedef struct gathering {
    vx_context *context;
    placed_interest placed;
    size_t most, bytes;
    vx_chunk_list chunks;
    const vx_selection *columns;
    int32_t *floors; /* by column, for a view from above */
    size_t floor_count;
    struct pit {
        vx_column_place place;
        int32_t floor;
    } pits[PITS]; /* the lowest floors, from the lowest up */
} gathering;

static vx_status gather_column(void *argument, vx_column_place place, const vx_column *column)
{
    (void)place;
    gathering *self = argument;
    self->bytes += vx_column_bytes(column);
    if (self->bytes > self->most)
        return VX_TOO_LARGE;
    for (size_t i = 0; i < column->chunks.count; i++) {
        vx_keep(column->chunks.items[i].chunk);
        VX_TRY(vx_chunk_list_add(self->context, &self->chunks, column->chunks.items[i]));
    }
    return VX_OK;
}

static vx_cover_kind cover_of(const gathering *self)
{
    return self->placed.interest->cubes_only ? VX_COVER_ANY : VX_COVER_OPAQUE;
}

static void note_pit(gathering *self, struct pit pit)
{
    for (size_t i = PITS; i-- > 0 && pit.floor < self->pits[i].floor;) {
        if (i + 1 < PITS)
            self->pits[i + 1] = self->pits[i];
        self->pits[i] = pit;
    }
}

static vx_status note_floor(void *argument, vx_column_place place, const vx_column *column)
{
    gathering *self = argument;
    const vx_chunk_list *chunks = &column->chunks;
    int32_t floor = column->floors[cover_of(self)];
    if (chunks->count == 0) {
        floor = INT32_MAX;
    } else {
        vx_selected_column measured = self->columns->items[self->floor_count];
        measured.summary.bottom = measured.summary.top = chunks->items[0].at[1];
        if (floor == INT32_MIN)
            floor = chunks->items[chunks->count - 1].at[1];
        if (!ends_at_floor(&self->placed, &measured))
            floor = INT32_MIN;
    }
    self->floors[self->floor_count++] = floor;
    note_pit(self, (struct pit){place, floor});
    return VX_OK;
}

static int compare_columns(const void *a, const void *b)
{
    return vx_compare_places(((const vx_selected_column *)a)->place,
                             ((const vx_selected_column *)b)->place);
}

/* Returns the lowest chunk of a column that may cast a shadow on a floor. The last of the pits
 * stands for all higher floors, wherever they are. */
static int32_t lowest_caster(const gathering *self, vx_column_place place)
{
    const vx_interest *interest = self->placed.interest;
    double lowest = self->pits[PITS - 1].floor;
    for (const struct pit *pit = self->pits; pit->floor < lowest; pit++) {
        const double apart =
            vx_max(fabs((double)pit->place.x - place.x), fabs((double)pit->place.z - place.z));
        const double gap = vx_max(apart - 1 - interest->shadow_margin / VX_CHUNK_SIDE, 0);
        lowest = vx_min(lowest, pit->floor + floor(gap * interest->shadow_slope));
    }
    return self->pits[0].floor == INT32_MIN ? INT32_MIN : (int32_t)lowest;
}

static int32_t lowest_beside(const gathering *self, vx_column_place place)
{
    int32_t lowest = INT32_MAX;
    for (int32_t i = 0; i < 9; i++) {
        if (self->placed.interest->cubes_only && i != 4)
            continue;
        vx_selected_column key = {.place = {0, place.x + i % 3 - 1, place.z + i / 3 - 1}};
        const vx_selected_column *beside =
            bsearch(&key, self->columns->items, self->columns->count, sizeof key, compare_columns);
        if (beside && self->floors[beside - self->columns->items] < lowest)
            lowest = self->floors[beside - self->columns->items];
    }
    return lowest;
}

/* A chunk that is seen needs the chunks around it, and the sun may shine through any above it. */
static int32_t lowest_needed(const void *argument, vx_column_place place)
{
    const gathering *self = argument;
    const vx_interest *interest = self->placed.interest;
    int32_t lowest = lowest_beside(self, place);
    /* A lamp in a cave below may shine up through an opening. */
    if (!interest->cubes_only && lowest != INT32_MIN)
        lowest--;
    const int32_t caster = interest->has_shadows ? lowest_caster(self, place) : INT32_MAX;
    return caster < lowest ? caster : lowest;
}

static bool skips_underground(const placed_interest *placed)
{
    return placed->interest && placed->interest->from_above && !placed->pages->transform.z_up &&
           vx_pages_can_skip_underground(placed->pages);
}

static vx_status gather(gathering *self, const vx_selected_column *columns, size_t count)
{
    vx_column_store *store = self->placed.pages->store;
    vx_column_loading loading = {.take = gather_column, .argument = self};
    if (skips_underground(&self->placed)) {
        if (!(self->floors = vx_alloc(self->context, count, sizeof *self->floors)))
            return VX_NO_MEMORY;
        for (size_t i = 0; i < PITS; i++)
            self->pits[i].floor = INT32_MAX;
        VX_TRY(vx_columns_load(self->context, store, columns, count,
                               &(vx_column_loading){VX_NEED_SURFACE, cover_of(self),
                                                    .take = note_floor, .argument = self}));
        loading.need = VX_NEED_SURFACE;
        loading.cover = cover_of(self);
        loading.lowest = lowest_needed;
    }
    return vx_columns_load(self->context, store, columns, count, &loading);
}

static vx_status apply_steps(vx_context *context, const vx_world *paged, const vx_world *stored,
                             const vx_world **part)
{
    const vx_pages *pages = paged->pages;
    const vx_world *placed;
    VX_TRY(vx_world_transform(context, stored, &pages->transform, &placed));
    if (pages->step_count == 0) {
        *part = placed;
        return VX_OK;
    }
    vx_builder *builder = vx_builder_new(context, placed);
    vx_drop(placed);
    vx_status status = builder ? VX_OK : VX_NO_MEMORY;
    for (size_t i = 0; i < pages->step_count && status == VX_OK; i++)
        status = pages->steps[i]->apply(pages->steps[i], builder, paged);
    return vx_builder_end(builder, status, NULL, part);
}

/* Makes a part of some columns, and frees what the gathering holds. */
static vx_status assemble(gathering *self, const vx_world *paged, const vx_selected_column *columns,
                          size_t count, const vx_world **part)
{
    vx_status status = gather(self, columns, count);
    const vx_table *table = vx_column_materials(paged->pages->store);
    vx_builder *builder = NULL;
    if (status == VX_OK) {
        builder = vx_builder_new(self->context, &(vx_world){.table = table, .facts = paged->facts});
        status = builder ? vx_chunk_list_build(&self->chunks, builder) : VX_NO_MEMORY;
    }
    vx_drop(table);
    vx_chunk_list_free(&self->chunks);
    vx_free(self->floors);
    const vx_world *stored;
    VX_TRY(vx_builder_end(builder, status, paged->format, &stored));
    status = apply_steps(self->context, paged, stored, part);
    vx_drop(stored);
    return status;
}

/* The last part is kept with its world, so that the next frame may find its shadows drawn. */
typedef struct kept_part {
    const vx_world *part;
    vx_selection columns;
    bool lacks_underground; /* It then serves only a view like `view`. */
    vx_interest view;
} kept_part;

static void release_kept(void *object)
{
    kept_part *kept = object;
    vx_drop(kept->part);
    vx_free(kept->columns.items);
}

static bool holds_all(const vx_selection *held, const vx_selection *wanted)
{
    for (size_t i = 0; i < wanted->count; i++)
        if (held->count == 0 || !bsearch(&wanted->items[i], held->items, held->count,
                                         sizeof *held->items, compare_columns))
            return false;
    return true;
}

static bool serves(const kept_part *kept, const vx_interest *interest, const vx_selection *wanted)
{
    const vx_interest *view = &kept->view;
    return (!kept->lacks_underground || (interest->from_above && interest->eye == view->eye &&
                                         interest->cubes_only == view->cubes_only &&
                                         interest->has_shadows == view->has_shadows &&
                                         interest->shadow_slope >= view->shadow_slope &&
                                         interest->shadow_margin <= view->shadow_margin)) &&
           holds_all(&kept->columns, wanted);
}

/* A column far toward the sun matters only if it is very high. Few are, so the tops of such columns
 * are found first, which costs less than decoding them. */
static vx_status select_by_tops(vx_context *context, const placed_interest *placed, size_t most,
                                vx_selection *columns)
{
    vx_column_store *store = placed->pages->store;
    VX_TRY(vx_column_store_select(context, store, matters, placed, most, columns));
    if (store->wants_digests || !store->source->type->hashes_chunks)
        return VX_OK;
    size_t doubtful = 0;
    for (size_t i = 0; i < columns->count; i++) {
        vx_selected_column lower = columns->items[i];
        lower.summary.top = (lower.summary.bottom + lower.summary.top) / 2;
        if (lower.summary.state == VX_COLUMN_UNREAD && !matters(placed, vx_selected_box(&lower)))
            columns->items[doubtful++] = lower;
    }
    if (doubtful == 0)
        return VX_OK;
    VX_TRY(vx_columns_load(context, store, columns->items, doubtful,
                           &(vx_column_loading){.need = VX_NEED_TOP}));
    return vx_column_store_select(context, store, matters, placed, most, columns);
}

static vx_status make_part(gathering *self, const vx_world *world, kept_part *made)
{
    self->columns = &made->columns;
    if (self->placed.interest)
        made->view = *self->placed.interest;
    VX_TRY(assemble(self, world, made->columns.items, made->columns.count, &made->part));
    vx_box space = VX_ALL_SPACE;
    space.from[1] = -USUAL_TOP;
    space.to[1] = USUAL_TOP;
    ((vx_world *)made->part)->visible = vx_pages_place(world->pages, space);
    made->lacks_underground = self->floor_count > 0;
    vx_slot_set(&world->drawing, made);
    return VX_OK;
}

vx_status vx_world_part(vx_context *context, const vx_world *world, const vx_interest *interest,
                        size_t most, const vx_world **part)
{
    const vx_pages *pages = world->pages;
    /* A survey has left a small world in the cache, and one part of it serves every window. */
    bool takes_all = pages->bytes > 0 && pages->bytes < most;
    gathering self = {context, {pages, takes_all ? NULL : interest}, .most = most};
    kept_part *made = vx_new(context, sizeof *made, release_kept);
    vx_status status =
        made ? select_by_tops(context, &(placed_interest){pages, interest}, most, &made->columns)
             : VX_NO_MEMORY;
    kept_part *kept = vx_slot_get(&world->drawing);
    if (status == VX_OK && kept && serves(kept, interest, &made->columns))
        made->part = vx_keep(kept->part);
    else if (status == VX_OK)
        vx_slot_set(&world->drawing, NULL);
    vx_drop(kept);
    if (status == VX_OK && !made->part && takes_all)
        status = vx_column_store_select(context, pages->store, matters, &self.placed, SIZE_MAX,
                                        &made->columns);
    if (status == VX_OK && !made->part)
        status = make_part(&self, world, made);
    *part = status == VX_OK ? vx_keep(made->part) : NULL;
    bool is_too_large = made && (made->columns.bytes > most || self.bytes > most);
    vx_drop(made);
    return status == VX_TOO_LARGE && is_too_large ? VX_OK : status;
}

typedef struct visiting {
    vx_context *context;
    const vx_world *world;
    vx_part_visitor *visit;
    void *argument;
    size_t bytes;
    vx_builder *rest; /* what steps add, outside the squares that have been visited; or NULL */
} visiting;

static vx_box square_around(const vx_pages *pages, vx_column_place place)
{
    int32_t x = place.x & -(1 << BLOCK_SHIFT), z = place.z & -(1 << BLOCK_SHIFT);
    int32_t last = (1 << BLOCK_SHIFT) - 1;
    vx_box box = vx_box_union(vx_chunk_box((int32_t[]){x, 0, z}),
                              vx_chunk_box((int32_t[]){x + last, 0, z + last}));
    box.from[1] = INT32_MIN;
    box.to[1] = INT32_MAX;
    box = vx_pages_place(pages, box);
    int height = pages->transform.z_up ? 2 : 1; /* An offset must not shorten the endless axis. */
    box.from[height] = INT32_MIN;
    box.to[height] = INT32_MAX;
    return box;
}

static vx_status visit_square(visiting *self, const vx_selected_column *columns, size_t count)
{
    gathering gathered = {self->context, {self->world->pages, NULL}, .most = SIZE_MAX};
    const vx_world *part, *own;
    VX_TRY(assemble(&gathered, self->world, columns, count, &part));
    self->bytes += gathered.bytes;
    vx_transform crop = {.cropped = self->rest != NULL,
                         .crop = square_around(self->world->pages, columns->place)};
    vx_status status = vx_world_transform(self->context, part, &crop, &own);
    vx_drop(part);
    VX_TRY(status);
    status = self->visit(self->argument, own);
    vx_drop(own);
    return status == VX_OK && self->rest ? vx_builder_fill(self->rest, crop.crop, VX_AIR) : status;
}

static bool share_square(vx_column_place a, vx_column_place b)
{
    return a.x >> BLOCK_SHIFT == b.x >> BLOCK_SHIFT && a.z >> BLOCK_SHIFT == b.z >> BLOCK_SHIFT;
}

static vx_status visit_pages(visiting *self, vx_selection *columns)
{
    vx_column_store *store = self->world->pages->store;
    for (size_t page = 0; page < store->pages.count; page++) {
        VX_TRY(vx_column_store_list(self->context, store, page, columns));
        const vx_selected_column *all = columns->items;
        for (size_t first = 0, end = 0; first < columns->count; first = end) {
            while (end < columns->count && share_square(all[first].place, all[end].place))
                end++;
            VX_TRY(visit_square(self, all + first, end - first));
        }
        vx_progress(self->context, "reading the world", page + 1, store->pages.count);
    }
    return VX_OK;
}

vx_status vx_world_visit_parts(vx_context *context, const vx_world *world, vx_part_visitor *visit,
                               void *argument, size_t *bytes)
{
    visiting self = {context, world, visit, argument, 0, NULL};
    const vx_world *added;
    if (!vx_box_is_empty(world->pages->added)) {
        VX_TRY(assemble(&(gathering){context, {world->pages, NULL}, .most = SIZE_MAX}, world, NULL,
                        0, &added));
        self.rest = vx_builder_new(context, added);
        vx_drop(added);
        if (!self.rest)
            return VX_NO_MEMORY;
    }
    vx_selection columns = {0};
    vx_status status = visit_pages(&self, &columns);
    vx_free(columns.items);
    *bytes += self.bytes;
    if (!self.rest)
        return status;
    VX_TRY(vx_builder_end(self.rest, status, NULL, &added));
    status = visit(argument, added);
    vx_drop(added);
    return status;
}
