#include "life/engine/bounded/transpose.h"

#include <string.h>

struct grid life_grid_transposed(const struct grid *grid)
{
    return (struct grid){
        .kind = grid->kind,
        .width = grid->height,
        .height = grid->width,
        .shift_x = grid->shift_y,
        .shift_y = grid->shift_x,
        .twist_x = !grid->twist_x,
    };
}

struct rule life_rule_transposed(const struct rule *rule)
{
    struct rule result = *rule;
    result.grid = life_grid_transposed(&rule->grid);
    memset(result.next, 0, sizeof result.next);
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned image = 0;
        for (unsigned bit = 0; bit < 9; bit++)
            image |= (cells >> bit & 1) << (bit % 3 * 3 + bit / 3);
        result.next[image / 64] |= (uint64_t)rule_next(rule, cells) << image % 64;
    }
    return result;
}
