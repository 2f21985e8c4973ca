#include "ttt/search/book_verify.h"

#include <inttypes.h>

#include "base/random.h"
#include "ttt/game/hex_text.h"

enum entry_status { FOLLOWS, NEEDS_SEARCH, WRONG };

/* What the rules and the entries of a board's children say about it. */
static struct ttt_bounds bounds_from_children(const struct ttt_book *book, struct ttt_board board)
{
    struct ttt_bounds bounds = {-TTT_MAX_CELLS, -TTT_MAX_CELLS};
    for (uint64_t moves = ttt_moves(&book->game, board); moves; moves &= moves - 1) {
        struct ttt_bounds child = ttt_book_bounds(book, ttt_play(board, ttt_first(moves)));
        bounds.lower = MAX(bounds.lower, -child.upper);
        bounds.upper = MAX(bounds.upper, -child.lower);
    }
    return ttt_intersection(bounds, ttt_bounds_by_rule(&book->game, board));
}

static enum entry_status compare_with_children(const struct ttt_book *book,
                                               const struct ttt_book_entry *entry,
                                               struct ttt_board *board, struct error *error)
{
    if (!ttt_book_board(&book->game, entry->key, board) ||
        !ttt_board_check(&book->game, *board, error) || !ttt_moves(&book->game, *board)) {
        error_set(error, "the book is damaged: no position has the key %" PRIX64, entry->key);
        return WRONG;
    }
    struct ttt_bounds implied = bounds_from_children(book, *board);
    if (implied.lower > entry->upper || implied.upper < entry->lower) {
        error_set(error, "the book is damaged: its score for %s does not fit the moves from there",
                  ttt_hex_text(*board).text);
        return WRONG;
    }
    return implied.lower >= entry->lower && implied.upper <= entry->upper ? FOLLOWS : NEEDS_SEARCH;
}

static bool prove(struct ttt_solver *solver, const struct ttt_book_entry *entry,
                  struct ttt_board board, struct error *error)
{
    ttt_solver_begin(solver);
    return (ttt_solve_against(solver, board, entry->lower).lower >= entry->lower &&
            ttt_solve_against(solver, board, entry->upper + 1).upper <= entry->upper) ||
           FAIL(error, "the book is damaged: a search gives another score for %s",
                ttt_hex_text(board).text);
}

/* Selection sampling: each entry is taken with the chance that samples have among those left. */
static bool prove_samples(const struct ttt_book *book, struct ttt_solver *solver, uint64_t unproved,
                          struct ttt_verification *verification, struct error *error)
{
    struct random random = {verification->seed};
    uint64_t wanted = MIN(verification->samples, unproved), *done = &verification->values_checked;
    for (size_t i = 0; *done < wanted; i++) {
        struct ttt_board board;
        if (compare_with_children(book, &book->entries[i], &board, error) != NEEDS_SEARCH ||
            random_below(&random, unproved--) >= wanted - *done)
            continue;
        bt_monitor_report(verification->monitor, (double)*done / (double)wanted, "searching");
        if (!prove(solver, &book->entries[i], board, error))
            return false;
        ++*done;
    }
    return true;
}

enum ttt_verdict ttt_book_verify(const struct ttt_book *book,
                                 const struct ttt_search_settings *settings,
                                 struct ttt_verification *verification, struct error *error)
{
    uint64_t unproved = 0;
    verification->values = book->count;
    verification->values_checked = 0;
    for (size_t i = 0; i < book->count; i++) {
        struct ttt_board board;
        enum entry_status status = compare_with_children(book, &book->entries[i], &board, error);
        if (status == WRONG)
            return TTT_UNSOUND;
        unproved += status == NEEDS_SEARCH;
    }
    struct ttt_search_settings own = {.threads = settings->threads, .memory = settings->memory};
    struct ttt_solver *solver = ttt_solver_new(&book->game, &own, error);
    if (!solver)
        return TTT_UNCHECKED;
    bool sound = prove_samples(book, solver, unproved, verification, error);
    ttt_solver_free(solver);
    return sound ? TTT_SOUND : TTT_UNSOUND;
}
