/* Holds the searching player against a plain alpha-beta, on seeded random boards:
 *   ttt_search GAME COUNT STONES
 * The boards have at least STONES. It prints how many of them took a search to judge. */
#include "check.h"
#include "reference/mnk.h"
#include "ttt/game/hex_text.h"
#include "ttt/play/player_internal.h"

#define CHECK_BOARD(condition, board) \
    CHECK_THAT(condition, "%s, %c to move", ttt_hex_text(board).text, "XO"[(board).turn])

/* Plain random play soon leaves a win on the board, so this play avoids that where it can. */
static struct ttt_board quiet_board(const struct mnk *mnk, unsigned stones, struct random *random)
{
    const struct ttt_game *game = mnk_game(mnk);
    struct ttt_board board = {.turn = (enum ttt_side)random_below(random, 2)};
    for (unsigned ply = 0; ply < stones && mnk_moves(mnk, board); ply++) {
        struct ttt_board next;
        int tries = 20;
        do {
            uint64_t moves = mnk_moves(mnk, board);
            for (uint64_t skip = random_below(random, ttt_count(moves)); skip; skip--)
                moves &= moves - 1;
            next = ttt_play(board, ttt_first(moves));
        } while (--tries && (!mnk_moves(mnk, next) || ttt_winning_moves(game, next, next.turn)));
        board = next;
    }
    return board;
}

static unsigned compare(struct mnk *mnk, struct ttt_player *player, struct ttt_board board)
{
    struct error error;
    struct ttt_judgement judgement;
    ttt_player_start_clock(player);
    CHECK_THAT(ttt_player_analyse(player, board, &judgement, &error), "%s", error.message);
    struct mnk_answer answer = mnk_exact_alpha_beta(mnk, board);
    CHECK_BOARD(!judgement.unknown && judgement.value == answer.value, board);
    CHECK_BOARD(judgement.plies == (int)answer.plies, board);
    for (uint64_t moves = answer.plies > 2 ? mnk_moves(mnk, board) : 0; moves; moves &= moves - 1) {
        struct mnk_answer after = mnk_exact_alpha_beta(mnk, ttt_play(board, ttt_first(moves)));
        bool is_best = after.value == ttt_opposite(answer.value) && after.plies + 1 == answer.plies;
        CHECK_BOARD(is_best == (judgement.best >> ttt_first(moves) & 1), board);
    }
    return answer.plies;
}

int main(int argc, char **argv)
{
    CHECK(argc == 4);
    struct error error;
    struct random random = {1};
    struct mnk *mnk = mnk_new(argv[1]);
    const struct ttt_game *game = mnk_game(mnk);
    struct ttt_player *player =
        ttt_searching_player(game, &(struct ttt_player_settings){0},
                             &(struct ttt_search_settings){.threads = 1}, &error);
    CHECK_THAT(player, "%s", error.message);
    unsigned least = (unsigned)strtoul(argv[3], NULL, 10), searched = 0;
    for (unsigned long count = strtoul(argv[2], NULL, 10); count > 0; count--) {
        unsigned stones = (unsigned)random_between(&random, least, (least + game->cells) / 2);
        struct ttt_board board;
        int tries = 20;
        do
            board = quiet_board(mnk, stones, &random);
        while (--tries && (!mnk_moves(mnk, board) || ttt_winning_moves(game, board, board.turn)));
        searched += compare(mnk, player, board) > 2;
    }
    printf("%u\n", searched);
    ttt_player_free(player);
    mnk_free(mnk);
    return 0;
}
