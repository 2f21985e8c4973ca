/* Finding the player for a game: one with its table if there is a table, and else one that
 * searches, with its opening book if there is a book. */
#ifndef BOARDTOOLS_TTT_PLAY_PLAYERS_H
#define BOARDTOOLS_TTT_PLAY_PLAYERS_H

#include "ttt/play/player_internal.h"

struct ttt_players { /* Starts zeroed. The owner sets the first four members. */
    struct ttt_player_settings settings;
    struct ttt_search_settings search;
    const char *folder; /* holds GAME.ttt and GAME.book; ends with a slash */
    bool no_book;

    /* For the game of a file that the user named, and for the last other game. */
    struct ttt_open_player {
        struct ttt_player *player;
        struct ttt_book book;
    } named, recent;
};

/* Each makes this file the one for its game. Call at most one of them, once. */
bool ttt_players_use_table(struct ttt_players *players, const char *path, struct error *error);
bool ttt_players_use_book(struct ttt_players *players, const char *path, struct error *error);

/* Valid until the next call. NULL on failure, as for a damaged table or book. */
struct ttt_player *ttt_players_find(struct ttt_players *players, const struct ttt_game *game,
                                    struct error *error);
void ttt_players_clear(struct ttt_players *players);

#endif
