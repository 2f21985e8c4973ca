/* The table of rule families. To add one, write its file, name it in enum life_family, and give it
 * a row in families.c. Its rulestrings are rows of notation.h. */
#ifndef BOARDTOOLS_LIFE_RULE_FAMILY_H
#define BOARDTOOLS_LIFE_RULE_FAMILY_H

#include "life/rule/rule_internal.h"

/* A cell among its neighbours, as life_rule_next_state is given it. */
struct life_site {
    const uint8_t *cell;
    ptrdiff_t stride;
    int64_t x, y;
    uint64_t generation;
};

struct life_family_type {
    const char *name; /* For a family with marks, it is also the suffix of the rulestring. */
    unsigned states;  /* 0 if each rule has its own count */
    bool has_marks;
    unsigned (*next_state)(const struct rule *rule, const struct life_site *site);
    uint32_t (*colour)(const struct rule *rule, unsigned state);
    unsigned (*symmetries)(const struct rule *rule);
    /* Writes at most LIFE_RULESTRING_LIMIT characters, without the grid, and returns their end. */
    char *(*format)(char *at, const struct rule *rule);
};

enum { LIFE_FAMILY_COUNT = LIFE_TABLE + 1, LIFE_RULESTRING_LIMIT = 8000 };

extern const struct life_family_type life_two_state_family, life_generations_family,
    life_history_family, life_super_family, life_investigator_family, life_ltl_family,
    life_table_family;
extern const struct life_family_type *const life_families[LIFE_FAMILY_COUNT];

/* What the families share. */
enum { LIFE_BOUNDARY_STATE = 6, LIFE_BACKGROUND_COLOUR = 0x303030 };

/* The neighbour that has this bit of a neighbourhood. */
static inline unsigned site_state(const struct life_site *site, int bit)
{
    return site->cell[(1 - bit / 3) * site->stride + 1 - bit % 3];
}

/* Asks the two-state rule underneath. `live_states` has a bit for each state that counts as live.
 */
bool life_site_lives(const struct rule *rule, const struct life_site *site, uint32_t live_states);
/* A bit for each state, below 32, among the neighbours that the rule's shape has. */
uint32_t life_site_neighbour_states(const struct rule *rule, const struct life_site *site);
/* As in Generations: a cell that does not live on counts up through the dying states. */
unsigned life_aged_state(const struct rule *rule, unsigned state, bool lives);
/* States from 1 up get colours in even steps from `first` to `last`. */
uint32_t life_gradient_colour(uint32_t first, uint32_t last, unsigned state, unsigned states);

unsigned life_base_symmetries(const struct rule *rule);  /* of `next` */
unsigned life_marks_symmetries(const struct rule *rule); /* of `next` and the shape */
char *life_format_two_state(char *at, const struct rule *rule);
char *life_format_generations(char *at, const struct rule *rule);
char *life_format_with_marks(char *at, const struct rule *rule);

/* What each state becomes when a board changes family. False if all stay as they are. */
bool life_mark_translation(enum life_family from, enum life_family to, uint8_t map[256]);

#endif
