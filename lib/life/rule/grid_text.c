/* Grids as text: a letter and two sides, as in T30+5,20 or K30*,20. */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/number_internal.h"
#include "base/text.h"
#include "life/rule/grid_internal.h"

static const char kind_letters[] = "PTKCS"; /* in the order of enum grid_kind */

struct side {
    int64_t length, shift;
    bool twisted;
};

static bool scan_side(const char **text, struct side *side, struct error *error)
{
    uint64_t length;
    if (!bt_scan_unsigned(text, &length) || length > GRID_SIDE_LIMIT)
        return FAIL(error, "a grid's side must be a number from 0 to %d", GRID_SIDE_LIMIT);
    *side = (struct side){.length = (int64_t)length, .twisted = **text == '*'};
    *text += side->twisted;
    if ((**text == '+' || **text == '-') && !bt_scan_signed(text, &side->shift))
        return FAIL(error, "a grid's shift must be a number");
    return true;
}

static const char *fault_of(enum grid_kind kind, struct side x, struct side y)
{
    bool shifted = x.shift || y.shift;
    if ((!x.length || !y.length) && (kind > GRID_TORUS || shifted))
        return "only a plane or a torus without a shift can be unbounded";
    if ((x.twisted || y.twisted) && (kind != GRID_KLEIN || x.twisted == y.twisted))
        return "'*' belongs on one side of a Klein bottle";
    if (shifted && kind != GRID_TORUS && kind != GRID_KLEIN)
        return "only a torus or a Klein bottle can have a shift";
    if (x.shift && y.shift)
        return "only one side of a grid can have a shift";
    if (kind == GRID_KLEIN && (x.twisted ? y.shift : x.shift))
        return "a Klein bottle's shift belongs on the side with the '*'";
    if (kind == GRID_SPHERE && x.length != y.length)
        return "a sphere must be square";
    return NULL;
}

/* Along a twisted side, every shift acts as 1 if the length is even, and as none if it is odd. */
static int64_t least_shift(enum grid_kind kind, struct side side)
{
    int64_t shift = side.shift ? side.shift % side.length : 0;
    return kind == GRID_KLEIN ? shift && side.length % 2 == 0 : shift;
}

bool life_grid_parse(const char *text, struct grid *grid, struct error *error)
{
    const char *letter = *text ? strchr(kind_letters, toupper((unsigned char)*text++)) : NULL;
    if (!letter)
        return FAIL(error, "a grid must start with P, T, K, C or S");
    enum grid_kind kind = (enum grid_kind)(letter - kind_letters);
    struct side x, y;
    if (!scan_side(&text, &x, error))
        return false;
    y = (struct side){.length = x.length};
    if (*text == ',') {
        text++;
        if (!scan_side(&text, &y, error))
            return false;
    }
    if (*text)
        return FAIL(error, "unexpected %s in the grid", bt_character_name(*text).text);
    const char *fault = fault_of(kind, x, y);
    if (fault)
        return FAIL(error, "%s", fault);
    *grid = (struct grid){
        .kind = x.length || y.length ? kind : GRID_PLANE,
        .width = x.length,
        .height = y.length,
        .shift_x = least_shift(kind, x),
        .shift_y = least_shift(kind, y),
        .twist_x = x.twisted,
    };
    return true;
}

static char *format_side(char *at, char before, struct side side)
{
    at += sprintf(at, "%c%" PRId64 "%s", before, side.length, side.twisted ? "*" : "");
    return side.shift ? at + sprintf(at, "%+" PRId64, side.shift) : at;
}

void life_grid_spell(const struct grid *grid, char text[GRID_TEXT_SIZE])
{
    bool klein = grid->kind == GRID_KLEIN;
    *text = '\0';
    if (!grid_is_bounded(grid))
        return;
    text = format_side(text, kind_letters[grid->kind],
                       (struct side){grid->width, grid->shift_x, klein && grid->twist_x});
    if (grid->kind != GRID_SPHERE)
        format_side(text, ',', (struct side){grid->height, grid->shift_y, klein && !grid->twist_x});
}
