#include "render/import/minecraft/palette.h"

#include <inttypes.h>
#include <stdio.h>

#include "render/base/memory.h"
#include "render/import/blocks/biome.h"
#include "render/model/states/legacy.h"
#include "render/model/states/old_names.h"

enum { ENTRIES_A_POLL = 4096, FIRST_VERSION_WITH_NEW_NAMES = 1451 };

typedef struct state_text {
    uint8_t data[VX_BLOCK_STATE_SIZE];
    size_t size;
} state_text;

/* A property that does not fit is dropped. Only mods have such long states, and they change no
 * look. */
static void add_property(state_text *state, const vx_nbt *property)
{
    char digits[24];
    int64_t number;
    vx_bytes key = vx_nbt_name(property), value = vx_nbt_bytes(property);
    if (vx_nbt_number(property, &number)) {
        snprintf(digits, sizeof digits, "%" PRId64, number);
        value = vx_text_bytes(digits);
    }
    if (key.size == 0 || value.size == 0 ||
        key.size + value.size + sizeof ",=" > sizeof state->data - state->size)
        return;
    uint8_t *end = state->data + state->size;
    if (state->size > 0)
        *end++ = ',';
    end = mempcpy(end, key.data, key.size);
    *end++ = '=';
    end = mempcpy(end, value.data, value.size);
    state->size = (size_t)(end - state->data);
}

vx_status vx_block_of_entry(vx_context *context, vx_block_cache *cache, const vx_nbt *entry,
                            vx_cached_block **kind)
{
    static const struct {
        const char *name, *properties;
    } forms[] = {{"Name", "Properties"}, {"id", "properties"}, {"name", "states"}};

    for (size_t i = 0; i < VX_COUNT(forms); i++) {
        const vx_nbt *name = vx_nbt_get(entry, forms[i].name, VX_NBT_STRING);
        if (!name)
            continue;
        const vx_nbt *properties = vx_nbt_get(entry, forms[i].properties, VX_NBT_COMPOUND);
        state_text state;
        state.size = 0;
        VX_NBT_EACH(property, properties)
            add_property(&state, property);
        return vx_block_cache_get(context, cache, vx_nbt_bytes(name),
                                  (vx_bytes){state.data, state.size}, kind);
    }
    /* An NBT list holds one type, so a string among compounds is wrapped in one, under an empty
     * key. */
    const vx_nbt *text = entry->type == VX_NBT_STRING ? entry : vx_nbt_find(entry, "");
    return vx_block_of_text(context, cache, vx_nbt_bytes(text), kind);
}

vx_status vx_palette_reset(vx_context *context, vx_palette *palette, size_t count)
{
    VX_TRY(
        vx_reserve(context, &palette->kinds, &palette->capacity, count, sizeof(vx_cached_block *)));
    for (size_t i = 0; i < count; i++)
        palette->kinds[i] = NULL;
    palette->count = count;
    palette->tinted = false;
    return VX_OK;
}

vx_status vx_palette_read(vx_context *context, vx_block_cache *cache, const vx_nbt *list,
                          vx_palette *palette)
{
    VX_TRY(vx_palette_reset(context, palette, vx_nbt_first(list) ? list->count : 0));
    size_t index = 0;
    VX_NBT_EACH(entry, list) {
        vx_cached_block **kind = &palette->kinds[index];
        VX_TRY(vx_block_of_entry(context, cache, entry, kind));
        palette->tinted |= (*kind)->variant_mask != 0;
        if (++index % ENTRIES_A_POLL == 0)
            VX_TRY(vx_poll(context));
    }
    return VX_OK;
}

vx_status vx_palette_detect_old_names(vx_context *context, vx_block_cache *cache,
                                      const vx_palette *palette, const vx_nbt *data_version)
{
    static const char vanilla[] = "minecraft:";
    int64_t version;
    bool dated = vx_nbt_number(data_version, &version);
    bool has_old = dated, has_new = dated && version >= FIRST_VERSION_WITH_NEW_NAMES;
    for (size_t i = 0; i < palette->count && !has_new; i++) {
        const vx_cached_block *kind = palette->kinds[i];
        if (!kind || kind->air || strncmp(kind->name, vanilla, strlen(vanilla)) != 0)
            continue;
        vx_name_era era = vx_era_of_block(kind->name + strlen(vanilla), kind->state);
        has_old |= era == VX_ERA_OLD;
        has_new |= era == VX_ERA_NEW;
        VX_TRY(vx_poll(context));
    }
    cache->old_names = has_old && !has_new;
    return VX_OK;
}

vx_status vx_palette_refuse_index(vx_context *context, const vx_palette *palette, uint64_t index)
{
    return vx_fail(context, VX_INVALID,
                   "a block has the index %" PRIu64
                   ", which its palette of %zu entries lacks, so the data is damaged",
                   index, palette->count);
}

unsigned vx_palette_bits(size_t count, unsigned least)
{
    unsigned bits = least;
    while ((UINT64_C(1) << bits) < count)
        bits++;
    return bits;
}

/* Returns how many bytes come before the first byte that is in `stops`. */
static size_t length_before(vx_bytes text, const char *stops)
{
    size_t length = 0;
    while (length < text.size && !strchr(stops, text.data[length]))
        length++;
    return length;
}

vx_status vx_block_of_text(vx_context *context, vx_block_cache *cache, vx_bytes text,
                           vx_cached_block **kind)
{
    /* Some writers append a block entity in braces. */
    vx_bytes name = {text.data, length_before(text, "[{")}, state = {0};
    if (name.size < text.size && text.data[name.size] == '[') {
        state = (vx_bytes){text.data + name.size + 1, text.size - name.size - 1};
        state.size = length_before(state, "]");
    }
    return vx_block_cache_get(context, cache, name, state, kind);
}

vx_status vx_block_of_number(vx_context *context, vx_block_cache *cache, unsigned id, unsigned data,
                             vx_cached_block **kind)
{
    if (id < cache->id_name_capacity && cache->id_names[id])
        return vx_block_of_text(context, cache, vx_text_bytes(cache->id_names[id]), kind);
    char unknown[32];
    const char *name, *state;
    if (!vx_block_from_legacy(id, data, &name, &state)) {
        snprintf(unknown, sizeof unknown, "unknown:id_%u", id);
        name = unknown;
        state = "";
    }
    return vx_block_cache_get(context, cache, vx_text_bytes(name), vx_text_bytes(state), kind);
}
