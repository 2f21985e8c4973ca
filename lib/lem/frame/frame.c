#include "lem/frame/frame.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

#define PREFIX "Lem."

enum { ZONES_A_LINE = 3 }; /* which keeps a line within 80 columns */

static const char *const zone_names[ZONE_KIND_COUNT] = {
    [ZONE_STEEL] = "steel",     [ZONE_WATER] = "water",         [ZONE_FIRE] = "fire",
    [ZONE_TRAP] = "trap",       [ZONE_BUSY_TRAP] = "busy_trap", [ZONE_EXIT] = "exit",
    [ZONE_REACHED] = "reached", [ZONE_OPENED] = "opened",       [ZONE_UNREACHED] = "unreached",
    [ZONE_SAND] = "sand",
};

static const char *const event_names[LEM_EVENT_KIND_COUNT] = {
    [LEM_EVENT_ASSIGN] = "assign", [LEM_EVENT_SAVED] = "saved", [LEM_EVENT_DEATH] = "death"};

bool lem_frame_add_zone(struct frame *frame, enum zone_kind kind, struct box box,
                        struct error *error)
{
    if (!RESERVE(frame->zones, frame->zone_capacity, frame->zone_count + 1, error))
        return false;
    frame->zones[frame->zone_count++] = (struct frame_zone){kind, box};
    return true;
}

bool lem_frame_add_entrance(struct frame *frame, struct lem_entrance entrance, struct error *error)
{
    if (!RESERVE(frame->entrances, frame->entrance_capacity, frame->entrance_count + 1, error))
        return false;
    frame->entrances[frame->entrance_count++] = entrance;
    return true;
}

bool lem_frame_add_lemming(struct frame *frame, struct frame_lemming lemming, struct error *error)
{
    if (!RESERVE(frame->lemmings, frame->lemming_capacity, frame->lemming_count + 1, error))
        return false;
    frame->lemmings[frame->lemming_count++] = lemming;
    return true;
}

bool lem_frame_add_event(struct frame *frame, struct lem_event event, struct error *error)
{
    if (!RESERVE(frame->events, frame->event_capacity, frame->event_count + 1, error))
        return false;
    frame->events[frame->event_count++] = event;
    return true;
}

void lem_frame_clear(struct frame *frame)
{
    free(frame->zones);
    free(frame->entrances);
    free(frame->lemmings);
    free(frame->events);
    *frame = (struct frame){0};
}

/* Writing */

static bool write_counters(const struct frame *frame, struct board *board, struct error *error)
{
    const int *left = frame->skills;
    return board_add_comment(board, error, PREFIX "map %d %d", frame->width, frame->height) &&
           board_add_comment(board, error, PREFIX "goal %d %d %d", frame->total, frame->target,
                             frame->time_limit) &&
           board_add_comment(board, error, PREFIX "count %d %d %d", frame->released, frame->saved,
                             frame->dead) &&
           board_add_comment(board, error, PREFIX "skills %d %d %d %d %d %d %d %d", left[0],
                             left[1], left[2], left[3], left[4], left[5], left[6], left[7]);
}

static bool write_zones(const struct frame *frame, struct board *board, struct error *error)
{
    for (size_t i = 0; i < frame->zone_count;) {
        enum zone_kind kind = frame->zones[i].kind;
        size_t last = MIN(i + ZONES_A_LINE, frame->zone_count);
        char text[ZONES_A_LINE * sizeof " -2147483648" * 4], *end = text;
        for (; i < last && frame->zones[i].kind == kind; i++) {
            struct box box = frame->zones[i].box;
            end += snprintf(end, (size_t)(text + sizeof text - end), " %d,%d,%dx%d", (int)box.x,
                            (int)box.y, (int)box.width, (int)box.height);
        }
        if (!board_add_comment(board, error, PREFIX "%s%s", zone_names[kind], text))
            return false;
    }
    return true;
}

static bool write_lemming(const struct frame_lemming *lemming, struct board *board,
                          struct error *error)
{
    char fuse[sizeof " fuse -2147483648"] = "";
    if (lemming->fuse)
        snprintf(fuse, sizeof fuse, " fuse %d", lemming->fuse);
    return board_add_comment(
        board, error, PREFIX "lemming %d %d,%d %s %s %d%s%s%s", lemming->id, lemming->x, lemming->y,
        lem_facing_name(lemming->facing), lem_state_name(lemming->state), lemming->phase,
        lemming->climber ? " climber" : "", lemming->floater ? " floater" : "", fuse);
}

static bool write_event(const struct lem_event *event, struct board *board, struct error *error)
{
    const char *detail = event->kind == LEM_EVENT_ASSIGN  ? lem_skill_name(event->skill)
                         : event->kind == LEM_EVENT_DEATH ? lem_fate_name(event->fate)
                                                          : "";
    return board_add_comment(board, error, PREFIX "%s %d %d %d,%d%s%s", event_names[event->kind],
                             event->frame, event->id, event->x, event->y, *detail ? " " : "",
                             detail);
}

bool lem_frame_write(const struct frame *frame, struct board *board, struct error *error)
{
    bool ok = write_counters(frame, board, error) && write_zones(frame, board, error);
    for (size_t i = 0; ok && i < frame->entrance_count; i++) {
        const struct lem_entrance *entrance = &frame->entrances[i];
        ok = board_add_comment(board, error, PREFIX "entrance %d,%d %s", entrance->x, entrance->y,
                               lem_facing_name(entrance->facing));
    }
    for (size_t i = 0; ok && i < frame->lemming_count; i++)
        ok = write_lemming(&frame->lemmings[i], board, error);
    for (size_t i = 0; ok && i < frame->event_count; i++)
        ok = write_event(&frame->events[i], board, error);
    return ok;
}

/* Reading */

struct mark_scanner { /* Over one mark. After a mistake, whatever is taken is a harmless value. */
    const char *at;
    bool bad;
};

static bool at_end(const struct mark_scanner *scanner)
{
    return scanner->bad || !*bt_text_skip_blanks(scanner->at);
}

static bool take_word(struct mark_scanner *scanner, const char *word)
{
    const char *start = bt_text_skip_blanks(scanner->at);
    size_t length = strlen(word);
    if (strncmp(start, word, length) != 0 ||
        (start[length] && bt_text_skip_blanks(start + length) == start + length))
        return false;
    scanner->at = start + length;
    return true;
}

static void take_sign(struct mark_scanner *scanner, char sign)
{
    if (*scanner->at == sign)
        scanner->at++;
    else
        scanner->bad = true;
}

static int take_number(struct mark_scanner *scanner, int least, int most)
{
    int64_t value;
    scanner->at = bt_text_skip_blanks(scanner->at);
    if (bt_scan_signed(&scanner->at, &value) && value >= least && value <= most)
        return (int)value;
    scanner->bad = true;
    return least;
}

static int take_count(struct mark_scanner *scanner)
{
    return take_number(scanner, 0, INT_MAX);
}

static void take_point(struct mark_scanner *scanner, const struct frame *frame, int *x, int *y)
{
    *x = take_number(scanner, -FRAME_MARGIN, frame->width + FRAME_MARGIN - 1);
    take_sign(scanner, ',');
    *y = take_number(scanner, -FRAME_MARGIN, frame->height + FRAME_MARGIN - 1);
}

static int take_facing(struct mark_scanner *scanner)
{
    if (take_word(scanner, lem_facing_name(-1)))
        return -1;
    scanner->bad |= !take_word(scanner, lem_facing_name(1));
    return 1;
}

static enum state take_state(struct mark_scanner *scanner)
{
    for (enum state state = 0; state < STATE_COUNT; state++)
        if (take_word(scanner, lem_state_name(state)))
            return state;
    scanner->bad = true;
    return STATE_WALK;
}

static enum skill take_skill(struct mark_scanner *scanner)
{
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (take_word(scanner, lem_skill_name(skill)))
            return skill;
    scanner->bad = true;
    return SKILL_CLIMBER;
}

static enum fate take_cause(struct mark_scanner *scanner)
{
    for (enum fate fate = FATE_SPLAT; fate <= FATE_EDGE; fate++)
        if (take_word(scanner, lem_fate_name(fate)))
            return fate;
    scanner->bad = true;
    return FATE_SPLAT;
}

static bool read_event(struct mark_scanner *scanner, struct frame *frame, enum lem_event_kind kind,
                       struct error *error)
{
    struct lem_event event = {.kind = kind, .frame = take_count(scanner)};
    event.id = take_count(scanner);
    take_point(scanner, frame, &event.x, &event.y);
    if (kind == LEM_EVENT_ASSIGN)
        event.skill = take_skill(scanner);
    else
        event.fate = kind == LEM_EVENT_DEATH ? take_cause(scanner) : FATE_SAVED;
    return lem_frame_add_event(frame, event, error);
}

static bool read_zones(struct mark_scanner *scanner, struct frame *frame, enum zone_kind kind,
                       struct error *error)
{
    while (!at_end(scanner)) {
        int x, y;
        take_point(scanner, frame, &x, &y);
        take_sign(scanner, ',');
        int width = take_number(scanner, 1, frame->width + FRAME_MARGIN - x);
        take_sign(scanner, 'x');
        int height = take_number(scanner, 1, frame->height + FRAME_MARGIN - y);
        if (!lem_frame_add_zone(frame, kind, (struct box){x, y, width, height}, error))
            return false;
    }
    return true;
}

static bool read_entrance(struct mark_scanner *scanner, struct frame *frame, struct error *error)
{
    struct lem_entrance entrance;
    take_point(scanner, frame, &entrance.x, &entrance.y);
    entrance.facing = take_facing(scanner);
    return lem_frame_add_entrance(frame, entrance, error);
}

static bool read_lemming(struct mark_scanner *scanner, struct frame *frame, struct error *error)
{
    struct frame_lemming lemming = {.id = take_count(scanner)};
    take_point(scanner, frame, &lemming.x, &lemming.y);
    lemming.facing = take_facing(scanner);
    lemming.state = take_state(scanner);
    lemming.phase = take_count(scanner);
    lemming.climber = take_word(scanner, "climber");
    lemming.floater = take_word(scanner, "floater");
    lemming.fuse = take_word(scanner, "fuse") ? take_count(scanner) : 0;
    return lem_frame_add_lemming(frame, lemming, error);
}

/* A mistake is left in the scanner; only a lack of memory is an error. */
static bool read_mark(struct mark_scanner *scanner, struct frame *frame, struct error *error)
{
    if (take_word(scanner, "lemming"))
        return read_lemming(scanner, frame, error);
    if (take_word(scanner, "entrance"))
        return read_entrance(scanner, frame, error);
    for (enum zone_kind kind = 0; kind < ZONE_KIND_COUNT; kind++)
        if (take_word(scanner, zone_names[kind]))
            return read_zones(scanner, frame, kind, error);
    for (enum lem_event_kind kind = 0; kind < LEM_EVENT_KIND_COUNT; kind++)
        if (take_word(scanner, event_names[kind]))
            return read_event(scanner, frame, kind, error);
    if (take_word(scanner, "map")) {
        scanner->bad = frame->width > 0;
        frame->width = take_number(scanner, 1, MAP_SIZE_LIMIT);
        frame->height = take_number(scanner, 1, MAP_SIZE_LIMIT);
    } else if (take_word(scanner, "goal")) {
        frame->total = take_count(scanner);
        frame->target = take_count(scanner);
        frame->time_limit = take_count(scanner);
    } else if (take_word(scanner, "count")) {
        frame->released = take_count(scanner);
        frame->saved = take_count(scanner);
        frame->dead = take_count(scanner);
    } else if (take_word(scanner, "skills")) {
        for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
            frame->skills[skill] = take_count(scanner);
    } else {
        scanner->at = ""; /* a kind of mark from a later release */
    }
    return true;
}

/* Over what follows the prefix. It starts out bad if the comment is no mark. */
static struct mark_scanner scan_comment(const char *comment)
{
    comment = bt_text_skip_blanks(comment);
    bool is_mark = strncmp(comment, PREFIX, strlen(PREFIX)) == 0;
    return (struct mark_scanner){is_mark ? comment + strlen(PREFIX) : "", !is_mark};
}

bool lem_comment_is_mark(const char *comment)
{
    return !scan_comment(comment).bad;
}

bool lem_board_is_frame(const struct board *board)
{
    for (size_t i = 0; i < board->comment_count; i++) {
        struct mark_scanner scanner = scan_comment(board->comments[i]);
        if (take_word(&scanner, "map"))
            return true;
    }
    return false;
}

bool lem_frame_read(struct frame *frame, const struct board *board, struct error *error)
{
    for (size_t i = 0; i < board->comment_count; i++) {
        const char *comment = board->comments[i];
        struct mark_scanner scanner = scan_comment(comment);
        if (scanner.bad)
            continue;
        if (!read_mark(&scanner, frame, error))
            return false;
        if (!frame->width)
            break;
        if (scanner.bad || !at_end(&scanner)) {
            char plain[80];
            bt_text_make_plain(plain, sizeof plain, comment, false);
            return FAIL(error, "the frame's mark '%s' is malformed or out of range", plain);
        }
    }
    return frame->width || FAIL(error, "a frame's marks must start with " PREFIX "map");
}
