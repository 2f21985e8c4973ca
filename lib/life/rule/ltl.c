#include "life/rule/ltl.h"

#include <stdlib.h>
#include <string.h>

#include "life/cells/orientation.h"
#include "life/rule/family.h"

void life_ltl_free(struct life_ltl *ltl)
{
    if (!ltl)
        return;
    free(ltl->weights);
    free(ltl->sums[0]);
    free(ltl->sums[1]);
    free(ltl->rulestring);
    free(ltl);
}

static bool has_cell(char neighbourhood, int range, int dx, int dy)
{
    int across = abs(dx), down = abs(dy);
    switch (neighbourhood) {
    case 'N': return across + down <= range;
    case 'C': return dx * dx + dy * dy <= range * range + range;
    case '2': return dx * dx + dy * dy <= range * range;
    case 'B': return (across + down) % 2 == 1;
    case 'D': return (across + down) % 2 == 0;
    case '+': return !dx || !dy;
    case 'X': return across == down;
    case '*': return !dx || !dy || across == down;
    case '#': return across == 1 || down == 1;
    case 'H': return abs(dx - dy) <= range;
    case 'A': return !dx || !dy || dx == dy;
    case '3': return (!dx && dy < 0) || (!dy && dx < 0) || (dx == dy && dx > 0);
    case 'L': return down <= range / 2 && across <= range - down + (dy < 0);
    default: return true;
    }
}

int life_ltl_weight(const struct life_ltl *ltl, int dx, int dy)
{
    int range = ltl->range;
    bool centre = !dx && !dy;
    if (ltl->weights)
        return ltl->weights[(dy + range) * (2 * range + 1) + dx + range];
    if (ltl->neighbourhood == 'G') /* Golly counts the centre once more, as in any other shape. */
        return (range + 1 - abs(dx)) * (range + 1 - abs(dy)) + centre;
    return centre || has_cell(ltl->neighbourhood, range, dx, dy);
}

/* Golly counts from the corner of a bounded grid. */
bool life_ltl_is_flipped(const struct rule *rule, int64_t x, int64_t y)
{
    return rule->ltl->triangular && (x ^ y ^ rule->grid.width / 2 ^ rule->grid.height / 2) & 1;
}

bool life_ltl_lives(const struct life_ltl *ltl, bool alive, int32_t sum, uint64_t generation)
{
    if (ltl->background == LIFE_BACKGROUND_DEAD)
        return ltl_lists(ltl, alive, sum);
    bool stays_alive = ltl->background == LIFE_BACKGROUND_ALIVE, odd = generation % 2;
    if (stays_alive || odd) {
        alive = !alive;
        sum = ltl->total_weight * (ltl->state_weights[0] + ltl->state_weights[1]) - sum;
    }
    return ltl_lists(ltl, alive, sum) != (stays_alive || !odd);
}

bool life_ltl_equal(const struct life_ltl *a, const struct life_ltl *b)
{
    if (a->range != b->range || a->neighbourhood != b->neighbourhood ||
        a->triangular != b->triangular || a->highest_sum != b->highest_sum)
        return false;
    size_t side = 2 * (size_t)a->range + 1, sum_bytes = (size_t)a->highest_sum / 8 + 1;
    return memcmp(a->state_weights, b->state_weights, sizeof a->state_weights) == 0 &&
           (!a->weights || memcmp(a->weights, b->weights, side * side) == 0) &&
           memcmp(a->sums[0], b->sums[0], sum_bytes) == 0 &&
           memcmp(a->sums[1], b->sums[1], sum_bytes) == 0;
}

static unsigned next_state(const struct rule *rule, const struct life_site *site)
{
    const struct life_ltl *ltl = rule->ltl;
    ptrdiff_t stride = life_ltl_is_flipped(rule, site->x, site->y) ? -site->stride : site->stride;
    int32_t sum = 0;
    for (int dy = -ltl->range; dy <= ltl->range; dy++)
        for (int dx = -ltl->range; dx <= ltl->range; dx++) {
            int state_weight = ltl->state_weights[site->cell[dy * stride + dx]];
            sum += state_weight ? state_weight * life_ltl_weight(ltl, dx, dy) : 0;
        }
    bool lives = life_ltl_lives(ltl, *site->cell == 1, sum, site->generation);
    return life_aged_state(rule, *site->cell, lives);
}

static bool has_symmetry(const struct life_ltl *ltl, unsigned orientation)
{
    for (int dy = -ltl->range; dy <= ltl->range; dy++)
        for (int dx = -ltl->range; dx <= ltl->range; dx++) {
            int64_t x = dx, y = dy;
            orient_point(orientation, &x, &y);
            if (life_ltl_weight(ltl, dx, dy) != life_ltl_weight(ltl, (int)x, (int)y))
                return false;
        }
    return true;
}

static unsigned symmetries(const struct rule *rule)
{
    struct life_ltl small = *rule->ltl; /* A named shape has the same symmetries at every range. */
    small.range = small.weights ? small.range : 2;
    unsigned found = 0;
    for (unsigned orientation = 0; orientation < ORIENT_COUNT; orientation++)
        if ((!small.triangular || orientation <= ORIENT_NEGATE_X) &&
            has_symmetry(&small, orientation))
            found |= 1u << orientation;
    return found;
}

static uint32_t colour(const struct rule *rule, unsigned state)
{
    uint32_t first = rule->dying_states ? 0xFFFF00 : 0xFFFFFF;
    return life_gradient_colour(first, 0xFF0000, state, life_rule_states(rule));
}

static char *format(char *at, const struct rule *rule)
{
    return stpcpy(at, rule->ltl->rulestring);
}

const struct life_family_type life_ltl_family = {
    .name = "Larger than Life",
    .next_state = next_state,
    .colour = colour,
    .symmetries = symmetries,
    .format = format,
};
