#include "life/engine/multi/edges.h"

#include <stdlib.h>

#include "base/memory.h"
#include "life/rule/grid_internal.h"

struct box life_on_grid(const struct grid *grid, struct box box)
{
    struct box whole = grid_box(grid);
    return box_intersection(box, (struct box){
                                     grid->width ? whole.x : box.x,
                                     grid->height ? whole.y : box.y,
                                     grid->width ? whole.width : box.width,
                                     grid->height ? whole.height : box.height,
                                 });
}

static struct cell_offset resolved(const struct grid *grid, int64_t x, int64_t y)
{
    life_grid_resolve(grid, &x, &y);
    return (struct cell_offset){x, y};
}

static bool share_a_tile(const struct state_rule *rule, struct cell_offset a, struct cell_offset b)
{
    return !((a.x ^ b.x) & -(64 * (int64_t)rule->tile_words)) &&
           !((a.y ^ b.y) & -(int64_t)rule->tile_rows);
}

/* How many cells from (x,y) on, up to `most`, have sources that lie in a line within one tile. */
static int64_t walk(const struct state_rule *rule, int64_t x, int64_t y, struct cell_offset way,
                    int64_t most, struct cell_offset *step)
{
    struct cell_offset first = resolved(&rule->grid, x, y);
    int64_t length = 1;
    for (*step = way; length < most; length++) {
        struct cell_offset at = resolved(&rule->grid, x + length * way.x, y + length * way.y);
        if (length == 1 && llabs(at.x - first.x) + llabs(at.y - first.y) == 1)
            *step = (struct cell_offset){at.x - first.x, at.y - first.y};
        if (at.x != first.x + length * step->x || at.y != first.y + length * step->y ||
            !share_a_tile(rule, first, at))
            break;
    }
    return length;
}

/* The region lies past one edge or one corner, where rows and columns map independently. */
static bool cut_region(const struct state_rule *rule, struct box region,
                       struct ghost_regions *ghosts, struct error *error)
{
    int64_t right = region.x + region.width, bottom = region.y + region.height;
    struct ghost_region ghost;
    for (int64_t y = region.y, height = 1; y < bottom; y += height)
        for (int64_t x = region.x, width; x < right; x += width) {
            width = walk(rule, x, y, (struct cell_offset){1, 0}, right - x, &ghost.across);
            height = walk(rule, x, y, (struct cell_offset){0, 1}, bottom - y, &ghost.down);
            ghost.box = (struct box){x, y, width, height};
            ghost.source = resolved(&rule->grid, x, y);
            if (!RESERVE(ghosts->items, ghosts->capacity, ghosts->count + 1, error))
                return false;
            ghosts->items[ghosts->count++] = ghost;
        }
    return true;
}

bool life_find_ghost_regions(const struct state_rule *rule, struct box tile,
                             struct ghost_regions *ghosts, struct error *error)
{
    if (rule->grid.kind == GRID_PLANE)
        return true;
    struct box seen = box_grown(life_on_grid(&rule->grid, tile), rule->range);
    struct box inside = life_on_grid(&rule->grid, seen);
    int64_t xs[] = {seen.x, inside.x, inside.x + inside.width, seen.x + seen.width};
    int64_t ys[] = {seen.y, inside.y, inside.y + inside.height, seen.y + seen.height};
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        struct box region = {xs[column], ys[row], xs[column + 1] - xs[column],
                             ys[row + 1] - ys[row]};
        if (i != 4 && region.width && !cut_region(rule, region, ghosts, error))
            return false;
    }
    return true;
}
