/* A person against the player, in plain lines of question and answer. */
#ifndef BOARDTOOLS_TTT_PLAY_DIALOGUE_H
#define BOARDTOOLS_TTT_PLAY_DIALOGUE_H

#include "base/input_internal.h"
#include "base/output_internal.h"
#include "ttt/play/player_internal.h"

struct ttt_dialogue_settings {
    enum ttt_side first;
    bool side_chosen; /* if not, the person is asked before each game */
    enum ttt_side side;
    bool colour;
};

/* Plays games until the person quits or the input ends, neither of which is a failure. */
bool ttt_dialogue_run(struct ttt_player *player, const struct ttt_dialogue_settings *settings,
                      struct input *input, struct output *output, struct error *error);

#endif
