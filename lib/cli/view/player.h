/* boardshow's back end for a person at a terminal. Scenes are listed one below the other, until one
 * carries on from the last: then the run plays on the alternate screen, and its final scene is
 * listed in its turn. */
#ifndef BOARDTOOLS_CLI_VIEW_PLAYER_H
#define BOARDTOOLS_CLI_VIEW_PLAYER_H

#include "show/back_end.h"

extern const struct show_back_end show_terminal_back_end;

#endif
