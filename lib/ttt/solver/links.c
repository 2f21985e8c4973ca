#include "ttt/solver/links.h"

#include <stdlib.h>

#include "base/memory.h"

enum { LIST_COUNT = 2 * TTT_COUNTS * TTT_COUNTS * 2 };

struct route { /* what one list is about */
    enum ttt_axis axis;
    enum ttt_side side;
    const struct ttt_family *from, *to;
    unsigned stride; /* 0 if the list is not needed */
};

static unsigned one_further(unsigned stones, enum ttt_way way)
{
    return way == TTT_TO_CHILDREN ? stones + 1 : stones - 1;
}

static struct route route_of(const struct ttt_index *index, enum ttt_way way, size_t number)
{
    struct route route = {.axis = number / 2 / TTT_COUNTS / TTT_COUNTS, .side = number % 2};
    const struct ttt_half *half = &index->halves[route.axis];
    unsigned stones[2] = {number / 2 / TTT_COUNTS % TTT_COUNTS, number / 2 % TTT_COUNTS};
    unsigned cells = ttt_count(half->cells), empty = cells - stones[TTT_X] - stones[TTT_O];
    unsigned moves = way == TTT_TO_CHILDREN ? empty : stones[route.side];
    route.from = &half->families[stones[TTT_X]][stones[TTT_O]];
    stones[route.side] = one_further(stones[route.side], way);
    if (stones[route.side] >= TTT_COUNTS)
        return route;
    route.to = &half->families[stones[TTT_X]][stones[TTT_O]];
    if (route.from->used && route.to->used)
        route.stride = index->game.gravity ? MIN(moves, cells / index->game.height) : moves;
    return route;
}

static struct ttt_link_list *list_of(struct ttt_links *links, const struct route *route)
{
    const unsigned *stones = route->from->stones;
    return &links->lists[route->axis][stones[TTT_X]][stones[TTT_O]][route->side];
}

uint64_t ttt_links_bytes(const struct ttt_index *index, enum ttt_way way)
{
    uint64_t bytes = sizeof(struct ttt_links);
    for (size_t number = 0; number < LIST_COUNT; number++) {
        struct route route = route_of(index, way, number);
        bytes += route.from->count * route.stride * sizeof(uint32_t);
    }
    return bytes;
}

static uint32_t moves_from(const struct ttt_links *links, const struct route *route,
                           ttt_pattern pattern)
{
    const struct ttt_index *index = links->index;
    uint32_t occupied = ttt_pattern_cells(pattern);
    return links->way == TTT_TO_CHILDREN
               ? ttt_open_cells(&index->game, occupied) & index->halves[route->axis].cells
               : ttt_top_cells(&index->game, occupied) & ttt_pattern_stones(pattern, route->side);
}

static void fill_list(void *context, size_t number, unsigned worker)
{
    struct ttt_links *links = context;
    struct route route = route_of(links->index, links->way, number);
    uint32_t *link = list_of(links, &route)->links;
    (void)worker;
    for (size_t i = 0; route.stride && i < route.from->count; i++) {
        ttt_pattern pattern = route.from->patterns[i];
        uint32_t *end = link + route.stride;
        for (uint32_t moves = moves_from(links, &route, pattern); moves; moves &= moves - 1) {
            uint32_t cell = ttt_bit(ttt_first(moves));
            ttt_pattern next = pattern ^ ttt_pattern_make(cell, route.side == TTT_X ? cell : 0);
            unsigned g;
            next = ttt_least_image(&links->index->symmetries, next, &g);
            *link++ = (uint32_t)ttt_family_find(route.to, next) * TTT_MAX_SYMMETRIES + g;
        }
        while (link < end)
            *link++ = TTT_NO_LINK;
    }
}

struct ttt_links *ttt_links_new(const struct ttt_index *index, enum ttt_way way, struct pool *pool,
                                struct error *error)
{
    struct ttt_links *links = bt_allocate(1, sizeof *links, error);
    if (!links)
        return NULL;
    links->index = index;
    links->way = way;
    for (size_t number = 0; number < LIST_COUNT; number++) {
        struct route route = route_of(index, way, number);
        struct ttt_link_list *list = list_of(links, &route);
        if (!route.stride)
            continue;
        list->stride = route.stride;
        list->links = bt_allocate(route.from->count, route.stride * sizeof *list->links, error);
        if (!list->links) {
            ttt_links_free(links);
            return NULL;
        }
    }
    bt_pool_run(pool, LIST_COUNT, fill_list, links);
    return links;
}

void ttt_links_free(struct ttt_links *links)
{
    for (size_t number = 0; links && number < LIST_COUNT; number++) {
        struct route route = route_of(links->index, links->way, number);
        free(list_of(links, &route)->links);
    }
    free(links);
}

const struct ttt_sheet *ttt_links_follow(const struct ttt_links *links,
                                         const struct ttt_sheet *sheet, enum ttt_axis axis,
                                         struct ttt_link_list *list)
{
    unsigned tier = one_further(sheet->tier, links->way);
    enum ttt_side side = ttt_mover(MIN(tier, sheet->tier));
    const unsigned *moved = sheet->families[axis]->stones;
    const unsigned *rows = sheet->families[TTT_ROWS]->stones;
    unsigned stones[2] = {rows[TTT_X], rows[TTT_O]};
    if (axis == TTT_ROWS)
        stones[side] = one_further(stones[side], links->way);
    *list = links->lists[axis][moved[TTT_X]][moved[TTT_O]][side];
    return ttt_index_sheet(links->index, tier, stones[TTT_X], stones[TTT_O]);
}
