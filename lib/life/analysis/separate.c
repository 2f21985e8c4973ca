#include "life/analysis/separate.h"

#include <stdlib.h>
#include <string.h>

#include "life/analysis/isometry.h"
#include "life/analysis/sets.h"
#include "life/analysis/surface.h"

/* Past either of these, the search takes the first way that it sees. */
enum { SEARCH_DEPTH = 24, SEARCH_KNOT_VISITS = 1 << 22 };

struct knot {
    uint32_t members[NEIGHBOURHOOD_CELLS]; /* for each live bit: its cell, and later its island */
    uint16_t alive;
    uint8_t parity;
};

struct separation {
    const struct orbit *orbit;
    struct rule rules[2]; /* by parity */
    unsigned inputs;      /* the neighbours that the rule looks at */
    uint32_t *cells;      /* sets of the cells of all phases, in order */
    struct knot *knots;
    size_t knot_count, knot_capacity;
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

/* Looks round the cells of one phase, at centres that come in reading order. */
struct scanner {
    const struct grid *grid;
    const struct points *phase;
    size_t first;      /* the number of the phase's first cell */
    size_t cursors[3]; /* in the rows above, at and below the centre */
};

static void add_member(struct knot *knot, unsigned bit, size_t number)
{
    knot->alive |= 1u << bit;
    knot->members[bit] = (uint32_t)number;
}

static struct knot look_over_edge(const struct scanner *scanner, struct point centre)
{
    struct knot knot = {0};
    struct point cell;
    for (unsigned bit = 0; bit < NEIGHBOURHOOD_CELLS; bit++) {
        size_t index = surface_neighbour(scanner->grid, centre, bit, &cell)
                           ? life_points_find(scanner->phase, cell)
                           : NOWHERE;
        if (index != NOWHERE)
            add_member(&knot, bit, scanner->first + index);
    }
    return knot;
}

static struct knot look_around(struct scanner *scanner, struct point centre)
{
    if (!life_surface_is_flat(scanner->grid, (struct box){centre.x, centre.y, 1, 1}))
        return look_over_edge(scanner, centre);
    struct knot knot = {0};
    const struct point *at = scanner->phase->at;
    size_t count = scanner->phase->count;
    for (int dy = -1; dy <= 1; dy++) {
        size_t *cursor = &scanner->cursors[dy + 1];
        while (*cursor < count && point_before(at[*cursor], point_moved(centre, -1, dy)))
            ++*cursor;
        for (size_t i = *cursor; i < count && point_before(at[i], point_moved(centre, 2, dy)); i++)
            add_member(&knot, (unsigned)(CENTRE_BIT - 3 * dy - (at[i].x - centre.x)),
                       scanner->first + i);
    }
    return knot;
}

/* Most knots are known at once to lie within one island, and need no room. */
static bool may_join_islands(const struct knot *knot, uint32_t *cells)
{
    uint32_t island = sets_first(cells, knot->members[__builtin_ctz(knot->alive)]);
    for (unsigned rest = knot->alive; rest; rest &= rest - 1)
        if (sets_first(cells, knot->members[__builtin_ctz(rest)]) != island)
            return true;
    return false;
}

static bool trace_phase(struct separation *work, uint64_t t, size_t first, unsigned parity,
                        const struct points *centres, struct error *error)
{
    const struct rule *rule = &work->rules[parity];
    const struct points *phase = &work->orbit->phases[t];
    struct point shift;
    const struct points *next = orbit_phase(work->orbit, (int64_t)t + 1, &shift);
    size_t next_first = next == work->orbit->phases ? 0 : first + phase->count;
    struct scanner scanner = {&rule->grid, phase, .first = first};
    for (size_t i = 0; i < centres->count; i++) {
        struct knot knot = look_around(&scanner, centres->at[i]);
        knot.parity = (uint8_t)parity;
        knot.alive &= work->inputs;
        if (rule_next(rule, knot.alive)) {
            struct point child = point_moved(centres->at[i], -shift.x, -shift.y);
            size_t index = life_points_find(next, life_surface_wrap(&rule->grid, child));
            for (unsigned rest = knot.alive; rest && index != NOWHERE; rest &= rest - 1)
                sets_join(work->cells, next_first + index, knot.members[__builtin_ctz(rest)]);
        } else if (some_part_lives(rule, knot.alive) && may_join_islands(&knot, work->cells)) {
            if (!RESERVE(work->knots, work->knot_capacity, work->knot_count + 1, error))
                return false;
            work->knots[work->knot_count++] = knot;
        }
    }
    return true;
}

static bool trace(struct separation *work, uint64_t generation, struct error *error)
{
    struct points centres = {0};
    bool done = true;
    for (size_t t = 0, first = 0; done && t < work->orbit->motion.period; t++) {
        struct cells *near =
            life_surface_spread(&work->rules[0].grid, &work->orbit->phases[t], error);
        done = near && life_points_read(&centres, near, error) &&
               trace_phase(work, t, first, (generation + t) % 2, &centres, error);
        cells_free(near);
        first += work->orbit->phases[t].count;
    }
    life_points_clear(&centres);
    return done;
}

/* Knots within one island are always loose, and are dropped. */
static void number_islands(struct separation *work)
{
    work->island_count = sets_number(work->cells, work->orbit->cell_count);
    size_t kept = 0;
    for (size_t i = 0; i < work->knot_count; i++) {
        struct knot knot = work->knots[i];
        bool mixed = false;
        for (unsigned rest = knot.alive; rest; rest &= rest - 1) {
            uint32_t *member = &knot.members[__builtin_ctz(rest)];
            *member = work->cells[*member];
            mixed |= *member != knot.members[__builtin_ctz(knot.alive)];
        }
        if (mixed)
            work->knots[kept++] = knot;
    }
    work->knot_count = kept;
}

/* The part that would bring a knot to life, and then those that could be joined to it. */
struct choice {
    uint32_t parts[NEIGHBOURHOOD_CELLS];
    size_t count; /* 0 if the knot is loose */
};

static struct choice examine(const struct separation *work, const struct knot *knot, uint32_t *sets)
{
    struct choice choice = {0};
    unsigned shares[NEIGHBOURHOOD_CELLS] = {0};
    for (unsigned rest = knot->alive; rest; rest &= rest - 1) {
        uint32_t part = sets_first(sets, knot->members[__builtin_ctz(rest)]);
        size_t i = 0;
        while (i < choice.count && choice.parts[i] != part)
            i++;
        choice.parts[i] = part;
        choice.count = MAX(choice.count, i + 1);
        shares[i] |= rest & -rest;
    }
    for (size_t i = 0; i < choice.count; i++)
        if (rule_next(&work->rules[knot->parity], shares[i])) {
            uint32_t culprit = choice.parts[i];
            choice.parts[i] = choice.parts[0];
            choice.parts[0] = culprit;
            return choice;
        }
    return (struct choice){0};
}

/* Makes the joins that leave no choice, or with `hasty` all. Returns a choice that remains. */
static struct choice join_forced(struct separation *work, uint32_t *sets, size_t *parts, bool hasty)
{
    struct choice open;
    size_t before;
    do {
        before = *parts;
        open.count = 0;
        work->visits += work->knot_count + work->island_count;
        for (size_t i = 0; i < work->knot_count; i++) {
            struct choice choice = examine(work, &work->knots[i], sets);
            if (choice.count == 2 || (choice.count && hasty))
                *parts -= sets_join(sets, choice.parts[0], choice.parts[1]);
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
    struct choice choice = join_forced(work, sets, &parts, depth == SEARCH_DEPTH);
    if (!choice.count && parts > work->most_parts) {
        work->most_parts = parts;
        memcpy(work->best, sets, bytes);
    }
    for (size_t i = 1; i < choice.count && parts - 1 > work->most_parts; i++) {
        if (work->most_parts && work->visits > SEARCH_KNOT_VISITS)
            break;
        uint32_t *trial = bt_allocate(1, bytes, error);
        if (!trial)
            return false;
        sets_join(memcpy(trial, sets, bytes), choice.parts[0], choice.parts[i]);
        bool done = search(work, trial, parts - 1, depth + 1, error);
        free(trial);
        if (!done)
            return false;
    }
    return true;
}

static bool untie(struct separation *work, struct groups *parts, struct error *error)
{
    number_islands(work);
    uint32_t *sets = sets_new(work->island_count, error);
    bool done = sets && (work->best = sets_new(work->island_count, error)) &&
                search(work, sets, work->island_count, 0, error);
    free(sets);
    if (!done)
        return false;
    size_t count = sets_number(work->best, work->island_count);
    for (size_t i = 0; i < work->orbit->phases->count; i++)
        work->cells[i] = work->best[work->cells[i]];
    return life_groups_deal(parts, work->orbit->phases, work->cells, count, error);
}

bool life_orbit_separate(const struct orbit *orbit, const struct rule *rule, uint64_t generation,
                         struct groups *parts, struct error *error)
{
    struct separation work = {
        orbit,
        {life_rule_for_stored_cells(rule, 0), life_rule_for_stored_cells(rule, 1)},
        .inputs = life_rule_inputs(rule),
        .cells = sets_new(orbit->cell_count, error)};
    bool done = work.cells && trace(&work, generation, error) && untie(&work, parts, error);
    free(work.cells);
    free(work.knots);
    free(work.best);
    return done;
}
