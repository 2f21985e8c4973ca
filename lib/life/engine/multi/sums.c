#include "life/engine/multi/sums.h"

#include <stdlib.h>

#include "base/memory.h"

enum { TERMS_LIKE_A_DIRECTION = 2 }; /* in cost */

/* Weights in reading order, with room around them for their differences. */
struct weight_matrix {
    int32_t *values;
    int reach; /* from the centre to a side */
    size_t side, area;
};

static size_t flat_offset(const struct weight_matrix *matrix, struct sum_direction direction)
{
    return (size_t)((ptrdiff_t)matrix->side * direction.dy + direction.dx);
}

static size_t count_differences(const struct weight_matrix *matrix, struct sum_direction direction)
{
    size_t offset = flat_offset(matrix, direction), count = 0;
    for (size_t i = 0; i + offset < matrix->area; i++)
        count += matrix->values[i] != matrix->values[i + offset];
    return count;
}

static void take_differences(struct weight_matrix *matrix, struct sum_direction direction)
{
    size_t offset = flat_offset(matrix, direction);
    for (size_t i = 0; i + offset < matrix->area; i++)
        matrix->values[i] -= matrix->values[i + offset];
}

/* False if no further direction pays. */
static bool add_direction(struct sum_formula *formula, struct weight_matrix *matrix)
{
    static const struct sum_direction choices[] = {{1, 1}, {-1, 1}, {0, 1}, {0, 2}, {1, 0}};
    const struct sum_direction *best = NULL;
    size_t fewest = formula->term_count;
    for (size_t i = 0; i < COUNT_OF(choices) - formula->along_rows; i++) {
        size_t count = count_differences(matrix, choices[i]);
        if (count < fewest && count + TERMS_LIKE_A_DIRECTION < formula->term_count) {
            fewest = count;
            best = &choices[i];
        }
    }
    if (!best)
        return false;
    take_differences(matrix, *best);
    formula->term_count = fewest;
    if (best->dy)
        formula->directions[formula->direction_count++] = *best;
    else
        formula->along_rows = true;
    return true;
}

static bool list_terms(struct sum_formula *formula, const struct weight_matrix *matrix,
                       struct error *error)
{
    struct sum_term *term = formula->terms = bt_allocate(formula->term_count, sizeof *term, error);
    for (size_t i = 0; term && i < matrix->area; i++)
        if (matrix->values[i])
            *term++ = (struct sum_term){(int)(i % matrix->side) - matrix->reach,
                                        (int)(i / matrix->side) - matrix->reach, matrix->values[i]};
    return term;
}

static bool compile_formula(struct sum_formula *formula, const struct life_ltl *ltl,
                            bool transposed, bool flipped, struct error *error)
{
    struct weight_matrix matrix = {.reach = ltl->range + SUM_OVERHANG};
    matrix.side = 2 * (size_t)matrix.reach + 1;
    matrix.area = matrix.side * matrix.side;
    if (!(matrix.values = bt_allocate(matrix.area, sizeof *matrix.values, error)))
        return false;
    int32_t *centre = matrix.values + matrix.area / 2;
    for (int dy = -ltl->range; dy <= ltl->range; dy++)
        for (int dx = -ltl->range; dx <= ltl->range; dx++) {
            int across = transposed ? dy : dx, down = transposed ? dx : dy;
            int weight = life_ltl_weight(ltl, across, flipped ? -down : down);
            centre[dy * (ptrdiff_t)matrix.side + dx] = weight;
            formula->term_count += weight != 0;
        }
    while (formula->direction_count < MOST_DIRECTIONS && add_direction(formula, &matrix))
        ;
    bool done = list_terms(formula, &matrix, error);
    free(matrix.values);
    return done;
}

static bool list_ranges(struct sum_ranges *ranges, const struct life_ltl *ltl, bool alive,
                        unsigned parity, struct error *error)
{
    for (int32_t sum = ltl->lowest_sum; sum <= ltl->highest_sum; sum++) {
        if (!life_ltl_lives(ltl, alive, sum, parity))
            continue;
        if (ranges->count && ranges->items[ranges->count - 1].last == sum - 1)
            ranges->items[ranges->count - 1].last = sum;
        else if (RESERVE(ranges->items, ranges->capacity, ranges->count + 1, error))
            ranges->items[ranges->count++] = (struct sum_range){sum, sum};
        else
            return false;
    }
    return true;
}

struct sum_plan *life_sum_plan_new(const struct life_ltl *ltl, bool transposed, struct error *error)
{
    struct sum_plan *plan = bt_allocate(1, sizeof *plan, error);
    if (!plan)
        return NULL;
    plan->ltl = ltl;
    plan->wide = (int64_t)ltl->highest_sum - ltl->lowest_sum >= UINT16_MAX;
    for (unsigned byte = 0; byte < 256; byte++)
        for (unsigned bit = 0, sum = 0; bit < 8; bit++) {
            plan->spread[false][byte][bit] = byte >> bit & 1;
            plan->spread[true][byte][bit] = (uint16_t)(sum += byte >> bit & 1);
        }
    bool done = true;
    for (int flipped = 0; done && flipped <= ltl->triangular; flipped++)
        done = compile_formula(&plan->formulas[flipped], ltl, transposed, flipped, error);
    for (unsigned i = 0; done && i < 4; i++)
        done = list_ranges(&plan->lives[i / 2][i % 2], ltl, i % 2, i / 2, error);
    if (done)
        return plan;
    life_sum_plan_free(plan);
    return NULL;
}

void life_sum_plan_free(struct sum_plan *plan)
{
    if (!plan)
        return;
    for (int i = 0; i < 2; i++) {
        free(plan->formulas[i].terms);
        free(plan->lives[i][false].items);
        free(plan->lives[i][true].items);
    }
    free(plan);
}
