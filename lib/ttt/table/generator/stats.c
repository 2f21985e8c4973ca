/* One sweep notes which positions play can reach; a second solves them, and counts.
 *
 * A row whose pattern has S symmetries, out of the board's G, stands for G / S rows of the full
 * board. Up to symmetry, it counts each of its columns once, unless one of those S symmetries takes
 * it to a lesser column. */
#include <stdlib.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "ttt/table/generator/games.h"
#include "ttt/table/generator/sweep.h"

enum kind { REACHED, LOST, NOT_WON, WITH_LINE, KIND_COUNT };

struct position_counter {
    struct ttt_index *index;
    bool has_popcount;
    uint64_t *reached; /* a word for each of the index */
    uint64_t tier_starts[TTT_TABLE_CELLS + 1];
    /* By family of columns: for each symmetry, a row of the columns that it does not lessen. */
    uint64_t *not_lessened[TTT_COUNTS][TTT_COUNTS];
    _Atomic uint64_t all[TTT_TABLE_CELLS + 1][KIND_COUNT],
        distinct[TTT_TABLE_CELLS + 1][KIND_COUNT];
    enum ttt_value value;
};

static uint64_t *reached_in(const struct position_counter *counter, const struct ttt_block *block)
{
    const struct ttt_slice *slice = block->slice;
    return counter->reached + counter->tier_starts[slice->tier] + slice->offset +
           block->first_row * slice->row_words;
}

static void note_reach(void *context, const struct ttt_block *block, const ttt_pair *bits,
                       const ttt_pair *masks, unsigned worker)
{
    const ttt_pair *distinct = ttt_masks_distinct(block->slice);
    uint64_t *reached = reached_in(context, block);
    (void)masks, (void)worker;
    for (size_t row = 0; row < block->rows; row++)
        for (size_t w = 0; w < block->slice->row_words; w++)
            *reached++ = (*bits++)[TTT_IS_REACHED] & distinct[w][0];
}

static bool compare_columns(struct position_counter *counter, const struct ttt_slice *slice,
                            struct error *error)
{
    const struct ttt_symmetries *symmetries = &counter->index->symmetries;
    const struct ttt_family *family = slice->families[TTT_COLUMNS];
    uint64_t **rows = &counter->not_lessened[family->stones[TTT_X]][family->stones[TTT_O]];
    if (*rows)
        return true;
    *rows = bt_allocate(symmetries->count * slice->row_words, sizeof **rows, error);
    for (unsigned g = 0; *rows && g < symmetries->count; g++) {
        for (size_t i = 0; i < family->count; i++) {
            ttt_pattern column = ttt_image(symmetries, g, family->patterns[i]);
            uint64_t *word = *rows + g * slice->segment_words + i / 64;
            for (unsigned h = 0; h < symmetries->count; h++, word += slice->row_words)
                *word |= (uint64_t)(ttt_image(symmetries, h, column) >= column) << i % 64;
        }
    }
    return *rows;
}

static ALWAYS_INLINE void add_word(uint64_t counts[KIND_COUNT], uint64_t chosen, ttt_pair values,
                                   ttt_pair masks, unsigned weight)
{
    counts[REACHED] += weight * __builtin_popcountll(chosen);
    counts[LOST] += weight * __builtin_popcountll(chosen & values[TTT_IS_LOST]);
    counts[NOT_WON] += weight * __builtin_popcountll(chosen & values[TTT_IS_NOT_WON]);
    counts[WITH_LINE] += weight * __builtin_popcountll(chosen & masks[TTT_HAS_LINE]);
}

static ALWAYS_INLINE void count_block(struct position_counter *counter,
                                      const struct ttt_block *block, const ttt_pair *values,
                                      const ttt_pair *masks)
{
    const struct ttt_symmetries *symmetries = &counter->index->symmetries;
    const struct ttt_slice *slice = block->slice;
    const unsigned *stones = slice->families[TTT_COLUMNS]->stones;
    const uint64_t *not_lessened = counter->not_lessened[stones[TTT_X]][stones[TTT_O]];
    const uint64_t *reached = reached_in(counter, block);
    uint64_t all[KIND_COUNT] = {0}, distinct[KIND_COUNT] = {0};
    for (size_t row = block->first_row; row < block->first_row + block->rows; row++) {
        ttt_pattern pattern = slice->families[TTT_ROWS]->patterns[row];
        const uint64_t *filters[TTT_MAX_SYMMETRIES];
        unsigned filter_count = 0;
        for (unsigned h = 1; h < symmetries->count; h++)
            if (ttt_image(symmetries, h, pattern) == pattern)
                filters[filter_count++] = not_lessened + h * slice->row_words;
        unsigned weight = symmetries->count / (filter_count + 1);
        for (size_t w = 0; w < slice->row_words; w++, values++, masks++) {
            uint64_t chosen = *reached++;
            add_word(all, chosen, *values, *masks, weight);
            for (unsigned i = 0; i < filter_count; i++)
                chosen &= filters[i][w];
            add_word(distinct, chosen, *values, *masks, 1);
        }
    }
    for (unsigned kind = 0; kind < KIND_COUNT; kind++) {
        counter->all[slice->tier][kind] += all[kind];
        counter->distinct[slice->tier][kind] += distinct[kind];
    }
}

CPU_AVX2_TARGET static void count_block_quickly(struct position_counter *counter,
                                                const struct ttt_block *block,
                                                const ttt_pair *values, const ttt_pair *masks)
{
    count_block(counter, block, values, masks);
}

static void count_values(void *context, const struct ttt_block *block, const ttt_pair *values,
                         const ttt_pair *masks, unsigned worker)
{
    struct position_counter *counter = context;
    (void)worker;
    if (counter->has_popcount)
        count_block_quickly(counter, block, values, masks);
    else
        count_block(counter, block, values, masks);
    if (block->slice->tier == 0)
        counter->value = ttt_value_at(values, 0);
}

static struct ttt_tally plus(struct ttt_tally a, struct ttt_tally b)
{
    return (struct ttt_tally){a.all + b.all, a.distinct + b.distinct};
}

static struct ttt_tally minus(struct ttt_tally a, struct ttt_tally b)
{
    return (struct ttt_tally){a.all - b.all, a.distinct - b.distinct};
}

static struct ttt_counts counts_of(const struct position_counter *counter, unsigned tier)
{
    const struct ttt_game *game = &counter->index->game;
    struct ttt_tally kinds[KIND_COUNT];
    for (unsigned kind = 0; kind < KIND_COUNT; kind++)
        kinds[kind] = (struct ttt_tally){counter->all[tier][kind], counter->distinct[tier][kind]};
    struct ttt_counts counts = {
        .positions = kinds[REACHED],
        .finished = kinds[tier == game->cells ? REACHED : WITH_LINE],
        .values[TTT_LOSS] = kinds[LOST],
        .values[TTT_DRAW] = minus(kinds[NOT_WON], kinds[LOST]),
        .values[TTT_WIN] = minus(kinds[REACHED], kinds[NOT_WON]),
    };
    counts.results[game->misere ? ttt_mover(tier) : ttt_other(ttt_mover(tier))] = kinds[WITH_LINE];
    counts.results[TTT_DRAWN] = minus(counts.finished, kinds[WITH_LINE]);
    return counts;
}

static void sum_up(const struct position_counter *counter, struct ttt_stats *stats)
{
    struct ttt_counts *total = &stats->total;
    stats->value = counter->value;
    for (unsigned tier = 0; tier <= stats->game.cells; tier++) {
        struct ttt_counts counts = stats->plies[tier] = counts_of(counter, tier);
        total->positions = plus(total->positions, counts.positions);
        total->finished = plus(total->finished, counts.finished);
        for (unsigned i = 0; i < 3; i++) {
            total->values[i] = plus(total->values[i], counts.values[i]);
            total->results[i] = plus(total->results[i], counts.results[i]);
        }
    }
}

static bool count_positions(struct position_counter *counter,
                            const struct ttt_generator_settings *settings, struct error *error)
{
    struct ttt_index *index = counter->index;
    struct ttt_sweep reach = {TTT_TO_PARENTS, "finding", note_reach, .context = counter};
    struct ttt_sweep solve = {TTT_TO_CHILDREN, "solving", count_values, .context = counter};
    reach.share = solve.share = solve.share_before = 0.5;
    uint64_t bytes = index->words * sizeof *counter->reached;
    for (unsigned tier = 0; tier < index->game.cells; tier++)
        counter->tier_starts[tier + 1] = counter->tier_starts[tier] + index->tiers[tier].words;
    if (!ttt_sweep_fits(index, settings, bytes, error) ||
        !(counter->reached = bt_pages_allocate(bytes, error)))
        return false;
    bool ok = ttt_sweep_run(index, settings, &reach, error);
    for (size_t i = 0; ok && i < index->slice_count; i++)
        ok = compare_columns(counter, &index->slices[i], error);
    ok = ok && ttt_sweep_run(index, settings, &solve, error);
    for (unsigned x = 0; x < TTT_COUNTS; x++)
        for (unsigned o = 0; o < TTT_COUNTS; o++)
            free(counter->not_lessened[x][o]);
    bt_pages_free(counter->reached, bytes);
    return ok;
}

bool ttt_stats_find(const struct ttt_game *game, const struct ttt_generator_settings *settings,
                    struct ttt_stats *stats, struct error *error)
{
    struct position_counter counter = {ttt_index_new(game, NULL, error),
                                       .has_popcount = bt_cpu_has_avx2()};
    *stats = (struct ttt_stats){.game = *game};
    bool ok = counter.index && count_positions(&counter, settings, error);
    if (ok) {
        sum_up(&counter, stats);
        stats->games_counted = stats->total.positions.distinct <= TTT_GAMES_LIMIT;
        ok = !stats->games_counted ||
             ttt_count_games(game, &counter.index->symmetries, stats->games, error);
    }
    ttt_index_free(counter.index);
    return ok;
}
