/* A Life board or a frame in characters. */
#include <stdio.h>

#include "show/paint/labels.h"
#include "show/scene/trails.h"
#include "show/text/glyph_grid.h"

struct frame_writer {
    struct show_glyph_grid *grid;
    const struct show_camera *camera;
    struct show_size unit; /* pixels a character */
};

static void put_letter(struct show_glyph_grid *grid, int column, int row, char letter, uint8_t ink)
{
    show_grid_put(grid, column, row, (struct show_glyph){(uint8_t)letter, ink, INK_AIR});
}

/* An arrow, or a job's letter with the arrow before it, in the row above the floor. */
static void write_lemming(const struct frame_writer *writer, const struct frame_lemming *lemming)
{
    const struct show_camera *camera = writer->camera;
    int x = show_camera_column(camera, lemming->x), y = show_camera_row(camera, lemming->y - 1);
    if (x < 0 || x == camera->columns || y < 0 || y == camera->rows)
        return;
    int column = x * camera->zoom.scale / writer->unit.width;
    int floor = show_camera_row(camera, lemming->y) * camera->zoom.scale / writer->unit.height;
    int row = MAX(floor - 1, 0);
    char letter = show_lemming_letter(lemming), arrow = lemming->facing > 0 ? '>' : '<';
    if (letter)
        put_letter(writer->grid, column, row, letter, show_lemming_ink(lemming));
    if (lemming->state != STATE_BLOCK)
        put_letter(writer->grid, column + (letter ? lemming->facing : 0), row, arrow,
                   show_lemming_ink(lemming));
}

static void write_lemmings(const struct frame_writer *writer, const struct frame *frame)
{
    for (int working = 0; working <= 1; working++)
        for (size_t i = 0; i < frame->lemming_count; i++)
            if (show_lemming_is_working(&frame->lemmings[i]) == working)
                write_lemming(writer, &frame->lemmings[i]);
}

static void put_sign(const struct frame_writer *writer, int64_t x, int64_t y, uint8_t ink)
{
    struct show_point pixel = show_camera_pixel(writer->camera, x, y);
    if (pixel.x >= 0 && pixel.y >= 0)
        show_grid_put(writer->grid, pixel.x / writer->unit.width, pixel.y / writer->unit.height,
                      (struct show_glyph){(uint8_t)show_ink_letter(ink), INK_AIR, ink});
}

/* Exits and entrances may be smaller than a block, and must still show their letters. */
static void write_doors(const struct frame_writer *writer, const struct frame *frame)
{
    for (size_t i = 0; i < frame->zone_count; i++) {
        struct box box = frame->zones[i].box;
        if (frame->zones[i].kind == ZONE_EXIT)
            put_sign(writer, box.x + box.width / 2, box.y, INK_EXIT);
    }
    for (size_t i = 0; i < frame->entrance_count; i++)
        put_sign(writer, frame->entrances[i].x, frame->entrances[i].y, INK_ENTRANCE);
}

/* Dots in the empty characters, as blocks would pass for terrain. The grid's pixels are no longer
 * needed, and have room for a mask of one pixel a character. */
static void write_trails(const struct frame_writer *writer, const struct show_trails *trails)
{
    struct show_glyph_grid *grid = writer->grid;
    struct show_picture mask = {grid->columns, grid->rows, grid->pixels.inks, 0};
    show_picture_fill(&mask, show_picture_box(&mask), INK_AIR);
    show_paint_trails(&mask, trails, writer->camera, writer->unit, 1);
    for (size_t i = 0; i < show_picture_area(&mask); i++)
        if (mask.inks[i] == INK_TRAIL && grid->glyphs[i].character == ' ')
            grid->glyphs[i] =
                (struct show_glyph){(uint8_t)show_ink_letter(INK_TRAIL), INK_TRAIL, INK_AIR};
}

static void write_marks(const struct frame_writer *writer, const struct show_trails *trails)
{
    for (size_t i = 0; i < trails->mark_count; i++) {
        const struct lem_event *event = &trails->marks[i].first;
        struct show_point at = show_body_place(writer->camera, writer->unit, event->x, event->y);
        put_letter(writer->grid, at.x, at.y,
                   event->kind == LEM_EVENT_DEATH ? DEATH_LETTER : ASSIGNMENT_LETTER,
                   show_event_ink(event));
    }
}

static void write_labels(const struct frame_writer *writer, const struct show_scene *scene)
{
    struct show_glyph_grid *grid = writer->grid;
    struct show_labels labels;
    show_labels_place(&labels, scene, writer->camera,
                      (struct show_label_metrics){{grid->columns, grid->rows}, writer->unit, 0});
    for (int i = 0; i < labels.count; i++) {
        const struct show_label *label = &labels.items[i];
        show_grid_write(grid, (int)label->box.x, (int)label->box.y, label->text,
                        label->is_id ? INK_AIR : label->ink, label->is_id ? label->ink : INK_AIR);
    }
    if (labels.left_out) {
        char text[sizeof labels.items->text];
        snprintf(text, sizeof text, LEFT_OUT_FORMAT, labels.left_out);
        show_grid_write(grid, 0, grid->rows - 1, text, INK_TEXT, INK_AIR);
    }
}

static void build_character_map(struct show_character_map *map, const struct show_scene *scene)
{
    map->background = show_scene_background(scene);
    for (int ink = 0; ink < INK_GAME; ink++)
        map->letters[ink] = show_ink_letter((uint8_t)ink);
    for (int state = scene->states ? scene->states->count : 0; state-- > 0;)
        map->letters[scene->states->inks[state]] = show_state_letter(state);
}

bool show_grid_draw(struct show_glyph_grid *grid, const struct show_scene *scene,
                    const struct show_camera *camera, enum show_glyph_mode mode,
                    struct error *error)
{
    struct show_size unit = show_glyph_size(mode);
    struct show_picture *pixels = &grid->pixels;
    int scale = camera->zoom.scale;
    int columns = (camera->columns * scale + unit.width - 1) / unit.width;
    int rows = (camera->rows * scale + unit.height - 1) / unit.height;
    bool sprites = mode == GLYPH_MODE_BLOCKS && camera->zoom.shrink == 1;
    bool lettered = scene->world == WORLD_LEMMINGS && !sprites;
    struct show_character_map map = {.lettered_blocks = lettered};
    if (!show_paint_scene(&grid->samples, scene, camera, sprites ? DETAIL_FULL : DETAIL_FLAT,
                          error) ||
        !show_picture_resize(pixels, columns * unit.width, rows * unit.height, error) ||
        !show_grid_reset(grid, columns, rows, BLANK_GLYPH, error))
        return false;
    show_picture_fill(pixels, show_picture_box(pixels), INK_PANEL);
    show_picture_magnify(pixels, &grid->samples, scale, INK_NONE);
    build_character_map(&map, scene);
    show_grid_convert(grid, (struct show_point){0, 0}, mode, &map);

    struct frame_writer writer = {grid, camera, unit};
    if (lettered && mode == GLYPH_MODE_BLOCKS)
        write_doors(&writer, &scene->frame);
    if (scene->trails) {
        write_trails(&writer, scene->trails);
        write_marks(&writer, scene->trails);
    }
    if (lettered)
        write_lemmings(&writer, &scene->frame);
    if (scene->trails || scene->ids)
        write_labels(&writer, scene);
    return true;
}
