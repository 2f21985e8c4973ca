/* lemplay's event loop, and what each key does. */
#ifndef BOARDTOOLS_CLI_LEMPLAY_GAME_H
#define BOARDTOOLS_CLI_LEMPLAY_GAME_H

#include "lem/level/level.h"
#include "show/settings.h"

struct play_settings {
    struct show_settings show;
    double solver_seconds;
    const char *keys; /* pressed before the terminal is taken; may be NULL */
};

/* Plays until the player quits or a deferred signal comes. The level's plan is then the player's,
 * also after a failure, so that no work is lost. */
bool play_level(struct level *level, const struct play_settings *settings, struct error *error);

#endif
