#include "server/request/objects.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { COMPARISONS_A_POLL = 1024 };

static bool is_taken_by(const vx_key *key, unsigned variants)
{
    return key->only == 0 || (key->only & variants);
}

static vx_status reject_unknown_key(vx_reader *reader, const cJSON *member, const vx_key *keys,
                                    unsigned variants)
{
    vx_suggestions suggestions = {.nearest.typed = member->string};
    for (const vx_key *key = keys; key->name; key++)
        if (is_taken_by(key, variants))
            vx_suggestions_offer(&suggestions, key->name);
    return vx_unknown(reader, member, "key", &suggestions);
}

/* Refuses a key that was given already, or that conflicts with one that was. `seen` has a bit for
 * each row. */
static vx_status check_against(vx_reader *reader, const cJSON *member, const vx_key *key,
                               const vx_key *keys, uint64_t seen)
{
    for (const vx_key *other = keys; seen; other++, seen >>= 1) {
        if ((seen & 1) && other == key)
            return vx_reject(reader, member, "\"%s\" is given twice: keep one", key->name);
        if ((seen & 1) && (other->conflicts & key->conflicts))
            return vx_reject(reader, member, "\"%s\" contradicts \"%s\": keep one of them",
                             key->name, other->name);
    }
    return VX_OK;
}

static vx_status read_member(vx_reader *reader, cJSON *member, const vx_key *keys,
                             unsigned variants, uint64_t *seen, char *object)
{
    const vx_key *key = keys;
    while (key->name && !(is_taken_by(key, variants) && strcmp(key->name, member->string) == 0))
        key++;
    if (!key->name)
        return reject_unknown_key(reader, member, keys, variants);
    assert(key - keys < 64);
    VX_TRY(check_against(reader, member, key, keys, *seen));
    *seen |= UINT64_C(1) << (key - keys);
    if (key->given)
        *(bool *)(object + key->given - 1) = true;
    return key->read(reader, member, key, object + key->offset);
}

static vx_status read_members(vx_reader *reader, cJSON *node, const vx_key *keys, unsigned variants,
                              char *object)
{
    if (!cJSON_IsObject(node))
        return vx_mismatch(reader, node, "an object");
    uint64_t seen = 0;
    vx_status verdict = VX_OK;
    for (cJSON *member = node->child; member; member = member->next) {
        VX_TRY(vx_read_on(reader, read_member(reader, member, keys, variants, &seen, object),
                          &verdict));
        if (verdict != VX_OK) /* A document may repeat one mistake without end. */
            VX_TRY(vx_poll(reader->context));
    }
    VX_TRY(verdict); /* A key that seems to be missing may be the misspelt one. */
    for (const vx_key *key = keys; key->name; key++, seen >>= 1)
        if ((key->needed & variants) && !(seen & 1))
            return vx_reject(reader, node, "\"%s\" is missing: add it", key->name);
    return VX_OK;
}

vx_status vx_read_members(vx_reader *reader, cJSON *node, const vx_key *keys, void *object)
{
    return read_members(reader, node, keys, VX_ALWAYS, object);
}

vx_status vx_read_members_of(vx_reader *reader, cJSON *node, const vx_key *keys, int variant,
                             void *object)
{
    return read_members(reader, node, keys, VX_VARIANT(variant), object);
}

vx_status vx_read_object(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    return vx_read_members(reader, node, key->keys, value);
}

vx_status vx_read_variant(vx_reader *reader, cJSON *node, const vx_key *keys, int *variant)
{
    if (!cJSON_IsObject(node))
        return vx_mismatch(reader, node, "an object");
    cJSON *choice = cJSON_GetObjectItemCaseSensitive(node, keys->name);
    if (choice)
        return vx_read_choice(reader, choice, keys, variant);
    vx_suggestions suggestions = {.nearest.typed = ""};
    for (const char *const *name = keys->names; *name; name++)
        vx_suggestions_offer(&suggestions, *name);
    return vx_reject(reader, node, "\"%s\" is missing: add it, as one of %s", keys->name,
                     suggestions.choices);
}

vx_status vx_read_later(vx_reader *reader, cJSON *node, const vx_key *key, void *value)
{
    (void)reader, (void)key;
    *(cJSON **)value = node;
    return VX_OK;
}

typedef struct key_sort {
    vx_context *context;
    size_t comparisons;
    vx_status status;
} key_sort;

/* Sorting millions of keys takes seconds. Once the job must stop, all keys compare as equal. */
static int compare_keys(const void *a, const void *b, void *argument)
{
    key_sort *sort = argument;
    if (sort->status == VX_OK && ++sort->comparisons % COMPARISONS_A_POLL == 0)
        sort->status = vx_poll(sort->context);
    if (sort->status != VX_OK)
        return 0;
    return strcmp((*(const cJSON *const *)a)->string, (*(const cJSON *const *)b)->string);
}

vx_status vx_expect_map(vx_reader *reader, cJSON *node)
{
    if (!cJSON_IsObject(node))
        return vx_mismatch(reader, node, "an object");
    if (reader->loading)
        return VX_OK;
    const cJSON **sorted =
        vx_reader_alloc(reader, (size_t)cJSON_GetArraySize(node), sizeof(cJSON *));
    if (!sorted)
        return VX_NO_MEMORY;
    size_t count = 0;
    for (const cJSON *member = node->child; member; member = member->next)
        sorted[count++] = member;
    key_sort sort = {.context = reader->context};
    qsort_r(sorted, count, sizeof(cJSON *), compare_keys, &sort);
    VX_TRY(sort.status);
    for (size_t i = 1; i < count; i++)
        if (strcmp(sorted[i - 1]->string, sorted[i]->string) == 0)
            return vx_reject(reader, sorted[i], "\"%s\" is given twice: keep one",
                             sorted[i]->string);
    return VX_OK;
}
