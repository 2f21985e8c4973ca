/* Tic-tac-toe and its relatives, anti-aliased by signed distance: each shape is the points within
 * some reach of a skeleton, so a pixel's distance from it says how much of the pixel is covered.
 * Lengths are in cells. */
#include <math.h>
#include <stdio.h>

#include "show/paint/font.h"
#include "show/paint/paint.h"

struct shape_point {
    double x, y;
};

struct game_shape {
    enum { STROKE, RING, TILE } kind;
    struct shape_point from, to; /* a stroke's ends, or the corners of the others' boxes */
    double reach;
    enum show_game_colour colour;
};

struct board_painter {
    struct show_picture *picture;
    struct show_board_layout layout;
    uint8_t colour_of[PALETTE_SIZE]; /* the colour that most of an ink is made of */
};

static struct board_painter new_painter(struct show_picture *picture,
                                        struct show_board_layout layout)
{
    struct board_painter painter = {.picture = picture, .layout = layout};
    for (enum show_game_colour to = 1; to < GAME_COLOUR_COUNT; to++)
        for (enum show_game_colour from = 0; from < to; from++)
            for (int step = 1; step <= RAMP_STEPS; step++)
                painter.colour_of[show_ramp_ink(from, to, step)] =
                    2 * step < RAMP_STEPS ? from : to;
    show_picture_fill(picture, show_picture_box(picture), INK_GAME + GAME_BACKGROUND);
    return painter;
}

/* Shapes */

static double length(double x, double y)
{
    return sqrt(x * x + y * y);
}

static double distance(const struct game_shape *shape, struct shape_point point)
{
    double x = point.x - shape->from.x, y = point.y - shape->from.y;
    double width = shape->to.x - shape->from.x, height = shape->to.y - shape->from.y;
    if (shape->kind == RING)
        return fabs(length(x - width / 2, y - height / 2) - width / 2);
    if (shape->kind == TILE)
        return length(x - MIN(MAX(x, 0), width), y - MIN(MAX(y, 0), height));
    double along = (x * width + y * height) / (width * width + height * height + 1e-12);
    along = MIN(MAX(along, 0), 1);
    return length(x - along * width, y - along * height);
}

static void paint_shape(const struct board_painter *painter, struct game_shape shape)
{
    struct show_board_layout layout = painter->layout;
    double scale = layout.cell, border = shape.reach * scale + 1;
    struct box box = {
        layout.left + (int)(MIN(shape.from.x, shape.to.x) * scale - border),
        layout.top + (int)(MIN(shape.from.y, shape.to.y) * scale - border),
        (int)(fabs(shape.to.x - shape.from.x) * scale + 2 * border) + 1,
        (int)(fabs(shape.to.y - shape.from.y) * scale + 2 * border) + 1,
    };
    box = box_intersection(box, show_picture_box(painter->picture));
    for (int64_t y = box.y; y < box.y + box.height; y++) {
        uint8_t *inks = show_picture_row(painter->picture, y);
        for (int64_t x = box.x; x < box.x + box.width; x++) {
            struct shape_point point = {((double)(x - layout.left) + 0.5) / scale,
                                        ((double)(y - layout.top) + 0.5) / scale};
            double cover = (shape.reach - distance(&shape, point)) * scale + 0.5;
            int step = (int)(cover * RAMP_STEPS + 0.5);
            if (step > 0)
                inks[x] = show_ramp_ink(painter->colour_of[inks[x]], shape.colour, step);
        }
    }
}

static struct shape_point centre(const struct ttt_game *game, unsigned cell)
{
    unsigned column = cell % game->width, row = cell / game->width;
    return (struct shape_point){column + 0.5, row + 0.5};
}

static struct shape_point moved(struct shape_point point, double dx, double dy)
{
    return (struct shape_point){point.x + dx, point.y + dy};
}

static void paint_around(const struct board_painter *painter, struct shape_point middle,
                         double radius, struct game_shape shape)
{
    shape.from = moved(middle, -radius, -radius);
    shape.to = moved(middle, radius, radius);
    paint_shape(painter, shape);
}

static void paint_circle(const struct board_painter *painter, struct shape_point middle,
                         double radius, enum show_game_colour colour)
{
    paint_shape(painter, (struct game_shape){TILE, middle, middle, radius, colour});
}

/* A cross or a nought. */
static void paint_sign(const struct board_painter *painter, struct shape_point middle,
                       enum ttt_side side, double size, enum show_game_colour colour)
{
    double pen = 0.055 * size, arm = 0.2 * size;
    if (side == TTT_O) {
        paint_around(painter, middle, 0.225 * size,
                     (struct game_shape){RING, .reach = pen, colour});
        return;
    }
    paint_around(painter, middle, arm, (struct game_shape){STROKE, .reach = pen, colour});
    paint_shape(painter, (struct game_shape){STROKE, moved(middle, -arm, arm),
                                             moved(middle, arm, -arm), pen, colour});
}

/* A disc bears its side's sign, so that colour is not all that tells them apart. */
static void paint_disc(const struct board_painter *painter, struct shape_point middle,
                       enum ttt_side side)
{
    paint_circle(painter, middle, 0.38, side == TTT_X ? GAME_X_DISC : GAME_O_DISC);
    paint_sign(painter, middle, side, 0.6, GAME_RACK);
}

static void paint_halo(const struct board_painter *painter, struct shape_point middle, double pen,
                       enum show_game_colour colour)
{
    paint_around(painter, middle, 0.46 - pen, (struct game_shape){RING, .reach = pen, colour});
}

/* Square, as a ring would pass for a nought. */
static void paint_frame(const struct board_painter *painter, struct shape_point middle, double pen)
{
    const double radius = 0.3, reach = 0.13;
    paint_around(painter, middle, radius, (struct game_shape){TILE, .reach = reach, GAME_WIN});
    paint_around(painter, middle, radius,
                 (struct game_shape){TILE, .reach = reach - 2 * pen, GAME_BACKGROUND});
}

static void paint_last_move(const struct board_painter *painter, struct shape_point middle,
                            bool gravity, double pen)
{
    if (gravity)
        paint_halo(painter, middle, pen, GAME_X);
    else
        paint_around(painter, middle, 0.31, (struct game_shape){TILE, .reach = 0.11, GAME_TILE});
}

/* The board */

static void paint_grid_lines(const struct board_painter *painter, const struct ttt_game *game)
{
    const double inset = 0.12, reach = 0.018;
    for (unsigned x = 1; x < game->width; x++)
        paint_shape(painter,
                    (struct game_shape){
                        STROKE, {x, inset}, {x, game->height - inset}, reach, GAME_GRID_LINE});
    for (unsigned y = 1; y < game->height; y++)
        paint_shape(painter,
                    (struct game_shape){
                        STROKE, {inset, y}, {game->width - inset, y}, reach, GAME_GRID_LINE});
}

static void paint_rack(const struct board_painter *painter, const struct ttt_game *game)
{
    const double inset = 0.1;
    paint_shape(painter, (struct game_shape){TILE,
                                             {inset, inset},
                                             {game->width - inset, game->height - inset},
                                             inset + 0.06,
                                             GAME_RACK});
    for (unsigned cell = 0; cell < game->cells; cell++)
        paint_circle(painter, centre(game, cell), 0.4, GAME_BACKGROUND);
}

/* The illegal 3 is both stones at once. */
static void paint_cell(const struct board_painter *painter, const struct show_game *game,
                       unsigned cell)
{
    const struct ttt_record *record = &game->record;
    struct shape_point middle = centre(&record->game, cell);
    bool gravity = record->game.gravity, last = record->last_move >> cell & 1;
    if (game->analysis.best >> cell & 1 && gravity)
        paint_halo(painter, middle, 0.035, GAME_WIN);
    else if (game->analysis.best >> cell & 1)
        paint_frame(painter, middle, 0.02);
    if (last)
        paint_last_move(painter, middle, gravity, 0.018);
    for (enum ttt_side side = TTT_X; side <= TTT_O; side++) {
        if (!(record->board.stones[side] >> cell & 1))
            continue;
        if (!gravity)
            paint_sign(painter, middle, side, 1, side == TTT_X ? GAME_X : GAME_O);
        else if (side == TTT_O && record->board.stones[TTT_X] >> cell & 1)
            paint_sign(painter, middle, side, 1, GAME_O_DISC);
        else
            paint_disc(painter, middle, side);
    }
}

static void strike_out(const struct board_painter *painter, struct shape_point from,
                       struct shape_point to, double reach, enum show_game_colour colour)
{
    const double overshoot = 0.36;
    double dx = overshoot * ((to.x > from.x) - (to.x < from.x)), dy = overshoot * (to.y > from.y);
    if (from.x == to.x && from.y == to.y)
        dx = overshoot;
    paint_shape(painter, (struct game_shape){STROKE, moved(from, -dx, -dy), moved(to, dx, dy),
                                             reach, colour});
}

static void paint_lines(const struct board_painter *painter, const struct ttt_record *record,
                        double reach, enum show_game_colour colour)
{
    const struct ttt_game *game = &record->game;
    for (enum ttt_side side = TTT_X; side <= TTT_O; side++) {
        uint64_t stones = record->board.stones[side] & ~record->board.stones[ttt_other(side)];
        for (unsigned i = 0; i < game->direction_count; i++) {
            unsigned span = (game->k - 1) * game->directions[i].step;
            for (uint64_t starts = ttt_line_starts(game, i, stones); starts; starts &= starts - 1)
                strike_out(painter, centre(game, ttt_first(starts)),
                           centre(game, ttt_first(starts) + span), reach, colour);
        }
    }
}

/* Words and numbers. They come last, because the shapes cannot blend with their inks. */

static void write_at(const struct board_painter *painter, struct shape_point middle,
                     const char *text, int font_scale, uint8_t ink)
{
    struct show_board_layout layout = painter->layout;
    struct show_point pixel = {layout.left + (int)(middle.x * layout.cell),
                               layout.top + (int)(middle.y * layout.cell)};
    show_font_centre(painter->picture, pixel, text, font_scale, ink);
}

/* In a small cell, the word is cut to its first letter. */
static void write_outcome(const struct board_painter *painter, struct shape_point middle,
                          struct show_outcome outcome)
{
    enum { CELL_DOTS = 34 };
    int cell = painter->layout.cell, font_scale = MAX(cell / CELL_DOTS, 1);
    double rise = outcome.plies ? (FONT_HEIGHT * font_scale + 1) / (2.0 * cell) : 0;
    const char *word = outcome.value == VALUE_UNKNOWN ? "?" : show_value_name(outcome.value);
    char text[16];
    snprintf(text, sizeof text, "%.*s", cell < CELL_DOTS ? 1 : 4, word);
    write_at(painter, moved(middle, 0, -rise), text, font_scale, show_value_ink(outcome.value));
    snprintf(text, sizeof text, "%d", outcome.plies);
    if (outcome.plies)
        write_at(painter, moved(middle, 0, rise), text, font_scale, show_value_ink(outcome.value));
}

static void write_column_numbers(const struct board_painter *painter, const struct ttt_game *game)
{
    int font_scale = MAX(painter->layout.cell / 26, 1);
    for (unsigned x = 0; x < game->width; x++)
        write_at(painter, (struct shape_point){x + 0.5, game->height + 0.33}, decimal(x + 1).text,
                 font_scale, INK_TEXT);
}

/* A rack's rim and its numbers take their room from the cells. */
struct show_board_layout show_lay_out_board(const struct show_picture *picture,
                                            const struct ttt_game *game, int scale)
{
    const double rim = 0.16, numbers = 0.42;
    double width = game->width, height = game->height, cell = scale;
    if (game->gravity)
        cell *= MIN(width / (width + 2 * rim), height / (height + 2 * rim + numbers));
    cell = MAX(floor(cell), 1);
    return (struct show_board_layout){
        (int)((picture->width - width * cell) / 2),
        (int)((picture->height - (height + (game->gravity ? numbers : 0)) * cell) / 2), (int)cell};
}

void show_paint_game(struct show_picture *picture, const struct show_game *game, int scale)
{
    const struct ttt_game *rules = &game->record.game;
    const struct show_analysis *analysis = &game->analysis;
    struct board_painter painter = new_painter(picture, show_lay_out_board(picture, rules, scale));
    (rules->gravity ? paint_rack : paint_grid_lines)(&painter, rules);
    for (unsigned cell = 0; cell < rules->cells; cell++)
        paint_cell(&painter, game, cell);
    if (rules->gravity)
        paint_lines(&painter, &game->record, 0.075, GAME_BACKGROUND);
    paint_lines(&painter, &game->record, rules->gravity ? 0.04 : 0.03, GAME_WIN);
    for (uint64_t cells = analysis->valued; cells; cells &= cells - 1)
        write_outcome(&painter, centre(rules, ttt_first(cells)), analysis->moves[ttt_first(cells)]);
    if (rules->gravity)
        write_column_numbers(&painter, rules);
}

void show_paint_disc_icon(struct show_picture *icon, enum ttt_side side)
{
    struct board_painter painter =
        new_painter(icon, (struct show_board_layout){-1, -1, icon->width + 2});
    paint_disc(&painter, (struct shape_point){0.5, 0.5}, side);
}

void show_paint_best_icon(struct show_picture *icon, bool gravity)
{
    struct board_painter painter = new_painter(icon, (struct show_board_layout){0, 0, icon->width});
    if (gravity)
        paint_halo(&painter, (struct shape_point){0.5, 0.5}, 0.06, GAME_WIN);
    else
        paint_frame(&painter, (struct shape_point){0.5, 0.5}, 0.05);
}

/* Under gravity it has a disc inside, which tells it from a best move by more than its colour. */
void show_paint_last_icon(struct show_picture *icon, bool gravity)
{
    struct board_painter painter = new_painter(icon, (struct show_board_layout){0, 0, icon->width});
    paint_last_move(&painter, (struct shape_point){0.5, 0.5}, gravity, 0.04);
    if (gravity)
        paint_circle(&painter, (struct shape_point){0.5, 0.5}, 0.27, GAME_GRID_LINE);
}
