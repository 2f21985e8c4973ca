#include "life/solver/transition.h"

#include <stdlib.h>

enum { ALL_CELLS = NEIGHBOURHOODS - 1, MOST_NEIGHBOURS = 8 };

/* The subset of `mask` after `subset`, in an order that starts and ends with 0. */
static unsigned next_subset(unsigned subset, unsigned mask)
{
    return (subset - mask) & mask;
}

static bool is_uniform(const struct rule *rule, struct cube cube)
{
    unsigned loose = 0;
    do {
        if (rule_next(rule, cube.alive | loose) != cube.result)
            return false;
    } while ((loose = next_subset(loose, ALL_CELLS & ~cube.fixed)));
    return true;
}

/* Expands the cube greedily, by freeing one cell after another. The centre comes first, as it
 * matters least often. */
static struct cube widest_cube(const struct rule *rule, unsigned neighbourhood)
{
    struct cube cube = {ALL_CELLS, (uint16_t)neighbourhood, rule_next(rule, neighbourhood)};
    for (unsigned i = 0; i < NEIGHBOURHOOD_CELLS; i++) {
        unsigned keep = ~(1u << (CENTRE_BIT + i) % NEIGHBOURHOOD_CELLS);
        struct cube wider = {cube.fixed & keep, cube.alive & keep, cube.result};
        if (is_uniform(rule, wider))
            cube = wider;
    }
    return cube;
}

static void cover_with_cubes(struct transition *transition)
{
    bool covered[NEIGHBOURHOODS] = {0};
    for (unsigned neighbourhood = 0; neighbourhood < NEIGHBOURHOODS; neighbourhood++) {
        if (covered[neighbourhood])
            continue;
        struct cube cube = widest_cube(&transition->rule, neighbourhood);
        transition->cubes[transition->cube_count++] = cube;
        unsigned loose = 0;
        do {
            covered[cube.alive | loose] = true;
        } while ((loose = next_subset(loose, ALL_CELLS & ~cube.fixed)));
    }
}

static bool lives(const struct transition *transition, bool alive, int32_t count)
{
    return transition->living_counts[alive] >> count & 1;
}

void life_transition_init(struct transition *transition, const struct rule *rule)
{
    *transition = (struct transition){.rule = *rule, .cap = 1};
    cover_with_cubes(transition);
    transition->by_counts =
        life_rule_to_counts(rule, &transition->living_counts[0], &transition->living_counts[1]);
    for (int32_t count = 1; count <= MOST_NEIGHBOURS; count++)
        for (int alive = 0; alive < 2; alive++)
            if (lives(transition, alive, count) != lives(transition, alive, count - 1))
                transition->cap = count;
}

static literal has_state(literal cell, bool alive)
{
    return alive ? cell : -cell;
}

/* `given` is the cube of the cells that are constants. */
static void add_cubes(const struct transition *transition, struct formula *formula,
                      const literal *before, struct cube given, literal after)
{
    literal negations[2][NEIGHBOURHOOD_CELLS]; /* that a cell is dead, and that it is alive */
    for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++) {
        negations[0][bit] = before[bit];
        negations[1][bit] = -before[bit];
    }
    for (size_t i = 0; i < transition->cube_count; i++) {
        struct cube cube = transition->cubes[i];
        if (has_state(after, cube.result) == LITERAL_TRUE ||
            (cube.alive ^ given.alive) & cube.fixed & given.fixed)
            continue;
        literal clause[NEIGHBOURHOOD_CELLS + 1];
        size_t size = 0;
        clause[size++] = has_state(after, cube.result);
        for (unsigned rest = cube.fixed & ~given.fixed; rest; rest &= rest - 1) {
            int bit = __builtin_ctz(rest);
            clause[size++] = negations[cube.alive >> bit & 1][bit];
        }
        life_formula_add(formula, clause, size);
    }
}

/* Cells are paired off along each axis, an even coordinate with the odd one after it. Three of the
 * four pairs of neighbours, and one of the two halves, are then those of other cells too. */
static struct unary_count count_neighbours(struct formula *formula, struct point place,
                                           const literal *before, int32_t cap)
{
    const literal *centre = &before[CENTRE_BIT];
    int across = place.x & 1 ? 1 : -1, along = place.y & 1 ? 3 : -3; /* toward the partners */
    const int pairs[4][2] = {
        {-1, along - 1}, {1, along + 1}, {-along, -along + across}, {-along - across, along}};
    struct unary_count sums[4];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        sums[i] = life_formula_sum(formula, life_count_of(centre[pairs[i][0]]),
                                   life_count_of(centre[pairs[i][1]]), cap);
    struct unary_count sides = life_formula_sum(formula, sums[0], sums[1], cap);
    struct unary_count rest = life_formula_sum(formula, sums[2], sums[3], cap);
    return life_formula_sum(formula, sides, rest, cap);
}

/* A clause for each longest run of counts that are all in `counts`. */
static void add_runs(struct formula *formula, struct unary_count neighbours, int32_t cap,
                     unsigned counts, literal unless, literal result)
{
    for (int32_t low = 0, past; low <= cap; low = past + 1) {
        for (past = low; past <= cap && counts >> past & 1;)
            past++;
        if (past > low)
            FORMULA_ADD(formula, -life_count_at_least(neighbours, low),
                        life_count_at_least(neighbours, past), unless, result);
    }
}

static void add_counts(const struct transition *transition, struct formula *formula,
                       struct point place, const literal *before, literal after)
{
    int32_t cap = transition->cap;
    struct unary_count neighbours = count_neighbours(formula, place, before, cap);
    for (int result = 0; result < 2; result++) {
        unsigned flip = result ? 0 : ~0u;
        unsigned if_dead = transition->living_counts[0] ^ flip;
        unsigned if_alive = transition->living_counts[1] ^ flip, either = if_dead & if_alive;
        literal outcome = has_state(after, result);
        add_runs(formula, neighbours, cap, either, LITERAL_FALSE, outcome);
        if (if_dead != either)
            add_runs(formula, neighbours, cap, if_dead, before[CENTRE_BIT], outcome);
        if (if_alive != either)
            add_runs(formula, neighbours, cap, if_alive, -before[CENTRE_BIT], outcome);
    }
}

void life_transition_add(const struct transition *transition, struct formula *formula,
                         struct point place, const literal before[NEIGHBOURHOOD_CELLS],
                         literal after)
{
    struct cube given = {0};
    for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++) {
        given.fixed |= (unsigned)(abs(before[bit]) == LITERAL_TRUE) << bit;
        given.alive |= (unsigned)(before[bit] == LITERAL_TRUE) << bit;
    }
    if (given.fixed == ALL_CELLS)
        FORMULA_ADD(formula, has_state(after, rule_next(&transition->rule, given.alive)));
    else if (transition->by_counts && abs(after) != LITERAL_TRUE)
        add_counts(transition, formula, place, before, after);
    else
        add_cubes(transition, formula, before, given, after);
}
