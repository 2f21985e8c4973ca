/* Holds a table, and the player on it, against the plain references:
 *   ttt_values TABLE every                  negamax and the counts, on every board that can arise
 *   ttt_values TABLE negamax COUNT STONES   on random boards with at least so many stones
 *   ttt_values TABLE alpha-beta COUNT STONES
 *   ttt_values TABLE opponents              no opponent gets more than the empty board's value
 * Each prints how many boards or games it tried. */
#include <inttypes.h>
#include <string.h>

#include "base/map.h"
#include "check.h"
#include "reference/mnk.h"
#include "ttt/game/hex_text.h"
#include "ttt/play/player_internal.h"
#include "ttt/table/generator/generator.h"

#define CHECK_BOARD(condition, board) \
    CHECK_THAT(condition, "%s, %c to move", ttt_hex_text(board).text, "XO"[(board).turn])

static struct error error;
static struct ttt_player *player;
static struct mnk *mnk;
static const struct ttt_game *game;
static struct map seen;
static struct ttt_stats counts;

static struct ttt_judgement analysed(struct ttt_board board)
{
    struct ttt_judgement judgement;
    CHECK_THAT(ttt_player_analyse(player, board, &judgement, &error), "%s", error.message);
    return judgement;
}

static void compare_with_negamax(struct ttt_board board)
{
    struct ttt_judgement judgement = analysed(board);
    struct mnk_answer answer = mnk_negamax(mnk, board);
    CHECK_BOARD(judgement.value == answer.value, board);
    CHECK_BOARD(judgement.plies == (int)answer.plies, board);
    CHECK_BOARD(judgement.best == mnk_best_moves(mnk, board), board);
}

static uint64_t bits_of(struct ttt_board board)
{
    return strtoull(ttt_hex_text(board).text, NULL, 16);
}

/* Whether no mirroring or turn of the board has a smaller hex number. */
static bool is_least(struct ttt_board board)
{
    uint64_t bits = bits_of(board);
    unsigned width = game->width, height = game->height;
    for (unsigned way = 1; way < (game->gravity ? 2 : width == height ? 8u : 4u); way++) {
        uint64_t image = 0;
        for (unsigned cell = 0; cell < game->cells; cell++) {
            unsigned x = way & 1 ? width - 1 - cell % width : cell % width;
            unsigned y = way & 2 ? height - 1 - cell / width : cell / width;
            image |= (bits >> 2 * cell & 3) << 2 * (way & 4 ? x * width + y : y * width + x);
        }
        if (image < bits)
            return false;
    }
    return true;
}

static void add(struct ttt_tally *tally, bool least)
{
    tally->all++;
    tally->distinct += least;
}

static void count(struct ttt_board board)
{
    struct ttt_counts *ply = &counts.plies[ttt_count(ttt_occupied(board))];
    enum ttt_value value = mnk_negamax(mnk, board).value;
    bool least = is_least(board);
    add(&ply->positions, least);
    add(&ply->values[value], least);
    if (mnk_moves(mnk, board))
        return;
    add(&ply->finished, least);
    add(&ply->results[value == TTT_DRAW ? TTT_DRAWN : board.turn ^ (value == TTT_LOSS)], least);
}

static bool was_seen(struct ttt_board board)
{
    uint64_t unused;
    return bt_map_get(&seen, (struct map_key){bits_of(board), board.turn}, &unused);
}

static void walk(struct ttt_board board, bool x_began)
{
    if (was_seen(board))
        return;
    CHECK(bt_map_put(&seen, (struct map_key){bits_of(board), board.turn}, 0, &error));
    compare_with_negamax(board);
    if (x_began)
        count(board);
    for (uint32_t moves = mnk_moves(mnk, board); moves; moves &= moves - 1)
        walk(ttt_play(board, ttt_first(moves)), x_began);
}

static void check_that_only_those_pass(void)
{
    for (uint32_t xs = 0; xs <= game->all; xs++) {
        uint32_t os = 0, rest = game->all & ~xs;
        do {
            for (enum ttt_side turn = TTT_X; turn <= TTT_O; turn++) {
                struct ttt_board board = {{xs, os}, turn};
                bool near = abs((int)ttt_count(xs) - (int)ttt_count(os)) <= 2;
                CHECK_BOARD(!near || ttt_board_check(game, board, &error) == was_seen(board),
                            board);
            }
            os = (os - rest) & rest;
        } while (os);
    }
}

static uint64_t try_every_board(void)
{
    walk((struct ttt_board){.turn = TTT_X}, true);
    walk((struct ttt_board){.turn = TTT_O}, false);
    check_that_only_those_pass();
    struct ttt_stats stats;
    CHECK(ttt_stats_find(game, &(struct ttt_generator_settings){.threads = 2}, &stats, &error));
    CHECK(memcmp(stats.plies, counts.plies, sizeof stats.plies) == 0);
    uint64_t boards = seen.count;
    bt_map_clear(&seen);
    return boards;
}

static void compare_with_alpha_beta(struct ttt_board board)
{
    struct ttt_judgement judgement = analysed(board);
    CHECK_BOARD(judgement.value == mnk_alpha_beta(mnk, board), board);
    if (!mnk_moves(mnk, board))
        return;
    struct ttt_board next = ttt_play(board, ttt_first(judgement.best));
    CHECK_BOARD(ttt_opposite(judgement.value) == mnk_alpha_beta(mnk, next), board);
}

/* Most random boards have a line in the making, and for those no table is read. So every other
 * sample is one that has not, if such a one is soon found. */
static uint64_t try_samples(void (*compare)(struct ttt_board), char **arguments)
{
    struct random random = {1};
    uint64_t samples = strtoull(arguments[0], NULL, 10);
    int64_t least = strtol(arguments[1], NULL, 10);
    for (uint64_t i = 0; i < samples; i++) {
        struct ttt_board board;
        unsigned tries = i % 2 ? 100 : 1;
        do
            board = mnk_random_board(mnk, random_between(&random, least, game->cells - 1), &random);
        while (--tries && (!mnk_moves(mnk, board) || ttt_winning_moves(game, board, TTT_X) ||
                           ttt_winning_moves(game, board, TTT_O)));
        compare(board);
    }
    return samples;
}

/* The player is given each of its best moves in turn, as a seed might. */
static uint64_t play_all(struct ttt_board board, enum ttt_side side, enum ttt_value due)
{
    uint32_t moves = mnk_moves(mnk, board);
    if (!moves) {
        enum ttt_value value = mnk_negamax(mnk, board).value;
        CHECK_BOARD((board.turn == side ? value : ttt_opposite(value)) >= due, board);
        return 1;
    }
    if (board.turn == side) {
        unsigned cell;
        moves = analysed(board).best;
        CHECK_BOARD(ttt_player_choose(player, board, &cell, &error) && cell == ttt_first(moves),
                    board);
    }
    uint64_t games = 0;
    for (; moves; moves &= moves - 1)
        games += play_all(ttt_play(board, ttt_first(moves)), side, due);
    return games;
}

static uint64_t try_opponents(void)
{
    uint64_t games = 0;
    for (enum ttt_side first = TTT_X; first <= TTT_O; first++) {
        struct ttt_board empty = {.turn = first};
        enum ttt_value value = mnk_negamax(mnk, empty).value;
        games += play_all(empty, first, value) + play_all(empty, !first, ttt_opposite(value));
    }
    return games;
}

int main(int argc, char **argv)
{
    CHECK(argc == 3 || argc == 5);
    struct ttt_table *table = ttt_table_open(argv[1], NULL, &error);
    CHECK_THAT(table, "%s", error.message);
    CHECK((player = ttt_player_new(table, &(struct ttt_player_settings){0}, &error)));
    mnk = mnk_new(ttt_game_name(ttt_player_game(player)).text);
    game = mnk_game(mnk);
    uint64_t tried;
    if (argc == 3)
        tried = strcmp(argv[2], "every") == 0 ? try_every_board() : try_opponents();
    else if (strcmp(argv[2], "negamax") == 0)
        tried = try_samples(compare_with_negamax, argv + 3);
    else
        tried = try_samples(compare_with_alpha_beta, argv + 3);
    printf("%" PRIu64 "\n", tried);
    mnk_free(mnk);
    ttt_player_free(player);
    return 0;
}
