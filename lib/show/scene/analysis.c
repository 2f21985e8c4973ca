#include "show/scene/analysis.h"

#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"
#include "show/palette.h"

static const struct {
    const char *name;
    uint8_t ink;
} values[] = {
    [VALUE_ABSENT] = {"", INK_LABEL},         [VALUE_LOSS] = {"loss", INK_BOMBER},
    [VALUE_DRAW] = {"draw", INK_TEXT},        [VALUE_WIN] = {"win", INK_EXIT},
    [VALUE_UNKNOWN] = {"unknown", INK_LABEL},
};

const char *show_value_name(enum show_value value)
{
    return values[value].name;
}

uint8_t show_value_ink(enum show_value value)
{
    return values[value].ink;
}

static bool take(const char **at, const char *word)
{
    bool found = bt_text_starts_with(*at, word);
    *at += found ? strlen(word) : 0;
    return found;
}

static enum show_value take_value(const char **at)
{
    for (enum show_value value = VALUE_LOSS; value <= VALUE_UNKNOWN; value++)
        if (take(at, values[value].name))
            return value;
    return VALUE_ABSENT;
}

/* From 1 to `most`; else 0. */
static int take_number(const char **at, unsigned most)
{
    uint64_t number;
    return bt_scan_unsigned(at, &number) && number <= most ? (int)number : 0;
}

/* Reads a list of free cells, each with its outcome if `outcomes` is not NULL. Returns the cells,
 * or none after a mistake. */
static uint64_t read_cells(const char *at, const struct ttt_record *record,
                           struct show_outcome *outcomes)
{
    uint64_t cells = 0;
    do {
        int cell = take_number(&at, record->game.cells) - 1;
        if (cell < 0 || ttt_occupied(record->board) >> cell & 1)
            return 0;
        cells |= UINT64_C(1) << cell;
        if (!outcomes)
            continue;
        if (!take(&at, ":") || !(outcomes[cell].value = take_value(&at)))
            return 0;
        outcomes[cell].plies = take(&at, ":") ? take_number(&at, TTT_MAX_CELLS) : 0;
    } while (take(&at, ","));
    return bt_text_word_length(at) ? 0 : cells;
}

void show_analysis_read(struct show_analysis *analysis, const char *line,
                        const struct ttt_record *record)
{
    *analysis = (struct show_analysis){0};
    for (const char *at = line; *(at = bt_text_skip_blanks(at)) && *at != '#';
         at += bt_text_word_length(at)) {
        if (take(&at, "value=")) {
            enum show_value value = take_value(&at);
            analysis->outcome.value = bt_text_word_length(at) ? VALUE_ABSENT : value;
        } else if (take(&at, "plies=")) {
            analysis->outcome.plies = take_number(&at, TTT_MAX_CELLS);
        } else if (take(&at, "best=")) {
            analysis->best = read_cells(at, record, NULL);
        } else if (take(&at, "moves=")) {
            analysis->valued = read_cells(at, record, analysis->moves);
        }
    }
}
