/* Choosing and judging moves from a table. Boards must have passed ttt_board_check. */
#ifndef BOARDTOOLS_TTT_PLAY_PLAYER_H
#define BOARDTOOLS_TTT_PLAY_PLAYER_H

#include "ttt/table/table.h"

enum {
    TTT_EXACT_CELLS = 20, /* Plies are exact, but for a misere table of more cells. */
    TTT_SHORT_PLIES = 5,  /* There, only an end this near is looked for. */
    TTT_UNKNOWN_PLIES = -1,
};

enum ttt_level { TTT_PERFECT, TTT_HARD, TTT_MEDIUM, TTT_EASY, TTT_RANDOM };

struct ttt_player_settings {
    enum ttt_level level;
    bool exact_plies; /* with large misere tables too */
    bool seeded;      /* A perfect player draws among equal moves only if so; the others always. */
    uint64_t seed;
};

struct ttt_player; /* One thread at a time. */

/* Takes over `table`, also on failure. NULL on failure. */
struct ttt_player *ttt_player_new(struct ttt_table *table,
                                  const struct ttt_player_settings *settings, struct error *error);
void ttt_player_free(struct ttt_player *player); /* Accepts NULL. */

struct ttt_judgement { /* with perfect play, whatever the player's level */
    enum ttt_value value;
    int plies;     /* to the end, or TTT_UNKNOWN_PLIES */
    uint64_t best; /* the moves that keep the value, and win soonest or lose latest */
    bool unknown;  /* A search ran out of time, and `value` means nothing. Never with a table. */
};

bool ttt_player_analyse(struct ttt_player *player, struct ttt_board board,
                        struct ttt_judgement *judgement, struct error *error);
/* The game must not be over. */
bool ttt_player_choose(struct ttt_player *player, struct ttt_board board, unsigned *cell,
                       struct error *error);

#endif
