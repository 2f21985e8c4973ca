/* boardshow's back end for a terminal. Unrelated scenes are printed one below the other. The scenes
 * of a run are animated on the alternate screen, and the last of them is then printed. */
#ifndef BOARDTOOLS_CLI_VIEW_PLAYER_H
#define BOARDTOOLS_CLI_VIEW_PLAYER_H

#include "show/back_end.h"

extern const struct show_back_end show_terminal_back_end;

#endif
