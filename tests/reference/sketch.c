#include "reference/sketch.h"

#include "check.h"

static void write_boxes(struct output *text, const char *key, const struct box *boxes,
                        const char *more)
{
    bt_output_printf(text, ",\"%s\":[", key);
    for (int i = 0; i < SKETCH_BOXES && boxes[i].width; i++)
        bt_output_printf(text, "%s{\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d%s}", i ? "," : "",
                         (int)boxes[i].x, (int)boxes[i].y, (int)boxes[i].width,
                         (int)boxes[i].height, more);
    bt_output_char(text, ']');
}

static void write_map(struct output *text, const struct sketch *sketch)
{
    bt_output_printf(text, "{\"width\":%d,\"height\":%d,\"edges\":\"%s\",\"entrances\":[",
                     sketch->width, sketch->height, sketch->void_edges ? "void" : "walls");
    for (int i = 0; i < SKETCH_ENTRANCES && sketch->entrances[i].facing; i++)
        bt_output_printf(text, "%s{\"x\":%d,\"y\":%d,\"facing\":\"%s\"}", i ? "," : "",
                         sketch->entrances[i].x, sketch->entrances[i].y,
                         lem_facing_name(sketch->entrances[i].facing));
    bt_output_char(text, ']');
    char busy[40];
    snprintf(busy, sizeof busy, ",\"busy_frames\":%d", sketch->busy_frames);
    write_boxes(text, "earth", sketch->earth, "");
    write_boxes(text, "sand", sketch->sand, "");
    write_boxes(text, "steel", sketch->steel, "");
    write_boxes(text, "exits", sketch->exits, "");
    write_boxes(text, "water", sketch->water, "");
    write_boxes(text, "fire", sketch->fire, "");
    write_boxes(text, "traps", sketch->traps, busy);
    bt_output_char(text, '}');
}

static void write_level(struct output *text, const struct sketch *sketch)
{
    bt_output_printf(text,
                     "{\"lemmings\":%d,\"target_saved\":%d,\"time_limit_frames\":%d,"
                     "\"spawn_interval_frames\":%d,\"bomber_fuse_frames\":%d,\"skills\":{",
                     sketch->lemmings, sketch->target, sketch->time_limit, sketch->interval,
                     sketch->fuse);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        bt_output_printf(text, "%s\"%s\":%d", skill ? "," : "", lem_skill_name(skill),
                         sketch->skills[skill]);
    output_text(text, "},\"map\":");
    write_map(text, sketch);
    bt_output_char(text, '}');
}

struct level sketch_level(const struct sketch *sketch)
{
    struct error error;
    struct output *text = output_to_memory(&error);
    CHECK(text);
    write_level(text, sketch);
    size_t size;
    const char *bytes = output_contents(text, &size);
    struct input *input = input_from_memory("sketch", bytes, size, &error);
    struct json_reader *reader = input ? bt_json_reader_new(input, &error) : NULL;
    const struct json *document;
    struct level level = {0};
    CHECK_THAT(reader && bt_json_read(reader, &document, &error) == READ_OK &&
                   lem_level_from_json(&level, document, &error),
               "%s", error.message);
    bt_json_reader_free(reader);
    input_close(input);
    output_discard(text);
    return level;
}

struct sketch sketch_mirrored(struct sketch sketch)
{
    struct box *lists[] = {sketch.earth, sketch.sand, sketch.steel, sketch.exits,
                           sketch.water, sketch.fire, sketch.traps};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (struct box *box = lists[i]; box < lists[i] + SKETCH_BOXES; box++)
            box->x = sketch.width - box->x - box->width;
    for (int i = 0; i < SKETCH_ENTRANCES; i++) {
        sketch.entrances[i].x = sketch.width - 1 - sketch.entrances[i].x;
        sketch.entrances[i].facing *= -1;
    }
    return sketch;
}

static int between(struct random *random, int low, int high)
{
    return (int)random_between(random, low, high);
}

static void scatter(const struct sketch *sketch, struct random *random, struct box *boxes,
                    int count, int size)
{
    for (struct box *box = boxes; box < boxes + count; box++) {
        box->x = between(random, 0, sketch->width - 1);
        box->y = between(random, 0, sketch->height - 1);
        box->width = between(random, 1, size);
        box->height = between(random, 1, size / 2);
    }
}

struct sketch sketch_random(struct random *random)
{
    struct sketch sketch = {0};
    sketch.width = between(random, 30, 160);
    sketch.height = between(random, 30, 110);
    sketch.void_edges = between(random, 0, 3) == 0;
    sketch.lemmings = between(random, 1, 12);
    sketch.target = between(random, 1, sketch.lemmings);
    sketch.time_limit = between(random, 200, 1200);
    sketch.interval = between(random, 0, 25);
    sketch.fuse = 40 * between(random, 0, 1);
    sketch.busy_frames = between(random, 0, 60);
    for (enum skill skill = 0; skill < SKILL_COUNT; skill++)
        sketch.skills[skill] = between(random, 0, 4);
    for (int i = between(random, 1, SKETCH_ENTRANCES); i--;) {
        sketch.entrances[i].x = between(random, 0, sketch.width - 1);
        sketch.entrances[i].y = between(random, 0, sketch.height / 2);
        sketch.entrances[i].facing = between(random, 0, 1) ? 1 : -1;
    }
    sketch.earth[0] = (struct box){0, sketch.height - between(random, 1, 20), sketch.width, 20};
    scatter(&sketch, random, sketch.earth + 1, between(random, 0, SKETCH_BOXES - 1), 50);
    scatter(&sketch, random, sketch.steel, between(random, 0, 4), 30);
    scatter(&sketch, random, sketch.exits, between(random, 1, 3), 24);
    scatter(&sketch, random, sketch.water, between(random, 0, 1), 16);
    scatter(&sketch, random, sketch.fire, between(random, 0, 1), 16);
    scatter(&sketch, random, sketch.traps, between(random, 0, 2), 20);
    return sketch;
}

void sketch_add_sand(struct sketch *sketch, struct random *random)
{
    int count = between(random, 1, 3);
    scatter(sketch, random, sketch->sand, count, 40);
    /* Half lie within the floor, where they rest until it is cut. */
    if (between(random, 0, 1))
        for (struct box *box = sketch->sand; box < sketch->sand + count; box++) {
            int y = (int)sketch->earth[0].y + between(random, 0, 3);
            box->y = MIN(y, sketch->height - 1);
            box->height = MAX(1, MIN(box->height, sketch->height - 1 - box->y));
        }
}

void sketch_random_plan(const struct level *level, struct random *random, struct plan *plan)
{
    plan->count = 0;
    for (int i = between(random, 0, 20); i--;) {
        struct assignment assignment;
        struct error error;
        assignment.lemming = between(random, 0, level->lemmings - 1);
        assignment.skill = (enum skill)random_below(random, SKILL_COUNT);
        assignment.frame = between(random, 0, level->time_limit / 2);
        CHECK(plan_add(plan, assignment, &error));
    }
}
