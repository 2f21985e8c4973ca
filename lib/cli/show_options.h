/* Parsers for the options of a tool that draws. */
#ifndef BOARDTOOLS_CLI_SHOW_OPTIONS_H
#define BOARDTOOLS_CLI_SHOW_OPTIONS_H

#include "cli/options.h"

cli_parser option_scene_format; /* struct scene_source */
cli_parser option_fps;          /* double */
cli_parser option_zoom;         /* struct zoom */
cli_parser option_view;         /* struct box */

const char *scene_format_name(size_t index);
const char *glyphs_name(size_t index);

#endif
