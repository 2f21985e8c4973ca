/* Makes scenes of lemming levels, which lib/show knows only as frames. */
#ifndef BOARDTOOLS_CLI_VIEW_LEVEL_H
#define BOARDTOOLS_CLI_VIEW_LEVEL_H

#include "show/scene/reader.h"

/* Each level of the input, before it begins. A bad one is reported, and the rest are still read. */
show_scene_reader view_read_levels;

#endif
