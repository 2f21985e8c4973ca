/* Parsers for the options of a tool that draws. */
#ifndef BOARDTOOLS_CLI_SHOW_OPTIONS_H
#define BOARDTOOLS_CLI_SHOW_OPTIONS_H

#include "cli/options.h"
#include "show/settings.h"

cli_parser option_scene_format; /* struct show_source */
cli_parser option_fps;          /* double */
cli_parser option_zoom;         /* struct show_zoom */
cli_parser option_view;         /* struct box */

const char *scene_format_name(size_t index);
const char *glyphs_name(size_t index);

/* Rows for a struct show_settings. */
/* clang-format off */
#define OPTIONS_FOR_LOOK(settings) \
    {"theme", 0, "NAME", "use these colours", \
     .parse = cli_choice, .value = &(settings).theme, .choice = show_theme_name}, \
    {"glyphs", 0, "KIND", "draw on a terminal with these characters", \
     .parse = cli_choice, .value = &(settings).glyphs, .choice = glyphs_name}
/* clang-format on */

/* Notes what the environment says that the terminal can show. */
void settings_suit_terminal(struct show_settings *settings);

#endif
