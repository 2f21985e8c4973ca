/* Reads the level files of the game Lix, at half scale (see lemconv(1)). */
#ifndef BOARDTOOLS_LEM_FORMAT_LIX_H
#define BOARDTOOLS_LEM_FORMAT_LIX_H

#include "lem/format/lix_tile.h"
#include "lem/level/level_internal.h"

struct lem_lix_settings {
    struct lix_folders folders;
    bool drop; /* What cannot be played is left out, with a warning, and is no error. */
    void (*warn)(const struct error *warning);
};

/* Looks at the first line that is not blank, and leaves it unread. */
bool lem_lix_sniff(struct input *input);
/* Fills in a zeroed level, which the caller must clear, also on failure. */
bool lem_lix_read(struct level *level, struct input *input, const struct lem_lix_settings *settings,
                  struct error *error);

#endif
