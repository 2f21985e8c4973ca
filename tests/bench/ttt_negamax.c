/* ttt_negamax GAME: solves it with the plain reference, and prints its value. */
#include "check.h"
#include "reference/mnk.h"

int main(int argc, char **argv)
{
    CHECK_THAT(argc == 2, "usage: ttt_negamax GAME");
    struct mnk *mnk = mnk_new(argv[1]);
    puts(ttt_value_name(mnk_negamax(mnk, (struct ttt_board){0}).value));
    mnk_free(mnk);
    return 0;
}
