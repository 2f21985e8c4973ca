#include "show/scene/reader.h"

#include <string.h>

#include "base/input_internal.h"
#include "base/text.h"

/* After this many lines that could be either, more are unlikely to settle it. */
enum { DOUBTFUL_LINE_LIMIT = 1000 };

enum input_content { BOARDS, HEX_LINES, EITHER, JSON, SAMPLES };

static bool accept_board(struct board *board, void *context, struct error *error)
{
    (void)board, (void)context, (void)error;
    return true;
}

static bool reads_as_life(const struct bt_line *line)
{
    struct error ignored;
    struct input *input = input_from_memory("", line->text, line->length, &ignored);
    bool ok =
        !input || boards_each(input, &(struct read_settings){0}, accept_board, NULL, &ignored);
    input_close(input);
    return ok;
}

static enum input_content judge_line(const struct bt_line *line,
                                     const struct ttt_defaults *defaults)
{
    struct ttt_record record;
    struct error ignored;
    enum ttt_likeness likeness = ttt_hex_sniff(line->text);
    if (likeness == TTT_NOT_HEX)
        return BOARDS;
    if (likeness == TTT_SURELY_HEX || !reads_as_life(line))
        return HEX_LINES;
    return ttt_hex_parse("", line, defaults, &record, &ignored) ? EITHER : BOARDS;
}

/* To a reader of hex lines these would be comments. */
static bool is_life_heading(const char *text)
{
    text = bt_text_skip_blanks(text);
    return bt_text_starts_with(text, "#Life") || bt_text_starts_with(text, "#MCell");
}

static bool is_json(const char *text)
{
    return *bt_text_skip_blanks(text) == '{';
}

/* Reads no further than it must, so that a pipe stays live. A failed read is left for the reader of
 * boards to report. */
static enum input_content judge_input(struct input *input, const struct ttt_defaults *defaults,
                                      unsigned long *first_doubt)
{
    struct bt_line line;
    struct error ignored;
    int doubts = 0;
    while (doubts < DOUBTFUL_LINE_LIMIT && input_line(input, &line, &ignored) == READ_OK) {
        if (is_life_heading(line.text))
            return BOARDS;
        if (ttt_hex_is_blank(line.text))
            continue;
        if (!doubts && is_json(line.text))
            return JSON;
        if (!doubts && strchr(line.text, '\t') && show_is_sample(line.text) && line.number == 1)
            return SAMPLES;
        enum input_content content = judge_line(&line, defaults);
        if (content != EITHER)
            return content;
        if (!doubts++)
            *first_doubt = line.number;
    }
    return doubts ? EITHER : BOARDS;
}

/* The stone that was added, if `after` is one move on from `before`. */
static uint64_t move_between(const struct ttt_record *before, const struct ttt_record *after)
{
    uint64_t added = ttt_occupied(after->board) & ~ttt_occupied(before->board);
    bool one_move = ttt_game_equal(&before->game, &after->game) && ttt_count(added) == 1 &&
                    (after->board.stones[TTT_X] & ~added) == before->board.stones[TTT_X] &&
                    (after->board.stones[TTT_O] & ~added) == before->board.stones[TTT_O];
    return one_move ? added : 0;
}

static bool pass_game(const struct show_game *game, show_scene_handler *handle, void *context,
                      struct error *error)
{
    struct show_scene scene;
    bool ok = show_scene_from_game(&scene, game, error) && handle(&scene, context, error);
    show_scene_clear(&scene);
    return ok;
}

static bool each_game(struct input *input, const struct show_source *source,
                      show_scene_handler *handle, void *context, struct error *error)
{
    struct ttt_record previous = {0};
    struct bt_line line;
    enum read_result result;
    while ((result = input_line(input, &line, error)) == READ_OK) {
        struct show_game game;
        if (ttt_hex_is_blank(line.text))
            continue;
        if (!ttt_hex_parse(input_name(input), &line, &source->games, &game.record, error)) {
            source->report(error);
            continue;
        }
        if (!game.record.last_move)
            game.record.last_move = move_between(&previous, &game.record);
        previous = game.record;
        show_analysis_read(&game.analysis, line.text, &game.record);
        if (!pass_game(&game, handle, context, error)) {
            bt_error_locate(error, input_name(input), line.number, 0);
            return false;
        }
    }
    return result == READ_END;
}

struct scene_sink {
    show_scene_handler *handle;
    void *context;
};

static bool pass_board(struct board *board, void *context, struct error *error)
{
    const struct scene_sink *recipient = context;
    struct show_scene scene;
    bool ok = show_scene_from_board(&scene, board, error) &&
              recipient->handle(&scene, recipient->context, error);
    show_scene_clear(&scene);
    return ok;
}

bool show_read_scenes(struct input *input, const struct show_source *source,
                      show_scene_handler *handle, void *context, struct error *error)
{
    enum input_content content = source->games.notation ? HEX_LINES : BOARDS;
    unsigned long doubt = 0;
    if (content == BOARDS && !source->boards.from) {
        struct bt_input_mark start = bt_input_mark(input);
        content = judge_input(input, &source->games, &doubt);
        bt_input_rewind(input, start);
    }
    if (content == EITHER)
        return FAIL_AT(error, input_name(input), doubt, 1,
                       "this could be a tic-tac-toe board or Life cells; "
                       "say which with --from hex or --from cells");
    if (content == SAMPLES)
        return FAIL(error, "these look like populations, not boards; draw them with --plot, or "
                           "name a format with --from");
    if (content == JSON)
        return source->read_levels(input, handle, context, error);
    if (content == HEX_LINES)
        return each_game(input, source, handle, context, error);
    return boards_each(input, &source->boards, pass_board, &(struct scene_sink){handle, context},
                       error);
}
