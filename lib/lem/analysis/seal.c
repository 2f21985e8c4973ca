#include "lem/analysis/seal.h"

#include <stdlib.h>

#include "base/memory.h"

struct fill { /* Spreads from the entrances, a run of a column at a time. */
    const struct level_map *map;
    struct layer closed; /* steel, or filled */
    struct span {
        int x, top, end;
    } * spans; /* filled, but not yet spread from */
    size_t count, capacity;
};

/* Fills every open run of the column that meets the rows from `top` up to `end`. */
static bool fill_runs(struct fill *fill, int x, int top, int end, struct error *error)
{
    if (x < 0 || x >= fill->map->width)
        return true;
    for (int y = top; (y = layer_next_row(&fill->closed, x, y, false)) < end;) {
        struct span span = {x, y, layer_next_row(&fill->closed, x, y, true)};
        while (span.top && !layer_get(&fill->closed, x, span.top - 1))
            span.top--;
        layer_fill(&fill->closed, (struct box){x, span.top, 1, span.end - span.top});
        if (!RESERVE(fill->spans, fill->capacity, fill->count + 1, error))
            return false;
        fill->spans[fill->count++] = span;
    }
    return true;
}

/* An exit that lies in the top row of a steel floor is open if the row above is. */
static bool is_filled_near(const struct fill *fill, struct box exit)
{
    for (int x = (int)exit.x; x < exit.x + exit.width; x++)
        for (int y = (int)exit.y - 1; y < exit.y + exit.height; y++)
            if (layer_get(&fill->closed, x, y) && !layer_get(&fill->map->steel, x, y))
                return true;
    return false;
}

bool map_is_sealed(const struct level_map *map, bool *sealed, struct error *error)
{
    struct fill fill = {.map = map};
    bool ok = layer_init_copy(&fill.closed, &map->steel, error);
    for (size_t i = 0; ok && i < map->entrance_count; i++) {
        const struct frame_entrance *entrance = &map->entrances[i];
        ok = fill_runs(&fill, entrance->x, MAX(0, entrance->y - 1), entrance->y + 1, error);
    }
    while (ok && fill.count) {
        struct span span = fill.spans[--fill.count];
        ok = fill_runs(&fill, span.x - 1, span.top, span.end, error) &&
             fill_runs(&fill, span.x + 1, span.top, span.end, error);
    }
    *sealed = true;
    for (size_t i = 0; ok && *sealed && i < map->zone_count; i++)
        *sealed = map->zones[i].kind != ZONE_EXIT || !is_filled_near(&fill, map->zones[i].box);
    layer_free(&fill.closed);
    free(fill.spans);
    return ok;
}
