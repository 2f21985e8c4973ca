#include "ttt/table/generator/sweep.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number_internal.h"
#include "ttt/table/generator/backup.h"

enum {
    FAMILY_COUNT = 2 * TTT_COUNTS * TTT_COUNTS,
    TASKS_PER_THREAD = 128, /* in a batch, at whose end all threads wait for the last */
};

struct sweep_task { /* whole strips and whole blocks */
    const struct ttt_slice *slice;
    size_t first_row, end_row;
};

struct sweep_state {
    struct ttt_index *index;
    const struct ttt_sweep *sweep;
    const struct monitor *monitor;
    struct pool *pool;
    struct ttt_move_table *move_table;
    ttt_pair *tiers[2]; /* for even and odd numbers of stones */
    ttt_pair *scratch;
    struct sweep_task *tasks;
    size_t task_count;
    uint64_t words_done;
    atomic_bool out_of_memory;
};

static uint64_t tier_bytes(const struct ttt_index *index, unsigned parity)
{
    uint64_t words = 0;
    for (unsigned tier = parity; tier <= index->game.cells; tier += 2)
        words = MAX(words, index->tiers[tier].words);
    return words * sizeof(ttt_pair);
}

/* One thread's room for a transposed strip, and later for the masks of a block. */
static size_t scratch_words(const struct ttt_index *index)
{
    return MAX(TTT_STRIP_ROWS * index->most_row_words, index->most_block_words);
}

static enum ttt_axis axis_of(size_t family_number)
{
    return family_number / TTT_COUNTS / TTT_COUNTS;
}

#define FAMILY(index, number)                                                       \
    (&(index)->halves[axis_of(number)].families[(number) / TTT_COUNTS % TTT_COUNTS] \
                                               [(number) % TTT_COUNTS])

bool ttt_sweep_fits(const struct ttt_index *index, const struct ttt_generator_settings *settings,
                    uint64_t more_bytes, struct error *error)
{
    uint64_t needed = more_bytes + tier_bytes(index, 0) + tier_bytes(index, 1) +
                      ttt_move_table_bytes(index, TTT_TO_CHILDREN) +
                      settings->threads * scratch_words(index) * sizeof(ttt_pair);
    size_t largest = 0;
    for (size_t number = 0; number < FAMILY_COUNT; number++) {
        size_t count = FAMILY(index, number)->used ? FAMILY(index, number)->count : 0;
        largest = MAX(largest, count);
        needed += count * sizeof(ttt_pattern);
        if (axis_of(number) == TTT_COLUMNS)
            needed += (count + 63) / 64 * index->symmetries.count * ttt_masks_bytes(index);
    }
    uint64_t limit = settings->memory ? settings->memory : bt_memory_limit();
    struct ttt_game_name name = ttt_game_name(&index->game);
    if (needed > limit)
        return FAIL(error, "%s needs %s of memory, and the limit is %s", name.text,
                    bt_byte_size((double)needed).text, bt_byte_size((double)limit).text);
    return largest <= TTT_MAX_FAMILY || FAIL(error, "%s is too tall to solve", name.text);
}

static void prepare_family(void *context, size_t number, unsigned worker)
{
    struct sweep_state *run = context;
    struct ttt_family *family = FAMILY(run->index, number);
    struct error error;
    (void)worker;
    if (family->used &&
        !(ttt_family_list(&run->index->halves[axis_of(number)], family, &error) &&
          (axis_of(number) == TTT_ROWS || ttt_masks_prepare(run->index, family, &error))))
        run->out_of_memory = true;
}

/* Turns the OR over the children into values. A full board has none, and is drawn but for a line.
 */
static void settle_values(const struct ttt_game *game, const struct ttt_slice *slice,
                          ttt_pair *bits, const ttt_pair *masks)
{
    uint64_t full = slice->tier == game->cells ? UINT64_MAX : 0;
    uint64_t line_loses = game->misere ? 0 : UINT64_MAX;
    for (size_t w = 0; w < slice->row_words; w++) {
        uint64_t line = masks[w][TTT_HAS_LINE];
        ttt_pair by_moves = ~(ttt_pair){bits[w][TTT_IS_NOT_WON] | full, bits[w][TTT_IS_LOST]};
        bits[w] = (by_moves & ~line) | (line & line_loses);
    }
}

static void settle_reach(const struct ttt_slice *slice, ttt_pair *bits, const ttt_pair *masks)
{
    for (size_t w = 0; w < slice->row_words; w++) {
        uint64_t reached = slice->tier == 0 ? 1 : bits[w][TTT_GOES_ON];
        bits[w] = (ttt_pair){reached, reached & ~masks[w][TTT_HAS_LINE]};
    }
}

static void run_task(void *context, size_t number, unsigned worker)
{
    const struct sweep_state *run = context;
    const struct sweep_task *task = &run->tasks[number];
    const struct ttt_slice *slice = task->slice;
    const ttt_pair *from = run->tiers[!(slice->tier % 2)];
    ttt_pair *rows = run->tiers[slice->tier % 2] + slice->offset;
    ttt_pair *scratch = run->scratch + worker * scratch_words(run->index);
    for (size_t row = task->first_row; row < task->end_row; row += TTT_STRIP_ROWS)
        ttt_back_up_strip(run->move_table, slice, row, from, rows + row * slice->row_words,
                          scratch);
    for (size_t row = task->first_row; row < task->end_row;) {
        struct ttt_block block = ttt_block_of_row(slice, row);
        for (size_t i = 0; i < block.rows; i++, row++) {
            ttt_pair *bits = rows + row * slice->row_words, *masks = scratch + i * slice->row_words;
            ttt_back_up_row(run->move_table, slice, row, from, bits);
            ttt_masks_find(run->index, slice, row, masks);
            if (run->sweep->way == TTT_TO_CHILDREN)
                settle_values(&run->index->game, slice, bits, masks);
            else
                settle_reach(slice, bits, masks);
        }
        run->sweep->visit(run->sweep->context, &block, rows + block.first_row * slice->row_words,
                          scratch, worker);
    }
}

static bool run_batch(struct sweep_state *run, struct error *error)
{
    if (!run->task_count)
        return true;
    bt_pool_run(run->pool, run->task_count, run_task, run);
    const struct ttt_sweep *sweep = run->sweep;
    const struct sweep_task *last = &run->tasks[run->task_count - 1];
    uint64_t end_block = ttt_block_of_row(last->slice, last->end_row - 1).number + 1;
    run->task_count = 0;
    double done = (double)run->words_done / (double)run->index->words;
    bt_monitor_report(run->monitor, sweep->share_before + sweep->share * done,
                      "%s boards of %u stones", sweep->activity, last->slice->tier);
    if (monitor_stopped(run->monitor))
        return FAIL(error, "interrupted");
    return !sweep->collect || sweep->collect(sweep->context, end_block, error);
}

static bool run_tier(struct sweep_state *run, const struct ttt_tier *tier, struct error *error)
{
    for (size_t number = tier->first_slice; number < tier->end_slice; number++) {
        const struct ttt_slice *slice = &run->index->slices[number];
        size_t rows = ttt_slice_rows(slice), step = MAX(TTT_STRIP_ROWS, slice->block_rows);
        for (size_t row = 0; row < rows; row += step) {
            run->tasks[run->task_count++] = (struct sweep_task){slice, row, MIN(row + step, rows)};
            run->words_done += MIN(step, rows - row) * slice->row_words;
            if (run->task_count == TASKS_PER_THREAD * bt_pool_size(run->pool) &&
                !run_batch(run, error))
                return false;
        }
    }
    return run_batch(run, error);
}

static bool start_run(struct sweep_state *run, unsigned threads, struct error *error)
{
    const struct ttt_index *index = run->index;
    if (!(run->pool = bt_pool_new(threads, error)) ||
        !(run->tiers[0] = bt_pages_allocate(tier_bytes(index, 0), error)) ||
        !(run->tiers[1] = bt_pages_allocate(tier_bytes(index, 1), error)) ||
        !(run->scratch = bt_allocate(threads * scratch_words(index), sizeof(ttt_pair), error)) ||
        !(run->tasks = bt_allocate(threads, TASKS_PER_THREAD * sizeof *run->tasks, error)))
        return false;
    bt_pool_run(run->pool, FAMILY_COUNT, prepare_family, run);
    if (run->out_of_memory)
        return FAIL_MEMORY(error);
    run->move_table = ttt_move_table_new(index, run->sweep->way, run->pool, error);
    return run->move_table;
}

bool ttt_sweep_run(struct ttt_index *index, const struct ttt_generator_settings *settings,
                   const struct ttt_sweep *sweep, struct error *error)
{
    struct sweep_state run = {.index = index, .sweep = sweep, .monitor = settings->monitor};
    unsigned cells = index->game.cells;
    bool ok = start_run(&run, settings->threads, error);
    for (unsigned i = 0; ok && i <= cells; i++)
        ok = run_tier(&run, &index->tiers[sweep->way == TTT_TO_CHILDREN ? cells - i : i], error);
    ttt_move_table_free(run.move_table);
    free(run.tasks);
    free(run.scratch);
    bt_pages_free(run.tiers[0], tier_bytes(index, 0));
    bt_pages_free(run.tiers[1], tier_bytes(index, 1));
    bt_pool_free(run.pool);
    return ok;
}
