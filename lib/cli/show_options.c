#include "cli/show_options.h"

#include <string.h>

#include "base/text.h"
#include "cli/life_options.h"
#include "cli/terminal.h"
#include "cli/ttt_options.h"
#include "show/scene/reader.h"
#include "show/show.h"

enum { NOTATION_COUNT = TTT_FROM_BASE4 - TTT_FROM_HEX + 1 };

const char *scene_format_name(size_t index)
{
    return index < NOTATION_COUNT ? ttt_notation_name(index)
                                  : readable_format_name(index - NOTATION_COUNT);
}

const char *glyphs_name(size_t index)
{
    static const char *const names[GLYPHS_COUNT] = {
        [GLYPHS_AUTO] = "auto",
        [GLYPHS_BLOCKS] = "blocks",
        [GLYPHS_BRAILLE] = "braille",
        [GLYPHS_ASCII] = "ascii",
    };
    return index < GLYPHS_COUNT ? names[index] : NULL;
}

bool option_scene_format(const struct cli_option *option, const char *text, struct error *error)
{
    struct show_source *source = option->value;
    size_t index;
    struct cli_option word = {.value = &index, .choice = scene_format_name};
    struct cli_option format = {.value = &source->boards.from, .choice = readable_format_name};
    if (!cli_choice(&word, text, error))
        return false;
    bool game = index < NOTATION_COUNT;
    source->games.notation = game ? (enum ttt_notation)(TTT_FROM_HEX + index) : TTT_FROM_UNSTATED;
    return game || option_readable_format(&format, text, error);
}

bool option_fps(const struct cli_option *option, const char *text, struct error *error)
{
    const double *fps = option->value;
    return cli_real(option, text, error) &&
           ((*fps >= 0.01 && *fps <= FPS_LIMIT) ||
            FAIL(error, "'%s' is not from 0.01 to %d", text, FPS_LIMIT));
}

bool option_zoom(const struct cli_option *option, const char *text, struct error *error)
{
    bool shrinks = bt_text_starts_with(text, "1/");
    const char *at = text + (shrinks ? strlen("1/") : 0);
    uint64_t n;
    if (!bt_scan_count(&at, &n) || *at || !n)
        return FAIL(error, "'%s' is not a scale, such as 4 or 1/4", text);
    if (!shrinks && n > SCALE_LIMIT)
        return FAIL(error, "'%s' is above the greatest value, %d", text, SCALE_LIMIT);
    if (shrinks && n > FREE_SHRINK_LIMIT && (n & (n - 1) || n > INT64_MAX))
        return FAIL(error, "in 1/N, an N above %d must be a power of two, up to 2^62",
                    FREE_SHRINK_LIMIT);
    *(struct show_zoom *)option->value =
        shrinks ? (struct show_zoom){1, (int64_t)n} : (struct show_zoom){(int)n, 1};
    return true;
}

static bool within_range(int64_t first, int64_t length)
{
    return first >= -COORDINATE_LIMIT && (int128)first + length - 1 <= COORDINATE_LIMIT;
}

bool option_view(const struct cli_option *option, const char *text, struct error *error)
{
    struct box *view = option->value;
    struct cli_pair size;
    const char *at = text;
    if (!bt_scan_signed_count(&at, &view->x) || *at++ != ',' ||
        !bt_scan_signed_count(&at, &view->y) || *at++ != ',' ||
        !cli_size(&(struct cli_option){.value = &size, .min = 1}, at, error))
        return FAIL(error, "'%s' is not a corner and a size, such as -20,-10,80x50", text);
    view->width = size.x;
    view->height = size.y;
    return (within_range(view->x, view->width) && within_range(view->y, view->height)) ||
           FAIL(error, "'%s' reaches beyond the range of coordinates", text);
}

void settings_suit_terminal(struct show_settings *settings)
{
    settings->utf8 = terminal_has_utf8();
    if (terminal_allows_colour())
        settings->colours = terminal_has_true_colour() ? COLOURS_TRUE : COLOURS_256;
}
