/* The painters, which turn a scene into a picture in indexed colour. */
#ifndef BOARDTOOLS_SHOW_PAINT_PAINT_H
#define BOARDTOOLS_SHOW_PAINT_PAINT_H

#include "show/paint/picture.h"
#include "show/scene/scene.h"

enum show_detail {
    DETAIL_FLAT, /* for text: a level's features are plain boxes, and its lemmings are left out */
    DETAIL_FULL,
};

/* Resizes `samples` and paints a Life board or a frame on it, one ink a sample. */
bool show_paint_scene(struct show_picture *samples, const struct show_scene *scene,
                      const struct show_camera *camera, enum show_detail detail,
                      struct error *error);
/* Fills the picture with a game or a plot, at `scale` pixels for each unit of its area. */
void show_paint_diagram(struct show_picture *picture, const struct show_scene *scene, int scale);

/* Cells (cells.c) */

/* Inks each sample that holds a live cell; with INK_LIVE, by how many it holds. */
bool show_paint_cells(struct show_picture *samples, const struct cells *cells,
                      const struct show_camera *camera, uint8_t ink, struct error *error);
/* Inks each sample of `area` by its state, or if it holds many cells, by that of one of them. */
void show_paint_states(struct show_picture *samples, const struct cells *cells,
                       const struct show_camera *camera, struct box area, const uint8_t *inks);
char show_state_letter(int state); /* in text */

/* A level's scenery (level.c) */

/* Gives bare INK_EARTH its texture, and adds the frame's zones and entrances. */
void show_paint_level(struct show_picture *samples, const struct frame *frame,
                      const struct show_camera *camera, enum show_detail detail);
const char *show_zone_label(enum zone_kind kind);
uint8_t show_zone_ink(enum zone_kind kind);
void show_paint_earth_icon(struct show_picture *icon);
void show_paint_zone_icon(struct show_picture *icon, enum zone_kind kind);
void show_paint_hatch_icon(struct show_picture *icon);

/* Lemmings (lemmings.c) */

void show_paint_lemmings(struct show_picture *samples, const struct frame *frame,
                         const struct show_camera *camera);
void show_paint_lemming_icon(struct show_picture *icon, enum state state);
/* Workers are drawn last, where a crowd cannot hide them. */
bool show_lemming_is_working(const struct frame_lemming *lemming);
/* How a lemming's job is told where there is no room to draw it. */
uint8_t show_lemming_ink(const struct frame_lemming *lemming);
char show_lemming_letter(const struct frame_lemming *lemming); /* 0 if it only walks */
/* States that look alike form a group, which the first of them stands for in a legend. */
enum state show_state_group(enum state state);
const char *show_state_label(enum state group);
enum state show_skill_state(enum skill skill);
uint8_t show_event_ink(const struct lem_event *event);

/* Trails and ids (overlay.c) */

enum { ASSIGNMENT_LETTER = 'o', DEATH_LETTER = 'X' }; /* their marks in text */
#define LEFT_OUT_FORMAT "%zu ids left out"

/* On the magnified picture. */
void show_paint_overlay(struct show_picture *picture, const struct show_scene *scene,
                        const struct show_camera *camera);
/* On a picture whose pixel is a `unit` of the camera's. Lemmings stay in front. */
void show_paint_trails(struct show_picture *picture, const struct show_trails *trails,
                       const struct show_camera *camera, struct show_size unit, int width);
void show_paint_mark(struct show_picture *picture, struct show_point middle, bool death,
                     uint8_t ink, int font_scale);

/* Games (game.c) */

struct show_board_layout { /* in pixels */
    int left, top, cell;
};
struct show_board_layout show_lay_out_board(const struct show_picture *picture,
                                            const struct ttt_game *game, int scale);
void show_paint_game(struct show_picture *picture, const struct show_game *game, int scale);
void show_paint_disc_icon(struct show_picture *icon, enum ttt_side side);
void show_paint_last_icon(struct show_picture *icon, bool gravity);
void show_paint_best_icon(struct show_picture *icon, bool gravity);

#endif
