#include "lem/analysis/findings.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/json.h"
#include "base/text.h"
#include "lem/sim/constants.h"

enum severity { ERROR, WARNING, NOTE };

struct findings_writer {
    const struct level *level;
    const struct findings_style *style;
    struct output *output;
    size_t count;
};

struct findings_phrase {
    char text[200];
};

static void write_line(const struct findings_writer *writer, enum severity severity,
                       const char *name, const char *text)
{
    static const char *const colours[] = {[ERROR] = "1;31", [WARNING] = "1;33", [NOTE] = "1;36"};
    char file[4096];
    bt_text_make_plain(file, sizeof file, writer->style->file, false);
    output_text(writer->output, file);
    if (writer->style->line)
        bt_output_printf(writer->output, ":%lu", writer->style->line);
    if (writer->style->colour)
        bt_output_printf(writer->output, ": \033[%sm%s\033[m: %s\n", colours[severity], name, text);
    else
        bt_output_printf(writer->output, ": %s: %s\n", name, text);
}

PRINTF_LIKE(4)
static void say(struct findings_writer *writer, enum severity severity, const char *code,
                const char *format, ...)
{
    static const char *const names[] = {[ERROR] = "error", [WARNING] = "warning", [NOTE] = "note"};
    if (severity == NOTE && writer->style->no_notes)
        return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (writer->style->json) {
        bt_output_printf(writer->output, "%s{\"severity\":\"%s\",\"code\":\"%s\",\"text\":",
                         writer->count ? "," : "", names[severity], code);
        bt_json_write_text(writer->output, text);
        bt_output_char(writer->output, '}');
    } else {
        write_line(writer, severity, names[severity], text);
    }
    writer->count++;
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void say_proof(struct findings_writer *writer, const struct proof *proof)
{
    if (proof->obstacle)
        say(writer, ERROR, lem_obstacle_name(proof->obstacle), "impossible: %s", proof->why);
    else if (proof->gave_up)
        say(writer, NOTE, "too_large", "the map is too large to look for a proof");
    else if (proof->least_skills)
        say(writer, NOTE, "least_skills",
            "a solution must change the terrain with at least %d skill%s", proof->least_skills,
            plural(proof->least_skills));
    if (proof->sealed && !proof->obstacle)
        say(writer, WARNING, "thin_seal",
            "steel seals every exit off, unless a lemming can step up through a thin plate");
}

/* A foot belongs in the top row of the floor, and no deeper. */
static bool is_buried(const struct lem_map *map, struct box box)
{
    for (int x = (int)box.x; x < box.x + box.width; x++)
        if (lem_layer_next_row(&map->solid, x, (int)box.y - 1, false) < box.y + box.height)
            return false;
    return true;
}

static bool is_in_air(const struct lem_map *map, struct box box)
{
    for (int x = (int)box.x; x < box.x + box.width; x++)
        if (lem_layer_next_row(&map->solid, x, (int)box.y, true) < box.y + box.height)
            return false;
    return true;
}

/* How far below the box's last row the terrain starts, or 0 if that is more than a step. */
static int gap_below(const struct lem_map *map, struct box box)
{
    uint64_t rows = 0;
    for (int x = (int)box.x; x < box.x + box.width; x++)
        rows |= layer_column(&map->solid, x, (int)(box.y + box.height), STEP_HEIGHT);
    return rows ? 1 + __builtin_ctzll(rows) : 0;
}

/* An exit high in the air is meant for builders or floaters. One just above a floor is a slip. */
static void say_exit(struct findings_writer *writer, struct box box)
{
    const struct lem_map *map = &writer->level->map;
    int x = (int)box.x, y = (int)box.y, gap = gap_below(map, box);
    if (is_buried(map, box))
        say(writer, WARNING, "buried_exit", "the exit at (%d, %d) is buried", x, y);
    else if (gap && is_in_air(map, box))
        say(writer, WARNING, "hanging_exit",
            "the exit at (%d, %d) ends %d pixel%s short of the floor's top row, where feet are", x,
            y, gap, plural(gap));
}

static void say_first_drop(struct findings_writer *writer, struct lem_world *world, int index)
{
    static const char *const endings[] = {
        [FATE_SPLAT] = "is too long",   [FATE_WATER] = "ends in water",
        [FATE_FIRE] = "ends in fire",   [FATE_TRAP] = "ends in a trap",
        [FATE_EDGE] = "leaves the map",
    };
    struct lem_lemming lemming = lem_lemming_new(writer->level, index), start = lemming;
    int clear_to = MIN(lem_layer_next_row(&world->solid, start.x, start.y, true),
                       lem_layer_next_row(&world->map->zoned, start.x, start.y, true)) -
                   1;
    while (lemming.state == STATE_FALL && !lemming.fate) {
        if (lemming.phase > SAFE_FALL_FRAMES) /* Only the end of so long a fall matters. */
            lemming.y = (int16_t)MAX(lemming.y, clear_to);
        lem_lemming_update(&lemming, world);
    }
    if (lemming.fate && lemming.fate != FATE_SAVED)
        say(writer, WARNING, "fatal_drop",
            "the drop from the entrance at (%d, %d) is fatal: it %s (%d pixel%s)", start.x, start.y,
            endings[lemming.fate], lemming.y - start.y, plural(lemming.y - start.y));
}

static bool say_map(struct findings_writer *writer, struct error *error)
{
    const struct lem_map *map = &writer->level->map;
    struct lem_world world = {0};
    bool ok = lem_world_init(&world, map, error);
    for (int i = 0; ok && i < (int)map->entrance_count; i++) {
        int x = map->entrances[i].x, y = map->entrances[i].y;
        if (is_buried(map, (struct box){x, y, 1, 1}))
            say(writer, WARNING, "buried_entrance", "the entrance at (%d, %d) is buried", x, y);
        else
            say_first_drop(writer, &world, i);
    }
    lem_world_clear(&world);
    if (lem_map_has_sand(map) && !lem_sand_is_stable(&map->sand, &map->solid))
        say(writer, NOTE, "loose_sand", "some sand moves before any lemming disturbs it");
    for (size_t i = 0; i < map->zone_count; i++)
        if (map->zones[i].kind == ZONE_EXIT)
            say_exit(writer, map->zones[i].box);
    return ok;
}

static struct findings_phrase describe_slack(struct timing_slack slack, const char *way)
{
    struct findings_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s%d frame%s %s", slack.open ? "at least " : "",
             slack.frames, plural(slack.frames), way);
    return phrase;
}

static void say_assignment(struct findings_writer *writer, const struct assignment *item,
                           const struct assignment_review *assignment)
{
    static const char *const reasons[] = {
        [VERDICT_BUSY] = "the lemming is never in a state to take it",
        [VERDICT_ABSENT] = "the level is over by then",
        [VERDICT_GONE] = "the lemming is gone",
        [VERDICT_BUDGET] = "none is left",
        [VERDICT_STEEL] = "steel is in the way",
        [VERDICT_OVERLAP] = "another blocker is too near",
        [VERDICT_CEILING] = "the top of the map is too near",
        [VERDICT_ALREADY] = "the lemming has it already",
    };
    bool was_moved = assignment->late.frames || !assignment->late.open;
    struct findings_phrase name;
    snprintf(name.text, sizeof name.text, "the %s for lemming %d at frame %d",
             lem_skill_name(item->skill), item->lemming, item->frame);
    if (assignment->ruling.verdict != VERDICT_TAKEN)
        say(writer, WARNING, "rejected", "%s is rejected: %s", name.text,
            reasons[assignment->ruling.verdict]);
    else if (assignment->varied && !assignment->needed)
        say(writer, WARNING, "not_needed", "%s is not needed", name.text);
    else if (assignment->varied && was_moved)
        say(writer, NOTE, "slack", "%s may come %s or %s", name.text,
            describe_slack(assignment->early, "early").text,
            describe_slack(assignment->late, "late").text);
}

static void say_skills_left(struct findings_writer *writer, const int left[SKILL_COUNT])
{
    struct findings_phrase list;
    int length = 0;
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        if (left[skill])
            length += snprintf(list.text + length, sizeof list.text - (size_t)length, "%s%d %s%s",
                               length ? ", " : "", left[skill], lem_skill_name(skill),
                               plural(left[skill]));
    if (length)
        say(writer, NOTE, "skills_left", "skills left over: %s", list.text);
}

static void say_review(struct findings_writer *writer, const struct review *review)
{
    const struct level *level = writer->level;
    if (!review->played)
        say(writer, NOTE, "too_long", "the level is too long to play here; see lemsim");
    else if (review->saved_unaided >= level->target)
        say(writer, WARNING, "no_skill_needed", "it wins with no skill at all: %d saved, %d needed",
            review->saved_unaided, level->target);
    if (!review->assignments)
        return;
    if (review->wins)
        say(writer, NOTE, "plan_wins", "its assignments win: %d saved, %d needed", review->saved,
            level->target);
    else
        say(writer, WARNING, "plan_fails", "its assignments fail: %d saved, %d needed",
            review->saved, level->target);
    for (size_t i = 0; i < level->plan.count; i++)
        say_assignment(writer, &level->plan.items[i], &review->assignments[i]);
    if (review->too_long_to_vary)
        say(writer, NOTE, "too_long", "the assignments are too many to vary one by one");
    say_skills_left(writer, review->skills_left);
}

static const char *truth(bool value)
{
    return value ? "true" : "false";
}

static void write_assignment(const struct assignment *item,
                             const struct assignment_review *assignment, struct output *output)
{
    bt_output_printf(output, "{\"lemming_id\":%d,\"skill\":\"%s\",\"frame\":%d", item->lemming,
                     lem_skill_name(item->skill), item->frame);
    if (assignment->ruling.verdict == VERDICT_TAKEN)
        bt_output_printf(output, ",\"taken_frame\":%d", assignment->ruling.frame);
    else
        bt_output_printf(output, ",\"rejected\":\"%s\"",
                         lem_verdict_name(assignment->ruling.verdict));
    if (assignment->varied)
        bt_output_printf(output, ",\"needed\":%s", truth(assignment->needed));
    if (assignment->needed)
        bt_output_printf(output, ",\"early\":%d,\"early_open\":%s,\"late\":%d,\"late_open\":%s",
                         assignment->early.frames, truth(assignment->early.open),
                         assignment->late.frames, truth(assignment->late.open));
    bt_output_char(output, '}');
}

static void write_review(const struct plan *plan, const struct review *review,
                         struct output *output)
{
    if (review->played)
        bt_output_printf(output, ",\"saved_unaided\":%d", review->saved_unaided);
    if (!review->assignments)
        return;
    bt_output_printf(output, ",\"saved\":%d,\"success\":%s,\"skills_left\":{", review->saved,
                     truth(review->wins));
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        bt_output_printf(output, "%s\"%s\":%d", skill ? "," : "", lem_skill_name(skill),
                         review->skills_left[skill]);
    output_text(output, "},\"assignments\":[");
    for (size_t i = 0; i < plan->count; i++) {
        output_text(output, i ? "," : "");
        write_assignment(&plan->items[i], &review->assignments[i], output);
    }
    bt_output_char(output, ']');
}

static void open_object(const struct findings_writer *writer, const struct proof *proof,
                        const struct review *review)
{
    struct output *output = writer->output;
    output_text(output, "{\"file\":");
    bt_json_write_text(output, writer->style->file);
    if (writer->style->line)
        bt_output_printf(output, ",\"line\":%lu", writer->style->line);
    if (writer->level->title) {
        output_text(output, ",\"title\":");
        bt_json_write_text(output, writer->level->title);
    }
    bt_output_printf(output, ",\"impossible\":%s", truth(proof->obstacle));
    if (!proof->obstacle)
        bt_output_printf(output, ",\"least_skills\":%d", proof->least_skills);
    write_review(&writer->level->plan, review, output);
    output_text(output, ",\"findings\":[");
}

bool lem_findings_write(const struct level *level, const struct proof *proof,
                        const struct review *review, const struct findings_style *style,
                        struct output *output, struct error *error)
{
    struct findings_writer writer = {level, style, output, 0};
    if (style->json)
        open_object(&writer, proof, review);
    say_proof(&writer, proof);
    bool ok = say_map(&writer, error);
    say_review(&writer, review);
    if (style->json)
        output_text(output, "]}\n");
    return ok;
}
