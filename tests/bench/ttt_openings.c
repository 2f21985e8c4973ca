/* ttt_openings BOOK GAMES: plays the openings of so many games, on either side, and prints the mean
 * and the worst CPU seconds of the player's moves. Each move has one thread and starts from an
 * empty transposition table. Half of the opponent's moves are perfect, and half at the level
 * `hard`. */
#include <time.h>

#include "base/random.h"
#include "check.h"
#include "ttt/play/player_internal.h"

enum { OPENING_PLIES = 16 };

static struct error error;
static struct ttt_book book;

static unsigned choose(struct ttt_board board, enum ttt_level level, uint64_t seed)
{
    struct ttt_player_settings settings = {.level = level, .seeded = seed, .seed = seed};
    struct ttt_search_settings search = {.threads = 1, .book = &book};
    struct ttt_player *player = ttt_searching_player(&book.game, &settings, &search, &error);
    unsigned cell;
    CHECK_THAT(player && ttt_player_choose(player, board, &cell, &error), "%s", error.message);
    ttt_player_free(player);
    return cell;
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    CHECK_THAT(ttt_book_read(&book, argv[1], NULL, &error), "%s", error.message);
    double sum = 0, worst = 0, moves = 0;
    for (uint64_t game = strtoull(argv[2], NULL, 10); game > 0; game--) {
        struct ttt_board board = {.turn = TTT_X};
        for (unsigned ply = 0; ply < OPENING_PLIES && ttt_moves(&book.game, board); ply++) {
            bool ours = ply % 2 == game % 2;
            uint64_t seed = ours ? 0 : hash_pair(game, ply);
            clock_t start = clock();
            board = ttt_play(board, choose(board, seed % 2 ? TTT_HARD : TTT_PERFECT, seed));
            double seconds = ours ? (double)(clock() - start) / CLOCKS_PER_SEC : 0;
            sum += seconds;
            moves += ours;
            worst = MAX(worst, seconds);
        }
    }
    printf("%g %g\n", sum / moves, worst);
    ttt_book_clear(&book);
    return 0;
}
