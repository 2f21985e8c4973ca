#include "ttt/play/player.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "ttt/play/search.h"

static const struct level {
    const char *name;
    unsigned horizon; /* the plies that it sees ahead */
} levels[] = {
    [TTT_PERFECT] = {.name = "perfect"},
    [TTT_HARD] = {.name = "hard", .horizon = 4},
    [TTT_MEDIUM] = {.name = "medium", .horizon = 2},
    [TTT_EASY] = {.name = "easy", .horizon = 1},
    [TTT_RANDOM] = {.name = "random", .horizon = 0},
};

struct ttt_player {
    struct ttt_player_settings settings;
    unsigned horizon; /* how far it looks for the end of a game whose value it knows */
    struct random random;
    struct ttt_search search;
};

const char *ttt_level_name(size_t level)
{
    return level < COUNT_OF(levels) ? levels[level].name : NULL;
}

struct ttt_player *ttt_player_new(struct ttt_table *table,
                                  const struct ttt_player_settings *settings, struct error *error)
{
    struct ttt_player *player = bt_allocate(1, sizeof *player, error);
    if (!player) {
        ttt_table_close(table);
        return NULL;
    }
    unsigned cells = ttt_table_game(table)->cells;
    player->settings = *settings;
    player->horizon = settings->exact_plies || cells <= TTT_EXACT_CELLS ? cells : TTT_SHORT_PLIES;
    player->random.state = settings->seed;
    ttt_search_start(&player->search, table);
    return player;
}

void ttt_player_free(struct ttt_player *player)
{
    if (!player)
        return;
    ttt_search_end(&player->search);
    ttt_table_close(player->search.table);
    free(player);
}

const struct ttt_game *ttt_player_game(const struct ttt_player *player)
{
    return player->search.game;
}

static bool search_held(struct ttt_search *search, struct error *error)
{
    if (!search->failed)
        return true;
    *error = search->error;
    return search->failed = false;
}

static int find_plies(struct ttt_player *player, struct ttt_board board, enum ttt_value value)
{
    if (value == TTT_DRAW)
        return (int)(player->search.game->cells - ttt_count(ttt_occupied(board)));
    for (unsigned plies = 0; plies <= player->horizon; plies++)
        if (ttt_ends_within(&player->search, board, value, plies))
            return (int)plies;
    return TTT_UNKNOWN_PLIES;
}

bool ttt_player_judge(struct ttt_player *player, struct ttt_board board,
                      struct ttt_judgement *judgement, struct error *error)
{
    enum ttt_value value = ttt_search_value(&player->search, board);
    *judgement = (struct ttt_judgement){value, .plies = find_plies(player, board, value)};
    return search_held(&player->search, error);
}

/* Those of `moves` by which the side to move comes to `end` within `plies`, which is at least 1. */
static uint64_t moves_ending(struct ttt_search *search, struct ttt_board board, uint64_t moves,
                             enum ttt_value end, unsigned plies)
{
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        if (!ttt_ends_within(search, ttt_play(board, ttt_first(rest)), ttt_opposite(end),
                             plies - 1))
            moves &= ~ttt_bit(ttt_first(rest));
    return moves;
}

static uint64_t moves_keeping(struct ttt_search *search, struct ttt_board board, uint64_t moves,
                              enum ttt_value value)
{
    for (uint64_t rest = moves; rest; rest &= rest - 1)
        if (ttt_search_value(search, ttt_play(board, ttt_first(rest))) != ttt_opposite(value))
            moves &= ~ttt_bit(ttt_first(rest));
    return moves;
}

static uint64_t best_moves(struct ttt_player *player, struct ttt_board board, uint64_t moves,
                           const struct ttt_judgement *judgement)
{
    struct ttt_search *search = &player->search;
    bool near = judgement->plies != TTT_UNKNOWN_PLIES;
    if (judgement->value == TTT_LOSS) {
        unsigned sooner = near ? (unsigned)judgement->plies - 1 : player->horizon;
        return sooner ? moves & ~moves_ending(search, board, moves, TTT_LOSS, sooner) : moves;
    }
    return judgement->value == TTT_WIN && near
               ? moves_ending(search, board, moves, TTT_WIN, (unsigned)judgement->plies)
               : moves_keeping(search, board, moves, judgement->value);
}

bool ttt_player_analyse(struct ttt_player *player, struct ttt_board board,
                        struct ttt_judgement *judgement, struct error *error)
{
    uint64_t moves = ttt_moves(player->search.game, board);
    if (!ttt_player_judge(player, board, judgement, error))
        return false;
    judgement->best = best_moves(player, board, moves, judgement);
    if (!search_held(&player->search, error))
        return false;
    return judgement->best || !moves ||
           FAIL(error, "the table contradicts itself: no move keeps this board's value");
}

/* A weaker player takes the soonest win that it sees, and puts off any loss that it sees. */
static uint64_t plausible_moves(struct ttt_search *search, struct ttt_board board, unsigned horizon)
{
    uint64_t moves = ttt_moves(search->game, board);
    for (unsigned plies = 1; plies <= horizon; plies++) {
        uint64_t winning = moves_ending(search, board, moves, TTT_WIN, plies);
        uint64_t losing = winning ? 0 : moves_ending(search, board, moves, TTT_LOSS, plies);
        if (winning || losing == moves)
            return winning | losing;
        moves &= ~losing;
    }
    return moves;
}

bool ttt_player_choose(struct ttt_player *player, struct ttt_board board, unsigned *cell,
                       struct error *error)
{
    enum ttt_level level = player->settings.level;
    struct ttt_judgement judgement;
    if (level != TTT_PERFECT)
        judgement.best = plausible_moves(&player->search, board, levels[level].horizon);
    else if (!ttt_player_analyse(player, board, &judgement, error))
        return false;
    uint64_t moves = judgement.best;
    if (level != TTT_PERFECT || player->settings.seeded)
        for (uint64_t skip = random_below(&player->random, ttt_count(moves)); skip; skip--)
            moves &= moves - 1;
    *cell = ttt_first(moves);
    return search_held(&player->search, error);
}
