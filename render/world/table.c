#include "render/world/table.h"

#include <assert.h>

#include "render/base/hash.h"
#include "render/base/memory.h"

enum { FIRST_CAPACITY = 32 };

static void drop_pictures(const vx_material *material)
{
    for (size_t side = 0; side < VX_SIDES; side++)
        vx_drop(material->surfaces[side].picture);
}

static void keep_pictures(const vx_material *material)
{
    for (size_t side = 0; side < VX_SIDES; side++)
        vx_keep(material->surfaces[side].picture);
}

static void release_table(void *object)
{
    vx_table *table = object;
    vx_slot_set(&table->earlier_drawing, NULL);
    vx_slot_set(&table->drawing, NULL);
    for (size_t id = 0; id < table->count; id++) {
        vx_free((char *)table->materials[id].name);
        drop_pictures(&table->materials[id]);
    }
    vx_free(table->materials);
    vx_free(table->chains);
}

static int32_t *chain_of(const vx_table *table, const char *name)
{
    return &table->chains[vx_hash_bytes(0, name, strlen(name)) & (table->capacity - 1)];
}

static void enchain(vx_table *table, size_t id)
{
    int32_t *chain = chain_of(table, table->materials[id].name);
    table->next[id] = *chain;
    *chain = (int32_t)id;
}

static vx_status grow(vx_context *context, vx_table *table)
{
    size_t capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY;
    vx_material *materials = vx_realloc(context, table->materials, capacity, sizeof *materials);
    if (!materials)
        return VX_NO_MEMORY;
    table->materials = materials;
    int32_t *links = vx_alloc(context, 2 * capacity, sizeof *links);
    if (!links)
        return VX_NO_MEMORY;
    vx_free(table->chains);
    table->capacity = capacity;
    table->chains = links;
    table->next = links + capacity;
    for (size_t chain = 0; chain < capacity; chain++)
        links[chain] = VX_NO_MATERIAL;
    for (size_t id = 0; id < table->count; id++)
        enchain(table, id);
    return VX_OK;
}

/* Copies a material's strings into one block, which starts with its name. */
static vx_status own_texts(vx_context *context, vx_material *material)
{
    vx_block_state *block = &material->block;
    size_t size = strlen(material->name) + 1;
    if (block->state)
        size += strlen(block->state) + strlen(block->biome) + 2;
    char *name = vx_alloc(context, size, 1);
    if (!name)
        return VX_NO_MEMORY;
    char *state = stpcpy(name, material->name) + 1;
    material->name = name;
    if (block->state) {
        char *biome = stpcpy(state, block->state) + 1;
        stpcpy(biome, block->biome);
        block->state = state;
        block->biome = biome;
    }
    return VX_OK;
}

static void inherit_drawing(vx_table *table, const vx_table *original)
{
    void *cache = vx_slot_get(&original->drawing);
    if (!cache)
        cache = vx_slot_get(&original->earlier_drawing);
    vx_slot_set(&table->earlier_drawing, cache);
    vx_drop(cache);
}

vx_status vx_table_append(vx_context *context, vx_table *table, const vx_material *material)
{
    assert(vx_is_sole_owner(table));
    inherit_drawing(table, table);
    vx_slot_set(&table->drawing, NULL);
    if (table->count == VX_MAX_MATERIALS)
        return vx_fail(context, VX_TOO_LARGE,
                       "a world holds at most 65,535 materials, the 15 built-in ones included: "
                       "use fewer colours or kinds of block");
    vx_material copy = *material; /* it may lie in the array that is about to move */
    if (table->count == table->capacity)
        VX_TRY(grow(context, table));
    VX_TRY(own_texts(context, &copy));
    keep_pictures(&copy);
    table->materials[table->count] = copy;
    enchain(table, table->count++);
    return VX_OK;
}

vx_table *vx_table_new(vx_context *context, const vx_table *original)
{
    vx_table *table = vx_new(context, sizeof *table, release_table);
    size_t count = original ? original->count : VX_BUILTIN_MATERIALS;
    for (size_t id = 0; table && id < count; id++) {
        const vx_material *material =
            original ? &original->materials[id] : vx_builtin_material((vx_material_id)id);
        if (vx_table_append(context, table, material) != VX_OK) {
            vx_drop(table);
            return NULL;
        }
    }
    if (table && original)
        inherit_drawing(table, original);
    return table;
}

void vx_table_change(vx_table *table, vx_material_id id, const vx_material *look)
{
    assert(vx_is_sole_owner(table) && id < table->count);
    vx_slot_set(&table->earlier_drawing, NULL);
    vx_slot_set(&table->drawing, NULL);
    vx_material *material = &table->materials[id];
    const char *name = material->name;
    assert(look->block.state == material->block.state);
    keep_pictures(look);
    drop_pictures(material);
    *material = *look;
    material->name = name;
}

bool vx_same_picture(const vx_texture *a, const vx_texture *b)
{
    return a == b || (a && b && a->side == b->side &&
                      !memcmp(a->texels, b->texels, sizeof(vx_color) * a->side * a->side));
}

static bool same_surface(const vx_surface *a, const vx_surface *b)
{
    return !memcmp(&a->color, &b->color, sizeof a->color) &&
           !memcmp(&a->accent, &b->accent, sizeof a->accent) && a->pattern == b->pattern &&
           vx_same_picture(a->picture, b->picture);
}

static bool same_finish(vx_finish a, vx_finish b)
{
    return a.glossy == b.glossy && a.roughness == b.roughness && a.metallic == b.metallic &&
           a.ior == b.ior;
}

static bool same_look(const vx_material *a, const vx_material *b)
{
    bool same = !memcmp(&a->shape, &b->shape, sizeof a->shape) && a->opacity == b->opacity &&
                a->emissive == b->emissive && same_finish(a->finish, b->finish) &&
                a->animated == b->animated && a->hidden == b->hidden &&
                vx_same_block_state(&a->block, &b->block);
    for (size_t side = 0; same && side < VX_SIDES; side++)
        same = same_surface(&a->surfaces[side], &b->surfaces[side]);
    return same;
}

int32_t vx_table_next_named(const vx_table *table, const char *name, int32_t before)
{
    int32_t id = before == VX_NO_MATERIAL ? *chain_of(table, name) : table->next[before];
    while (id != VX_NO_MATERIAL && strcmp(table->materials[id].name, name) != 0)
        id = table->next[id];
    return id;
}

int32_t vx_table_find(const vx_table *table, const char *name, const vx_material *equal)
{
    int32_t lowest = VX_NO_MATERIAL, id = VX_NO_MATERIAL;
    while ((id = vx_table_next_named(table, name, id)) != VX_NO_MATERIAL)
        if (!equal || same_look(&table->materials[id], equal))
            lowest = id;
    return lowest;
}

bool vx_table_is_builtin(const vx_table *table, size_t id)
{
    return id < VX_BUILTIN_MATERIALS &&
           same_look(&table->materials[id], vx_builtin_material((vx_material_id)id));
}
