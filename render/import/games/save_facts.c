#include "render/import/games/save_facts.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <utf8proc.h>

#include "render/base/memory.h"
#include "render/base/shared.h"

const vx_dimension vx_game_dimensions[VX_END + 1] = {
    {"overworld", .kind = VX_OVERWORLD},
    {"nether", VX_NETHER, .has_ceiling = true, .ceiling = 127},
    {"end", .kind = VX_END},
};

static void release_facts(void *object)
{
    vx_world_facts *facts = object;
    vx_free(facts->dimensions);
    vx_drop(facts->save);
}

vx_world_facts *vx_facts_new(vx_context *context)
{
    return vx_new(context, sizeof(vx_world_facts), release_facts);
}

static size_t rank_of(const char *name)
{
    size_t rank = 0;
    while (rank < VX_COUNT(vx_game_dimensions) && strcmp(name, vx_game_dimensions[rank].name) != 0)
        rank++;
    return rank;
}

static int compare_names(const char *a, const char *b)
{
    return rank_of(a) == rank_of(b) ? strcmp(a, b) : rank_of(a) < rank_of(b) ? -1 : 1;
}

vx_status vx_facts_add_dimension(vx_context *context, vx_world_facts *facts,
                                 const vx_dimension *dimension)
{
    size_t at = 0, count = facts->dimension_count;
    while (at < count && compare_names(facts->dimensions[at].name, dimension->name) < 0)
        at++;
    if (at < count && strcmp(facts->dimensions[at].name, dimension->name) == 0)
        return VX_OK;
    VX_TRY(vx_reserve(context, &facts->dimensions, &facts->dimension_capacity, count + 1,
                      sizeof *dimension));
    memmove(facts->dimensions + at + 1, facts->dimensions + at, (count - at) * sizeof *dimension);
    facts->dimensions[at] = *dimension;
    facts->dimension_count++;
    return VX_OK;
}

static void release_files(void *files)
{
    vx_files_release(files);
}

vx_status vx_facts_offer_players(vx_context *context, vx_world_facts *facts, const vx_files *files,
                                 vx_status (*read)(vx_context *, const void *, vx_landmarks *))
{
    vx_files *kept = vx_new(context, sizeof *kept, release_files);
    facts->save = kept;
    facts->read_players = read;
    return kept ? vx_files_retain(context, files, kept) : VX_NO_MEMORY;
}

static vx_status refuse_dimension(vx_context *context, const vx_world_facts *facts,
                                  const char *name)
{
    char choices[sizeof context->error.detail / 2] = "";
    for (size_t i = 0; i < facts->dimension_count; i++) {
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", i ? ", " : "",
                 facts->dimensions[i].name);
    }
    return vx_fail(context, VX_INVALID, "it has no dimension \"%.100s\": choose among %s", name,
                   choices);
}

vx_status vx_facts_finish(const vx_import_job *job, vx_world_facts *facts)
{
    assert(facts->dimension_count > 0);
    const char *wanted = job->options->dimension;
    facts->dimension = wanted ? vx_dimension_find(facts, wanted) : facts->dimensions;
    if (!facts->dimension)
        return refuse_dimension(job->context, facts, wanted);
    vx_builder_facts(job->builder, facts);
    return VX_OK;
}

/* Returns the length of the first character, which is -1 for a byte that starts none. Java writes
 * those beyond 16 bits as two surrogates, of three bytes each. */
static size_t read_character(vx_bytes text, int32_t *character)
{
    const uint8_t *at = text.data;
    if (text.size >= 6 && at[0] == 0xed && at[1] >> 4 == 0xa && at[3] == 0xed &&
        at[4] >> 4 == 0xb) {
        *character =
            0x10000 + ((at[1] & 15) << 16 | (at[2] & 63) << 10 | (at[4] & 15) << 6 | (at[5] & 63));
        return 6;
    }
    utf8proc_ssize_t length = utf8proc_iterate(at, (utf8proc_ssize_t)text.size, character);
    return length > 0 ? (size_t)length : 1;
}

void vx_copy_fact_text(char text[VX_FACT_TEXT_SIZE], vx_bytes from)
{
    enum { SECTION_SIGN = 0xa7, LONGEST_CHARACTER = 4 };
    size_t size = 0;
    bool is_code = false; /* The character after a section sign chooses a colour. */
    for (from = vx_without_mark(from); from.size && size + LONGEST_CHARACTER < VX_FACT_TEXT_SIZE;) {
        int32_t character;
        size_t length = read_character(from, &character);
        from = vx_bytes_from(from, length);
        if (!is_code && character >= 0 && character != SECTION_SIGN &&
            utf8proc_category(character) != UTF8PROC_CATEGORY_CC)
            size += (size_t)utf8proc_encode_char(character, (uint8_t *)text + size);
        is_code = character == SECTION_SIGN;
    }
    text[size] = '\0';
}

vx_status vx_add_player(vx_context *context, vx_landmarks *players, vx_bytes name,
                        const char *dimension, const double point[3])
{
    vx_landmark player = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(point[axis]) < INT32_MAX))
            return VX_OK;
        player.position[axis] = (int32_t)floor(point[axis]);
    }
    vx_copy_fact_text(player.name, name);
    vx_copy_fact_text(player.dimension, vx_text_bytes(dimension));
    VX_TRY(vx_reserve(context, &players->items, &players->capacity, players->count + 1,
                      sizeof player));
    players->items[players->count++] = player;
    return VX_OK;
}
