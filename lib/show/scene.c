#include "show/scene.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "show/theme.h"

PRINTF_LIKE(3)
static void add_counter(struct caption *caption, const char *label, const char *format, ...)
{
    assert(caption->counter_count < COUNTER_LIMIT);
    struct counter *counter = &caption->counters[caption->counter_count++];
    va_list values;
    va_start(values, format);
    *counter = (struct counter){.label = label};
    if (vsnprintf(counter->value, COUNTER_ROOM, format, values) >= COUNTER_ROOM)
        memcpy(counter->value + COUNTER_ROOM - sizeof "...", "...", sizeof "...");
    va_end(values);
}

static void add_note(char *notes, const char *text)
{
    size_t length = strlen(notes);
    if (length + 2 >= NOTES_ROOM)
        return;
    if (length)
        notes[length++] = '\n';
    bt_text_make_plain(notes + length, NOTES_ROOM - length, text, false);
}

static bool take_notes(struct scene *scene, const struct board *board, struct error *error)
{
    if (!(scene->notes = bt_allocate(NOTES_ROOM, 1, error)))
        return false;
    if (board->author)
        add_note(scene->notes, board->author);
    for (size_t i = 0; i < board->comment_count; i++)
        if (!lem_comment_is_mark(board->comments[i]))
            add_note(scene->notes, board->comments[i]);
    return true;
}

static void describe_life(struct scene *scene, const struct board *board)
{
    scene->world = WORLD_LIFE;
    scene->ground = grid_box(&board->rule.grid);
    add_counter(&scene->caption, "generation", "%" PRIu64, scene->time);
    add_counter(&scene->caption, "population", "%s", decimal(cells_population(scene->cells)).text);
    if (!life_rule_is_conway(&board->rule) || grid_is_bounded(&board->rule.grid))
        add_counter(&scene->caption, "rule", "%s", rule_text(&board->rule).text);
}

static void describe_frame(struct scene *scene)
{
    const struct frame *frame = &scene->frame;
    scene->world = WORLD_LEMMINGS;
    scene->ground = (struct box){0, 0, frame->width, frame->height};
    add_counter(&scene->caption, "frame", "%" PRIu64, scene->time);
    add_counter(&scene->caption, "saved", "%d", frame->saved);
    add_counter(&scene->caption, "dead", "%d", frame->dead);
    add_counter(&scene->caption, "out", "%zu", frame->lemming_count);
    add_counter(&scene->caption, "target", "%d/%d", frame->target, frame->total);
}

bool show_scene_from_board(struct scene *scene, struct board *board, struct error *error)
{
    *scene = (struct scene){.time = board->generation};
    bool is_frame = lem_board_is_frame(board);
    if (!take_notes(scene, board, error) ||
        (is_frame && !lem_frame_read(&scene->frame, board, error)))
        return false;
    scene->cells = board->cells;
    board->cells = NULL;
    if (board->name)
        bt_text_make_plain(scene->caption.title, TITLE_ROOM, board->name, false);
    if (is_frame)
        describe_frame(scene);
    else
        describe_life(scene, board);
    return true;
}

static const char *game_standing(const struct ttt_record *record)
{
    static const char *const results[] = {
        [TTT_X_WON] = "X wins", [TTT_O_WON] = "O wins", [TTT_DRAWN] = "Draw"};
    struct error ignored;
    if (!ttt_board_check(&record->game, record->board, &ignored))
        return "Not a legal position";
    enum ttt_result result = ttt_result(&record->game, record->board);
    if (result != TTT_UNFINISHED)
        return results[result];
    return record->board.turn == TTT_X ? "X to move" : "O to move";
}

void show_scene_from_game(struct scene *scene, const struct ttt_record *game)
{
    *scene = (struct scene){
        .world = WORLD_GAME,
        .time = ttt_count(ttt_occupied(game->board)),
        .ground = {0, 0, game->game.width, game->game.height},
        .game = *game,
    };
    snprintf(scene->caption.title, TITLE_ROOM, "%s", game_standing(game));
    add_counter(&scene->caption, "board", "%s", ttt_hex_text(game->board).text);
    add_counter(&scene->caption, "game", "%s", ttt_game_name(&game->game).text);
}

void show_scene_clear(struct scene *scene)
{
    free(scene->notes);
    cells_free(scene->cells);
    lem_frame_clear(&scene->frame);
    *scene = (struct scene){0};
}

void show_scene_move(struct scene *to, struct scene *from)
{
    show_scene_clear(to);
    *to = *from;
    *from = (struct scene){0};
}

static bool shows_regions(const struct frame *frame)
{
    for (size_t i = 0; i < frame->zone_count; i++)
        if (frame->zones[i].kind >= ZONE_REACHED)
            return true;
    return false;
}

static void add_legend(struct caption *caption, const char *label, uint8_t ink)
{
    add_counter(caption, label, "%c", show_ink_letter(ink));
    caption->counters[caption->counter_count - 1].ink = ink;
}

struct caption show_scene_caption(const struct scene *scene, struct zoom zoom)
{
    struct caption caption = scene->caption;
    if (shows_regions(&scene->frame)) {
        caption.counter_count = 0;
        add_legend(&caption, "reached", INK_REACHED);
        add_legend(&caption, "with skills", INK_OPENED);
        add_legend(&caption, "out of reach", INK_UNREACHED);
    }
    if (zoom.shrink > 1)
        add_counter(&caption, "scale", "%s", show_zoom_text(zoom).text);
    return caption;
}

const char *show_world_name(enum world world)
{
    static const char *const names[WORLD_COUNT] = {
        [WORLD_LIFE] = "Life boards",
        [WORLD_LEMMINGS] = "lemming frames",
        [WORLD_GAME] = "tic-tac-toe boards",
    };
    return names[world];
}

struct box show_scene_subject(const struct scene *scene)
{
    struct box subject = scene->ground;
    bool open_x = subject.width == INT64_MAX, open_y = subject.height == INT64_MAX;
    if (!open_x && !open_y)
        return subject;
    struct box live = cells_bounds(scene->cells);
    if (!live.width)
        return live;
    if (open_x)
        subject.x = live.x, subject.width = live.width;
    if (open_y)
        subject.y = live.y, subject.height = live.height;
    return subject;
}

struct moment show_scene_moment(const struct scene *scene)
{
    const char *title = scene->caption.title;
    uLong sum = crc32(scene->world, (const Bytef *)&scene->ground, sizeof scene->ground);
    sum = crc32(sum, (const Bytef *)title, (uInt)strlen(title));
    return (struct moment){.story = (uint64_t)sum + 1, .time = scene->time};
}

bool show_scene_follows(const struct scene *scene, struct moment earlier)
{
    return scene->world != WORLD_GAME && scene->time > earlier.time &&
           show_scene_moment(scene).story == earlier.story;
}
