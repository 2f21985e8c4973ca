#include "life/cells/edit.h"

#include "life/cells/states.h"

const char *life_combination_name(size_t index)
{
    static const char *const names[] = {[COMBINE_OR] = "or",
                                        [COMBINE_XOR] = "xor",
                                        [COMBINE_AND] = "and",
                                        [COMBINE_MINUS] = "minus"};
    return index < COUNT_OF(names) ? names[index] : NULL;
}

/* Adds the cells that `plane` has and `other` lacks. Either may be NULL, which is empty. */
static bool add_excess(struct cells *sum, const struct cells *plane, const struct cells *other,
                       struct error *error)
{
    if (!plane || !other)
        return !plane || life_cells_add(sum, plane, error);
    struct cells *excess = life_cells_masked(plane, other, false, error);
    bool done = excess && life_cells_add(sum, excess, error);
    cells_free(excess);
    return done;
}

static bool keep_differences(struct cells **cells, const struct cells *more, struct error *error)
{
    struct cells *differ = cells_new(error);
    bool done = differ;
    for (unsigned bit = 0; done && bit < LIFE_PLANE_LIMIT; bit++) {
        const struct cells *own = life_cells_plane(*cells, bit),
                           *other = life_cells_plane(more, bit);
        done = add_excess(differ, own, other, error) && add_excess(differ, other, own, error);
    }
    done = done && life_cells_add(*cells, more, error) &&
           life_cells_replace(cells, life_cells_masked(*cells, differ, true, error));
    cells_free(differ);
    return done;
}

/* Works on the part under `more`, so that the cost does not follow the whole of `cells`. */
static bool toggle(struct cells *cells, const struct cells *more, struct error *error)
{
    struct cells *part = life_cells_masked(cells, more, true, error);
    bool done = part && keep_differences(&part, more, error) &&
                life_cells_subtract(cells, more, error) && life_cells_add(cells, part, error);
    cells_free(part);
    return done;
}

bool life_cells_combine(struct cells **cells, enum life_combination how, const struct cells *more,
                        struct error *error)
{
    if (how == COMBINE_OR)
        return life_cells_add(*cells, more, error);
    if (how == COMBINE_XOR)
        return toggle(*cells, more, error);
    if (how == COMBINE_MINUS)
        return life_cells_subtract(*cells, more, error);
    return life_cells_replace(cells, life_cells_masked(*cells, more, true, error));
}

bool life_cells_erase(struct cells **cells, struct box box, struct error *error)
{
    struct cells *inside = cells_clipped(*cells, box, error);
    bool done = inside && life_cells_subtract(*cells, inside, error);
    cells_free(inside);
    return done;
}
