#include "life/analysis/portrait.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "life/analysis/isometry.h"
#include "life/analysis/names.h"
#include "life/cells/symmetry.h"

/* A view of the board. Only the parity of its generation matters, and a low one cannot overflow. */
static struct board board_at_parity(const struct board *board)
{
    return (struct board){board->cells, board->rule, .generation = board->generation % 2};
}

static bool count_ash(struct portrait *portrait, struct analyst *analyst, const struct ash *ash,
                      struct error *error)
{
    for (size_t i = 0; i < ash->count; i++)
        if (!life_forms_count(analyst->forms, &ash->pieces[i], &portrait->census, error))
            return false;
    return true;
}

static bool describe_object(struct portrait *portrait, struct universe *universe,
                            const struct board *board, struct error *error)
{
    struct motion motion = portrait->motion;
    portrait->kind = motion_moves(motion) ? PATTERN_SPACESHIP
                     : motion.period > 1  ? PATTERN_OSCILLATOR
                                          : PATTERN_STILL_LIFE;
    if (!life_object_code(universe, board, motion, &portrait->code, error))
        return false;
    portrait->name = portrait->code ? life_object_name(&board->rule, portrait->code) : NULL;
    return life_object_measure(universe, board, motion, &portrait->signs, error);
}

/* When all pieces are back at once; 0 if they drift apart, or that takes longer than `limit`. */
static uint64_t common_period(const struct ash *ash, uint64_t limit)
{
    uint128 common = 1;
    for (size_t i = 0; i < ash->count; i++) {
        struct motion motion = ash->pieces[i].orbit->motion;
        uint128 step = common;
        while (common % motion.period)
            common += step;
        if (common > limit || !motion_same_velocity(motion, ash->pieces->orbit->motion))
            return 0;
    }
    return (uint64_t)common;
}

/* A board that was ash all along may be one object, which the search did not see come back. */
static bool describe_ash(struct portrait *portrait, struct analyst *analyst,
                         const struct board *start, const struct ash *ash, struct error *error)
{
    uint64_t onset;
    if (!life_ash_find_onset(ash, analyst->universe, start, &onset, &portrait->final_population,
                             error))
        return false;
    portrait->kind = PATTERN_SETTLES;
    portrait->lifespan = onset - start->generation;
    uint64_t cost;
    if (!life_analysis_cost(start->cells, &cost, error))
        return false;
    uint128 affordable = analysis_effort(&analyst->bounds) / 8 / cost;
    uint64_t period = common_period(ash, (uint64_t)MIN(analyst->bounds.generations, affordable));
    if (!portrait->lifespan &&
        !life_motion_find(analyst->universe, start, (struct motion_limit){.generations = period},
                          &portrait->motion, error))
        return false;
    if (portrait->motion.period)
        return true;
    bool done = count_ash(portrait, analyst, ash, error);
    life_tally_sort(&portrait->census);
    return done;
}

static bool describe_fate(struct portrait *portrait, struct analyst *analyst,
                          const struct board *start, const struct fate *fate, struct error *error)
{
    portrait->generations_tried = fate->generations;
    switch (fate->kind) {
    case FATE_RETURNS:
        return life_motion_find(analyst->universe, start,
                                (struct motion_limit){.generations = fate->generations},
                                &portrait->motion, error);
    case FATE_SETTLES: return describe_ash(portrait, analyst, start, &fate->ash, error);
    case FATE_GROWS:
        portrait->kind = PATTERN_LINEAR_GROWTH;
        portrait->growth = fate->growth;
        portrait->generations_tried = fate->growth.held_until - start->generation;
        return true;
    default: return true;
    }
}

bool life_portrait_take(struct portrait *portrait, struct analyst *analyst,
                        const struct board *board, struct error *error)
{
    *portrait = (struct portrait){0};
    if (!cells_population(board->cells)) {
        portrait->kind = PATTERN_EMPTY;
        return true;
    }
    struct board start = board_at_parity(board);
    struct fate fate;
    bool done =
        life_fate_find(analyst, &start, true, &fate, error) &&
        describe_fate(portrait, analyst, &start, &fate, error) &&
        (!portrait->motion.period || describe_object(portrait, analyst->universe, &start, error)) &&
        life_symmetry_find(board->cells, life_grid_isometries(&board->rule), &portrait->symmetry,
                           error);
    life_ash_clear(&fate.ash);
    return done;
}

static bool count_fate(struct portrait *portrait, struct analyst *analyst, const struct fate *fate,
                       struct error *error)
{
    if (fate->kind == FATE_SETTLES)
        return count_ash(portrait, analyst, &fate->ash, error);
    if (fate->kind != FATE_GROWS)
        return life_tally_add(&portrait->census, "PATHOLOGICAL", 1, "unknown", NULL, error);
    char code[48];
    snprintf(code, sizeof code, "yl%" PRIu64 "_%.0f", fate->growth.period, fate->growth.cells);
    return life_tally_add(&portrait->census, code, 1, "linear growth", NULL, error);
}

bool life_portrait_take_census(struct portrait *portrait, struct analyst *analyst,
                               const struct board *board, struct error *error)
{
    *portrait = (struct portrait){0};
    struct board start = board_at_parity(board);
    struct fate fate;
    bool done = life_fate_find(analyst, &start, false, &fate, error) &&
                count_fate(portrait, analyst, &fate, error);
    life_ash_clear(&fate.ash);
    return done;
}

void life_portrait_clear(struct portrait *portrait)
{
    free(portrait->code);
    life_tally_clear(&portrait->census);
    *portrait = (struct portrait){0};
}
