/* Reading a .rule file's @TABLE: its three settings, then variables and transitions. */
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "life/rule/transitions.h"

enum {
    MOORE = 1,
    VON_NEUMANN = 2,
    HEXAGONAL = 4,
    LINE = 8,
    SQUARE = MOORE | VON_NEUMANN,
    ANY = 15
};

static const struct neighbourhood {
    const char *name;
    unsigned kind, count;
    uint8_t order[9]; /* the centre, and then the ring, in the numbers of reading order */
} neighbourhoods[] = {
    {"Moore", MOORE, 9, {4, 1, 2, 5, 8, 7, 6, 3, 0}},
    {"vonNeumann", VON_NEUMANN, 5, {4, 1, 5, 7, 3}},
    {"hexagonal", HEXAGONAL, 7, {4, 1, 5, 8, 7, 3, 0}},
    {"oneDimensional", LINE, 3, {4, 3, 5}},
};

static const struct symmetry {
    const char *name;
    unsigned kinds;
    struct life_table_symmetry ring;
    unsigned orientations; /* that the rule then respects, as life_rule_symmetries gives them */
} symmetries[] = {
    {"none", ANY, {1, false, false}, 0},
    {"permute", SQUARE, {1, false, true}, 0xFF},
    {"reflect_horizontal", SQUARE, {1, true, false}, 0x03},
    {"rotate4", SQUARE, {4, false, false}, 0x69},
    {"rotate4reflect", SQUARE, {4, true, false}, 0xFF},
    {"rotate8", MOORE, {8, false, false}, 0x69},
    {"rotate8reflect", MOORE, {8, true, false}, 0xFF},
    {"permute", HEXAGONAL, {1, false, true}, 0x99},
    {"rotate2", HEXAGONAL, {2, false, false}, 0x09},
    {"rotate3", HEXAGONAL, {3, false, false}, 0x01},
    {"rotate6", HEXAGONAL, {6, false, false}, 0x09},
    {"rotate6reflect", HEXAGONAL, {6, true, false}, 0x99},
    {"permute", LINE, {1, false, true}, 0x0F},
    {"reflect", LINE, {2, false, false}, 0x0F},
};

struct variable {
    const char *name; /* with no NUL after it */
    size_t length;
    uint16_t input;
    unsigned count;
    uint8_t states[256]; /* in the order given, which decides between bound ones that clash */
};

struct table_reader {
    struct life_section *section;
    struct life_transitions all;
    const struct neighbourhood *neighbourhood;
    bool has_symmetry, in_body;
    void *variables; /* a search tree */
};

static int compare_names(const void *first, const void *second)
{
    const struct variable *a = first, *b = second;
    int order = memcmp(a->name, b->name, MIN(a->length, b->length));
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/* Moves past separators to a word, and gives its length: 0 at the line's end or a comment. */
static size_t next_word(const char **text)
{
    *text += bt_text_span_with_blanks(*text, ",={}");
    size_t length = strcspn(*text, ",={}#"), unbroken = bt_text_word_length(*text);
    return MIN(length, unbroken);
}

static bool is_word(const char *text, const char *word)
{
    return next_word(&text) == strlen(word) && strncasecmp(text, word, strlen(word)) == 0;
}

static bool read_neighbourhood(struct table_reader *reader, const char *text)
{
    struct life_table *table = reader->all.table;
    for (size_t i = 0; i < COUNT_OF(neighbourhoods); i++) {
        const struct neighbourhood *found = &neighbourhoods[i];
        if (!is_word(text, found->name))
            continue;
        reader->neighbourhood = found;
        reader->has_symmetry = false;
        memcpy(table->order, found->order, sizeof table->order);
        table->inputs = 0;
        for (table->input_count = 0; table->input_count < found->count; table->input_count++)
            table->inputs |= 1u << (8 - found->order[table->input_count]);
        return life_section_end_of_line(reader->section, text + strlen(found->name));
    }
    return SECTION_FAIL(reader->section, text,
                        "the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional");
}

static bool read_symmetry(struct table_reader *reader, const char *text)
{
    if (!reader->neighbourhood)
        return SECTION_FAIL(reader->section, text, "the neighborhood must come first");
    for (size_t i = 0; i < COUNT_OF(symmetries); i++)
        if (symmetries[i].kinds & reader->neighbourhood->kind &&
            is_word(text, symmetries[i].name)) {
            reader->all.symmetry = symmetries[i].ring;
            reader->all.table->symmetries = symmetries[i].orientations;
            reader->has_symmetry = true;
            return life_section_end_of_line(reader->section, text + strlen(symmetries[i].name));
        }
    return SECTION_FAIL(reader->section, text, "the %s neighborhood has no such symmetry",
                        reader->neighbourhood->name);
}

/* A word of a variable's list or of a transition. */
struct term {
    const char *text;
    const struct variable *variable; /* or NULL */
    unsigned state;
};

static bool read_term(struct table_reader *reader, const char **text, size_t length,
                      struct term *term)
{
    struct variable wanted;
    wanted.name = *text;
    wanted.length = length;
    struct variable *const *found = tfind(&wanted, &reader->variables, compare_names);
    const char *digits = *text;
    *term = (struct term){*text, found ? *found : NULL, 0};
    *text += length;
    if (!found && strspn(digits, "0123456789") < length)
        return SECTION_FAIL(reader->section, digits, "'%.*s' is neither a state nor a variable",
                            (int)MIN(length, 40), digits);
    return found || life_section_number(reader->section, &digits, "a state", 0,
                                        reader->all.table->states - 1, &term->state);
}

static void add_state(struct variable *variable, struct life_state_set *set, unsigned state)
{
    if (!(set->words[state / 64] >> state % 64 & 1))
        variable->states[variable->count++] = (uint8_t)state;
    set->words[state / 64] |= UINT64_C(1) << state % 64;
}

/* A name may be given again, and then has the new states. */
static bool keep_variable(struct table_reader *reader, const struct variable *variable)
{
    struct variable *copy = bt_allocate(1, sizeof *copy + variable->length, reader->section->error);
    if (!copy)
        return false;
    *copy = *variable;
    copy->name = memcpy(copy + 1, variable->name, variable->length);
    struct variable **place = tsearch(copy, &reader->variables, compare_names);
    if (!place || *place != copy)
        free(place ? *place : copy);
    if (place)
        *place = copy;
    return place || FAIL_MEMORY(reader->section->error);
}

static bool read_variable(struct table_reader *reader, const char *text)
{
    struct variable variable = {.length = next_word(&text)};
    struct life_state_set set = {{0}};
    variable.name = text;
    text += variable.length;
    for (size_t length; (length = next_word(&text));) {
        struct term term;
        if (!read_term(reader, &text, length, &term))
            return false;
        for (unsigned i = 0; i < (term.variable ? term.variable->count : 1); i++)
            add_state(&variable, &set, term.variable ? term.variable->states[i] : term.state);
    }
    if (!variable.count)
        return SECTION_FAIL(reader->section, text, "a variable needs a name and some states");
    return life_transitions_add_set(&reader->all, &set, &variable.input, reader->section->error) &&
           keep_variable(reader, &variable);
}

struct terms { /* of a transition: its inputs, and then its output */
    struct term list[10];
    size_t count;
    const struct variable *bound[5]; /* those that occur twice, in order of name as in Golly */
    unsigned choices[5];
    size_t bound_count;
};

/* With at most ten states and no variables, the commas may be left out. */
static bool read_terms(struct table_reader *reader, const char *text, struct terms *terms)
{
    bool packed = reader->all.table->states <= 10 && strspn(text, "0123456789") >= terms->count &&
                  text[strcspn(text, ",#")] != ',';
    for (size_t i = 0; i < terms->count; i++) {
        size_t length = next_word(&text);
        if (!length)
            return SECTION_FAIL(reader->section, text, "a transition needs %zu entries, not %zu",
                                terms->count, i);
        if (!packed) {
            if (!read_term(reader, &text, length, &terms->list[i]))
                return false;
        } else if ((terms->list[i].state = (unsigned)(*text++ - '0')) >=
                   reader->all.table->states) {
            return SECTION_FAIL(reader->section, text - 1, "a state must be a number from 0 to %u",
                                reader->all.table->states - 1);
        }
    }
    return true;
}

static void find_bound(struct terms *terms)
{
    for (size_t i = 0; i < terms->count; i++) {
        const struct variable *variable = terms->list[i].variable;
        size_t earlier = 0, place = terms->bound_count;
        for (size_t j = 0; j < i; j++)
            earlier += terms->list[j].variable == variable;
        if (!variable || earlier != 1)
            continue;
        for (; place > 0 && compare_names(terms->bound[place - 1], variable) > 0; place--)
            terms->bound[place] = terms->bound[place - 1];
        terms->bound[place] = variable;
        terms->bound_count++;
    }
}

/* A state, or for a variable that is free to vary the number of its set. */
static uint16_t value_of(const struct terms *terms, size_t index)
{
    const struct variable *variable = terms->list[index].variable;
    if (!variable)
        return (uint16_t)terms->list[index].state;
    for (size_t i = 0; i < terms->bound_count; i++)
        if (terms->bound[i] == variable)
            return variable->states[terms->choices[i]];
    return variable->count == 1 ? variable->states[0] : variable->input;
}

static bool next_choice(struct terms *terms)
{
    for (size_t i = 0; i < terms->bound_count; i++)
        if ((terms->choices[i] = (terms->choices[i] + 1) % terms->bound[i]->count))
            return true;
    return false;
}

/* As in Golly, whatever follows the output is ignored. */
static bool read_transition(struct table_reader *reader, const char *text)
{
    size_t inputs = reader->all.table->input_count;
    struct terms terms = {.count = inputs + 1};
    if (!read_terms(reader, text, &terms))
        return false;
    find_bound(&terms);
    if (value_of(&terms, inputs) > UINT8_MAX)
        return SECTION_FAIL(reader->section, terms.list[inputs].text,
                            "a variable can be the output only if it is also an input");
    do {
        struct life_transition transition = {.output = (uint8_t)value_of(&terms, inputs)};
        for (size_t i = 0; i < inputs; i++)
            transition.inputs[i] = value_of(&terms, i);
        if (!life_transitions_add(&reader->all, transition, reader->section->error))
            return false;
    } while (next_choice(&terms));
    return true;
}

static bool check_settings(const struct table_reader *reader)
{
    return (reader->all.table->states && reader->has_symmetry) ||
           FAIL(reader->section->error,
                "a table must start with n_states, neighborhood and symmetries");
}

static bool read_line(struct table_reader *reader)
{
    struct life_section *section = reader->section;
    const char *text = section->text;
    if (!reader->in_body && life_section_key(&text, "n_states"))
        return life_section_number(section, &text, "n_states", 2, 256,
                                   &reader->all.table->states) &&
               life_section_end_of_line(section, text);
    if (!reader->in_body && life_section_key(&text, "neighborhood"))
        return read_neighbourhood(reader, text);
    if (!reader->all.count && life_section_key(&text, "symmetries"))
        return read_symmetry(reader, text);
    if (!(reader->in_body = check_settings(reader)))
        return false;
    if (life_is_section_head(text, "var"))
        return read_variable(reader, text + strlen("var"));
    return read_transition(reader, text);
}

bool life_read_transitions(struct life_section *section, struct life_table *table)
{
    struct table_reader reader = {.section = section, .all.table = table};
    bool sound = true;
    while (sound && life_section_line(section))
        sound = read_line(&reader);
    if (!sound)
        bt_error_locate(section->error, input_name(section->input), section->line.number, 1);
    sound = sound && !section->failed && check_settings(&reader) &&
            life_transitions_pack(&reader.all, section->error);
    tdestroy(reader.variables, free);
    life_transitions_clear(&reader.all);
    return sound;
}
