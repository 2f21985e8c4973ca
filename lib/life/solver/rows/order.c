#include "life/solver/rows/order.h"

#include <stdlib.h>

#include "base/geometry.h"

static int greatest_common_divisor(int a, int b)
{
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* The index of row 0 in a generation from 0 to the period. */
static int first_row(const struct life_row_order *order, int shift, int generation)
{
    return generation * shift + generation % order->period / (order->period / order->group);
}

void life_row_order_init(struct life_row_order *order, int period, int shift)
{
    *order = (struct life_row_order){.period = period,
                                     .group = greatest_common_divisor(period, abs(shift)),
                                     .window = 2 * period};
    for (int generation = 0; generation < period; generation++) {
        int row = first_row(order, shift, generation);
        int later = first_row(order, shift, generation + 1) - row;
        order->links[floor_modulo(row, period)].later = later;
        order->links[floor_modulo(row + later, period)].earlier = -later;
        order->window = MAX(order->window, period - later);
    }
    /* The row below `row` must turn it into its next generation, so it waits for them both. */
    for (int row = 0; row < period; row++) {
        int last = row + MAX(0, order->links[row].later);
        struct life_row_links *links = &order->links[last % period];
        links->ready[links->ready_count++] = row + period - last;
    }
}

/* A shorter period shows as a repeat within every group. */
static bool groups_repeat(const life_row *rows, int length, int group, int distance)
{
    for (int i = distance; i < length; i++)
        if (i % group >= distance && rows[i] != rows[i - distance])
            return false;
    return true;
}

uint64_t life_row_subperiods(const struct life_row_order *order, const life_row *rows, int length)
{
    uint64_t subperiods = 0;
    for (int parts = 2; parts <= order->group; parts++)
        if (order->group % parts == 0 &&
            groups_repeat(rows, length, order->group, order->group / parts))
            subperiods |= UINT64_C(1) << (parts - 1);
    return subperiods;
}
