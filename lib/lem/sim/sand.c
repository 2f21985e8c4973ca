#include "lem/sim/sand.h"

#include <stdlib.h>

#include "base/memory.h"

enum { LEFT = 1, RIGHT = 2 };

struct lem_slide {
    int x, y;  /* the top grain of a stack */
    int sides; /* With both, the grain under it goes too. */
};

struct stack { /* an unbroken run of grains in a column */
    int x, top, end;
};

static void watch_columns(struct lem_sand *sand, int left, int right)
{
    left = MAX(left, 0);
    right = MIN(right, sand->grains.width - 1);
    for (int x = left; x <= right; x++)
        sand->watch[x] = 2; /* the update under way, if there is one, and the next */
    sand->left = MIN(sand->left, left);
    sand->right = MAX(sand->right, right);
    sand->active = true;
}

bool lem_sand_init(struct lem_sand *sand, const struct lem_layer *grains, struct error *error)
{
    sand->watch = bt_allocate((size_t)grains->width, sizeof *sand->watch, error);
    if (!sand->watch || !lem_layer_init_copy(&sand->grains, grains, error))
        return false;
    watch_columns(sand, 0, grains->width - 1);
    return true;
}

void lem_sand_clear(struct lem_sand *sand)
{
    lem_layer_free(&sand->grains);
    free(sand->watch);
    free(sand->slides);
    *sand = (struct lem_sand){0};
}

void lem_sand_replace(struct lem_sand *sand, struct lem_layer *solid,
                      const struct lem_layer *grains, bool active)
{
    lem_layer_toggle(solid, &sand->grains);
    lem_layer_copy(&sand->grains, grains);
    lem_layer_toggle(solid, grains);
    sand->active = false;
    if (active)
        watch_columns(sand, 0, grains->width - 1);
}

void lem_sand_disturb(struct lem_sand *sand, int x)
{
    watch_columns(sand, x - 1, x + 1);
}

/* Moves on to the next stack down the column, if there is one. */
static bool next_stack(const struct lem_layer *grains, struct stack *stack)
{
    stack->top = lem_layer_next_row(grains, stack->x, stack->end, true);
    stack->end = lem_layer_next_row(grains, stack->x, stack->top, false);
    return stack->top < grains->height;
}

static bool is_supported(const struct lem_layer *solid, struct stack stack)
{
    return layer_get(solid, stack.x, stack.end);
}

/* The sides to which grains slide off a supported stack. */
static int sliding_sides(const struct lem_layer *solid, struct stack stack)
{
    int sides = (layer_column(solid, stack.x - 1, stack.top, 2) ? 0 : LEFT) |
                (layer_column(solid, stack.x + 1, stack.top, 2) ? 0 : RIGHT);
    return sides == (LEFT | RIGHT) && stack.end - stack.top == 1 ? 0 : sides;
}

/* Adds a grain or takes one away. One that is added off the map is lost. */
static void toggle_grain(struct lem_sand *sand, struct lem_layer *solid, int x, int y)
{
    if (x < 0 || x >= solid->width || y >= solid->height)
        return;
    lem_layer_toggle_column(&sand->grains, x, y, 1);
    lem_layer_toggle_column(solid, x, y, 1);
    lem_sand_disturb(sand, x);
}

static void fall(struct lem_sand *sand, struct lem_layer *solid, int x)
{
    for (struct stack stack = {x, 0, 0}; next_stack(&sand->grains, &stack);) {
        if (!is_supported(solid, stack)) {
            toggle_grain(sand, solid, x, stack.top);
            toggle_grain(sand, solid, x, stack.end++);
        }
    }
}

static bool find_slides(struct lem_sand *sand, const struct lem_layer *solid, int x,
                        struct error *error)
{
    for (struct stack stack = {x, 0, 0}; next_stack(&sand->grains, &stack);) {
        int sides = is_supported(solid, stack) ? sliding_sides(solid, stack) : 0;
        if (!sides)
            continue;
        if (!RESERVE(sand->slides, sand->slide_capacity, sand->slide_count + 1, error))
            return false;
        sand->slides[sand->slide_count++] = (struct lem_slide){x, stack.top, sides};
    }
    return true;
}

static void slide(struct lem_sand *sand, struct lem_layer *solid, struct lem_slide from)
{
    int source = from.y;
    for (int side = LEFT; side <= RIGHT; side++) {
        if (from.sides & side) {
            int x = side == LEFT ? from.x - 1 : from.x + 1;
            toggle_grain(sand, solid, from.x, source++);
            /* If a grain from the other side came first, this one lies on it. */
            toggle_grain(sand, solid, x, layer_get(solid, x, from.y + 1) ? from.y : from.y + 1);
        }
    }
}

static void age_watches(struct lem_sand *sand)
{
    int left = sand->grains.width, right = -1;
    for (int x = sand->left; x <= sand->right; x++) {
        sand->work += sand->watch[x] > 0;
        if (sand->watch[x] && --sand->watch[x]) {
            left = MIN(left, x);
            right = x;
        }
    }
    sand->left = left;
    sand->right = right;
}

bool lem_sand_update(struct lem_sand *sand, struct lem_layer *solid, struct error *error)
{
    sand->active = false;
    for (int x = sand->left; x <= sand->right; x++)
        if (sand->watch[x])
            fall(sand, solid, x);
    sand->slide_count = 0;
    for (int x = sand->left; x <= sand->right; x++)
        if (sand->watch[x] && !find_slides(sand, solid, x, error))
            return false;
    for (size_t i = 0; i < sand->slide_count; i++)
        slide(sand, solid, sand->slides[i]);
    age_watches(sand);
    return true;
}

bool lem_sand_is_stable(const struct lem_layer *grains, const struct lem_layer *solid)
{
    for (int x = 0; x < grains->width; x++)
        for (struct stack stack = {x, 0, 0}; next_stack(grains, &stack);)
            if (!is_supported(solid, stack) || sliding_sides(solid, stack))
                return false;
    return true;
}
