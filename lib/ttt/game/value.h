/* Working with game-theoretic values: win, draw or loss for the side to move. */
#ifndef BOARDTOOLS_TTT_GAME_VALUE_H
#define BOARDTOOLS_TTT_GAME_VALUE_H

#include "ttt/game/rules.h"

static inline enum ttt_value ttt_opposite(enum ttt_value value)
{
    return TTT_WIN - value;
}

static inline const char *ttt_value_name(enum ttt_value value)
{
    return value == TTT_WIN ? "win" : value == TTT_DRAW ? "draw" : "loss";
}

/* Of a finished game. */
static inline enum ttt_value ttt_final_value(enum ttt_result result, enum ttt_side turn)
{
    return result == TTT_DRAWN ? TTT_DRAW : (enum ttt_side)result == turn ? TTT_WIN : TTT_LOSS;
}

#endif
