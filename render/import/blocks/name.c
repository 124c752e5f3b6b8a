#include "render/import/blocks/name.h"

#include "render/base/status.h"

enum {
    MAX_TERMS_IN_WORD = 4, /* The most terms in one word, as in "mossystonebrickslab". */
    SHORTEST_ENDING = 4    /* A shorter term is not trusted at the end of an unknown word. */
};

typedef struct match {
    const vx_term *term;
    vx_role role;
    size_t length;
} match;

static bool is_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Returns how many characters of `text` spell the words, or 0 if it does not start with them. */
static size_t spelled_length(const char *words, const char *text)
{
    const char *at = text;
    for (; *words; words++)
        if (*words == *at)
            at++;
        else if (*words != '_')
            return 0;
    return (size_t)(at - text);
}

static void search_tables(const vx_term_table *tables, const char *text, size_t limit, match *best)
{
    for (const vx_term_table *table = tables; table->count > 0; table++)
        for (const vx_term *term = table->terms; term < table->terms + table->count; term++) {
            size_t length = term->words[0] == text[0] ? spelled_length(term->words, text) : 0;
            if (length > best->length && length < limit)
                *best = (match){term, table->role, length};
        }
}

/* Finds the longest term that begins `text` and is shorter than `limit`. The first of equals
 * wins. */
static match longest_term(const vx_parsed_name *parsed, const char *text, size_t limit)
{
    static const vx_term_table *const minecraft[] = {vx_grammar_terms, vx_land_terms,
                                                     vx_plant_terms, vx_made_terms};
    match best = {0};
    if (parsed->luanti_first)
        search_tables(vx_luanti_terms, text, limit, &best);
    for (size_t i = 0; i < VX_COUNT(minecraft); i++)
        search_tables(minecraft[i], text, limit, &best);
    if (!parsed->luanti_first)
        search_tables(vx_luanti_terms, text, limit, &best);
    return best;
}

/* Splits the start of `text` into at most `room` terms that end where a word ends. Returns their
 * number, or 0 if it cannot. */
static size_t split(const vx_parsed_name *parsed, const char *text, match *found, size_t room)
{
    for (size_t limit = SIZE_MAX; room > 0; limit = found->length) {
        *found = longest_term(parsed, text, limit);
        if (!found->term)
            break;
        const char *rest = text + found->length;
        bool plural = rest[0] == 's' && !is_letter(rest[1]);
        if (plural || !is_letter(rest[0])) {
            found->length += plural;
            return 1;
        }
        size_t more = split(parsed, rest, found + 1, room - 1);
        if (more > 0)
            return more + 1;
    }
    return 0;
}

static void add_term(vx_parsed_name *parsed, const vx_term *term, vx_role role)
{
    const vx_term *earlier = parsed->terms[role];
    switch (role) {
    case VX_ROLE_SYNONYM:
        if (term->means)
            vx_parse_name(parsed, term->means);
        return;
    case VX_ROLE_MODIFIER:
        parsed->modifiers |= 1u << term->detail;
        return;
    case VX_ROLE_THING:
        if (earlier && term->generic && !earlier->generic)
            return;
        if (earlier != term)
            parsed->host = earlier;
        break;
    case VX_ROLE_FINISH:
        if (earlier && earlier < term)
            return;
        break;
    case VX_ROLE_DYE: /* The first dye wins: a dead tube coral is grey, not blue. */
        if (earlier)
            return;
        break;
    default:
        break;
    }
    parsed->terms[role] = term;
}

/* An unknown word may still end in a known one, as "palmleaves" does. Returns the word's length. */
static size_t guess_at_word(vx_parsed_name *parsed, const char *word)
{
    size_t length = 0;
    while (is_letter(word[length]))
        length++;
    parsed->has_unknown_word |=
        length > 1; /* A single letter only marks a variant, as in "door_wood_a". */
    for (size_t start = 1; start + SHORTEST_ENDING <= length; start++) {
        match ending;
        if (split(parsed, word + start, &ending, 1)) {
            add_term(parsed, ending.term, ending.role);
            break;
        }
    }
    return length;
}

static size_t read_number(vx_parsed_name *parsed, const char *digits)
{
    size_t length = 0;
    for (parsed->number = 0; is_digit(digits[length]); length++)
        parsed->number = (parsed->number * 10 + digits[length] - '0') % 1000;
    return length;
}

void vx_parse_name(vx_parsed_name *parsed, const char *words)
{
    while (*words) {
        if (!is_letter(*words)) {
            words += is_digit(*words) ? read_number(parsed, words) : 1;
            continue;
        }
        match found[MAX_TERMS_IN_WORD];
        size_t count = split(parsed, words, found, MAX_TERMS_IN_WORD);
        if (count == 0)
            words += guess_at_word(parsed, words);
        for (size_t i = 0; i < count; i++) {
            add_term(parsed, found[i].term, found[i].role);
            words += found[i].length;
        }
    }
}
