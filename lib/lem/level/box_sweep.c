#include "lem/level/box_sweep.h"

#include <stdlib.h>

#include "base/memory.h"

struct box_side {
    int x, top, end;
    int change; /* in the number of boxes: 1 at a left side, -1 just past a right one */
};

bool lem_box_sweep_add(struct box_sweep *sweep, struct box box, struct error *error)
{
    if (!RESERVE(sweep->sides, sweep->capacity, sweep->count + 2, error))
        return false;
    int top = (int)box.y, end = (int)(box.y + box.height);
    sweep->sides[sweep->count++] = (struct box_side){(int)box.x, top, end, 1};
    sweep->sides[sweep->count++] = (struct box_side){(int)(box.x + box.width), top, end, -1};
    return true;
}

static int by_column(const void *first, const void *second)
{
    const struct box_side *a = first, *b = second;
    return a->x - b->x;
}

/* `steps` holds, for each row, how many more boxes cover it than the row above. */
static void paint_columns(struct lem_layer *layer, int left, int right, const int *steps,
                          uint64_t *column, uint64_t ink)
{
    int words = (layer->height + 63) / 64;
    for (int word = 0, depth = 0; word < words; word++) {
        uint64_t mask = 0;
        for (int bit = 0; bit < 64; bit++) {
            depth += *steps++;
            mask |= (uint64_t)(depth > 0) << bit;
        }
        column[word] = mask;
    }
    for (int x = left; x < right; x++) {
        for (int word = 0; word < words; word++) {
            uint8_t *byte = layer_byte(layer, x, 64 * word);
            if (column[word])
                layer_store(byte, (layer_load(byte) & ~column[word]) | (ink & column[word]));
        }
    }
}

static bool paint(struct box_sweep *sweep, struct lem_layer *layer, uint64_t ink,
                  struct error *error)
{
    if (!sweep->count)
        return true;
    size_t words = (size_t)layer->height / 64 + 1;
    int *steps = bt_allocate(64 * words, sizeof *steps, error);
    uint64_t *column = steps ? bt_allocate(words, sizeof *column, error) : NULL;
    bool ok = column != NULL;
    qsort(sweep->sides, sweep->count, sizeof *sweep->sides, by_column);
    for (size_t i = 0; ok && i + 1 < sweep->count; i++) {
        const struct box_side *side = &sweep->sides[i], *next = side + 1;
        steps[side->top] += side->change;
        steps[side->end] -= side->change;
        if (next->x > side->x)
            paint_columns(layer, side->x, next->x, steps, column, ink);
    }
    free(steps);
    free(column);
    return ok;
}

bool lem_box_sweep_fill(struct box_sweep *sweep, struct lem_layer *layer, struct error *error)
{
    return paint(sweep, layer, UINT64_MAX, error);
}

bool lem_box_sweep_erase(struct box_sweep *sweep, struct lem_layer *layer, struct error *error)
{
    return paint(sweep, layer, 0, error);
}

void lem_box_sweep_clear(struct box_sweep *sweep)
{
    free(sweep->sides);
    *sweep = (struct box_sweep){0};
}
