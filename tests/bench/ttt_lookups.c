/* ttt_lookups TABLE COUNT: looks up so many boards from random play twice over, and prints the
 * look-ups for each second of CPU time, with the table just opened and then the second time. */
#include <time.h>

#include "check.h"
#include "reference/mnk.h"
#include "ttt/table/table_internal.h"

static double rate(struct ttt_table *table, const struct ttt_board *boards, size_t count)
{
    struct error error;
    enum ttt_value value;
    clock_t start = clock();
    for (size_t i = 0; i < count; i++)
        CHECK_THAT(ttt_table_value(table, boards[i], &value, &error), "%s", error.message);
    return (double)count * CLOCKS_PER_SEC / (double)(clock() - start);
}

int main(int argc, char **argv)
{
    struct error error;
    struct random random = {1};
    CHECK_THAT(argc == 3, "usage: ttt_lookups TABLE COUNT");
    struct ttt_table *table = ttt_table_open(argv[1], NULL, &error);
    CHECK_THAT(table, "%s", error.message);
    const struct ttt_game *game = ttt_table_game(table);
    struct mnk *mnk = mnk_new(ttt_game_name(game).text);
    size_t count = strtoul(argv[2], NULL, 10);
    struct ttt_board *boards = calloc(count, sizeof *boards);
    CHECK(boards);
    for (size_t i = 0; i < count; i++)
        boards[i] = mnk_random_board(mnk, i % game->cells, &random);
    printf("%.0f ", rate(table, boards, count));
    printf("%.0f\n", rate(table, boards, count));
    free(boards);
    mnk_free(mnk);
    ttt_table_close(table);
    return 0;
}
