/* Rows of options that the readers of hex lines share. */
#ifndef BOARDTOOLS_CLI_TTT_OPTIONS_H
#define BOARDTOOLS_CLI_TTT_OPTIONS_H

#include "cli/options.h"

cli_parser option_game;     /* struct ttt_game */
cli_parser option_side;     /* enum ttt_side */
cli_parser option_notation; /* enum ttt_notation */

const char *ttt_side_name(size_t index);
const char *ttt_notation_name(size_t index); /* from TTT_FROM_HEX on */

/* clang-format off */

/* For a struct ttt_defaults. */
#define OPTION_FIRST(defaults)                                                                    \
    {"first", 0, "SIDE", "who began, where a hex line does not show it",                          \
     .parse = option_side, .value = &(defaults).first, .choice = ttt_side_name}

/* clang-format on */

#endif
