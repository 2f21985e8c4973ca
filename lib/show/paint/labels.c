#include "show/paint/labels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "show/paint/font.h"
#include "show/paint/paint.h"
#include "show/scene/trails.h"

enum {
    BODY_HEIGHT = 11,
    BODY_MIDDLE = 4,
    BODY_REACH = 3,
    SIDE_GAP = 3,                /* in dots, so that 3 and 9 do not read as 39 */
    FARTHEST = 20,               /* steps from a label's best place */
    ATTEMPT_LIMIT = LABEL_LIMIT, /* which bounds the work in a vast crowd */
};

struct label_placer {
    struct show_labels *labels;
    const struct show_camera *camera;
    struct show_label_metrics metrics;
    struct box taken[3 * LABEL_LIMIT];
    int taken_count, attempts;
};

static struct show_point place_of(const struct show_camera *camera, struct show_size unit, int x,
                                  int y)
{
    struct show_point pixel = show_camera_pixel(camera, x, y);
    return (struct show_point){(int)floor_divide(pixel.x, unit.width),
                               (int)floor_divide(pixel.y, unit.height)};
}

/* In coarse text that would be the floor's own row, so it is the one above. */
struct show_point show_body_place(const struct show_camera *camera, struct show_size unit, int x,
                                  int y)
{
    struct show_point place = place_of(camera, unit, x, y - BODY_MIDDLE);
    place.y = MIN(place.y, place_of(camera, unit, x, y).y - 1);
    return place;
}

static struct box room_of(const struct label_placer *placer)
{
    return (struct box){0, 0, placer->metrics.room.width, placer->metrics.room.height};
}

static struct box body_box(const struct label_placer *placer, const struct frame_lemming *lemming)
{
    const struct show_camera *camera = placer->camera;
    struct show_size unit = placer->metrics.unit;
    struct show_point top =
        place_of(camera, unit, lemming->x - BODY_REACH, lemming->y - BODY_HEIGHT);
    struct show_point foot = place_of(camera, unit, lemming->x + BODY_REACH, lemming->y);
    top.y = placer->metrics.font_scale || camera->zoom.shrink == 1 ? MIN(top.y, foot.y - 1)
                                                                   : foot.y - 1;
    return (struct box){top.x, top.y, foot.x - top.x + 1, foot.y - top.y};
}

static struct box mark_box(const struct label_placer *placer, const struct show_mark *mark)
{
    struct show_point at =
        show_body_place(placer->camera, placer->metrics.unit, mark->first.x, mark->first.y);
    int radius = MARK_RADIUS * placer->metrics.font_scale;
    return (struct box){at.x - radius, at.y - radius, 2 * radius + 1, 2 * radius + 1};
}

static bool in_view(const struct label_placer *placer, struct box box)
{
    return box_intersection(box, room_of(placer)).width > 0;
}

/* Leaves room in the list for every label. */
static void keep_clear(struct label_placer *placer, struct box box)
{
    if (in_view(placer, box) && placer->taken_count < 2 * LABEL_LIMIT)
        placer->taken[placer->taken_count++] = box;
}

static bool is_free(const struct label_placer *placer, struct box box)
{
    int gap = MAX(SIDE_GAP * placer->metrics.font_scale, 1);
    struct box spaced = {box.x - gap, box.y, box.width + 2 * gap, box.height};
    if (!box_encloses(room_of(placer), box))
        return false;
    for (int i = placer->taken_count - 1; i >= 0; i--)
        if (box_intersection(spaced, placer->taken[i]).width)
            return false;
    return true;
}

/* The best place is just above the subject. A line further up costs a step, half a label to one
 * side costs another, and the first line below costs a few. */
static bool find_place(const struct label_placer *placer, struct box subject, struct box *box)
{
    enum { BELOW = 4 };
    int font_scale = placer->metrics.font_scale;
    int64_t pitch = box->height + font_scale,
            stride = (box->width + 1) / 2 + MAX(SIDE_GAP * font_scale / 2, 1);
    int64_t x = subject.x + subject.width / 2 - box->width / 2;
    x = MAX(MIN(x, placer->metrics.room.width - box->width), 0);
    for (int cost = 0; cost <= FARTHEST; cost++)
        for (int side = -cost; side <= cost; side++) {
            int lines = cost - abs(side);
            box->x = x + side * stride;
            box->y = subject.y - (lines + 1) * pitch;
            if (is_free(placer, *box))
                return true;
            box->y = subject.y + subject.height + 2 * font_scale + (lines - BELOW) * pitch;
            if (lines >= BELOW && is_free(placer, *box))
                return true;
        }
    return false;
}

static bool place(struct label_placer *placer, struct box subject, struct show_label label)
{
    int font_scale = placer->metrics.font_scale;
    int height = (label.is_id ? FONT_CAPITAL_HEIGHT : FONT_HEIGHT) + 2 * LABEL_PADDING;
    if (placer->attempts++ >= ATTEMPT_LIMIT)
        return false;
    label.box.width =
        font_scale ? show_font_width(label.text, font_scale) + (2 * LABEL_PADDING - 1) * font_scale
                   : (int)strlen(label.text);
    label.box.height = font_scale ? height * font_scale : 1;
    if (!find_place(placer, subject, &label.box))
        return false;
    label.anchor = (struct show_point){
        (int)(subject.x + subject.width / 2),
        (int)(label.box.y < subject.y ? subject.y : subject.y + subject.height - 1)};
    placer->labels->items[placer->labels->count++] = label;
    placer->taken[placer->taken_count++] = label.box;
    return true;
}

static void place_id(struct label_placer *placer, const struct frame_lemming *lemming)
{
    struct box body = body_box(placer, lemming);
    struct show_label label = {.ink = show_lemming_ink(lemming), .is_id = true};
    if (!in_view(placer, body))
        return;
    snprintf(label.text, sizeof label.text, "%d", lemming->id);
    placer->labels->left_out += !place(placer, body, label);
}

static void place_mark(struct label_placer *placer, const struct show_mark *mark)
{
    struct box box = mark_box(placer, mark);
    struct show_label label = {.ink = show_event_ink(&mark->first)};
    if (!in_view(placer, box))
        return;
    if (placer->metrics.font_scale || placer->camera->zoom.shrink <= 2)
        snprintf(label.text, sizeof label.text, "#%s %s%s", show_mark_ids(mark).text,
                 mark->first.kind == LEM_EVENT_DEATH ? "dead: " : "",
                 show_event_word(&mark->first));
    else
        snprintf(label.text, sizeof label.text, "#%s", show_mark_ids(mark).text);
    place(placer, box, label);
}

/* The bottom left corner, where the count of the ids left out would go. */
static struct box left_out_box(struct show_label_metrics metrics)
{
    const char *longest = "100000 ids left out";
    int height = metrics.font_scale ? (FONT_HEIGHT + 2 * LABEL_PADDING) * metrics.font_scale : 1;
    int width =
        metrics.font_scale ? show_font_width(longest, metrics.font_scale) : (int)strlen(longest);
    return (struct box){0, metrics.room.height - height, width, height};
}

/* The marks go first and mind only each other, so that their labels stay put in a film. */
void show_labels_place(struct show_labels *labels, const struct show_scene *scene,
                       const struct show_camera *camera, struct show_label_metrics metrics)
{
    struct label_placer placer = {.labels = labels, .camera = camera, .metrics = metrics};
    const struct frame *frame = &scene->frame;
    size_t mark_count = scene->trails ? scene->trails->mark_count : 0;
    labels->count = 0;
    labels->left_out = 0;
    for (size_t i = 0; i < MIN(mark_count, LABEL_LIMIT / 4); i++) {
        keep_clear(&placer, mark_box(&placer, &scene->trails->marks[i]));
        place_mark(&placer, &scene->trails->marks[i]);
    }
    if (!scene->ids)
        return;
    keep_clear(&placer, left_out_box(metrics));
    for (size_t i = 0; i < frame->lemming_count; i++)
        keep_clear(&placer, body_box(&placer, &frame->lemmings[i]));
    for (int working = 1; working >= 0; working--)
        for (size_t i = 0; i < frame->lemming_count; i++)
            if (show_lemming_is_working(&frame->lemmings[i]) == working)
                place_id(&placer, &frame->lemmings[i]);
}
