#include "life/analysis/separate.h"

#include <stdlib.h>
#include <string.h>

#include "life/analysis/neighbourhoods.h"
#include "life/analysis/union_find.h"

/* Past either of these, the search takes the first way that it sees. */
enum { SEARCH_DEPTH = 24, SEARCH_CONSTRAINT_VISITS = 1 << 22 };

struct separation_constraint {
    uint32_t members[NEIGHBOURHOOD_CELLS]; /* for each live bit: its cell, and later its island */
    uint16_t alive;
    uint8_t parity;
};

struct separation {
    const struct orbit *orbit;
    struct rule rules[2]; /* by parity */
    unsigned inputs;      /* the neighbours that the rule looks at */
    uint32_t *cells;      /* sets of the cells of all phases, in order */
    struct separation_constraint *constraints;
    size_t constraint_count, constraint_capacity;
    size_t island_count, most_parts, visits;
    uint32_t *best; /* sets of islands */
};

static bool some_part_lives(const struct rule *rule, unsigned alive)
{
    for (unsigned part = alive; part; part = (part - 1) & alive)
        if (rule_next(rule, part))
            return true;
    return false;
}

/* Most constraints are known at once to lie within one island, and need no room. */
static bool may_join_islands(const struct separation_constraint *constraint, uint32_t *cells)
{
    uint32_t island = union_find_root(cells, constraint->members[__builtin_ctz(constraint->alive)]);
    for (unsigned rest = constraint->alive; rest; rest &= rest - 1)
        if (union_find_root(cells, constraint->members[__builtin_ctz(rest)]) != island)
            return true;
    return false;
}

struct phase_trace {
    struct separation *work;
    const struct points *next;
    struct point shift;       /* of the next phase */
    size_t first, next_first; /* the numbers of the two phases' first cells */
    size_t expected;          /* the index of the next child, unless an edge puts it out of order */
    uint8_t parity;
};

static bool trace_cell(void *context, const struct life_neighbourhood *seen, struct error *error)
{
    struct phase_trace *phase = context;
    struct separation *work = phase->work;
    const struct rule *rule = &work->rules[phase->parity];
    struct separation_constraint constraint = {.alive = (uint16_t)(seen->alive & work->inputs),
                                               .parity = phase->parity};
    for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++)
        constraint.members[bit] = (uint32_t)(phase->first + seen->members[bit]);
    if (rule_next(rule, constraint.alive)) {
        struct point child = point_moved(seen->centre, -phase->shift.x, -phase->shift.y);
        size_t index = phase->expected;
        if (index >= phase->next->count || !point_equal(phase->next->at[index], child))
            index = life_points_find(phase->next, life_surface_wrap(&rule->grid, child));
        phase->expected = index + 1;
        for (unsigned rest = constraint.alive; rest && index != NOWHERE; rest &= rest - 1)
            union_find_join(work->cells, phase->next_first + index,
                            constraint.members[__builtin_ctz(rest)]);
    } else if (some_part_lives(rule, constraint.alive) &&
               may_join_islands(&constraint, work->cells)) {
        if (!RESERVE(work->constraints, work->constraint_capacity, work->constraint_count + 1,
                     error))
            return false;
        work->constraints[work->constraint_count++] = constraint;
    }
    return true;
}

static bool trace(struct separation *work, uint64_t generation, struct error *error)
{
    const struct orbit *orbit = work->orbit;
    struct phase_trace phase = {.work = work};
    for (uint64_t t = 0; t < orbit->motion.period; t++) {
        phase.first = phase.next_first;
        phase.next = orbit_phase(orbit, (int64_t)t + 1, &phase.shift);
        phase.next_first = phase.next == orbit->phases ? 0 : phase.first + orbit->phases[t].count;
        phase.parity = (generation + t) % 2;
        if (!life_each_neighbourhood(&orbit->phases[t], &work->rules[0].grid, trace_cell, &phase,
                                     error))
            return false;
    }
    return true;
}

/* Constraints within one island always hold, and are dropped. */
static void number_islands(struct separation *work)
{
    work->island_count = union_find_number(work->cells, work->orbit->cell_count);
    size_t kept = 0;
    for (size_t i = 0; i < work->constraint_count; i++) {
        struct separation_constraint constraint = work->constraints[i];
        bool mixed = false;
        for (unsigned rest = constraint.alive; rest; rest &= rest - 1) {
            uint32_t *member = &constraint.members[__builtin_ctz(rest)];
            *member = work->cells[*member];
            mixed |= *member != constraint.members[__builtin_ctz(constraint.alive)];
        }
        if (mixed)
            work->constraints[kept++] = constraint;
    }
    work->constraint_count = kept;
}

/* The part that would bring a constraint to life, and then those that could be joined to it. */
struct separation_choice {
    uint32_t parts[NEIGHBOURHOOD_CELLS];
    size_t count; /* 0 if the constraint holds */
};

static struct separation_choice examine(const struct separation *work,
                                        const struct separation_constraint *constraint,
                                        uint32_t *sets)
{
    struct separation_choice choice = {0};
    unsigned shares[NEIGHBOURHOOD_CELLS] = {0};
    for (unsigned rest = constraint->alive; rest; rest &= rest - 1) {
        uint32_t part = union_find_root(sets, constraint->members[__builtin_ctz(rest)]);
        size_t i = 0;
        while (i < choice.count && choice.parts[i] != part)
            i++;
        choice.parts[i] = part;
        choice.count = MAX(choice.count, i + 1);
        shares[i] |= rest & -rest;
    }
    for (size_t i = 0; i < choice.count; i++)
        if (rule_next(&work->rules[constraint->parity], shares[i])) {
            uint32_t offender = choice.parts[i];
            choice.parts[i] = choice.parts[0];
            choice.parts[0] = offender;
            return choice;
        }
    return (struct separation_choice){0};
}

/* Makes the joins that leave no choice, or with `greedy` all. Returns a choice that remains. */
static struct separation_choice join_forced(struct separation *work, uint32_t *sets, size_t *parts,
                                            bool greedy)
{
    struct separation_choice open;
    size_t before;
    do {
        before = *parts;
        open.count = 0;
        work->visits += work->constraint_count + work->island_count;
        for (size_t i = 0; i < work->constraint_count; i++) {
            struct separation_choice choice = examine(work, &work->constraints[i], sets);
            if (choice.count == 2 || (choice.count && greedy))
                *parts -= union_find_join(sets, choice.parts[0], choice.parts[1]);
            else if (!open.count)
                open = choice;
        }
    } while (*parts < before);
    return open;
}

static bool search(struct separation *work, uint32_t *sets, size_t parts, int depth,
                   struct error *error)
{
    size_t bytes = work->island_count * sizeof *sets;
    struct separation_choice choice = join_forced(work, sets, &parts, depth == SEARCH_DEPTH);
    if (!choice.count && parts > work->most_parts) {
        work->most_parts = parts;
        memcpy(work->best, sets, bytes);
    }
    for (size_t i = 1; i < choice.count && parts - 1 > work->most_parts; i++) {
        if (work->most_parts && work->visits > SEARCH_CONSTRAINT_VISITS)
            break;
        uint32_t *trial = bt_allocate(1, bytes, error);
        if (!trial)
            return false;
        union_find_join(memcpy(trial, sets, bytes), choice.parts[0], choice.parts[i]);
        bool done = search(work, trial, parts - 1, depth + 1, error);
        free(trial);
        if (!done)
            return false;
    }
    return true;
}

static bool choose_parts(struct separation *work, struct life_partition *parts, struct error *error)
{
    number_islands(work);
    uint32_t *sets = union_find_new(work->island_count, error);
    bool done = sets && (work->best = union_find_new(work->island_count, error)) &&
                search(work, sets, work->island_count, 0, error);
    free(sets);
    if (!done)
        return false;
    size_t count = union_find_number(work->best, work->island_count);
    return life_partition_by_labels(parts, work->orbit->phases, work->cells, work->best, count,
                                    error);
}

bool life_orbit_separate(const struct orbit *orbit, const struct rule *rule, unsigned inputs,
                         uint64_t generation, struct life_partition *parts, struct error *error)
{
    struct separation work = {
        orbit,
        {life_rule_for_stored_cells(rule, 0), life_rule_for_stored_cells(rule, 1)},
        .inputs = inputs,
        .cells = union_find_new(orbit->cell_count, error)};
    bool done = work.cells && trace(&work, generation, error) && choose_parts(&work, parts, error);
    free(work.cells);
    free(work.constraints);
    free(work.best);
    return done;
}
