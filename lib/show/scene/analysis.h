/* What tttplay found out about a board, read back from its hex line: the fields value=, plies=,
 * best= and moves= of hexboard(5). */
#ifndef BOARDTOOLS_SHOW_SCENE_ANALYSIS_H
#define BOARDTOOLS_SHOW_SCENE_ANALYSIS_H

#include "ttt/game/hex_text.h"

enum show_value { VALUE_ABSENT, VALUE_LOSS, VALUE_DRAW, VALUE_WIN, VALUE_UNKNOWN };

struct show_outcome {
    enum show_value value;
    int plies; /* 0 if the line gives none */
};

struct show_analysis {
    struct show_outcome outcome;
    uint64_t best, valued; /* the cells of the best moves, and of those that have an outcome */
    struct show_outcome moves[TTT_MAX_CELLS];
};

/* Other programs may use these keys too, so a field that makes no sense for the board is skipped,
 * as any unknown key is. */
void show_analysis_read(struct show_analysis *analysis, const char *line,
                        const struct ttt_record *record);

const char *show_value_name(enum show_value value);
uint8_t show_value_ink(enum show_value value);

#endif
