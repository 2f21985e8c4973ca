#include "lem/analysis/seal.h"

#include <stdlib.h>

#include "base/memory.h"

struct span {
    int x, top, end;
};

struct fill {                /* Spreads from the entrances, a run of a column at a time. */
    struct lem_layer closed; /* steel, or filled */
    struct span *spans;      /* filled, but not yet spread from */
    size_t count, capacity;
};

/* Fills every open run of the column that meets the rows from `top` up to `end`. */
static bool fill_runs(struct fill *fill, int x, int top, int end, struct error *error)
{
    if (x < 0 || x >= fill->closed.width)
        return true;
    for (int y = top; (y = lem_layer_next_row(&fill->closed, x, y, false)) < end;) {
        struct span span = {x, y, lem_layer_next_row(&fill->closed, x, y, true)};
        while (span.top && !layer_get(&fill->closed, x, span.top - 1))
            span.top--;
        lem_layer_fill(&fill->closed, (struct box){x, span.top, 1, span.end - span.top});
        if (!RESERVE(fill->spans, fill->capacity, fill->count + 1, error))
            return false;
        fill->spans[fill->count++] = span;
    }
    return true;
}

/* The row below counts too: an exit may lie in the top row of a steel floor. */
static bool meets(struct span span, const struct lem_layer *exits)
{
    for (int y = span.top; y <= span.end; y += LAYER_WINDOW)
        if (layer_column(exits, span.x, y, MIN(LAYER_WINDOW, span.end + 1 - y)))
            return true;
    return false;
}

bool lem_exits_are_sealed(const struct lem_reach_context *context, bool *sealed,
                          struct error *error)
{
    const struct lem_map *map = &context->level->map;
    struct fill fill = {0};
    bool ok = lem_layer_init_copy(&fill.closed, &map->steel, error);
    for (size_t i = 0; ok && i < map->entrance_count; i++) {
        const struct lem_entrance *entrance = &map->entrances[i];
        ok = fill_runs(&fill, entrance->x, MAX(0, entrance->y - 1), entrance->y + 1, error);
    }
    for (*sealed = true; ok && *sealed && fill.count;) {
        struct span span = fill.spans[--fill.count];
        *sealed = !meets(span, &context->exits);
        ok = fill_runs(&fill, span.x - 1, span.top, span.end, error) &&
             fill_runs(&fill, span.x + 1, span.top, span.end, error);
    }
    lem_layer_free(&fill.closed);
    free(fill.spans);
    return ok;
}
