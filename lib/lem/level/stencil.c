#include "lem/level/stencil.h"

#include <stdlib.h>

#include "base/memory.h"

struct stencil_side {
    int x, top, end;
    int change; /* in the number of boxes: 1 at a left side, -1 just past a right one */
};

bool lem_stencil_add(struct stencil *stencil, struct box box, struct error *error)
{
    if (!RESERVE(stencil->sides, stencil->capacity, stencil->count + 2, error))
        return false;
    int top = (int)box.y, end = (int)(box.y + box.height);
    stencil->sides[stencil->count++] = (struct stencil_side){(int)box.x, top, end, 1};
    stencil->sides[stencil->count++] =
        (struct stencil_side){(int)(box.x + box.width), top, end, -1};
    return true;
}

static int by_column(const void *first, const void *second)
{
    const struct stencil_side *a = first, *b = second;
    return a->x - b->x;
}

/* `steps` holds, for each row, how many more boxes cover it than the row above. */
static void paint_columns(struct layer *layer, int left, int right, const int *steps,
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

static bool paint(struct stencil *stencil, struct layer *layer, uint64_t ink, struct error *error)
{
    if (!stencil->count)
        return true;
    size_t words = (size_t)layer->height / 64 + 1;
    int *steps = bt_allocate(64 * words, sizeof *steps, error);
    uint64_t *column = steps ? bt_allocate(words, sizeof *column, error) : NULL;
    bool ok = column != NULL;
    qsort(stencil->sides, stencil->count, sizeof *stencil->sides, by_column);
    for (size_t i = 0; ok && i + 1 < stencil->count; i++) {
        const struct stencil_side *side = &stencil->sides[i], *next = side + 1;
        steps[side->top] += side->change;
        steps[side->end] -= side->change;
        if (next->x > side->x)
            paint_columns(layer, side->x, next->x, steps, column, ink);
    }
    free(steps);
    free(column);
    return ok;
}

bool lem_stencil_fill(struct stencil *stencil, struct layer *layer, struct error *error)
{
    return paint(stencil, layer, UINT64_MAX, error);
}

bool lem_stencil_erase(struct stencil *stencil, struct layer *layer, struct error *error)
{
    return paint(stencil, layer, 0, error);
}

void lem_stencil_clear(struct stencil *stencil)
{
    free(stencil->sides);
    *stencil = (struct stencil){0};
}
