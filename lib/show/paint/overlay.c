/* What --trails and --ids add to a level. It is painted in the picture's own pixels, so its lines
 * stay thin at any scale. */
#include <stdio.h>
#include <stdlib.h>

#include "show/paint/font.h"
#include "show/paint/labels.h"
#include "show/paint/paint.h"
#include "show/scene/trails.h"

static const struct show_size one_pixel = {1, 1};

void show_paint_trails(struct show_picture *picture, const struct show_trails *trails,
                       const struct show_camera *camera, struct show_size unit, int width)
{
    for (size_t i = 0; i < trails->step_count; i++) {
        const struct show_step *step = &trails->steps[i];
        show_picture_line(picture, show_body_place(camera, unit, step->from.x, step->from.y),
                          show_body_place(camera, unit, step->to.x, step->to.y),
                          (struct show_stroke){INK_TRAIL, width, step->guessed, INK_SKIN});
    }
}

/* A diamond or a cross, with a border of air so that it shows on any ground. A diamond stays
 * behind the lemming that is at work there. */
void show_paint_mark(struct show_picture *picture, struct show_point middle, bool death,
                     uint8_t ink, int font_scale)
{
    int radius = MARK_RADIUS * font_scale;
    for (int y = -radius - font_scale; y <= radius + font_scale; y++)
        for (int x = -radius - font_scale; x <= radius + font_scale; x++) {
            int outside = death ? MAX(abs(abs(x) - abs(y)) - font_scale,
                                      MAX(abs(x), abs(y)) - radius + font_scale)
                                : abs(x) + abs(y) - radius;
            struct show_point at = {middle.x + x, middle.y + y};
            struct show_stroke stroke = {outside <= 0 ? ink : INK_AIR, 1,
                                         .behind = death ? 0 : INK_SKIN};
            if (outside <= font_scale)
                show_picture_line(picture, at, at, stroke);
        }
}

static void paint_leader(struct show_picture *picture, const struct show_label *label)
{
    struct box box = label->box;
    struct show_point end = {(int)(box.x + box.width / 2),
                             (int)(box.y < label->anchor.y ? box.y + box.height - 1 : box.y)};
    show_picture_line(picture, label->anchor, end, (struct show_stroke){.ink = label->ink, 1});
}

/* An id is dark on its lemming's colour, and a mark's words the other way round. */
static void paint_label(struct show_picture *picture, const struct show_label *label,
                        int font_scale)
{
    struct show_pen pen = {(int)label->box.x + LABEL_PADDING * font_scale,
                           (int)label->box.y + LABEL_PADDING * font_scale, font_scale,
                           label->is_id ? INK_AIR : label->ink};
    show_picture_fill(picture, label->box, label->is_id ? label->ink : INK_AIR);
    show_font_write(picture, &pen, label->text, picture->width + font_scale);
}

static void paint_left_out(struct show_picture *picture, size_t count, int font_scale)
{
    struct show_label label = {.ink = INK_TEXT};
    snprintf(label.text, sizeof label.text, LEFT_OUT_FORMAT, count);
    label.box.width = show_font_width(label.text, font_scale) + 2 * LABEL_PADDING * font_scale;
    label.box.height = (FONT_HEIGHT + 2 * LABEL_PADDING) * font_scale;
    label.box.y = picture->height - label.box.height;
    paint_label(picture, &label, font_scale);
}

void show_paint_overlay(struct show_picture *picture, const struct show_scene *scene,
                        const struct show_camera *camera)
{
    struct show_labels labels;
    int scale = camera->zoom.scale, font_scale = scale < 3 ? 1 : scale < 8 ? 2 : 3;
    const struct show_trails *trails = scene->trails;
    if (trails)
        show_paint_trails(picture, trails, camera, one_pixel, font_scale);
    for (size_t i = 0; trails && i < trails->mark_count; i++) {
        const struct lem_event *event = &trails->marks[i].first;
        show_paint_mark(picture, show_body_place(camera, one_pixel, event->x, event->y),
                        event->kind == LEM_EVENT_DEATH, show_event_ink(event), font_scale);
    }
    show_labels_place(
        &labels, scene, camera,
        (struct show_label_metrics){{picture->width, picture->height}, one_pixel, font_scale});
    for (int i = 0; i < labels.count; i++)
        paint_leader(picture, &labels.items[i]);
    for (int i = 0; i < labels.count; i++)
        paint_label(picture, &labels.items[i], font_scale);
    if (labels.left_out)
        paint_left_out(picture, labels.left_out, font_scale);
}
