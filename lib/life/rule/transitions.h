/* The transitions of a @TABLE, on their way from its lines to the bit sets that are searched. Each
 * is added in every arrangement that the table's symmetry allows. The first that matches a
 * neighbourhood decides it, and with none the cell stays as it is. */
#ifndef BOARDTOOLS_LIFE_RULE_TRANSITIONS_H
#define BOARDTOOLS_LIFE_RULE_TRANSITIONS_H

#include "life/rule/table.h"

enum {
    LIFE_TRANSITION_LIMIT = 1 << 22, /* with their symmetries and bound variables written out */
    LIFE_VARIABLE_LIMIT = 60000,
};

/* The neighbours of a transition form a ring, which a symmetry turns or reflects. */
struct life_table_symmetry {
    unsigned turns;
    bool reflects, permutes;
};

struct life_transition {
    uint16_t
        inputs[9]; /* The centre is first. Below 256 each is a state, and else a set of them. */
    uint8_t output;
};

struct life_state_set {
    uint64_t words[4];
};

struct life_transitions { /* Starts zeroed, but for the table and the symmetry. */
    struct life_table *table;
    struct life_table_symmetry symmetry;
    struct life_state_set *sets; /* from input 256 on */
    struct life_transition *list;
    size_t set_count, set_capacity, count, capacity;
};

/* Gives the input that stands for the set. */
bool life_transitions_add_set(struct life_transitions *all, const struct life_state_set *set,
                              uint16_t *input, struct error *error);
bool life_transitions_add(struct life_transitions *all, struct life_transition transition,
                          struct error *error);
/* Makes them the table's. */
bool life_transitions_pack(const struct life_transitions *all, struct error *error);
void life_transitions_clear(struct life_transitions *all);

#endif
