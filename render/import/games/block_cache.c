#include "render/import/games/block_cache.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "render/base/bisect.h"
#include "render/base/cursor.h"
#include "render/base/hash.h"
#include "render/base/memory.h"
#include "render/base/word_list.h"
#include "render/import/blocks/look_up.h"

enum { FIRST_CAPACITY = 256, FIRST_MOD_ID = 256, MAX_NAMED_ID = 1 << 20 };

enum {
    LEAST_BLENDED_STEP = 6, /* Tints that are closer than this in each channel are not mixed. */
    /* Mixes leave room for a world's own blocks. Once there are so many, new ones are not made. */
    MOST_MIXED_MATERIALS = VX_MAX_MATERIALS / 2,
};

/* Only the blocks that cover the land blend, since each state takes a material for each mix. */
static const char *const blending_blocks[VX_BIOME_COLORS] = {
    [VX_BIOME_GRASS] = "grass_block grass short_grass tall_grass tallgrass fern large_fern",
    [VX_BIOME_FOLIAGE] = "*leaves leaves2",
    [VX_BIOME_WATER] = "water flowing_water",
};

static const char default_namespace[] = "minecraft:";

void vx_block_cache_free(vx_block_cache *cache)
{
    for (size_t i = 0; i < cache->capacity; i++) {
        if (cache->slots[i])
            vx_free(cache->slots[i]->mixes);
        vx_free(cache->slots[i]);
    }
    vx_free(cache->slots);
    for (size_t i = 0; i < cache->id_name_capacity; i++)
        vx_free(cache->id_names[i]);
    vx_free(cache->id_names);
    for (size_t i = 0; i < cache->biome_count; i++)
        vx_free((char *)cache->biomes[i].name);
    vx_free(cache->biomes);
    *cache = (vx_block_cache){0};
}

vx_status vx_block_cache_name_id(vx_context *context, vx_block_cache *cache, int64_t id,
                                 vx_bytes name)
{
    VX_TRY(vx_poll(context));
    if (id <= 0 || id > MAX_NAMED_ID || name.size == 0 || name.size >= VX_BLOCK_NAME_SIZE ||
        (id < FIRST_MOD_ID && vx_bytes_start_with(name, default_namespace)))
        return VX_OK;
    size_t known = cache->id_name_capacity;
    VX_TRY(vx_reserve(context, &cache->id_names, &cache->id_name_capacity, (size_t)id + 1,
                      sizeof(char *)));
    memset(cache->id_names + known, 0, (cache->id_name_capacity - known) * sizeof(char *));
    if (!cache->id_names[id])
        cache->id_names[id] = vx_copy_text(context, (const char *)name.data, name.size);
    return cache->id_names[id] ? VX_OK : VX_NO_MEMORY;
}

static vx_status refuse_new_block(vx_context *context)
{
    return vx_fail(context, VX_NOT_FOUND, "it holds a block that it did not hold before");
}

static vx_cached_block **find_slot(vx_cached_block **slots, size_t capacity,
                                   const vx_cached_block *key)
{
    assert(capacity > 0 && (capacity & (capacity - 1)) == 0);
    for (size_t at = key->hash;; at++) {
        vx_cached_block **slot = &slots[at & (capacity - 1)];
        if (!*slot || ((*slot)->hash == key->hash && strcmp((*slot)->name, key->name) == 0 &&
                       strcmp((*slot)->state, key->state) == 0))
            return slot;
    }
}

static vx_status make_room(vx_context *context, vx_block_cache *cache)
{
    if (cache->count < cache->capacity / 2)
        return VX_OK;
    size_t capacity = cache->capacity ? cache->capacity * 2 : FIRST_CAPACITY;
    vx_cached_block **slots = vx_alloc_zeroed(context, capacity, sizeof(vx_cached_block *));
    if (!slots)
        return VX_NO_MEMORY;
    for (size_t i = 0; i < cache->capacity; i++)
        if (cache->slots[i])
            *find_slot(slots, capacity, cache->slots[i]) = cache->slots[i];
    vx_free(cache->slots);
    cache->slots = slots;
    cache->capacity = capacity;
    return VX_OK;
}

static vx_climate climate_of(const vx_block_cache *cache, vx_biome biome)
{
    const size_t added = (size_t)biome - VX_FIRST_ADDED_BIOME;
    if (added >= cache->biome_count)
        return *vx_climate_of(biome);
    vx_climate climate = cache->biomes[added];
    /* Under no name, so that the game's own biome of that name in a jar does not win. */
    climate.name = added < cache->defined_biomes ? "*" : climate.name;
    return climate;
}

static vx_block block_of(const vx_block_cache *cache, const vx_cached_block *kind)
{
    return (vx_block){.game = cache->game,
                      .name = kind->name,
                      .state = kind->state,
                      .old_names = cache->old_names};
}

static vx_block_look look_up(const vx_block_cache *cache, const vx_cached_block *kind,
                             uint8_t variant)
{
    vx_block block = block_of(cache, kind);
    const vx_climate climate = climate_of(cache, variant);
    if (cache->game == VX_GAME_LUANTI) {
        block.param2 = variant;
    } else {
        block.biome = variant;
        block.climate = &climate;
    }
    return vx_block_look_up(&block);
}

static vx_status add_kind(vx_context *context, vx_block_cache *cache, const vx_cached_block *key,
                          vx_cached_block **added)
{
    VX_TRY(vx_poll(context));
    VX_TRY(make_room(context, cache));
    vx_block_look look = look_up(cache, key, 0);
    uint8_t mask = cache->game == VX_GAME_LUANTI ? look.param2_mask : look.tinted ? UINT8_MAX : 0;
    if (look.air)
        mask = 0;

    size_t name_size = strlen(key->name) + 1, state_size = strlen(key->state) + 1;
    size_t texts_at = sizeof(vx_cached_block) + (mask + 1u) * sizeof(vx_material_id);
    vx_cached_block *kind = vx_alloc_zeroed(context, texts_at + name_size + state_size, 1);
    if (!kind)
        return VX_NO_MEMORY;
    kind->name = memcpy((char *)kind + texts_at, key->name, name_size);
    kind->state = memcpy((char *)kind + texts_at + name_size, key->state, state_size);
    kind->hash = key->hash;
    kind->air = look.air;
    kind->variant_mask = mask;
    const char *colon = strchr(kind->name, ':');
    for (unsigned which = 0; which < VX_BIOME_COLORS; which++)
        if (mask && cache->game != VX_GAME_LUANTI && colon &&
            vx_name_matches(colon + 1, blending_blocks[which])) {
            kind->blends = true;
            kind->tint = which;
        }
    *added = *find_slot(cache->slots, cache->capacity, kind) = kind;
    cache->count++;
    return VX_OK;
}

/* Copies bytes up to the first NUL as a C string, and returns its length. */
static size_t copy_text(char *text, vx_bytes bytes)
{
    size_t length = bytes.size ? strnlen((const char *)bytes.data, bytes.size) : 0;
    if (length > 0)
        memcpy(text, bytes.data, length);
    text[length] = '\0';
    return length;
}

vx_status vx_block_cache_get(vx_context *context, vx_block_cache *cache, vx_bytes name,
                             vx_bytes state, vx_cached_block **kind)
{
    if (name.size == 0 || name.data[0] == '\0')
        return vx_fail(context, VX_INVALID, "a block has no name, so the file is damaged");
    if (name.size >= VX_BLOCK_NAME_SIZE || state.size >= VX_BLOCK_STATE_SIZE)
        return vx_fail(context, VX_INVALID,
                       "a block's name is longer than %d bytes, or its state than %d",
                       VX_BLOCK_NAME_SIZE - 1, VX_BLOCK_STATE_SIZE - 1);

    char full_name[sizeof default_namespace + VX_BLOCK_NAME_SIZE], state_text[VX_BLOCK_STATE_SIZE];
    bool bare = cache->game != VX_GAME_LUANTI && !memchr(name.data, ':', name.size);
    size_t prefix = bare ? sizeof default_namespace - 1 : 0;
    memcpy(full_name, default_namespace, sizeof default_namespace);
    size_t name_size = prefix + copy_text(full_name + prefix, name);
    size_t state_size = copy_text(state_text, state);

    vx_cached_block key = {.name = full_name, .state = state_text};
    key.hash = vx_hash_bytes(vx_hash_bytes(0, full_name, name_size), state_text, state_size);
    *kind = cache->capacity ? *find_slot(cache->slots, cache->capacity, &key) : NULL;
    if (*kind)
        return VX_OK;
    return cache->builder ? add_kind(context, cache, &key, kind) : refuse_new_block(context);
}

vx_status vx_block_cache_waterlog(vx_context *context, vx_block_cache *cache,
                                  vx_cached_block **kind)
{
    if ((*kind)->air)
        return VX_OK;
    char state[VX_BLOCK_STATE_SIZE];
    snprintf(state, sizeof state, "waterlogged=true%s%s", *(*kind)->state ? "," : "",
             (*kind)->state);
    return vx_block_cache_get(context, cache, vx_text_bytes((*kind)->name), vx_text_bytes(state),
                              kind);
}

static size_t find_added_biome(const vx_block_cache *cache, const char *name)
{
    size_t index = 0;
    while (index < cache->biome_count && strcmp(cache->biomes[index].name, name) != 0)
        index++;
    return index;
}

/* Adds nothing once all numbers are taken. */
static vx_status add_biome(vx_context *context, vx_block_cache *cache, vx_climate climate)
{
    if (VX_FIRST_ADDED_BIOME + cache->biome_count > UINT8_MAX)
        return VX_OK;
    VX_TRY(vx_reserve(context, &cache->biomes, &cache->biome_capacity, cache->biome_count + 1,
                      sizeof climate));
    climate.name = vx_copy_text(context, climate.name, strlen(climate.name));
    if (!climate.name)
        return VX_NO_MEMORY;
    cache->biomes[cache->biome_count++] = climate;
    return VX_OK;
}

vx_status vx_block_cache_define_biome(vx_context *context, vx_block_cache *cache,
                                      const vx_climate *climate)
{
    assert(cache->defined_biomes == cache->biome_count);
    const size_t index = find_added_biome(cache, climate->name);
    if (index < cache->biome_count) {
        const char *name = cache->biomes[index].name;
        cache->biomes[index] = *climate;
        cache->biomes[index].name = name;
        return VX_OK;
    }
    VX_TRY(add_biome(context, cache, *climate));
    cache->defined_biomes = cache->biome_count;
    return VX_OK;
}

vx_status vx_block_cache_biome(vx_context *context, vx_block_cache *cache, vx_bytes name,
                               vx_biome *biome)
{
    char text[VX_BLOCK_NAME_SIZE];
    copy_text(text, name.size < sizeof text ? name : (vx_bytes){0});
    const size_t index = find_added_biome(cache, text);
    if (index == cache->biome_count) {
        *biome = vx_biome_from_name(text);
        vx_climate like = *vx_climate_of(*biome);
        if (!strchr(text, ':') || strcmp(like.name, text) == 0 ||
            VX_FIRST_ADDED_BIOME + index > UINT8_MAX)
            return VX_OK;
        if (!cache->builder)
            return refuse_new_block(context);
        like.name = text;
        VX_TRY(add_biome(context, cache, like));
    }
    *biome = (vx_biome)(VX_FIRST_ADDED_BIOME + index);
    return VX_OK;
}

uint64_t vx_block_cache_settings(const vx_block_cache *cache)
{
    uint64_t digest = 0;
    for (size_t id = 0; id < cache->id_name_capacity; id++)
        if (cache->id_names[id])
            digest = vx_hash_bytes(vx_hash_mix(digest, id), cache->id_names[id],
                                   strlen(cache->id_names[id]));
    for (size_t i = 0; i < cache->defined_biomes; i++) {
        const vx_climate *climate = &cache->biomes[i];
        digest = vx_hash_bytes(digest, climate->name, strlen(climate->name));
        for (unsigned which = 0; which < VX_BIOME_COLORS; which++) {
            const vx_color color = vx_climate_color(climate, which, NULL);
            digest = vx_hash_bytes(digest, &color, sizeof color);
        }
    }
    return digest;
}

static void note_unknown(vx_block_cache *cache, const char *name)
{
    char *names = cache->unknown_names;
    size_t used = strlen(names), room = sizeof cache->unknown_names - used;
    cache->unknown_count++;
    if (used > 0 && strlen(name) + sizeof ", " > room)
        return;
    snprintf(names + used, room, "%s%s", used > 0 ? ", " : "", name);
    cache->unknown_listed++;
}

vx_status vx_block_add_material(vx_context *context, vx_block_cache *cache, vx_cached_block *kind,
                                uint8_t variant, vx_material_id *id)
{
    assert((variant & ~kind->variant_mask) == 0);
    if (!cache->builder)
        return refuse_new_block(context);
    vx_block_look look = look_up(cache, kind, variant);
    if (!look.known && !vx_builder_find(cache->builder, kind->name, id))
        note_unknown(cache, kind->name);
    VX_TRY(vx_builder_material(cache->builder, &look.material, id));
    kind->materials[variant] = *id;
    return VX_OK;
}

static bool are_alike(vx_color a, vx_color b)
{
    return abs(a.r - b.r) < LEAST_BLENDED_STEP && abs(a.g - b.g) < LEAST_BLENDED_STEP &&
           abs(a.b - b.b) < LEAST_BLENDED_STEP;
}

static uint32_t mixed_level(unsigned own, unsigned other, unsigned parts)
{
    return (own * (VX_MIX_PARTS - parts) + other * parts + VX_MIX_PARTS / 2) / VX_MIX_PARTS;
}

/* Copies a state without the properties that only time the decay of leaves. They would multiply
 * the mixes of each kind of leaves by fourteen. */
static void copy_visible_state(const char *state, char copy[VX_BLOCK_STATE_SIZE])
{
    size_t used = 0;
    for (size_t length; *state; state += length + (state[length] == ',')) {
        char key[VX_BLOCK_STATE_SIZE];
        length = strcspn(state, ",");
        snprintf(key, sizeof key, "%.*s", (int)strcspn(state, "=,"), state);
        if (!vx_name_matches(key, "distance persistent persistent_bit update_bit"))
            used += (size_t)snprintf(copy + used, VX_BLOCK_STATE_SIZE - used, "%s%.*s",
                                     used ? "," : "", (int)length, state);
    }
    copy[used] = '\0';
}

static vx_status make_mixed_material(vx_context *context, vx_block_cache *cache,
                                     vx_cached_block *kind, vx_biome_mix mix, vx_material_id *id)
{
    VX_TRY(vx_block_material(context, cache, kind, mix.own, id));
    const vx_climate own = climate_of(cache, mix.own), other = climate_of(cache, mix.other);
    if (cache->mixed_materials >= MOST_MIXED_MATERIALS ||
        are_alike(vx_climate_color(&own, kind->tint, NULL),
                  vx_climate_color(&other, kind->tint, NULL)))
        return VX_OK;

    /* Both sides of a border list the names in one order, and so share their materials. */
    char names[VX_MIX_PARTS * VX_BLOCK_NAME_SIZE] = "";
    const bool own_first = strcmp(own.name, other.name) < 0;
    for (unsigned part = 0; part < VX_MIX_PARTS; part++) {
        const bool is_other = (own_first ? VX_MIX_PARTS - 1 - part : part) < mix.parts;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%.*s", part ? " " : "",
                 VX_BLOCK_NAME_SIZE - 1, is_other ? other.name : own.name);
    }
    vx_climate climate = {.name = names};
    for (unsigned which = 0; which < VX_BIOME_COLORS; which++) {
        const vx_color a = vx_climate_color(&own, which, NULL);
        const vx_color b = vx_climate_color(&other, which, NULL);
        /* The high bit tells black from a colour that is not given. */
        climate.colors[which] = 1u << 24 | mixed_level(a.r, b.r, mix.parts) << 16 |
                                mixed_level(a.g, b.g, mix.parts) << 8 |
                                mixed_level(a.b, b.b, mix.parts);
    }
    vx_block block = block_of(cache, kind);
    char state[VX_BLOCK_STATE_SIZE];
    copy_visible_state(kind->state, state);
    block.state = state;
    block.biome = VX_FIRST_ADDED_BIOME;
    block.climate = &climate;
    const vx_block_look look = vx_block_look_up(&block);
    size_t before;
    vx_builder_materials(cache->builder, &before);
    VX_TRY(vx_builder_material(cache->builder, &look.material, id));
    cache->mixed_materials += *id >= before;
    return VX_OK;
}

vx_status vx_block_mixed_material(vx_context *context, vx_block_cache *cache, vx_cached_block *kind,
                                  vx_biome_mix mix, vx_material_id *id)
{
    assert(kind->blends && mix.parts > 0 && mix.parts < VX_MIX_PARTS);
    const uint32_t key = (uint32_t)mix.own << 16 | (uint32_t)mix.other << 8 | mix.parts;
    size_t at;
    VX_BISECT(at, kind->mix_count, kind->mixes[at].key < key);
    if (at < kind->mix_count && kind->mixes[at].key == key) {
        *id = kind->mixes[at].id;
        return VX_OK;
    }
    if (!cache->builder)
        return refuse_new_block(context);
    VX_TRY(vx_reserve(context, &kind->mixes, &kind->mix_capacity, kind->mix_count + 1,
                      sizeof *kind->mixes));
    VX_TRY(make_mixed_material(context, cache, kind, mix, id));
    memmove(kind->mixes + at + 1, kind->mixes + at, (kind->mix_count++ - at) * sizeof *kind->mixes);
    kind->mixes[at] = (vx_mixed_material){key, *id};
    return VX_OK;
}

void vx_block_cache_warn(vx_context *context, const vx_block_cache *cache)
{
    if (cache->unknown_count == 0)
        return;
    char more[48] = "";
    if (cache->unknown_listed < cache->unknown_count)
        snprintf(more, sizeof more, " and %zu more", cache->unknown_count - cache->unknown_listed);
    vx_warn(context, "unknown blocks are drawn by a guess, which `materials` can override: %s%s",
            cache->unknown_names, more);
}
