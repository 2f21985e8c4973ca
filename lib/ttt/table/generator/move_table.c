#include "ttt/table/generator/move_table.h"

#include <stdlib.h>

#include "base/memory.h"

enum { LIST_COUNT = 2 * TTT_COUNTS * TTT_COUNTS * 2 };

struct list_key { /* what one list is about */
    enum ttt_axis axis;
    enum ttt_side side;
    const struct ttt_family *from, *to;
    unsigned stride; /* 0 if the list is not needed */
};

static unsigned one_further(unsigned stones, enum ttt_way way)
{
    return way == TTT_TO_CHILDREN ? stones + 1 : stones - 1;
}

static struct list_key key_of_list(const struct ttt_index *index, enum ttt_way way, size_t number)
{
    struct list_key key = {.axis = number / 2 / TTT_COUNTS / TTT_COUNTS, .side = number % 2};
    const struct ttt_half *half = &index->halves[key.axis];
    unsigned stones[2] = {number / 2 / TTT_COUNTS % TTT_COUNTS, number / 2 % TTT_COUNTS};
    unsigned cells = ttt_count(half->cells), empty = cells - stones[TTT_X] - stones[TTT_O];
    unsigned moves = way == TTT_TO_CHILDREN ? empty : stones[key.side];
    key.from = &half->families[stones[TTT_X]][stones[TTT_O]];
    stones[key.side] = one_further(stones[key.side], way);
    if (stones[key.side] >= TTT_COUNTS)
        return key;
    key.to = &half->families[stones[TTT_X]][stones[TTT_O]];
    if (key.from->used && key.to->used)
        key.stride = index->game.gravity ? MIN(moves, cells / index->game.height) : moves;
    return key;
}

static struct ttt_move_targets *list_of(struct ttt_move_table *move_table,
                                        const struct list_key *key)
{
    const unsigned *stones = key->from->stones;
    return &move_table->lists[key->axis][stones[TTT_X]][stones[TTT_O]][key->side];
}

uint64_t ttt_move_table_bytes(const struct ttt_index *index, enum ttt_way way)
{
    uint64_t bytes = sizeof(struct ttt_move_table);
    for (size_t number = 0; number < LIST_COUNT; number++) {
        struct list_key key = key_of_list(index, way, number);
        bytes += key.from->count * key.stride * sizeof(uint32_t);
    }
    return bytes;
}

static uint32_t moves_from(const struct ttt_move_table *move_table, const struct list_key *key,
                           ttt_pattern pattern)
{
    const struct ttt_index *index = move_table->index;
    uint32_t occupied = ttt_pattern_cells(pattern);
    return move_table->way == TTT_TO_CHILDREN
               ? ttt_open_cells(&index->game, occupied) & index->halves[key->axis].cells
               : ttt_top_cells(&index->game, occupied) & ttt_pattern_stones(pattern, key->side);
}

static void fill_list(void *context, size_t number, unsigned worker)
{
    struct ttt_move_table *move_table = context;
    struct list_key key = key_of_list(move_table->index, move_table->way, number);
    uint32_t *target = list_of(move_table, &key)->targets;
    (void)worker;
    for (size_t i = 0; key.stride && i < key.from->count; i++) {
        ttt_pattern pattern = key.from->patterns[i];
        uint32_t *end = target + key.stride;
        for (uint32_t moves = moves_from(move_table, &key, pattern); moves; moves &= moves - 1) {
            uint32_t cell = ttt_bit(ttt_first(moves));
            ttt_pattern next = pattern ^ ttt_pattern_make(cell, key.side == TTT_X ? cell : 0);
            unsigned g;
            next = ttt_least_image(&move_table->index->symmetries, next, &g);
            *target++ = (uint32_t)ttt_family_find(key.to, next) * TTT_MAX_SYMMETRIES + g;
        }
        while (target < end)
            *target++ = TTT_NO_TARGET;
    }
}

struct ttt_move_table *ttt_move_table_new(const struct ttt_index *index, enum ttt_way way,
                                          struct pool *pool, struct error *error)
{
    struct ttt_move_table *move_table = bt_allocate(1, sizeof *move_table, error);
    if (!move_table)
        return NULL;
    move_table->index = index;
    move_table->way = way;
    for (size_t number = 0; number < LIST_COUNT; number++) {
        struct list_key key = key_of_list(index, way, number);
        struct ttt_move_targets *list = list_of(move_table, &key);
        if (!key.stride)
            continue;
        list->stride = key.stride;
        list->targets = bt_allocate(key.from->count, key.stride * sizeof *list->targets, error);
        if (!list->targets) {
            ttt_move_table_free(move_table);
            return NULL;
        }
    }
    bt_pool_run(pool, LIST_COUNT, fill_list, move_table);
    return move_table;
}

void ttt_move_table_free(struct ttt_move_table *move_table)
{
    for (size_t number = 0; move_table && number < LIST_COUNT; number++) {
        struct list_key key = key_of_list(move_table->index, move_table->way, number);
        free(list_of(move_table, &key)->targets);
    }
    free(move_table);
}

const struct ttt_slice *ttt_move_table_follow(const struct ttt_move_table *move_table,
                                              const struct ttt_slice *slice, enum ttt_axis axis,
                                              struct ttt_move_targets *list)
{
    unsigned tier = one_further(slice->tier, move_table->way);
    enum ttt_side side = ttt_mover(MIN(tier, slice->tier));
    const unsigned *moved = slice->families[axis]->stones;
    const unsigned *rows = slice->families[TTT_ROWS]->stones;
    unsigned stones[2] = {rows[TTT_X], rows[TTT_O]};
    if (axis == TTT_ROWS)
        stones[side] = one_further(stones[side], move_table->way);
    *list = move_table->lists[axis][moved[TTT_X]][moved[TTT_O]][side];
    return ttt_index_slice(move_table->index, tier, stones[TTT_X], stones[TTT_O]);
}
