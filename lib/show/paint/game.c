/* Every shape is the set of points within some distance of a skeleton, so a pixel's distance from
 * that skeleton says how much of it is covered. Lengths are in cells. */
#include <math.h>

#include "show/paint/paint.h"

struct point {
    double x, y;
};

struct shape {
    enum { STROKE, RING, TILE } kind;
    struct point from, to; /* a stroke's ends, or the corners of the others' squares */
    double reach;
    enum layer layer;
};

struct board_painter {
    struct picture *picture;
    struct box area;
    int scale;
    uint8_t layer_of[PALETTE_SIZE]; /* the layer that most of an ink is made of */
};

static double length(double x, double y)
{
    return sqrt(x * x + y * y);
}

static double distance(const struct shape *shape, struct point point)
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

static void paint_shape(const struct board_painter *painter, struct shape shape)
{
    double scale = painter->scale, border = shape.reach * scale + 1;
    struct box box = {
        painter->area.x + (int)(MIN(shape.from.x, shape.to.x) * scale - border),
        painter->area.y + (int)(MIN(shape.from.y, shape.to.y) * scale - border),
        (int)(fabs(shape.to.x - shape.from.x) * scale + 2 * border) + 1,
        (int)(fabs(shape.to.y - shape.from.y) * scale + 2 * border) + 1,
    };
    box = box_intersection(box, painter->area);
    for (int64_t y = box.y; y < box.y + box.height; y++) {
        uint8_t *inks = picture_row(painter->picture, y);
        for (int64_t x = box.x; x < box.x + box.width; x++) {
            struct point point = {((double)(x - painter->area.x) + 0.5) / scale,
                                  ((double)(y - painter->area.y) + 0.5) / scale};
            double cover = (shape.reach - distance(&shape, point)) * scale + 0.5;
            int step = (int)(cover * RAMP_STEPS + 0.5);
            enum layer under = painter->layer_of[inks[x]];
            if (step >= RAMP_STEPS || (step > 0 && under < shape.layer))
                inks[x] = ramp_ink(under, shape.layer, step);
        }
    }
}

static struct point centre(const struct ttt_game *game, unsigned cell)
{
    unsigned column = cell % game->width, row = cell / game->width;
    return (struct point){column + 0.5, row + 0.5};
}

static struct point moved(struct point point, double dx, double dy)
{
    return (struct point){point.x + dx, point.y + dy};
}

static void paint_ruling(const struct board_painter *painter, const struct ttt_game *game)
{
    const double inset = 0.12, reach = 0.018;
    for (unsigned x = 1; x < game->width; x++)
        paint_shape(
            painter,
            (struct shape){STROKE, {x, inset}, {x, game->height - inset}, reach, LAYER_RULING});
    for (unsigned y = 1; y < game->height; y++)
        paint_shape(
            painter,
            (struct shape){STROKE, {inset, y}, {game->width - inset, y}, reach, LAYER_RULING});
}

static void paint_around(const struct board_painter *painter, struct point middle, double radius,
                         struct shape shape)
{
    shape.from = moved(middle, -radius, -radius);
    shape.to = moved(middle, radius, radius);
    paint_shape(painter, shape);
}

/* The illegal 3 is both stones at once. */
static void paint_cell(const struct board_painter *painter, const struct ttt_record *record,
                       unsigned cell)
{
    const double pen = 0.055, arm = 0.2;
    struct point middle = centre(&record->game, cell);
    if (record->last_move >> cell & 1)
        paint_around(painter, middle, 0.31, (struct shape){TILE, .reach = 0.11, LAYER_TILE});
    if (record->board.stones[TTT_X] >> cell & 1) {
        paint_around(painter, middle, arm, (struct shape){STROKE, .reach = pen, LAYER_X});
        paint_shape(painter, (struct shape){STROKE, moved(middle, -arm, arm),
                                            moved(middle, arm, -arm), pen, LAYER_X});
    }
    if (record->board.stones[TTT_O] >> cell & 1)
        paint_around(painter, middle, 0.225, (struct shape){RING, .reach = pen, LAYER_O});
}

static void strike_out(const struct board_painter *painter, struct point from, struct point to)
{
    const double overshoot = 0.36;
    double dx = overshoot * ((to.x > from.x) - (to.x < from.x)), dy = overshoot * (to.y > from.y);
    if (from.x == to.x && from.y == to.y)
        dx = overshoot;
    paint_shape(painter,
                (struct shape){STROKE, moved(from, -dx, -dy), moved(to, dx, dy), 0.03, LAYER_WIN});
}

static void paint_lines(const struct board_painter *painter, const struct ttt_game *game,
                        uint64_t stones)
{
    for (unsigned i = 0; i < game->direction_count; i++) {
        unsigned step = game->directions[i].step;
        for (uint64_t starts = ttt_line_starts(game, i, stones); starts; starts &= starts - 1)
            strike_out(painter, centre(game, ttt_first(starts)),
                       centre(game, ttt_first(starts) + (game->k - 1) * step));
    }
}

void show_paint_game(struct picture *picture, const struct ttt_record *game, int scale)
{
    int64_t width = (int64_t)game->game.width * scale, height = (int64_t)game->game.height * scale;
    struct board_painter painter = {
        .picture = picture,
        .area = {(picture->width - width) / 2, (picture->height - height) / 2, width, height},
        .scale = scale,
    };
    for (enum layer over = 1; over < LAYER_COUNT; over++)
        for (enum layer under = 0; under < over; under++)
            for (int step = 1; step <= RAMP_STEPS; step++)
                painter.layer_of[ramp_ink(under, over, step)] =
                    2 * step < RAMP_STEPS ? under : over;
    show_picture_fill(picture, picture_box(picture), INK_LAYER + LAYER_GROUND);
    paint_ruling(&painter, &game->game);
    for (unsigned cell = 0; cell < game->game.cells; cell++)
        paint_cell(&painter, game, cell);
    paint_lines(&painter, &game->game, game->board.stones[TTT_X] & ~game->board.stones[TTT_O]);
    paint_lines(&painter, &game->game, game->board.stones[TTT_O] & ~game->board.stones[TTT_X]);
}
