#include "life/rule/table.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/cells/orientation.h"
#include "life/rule/family.h"

/* A rule that declares no symmetry is tried on every neighbourhood, if it has no more than these.
 */
enum { TRIAL_LIMIT = 1 << 18 };

struct life_table *life_table_new(char *name, struct error *error)
{
    struct life_table *table = name ? bt_allocate(1, sizeof *table, error) : NULL;
    if (!table) {
        free(name);
        bt_error_set_memory(error);
        return NULL;
    }
    table->name = name;
    table->bytes = sizeof *table;
    return table;
}

void life_table_free(struct life_table *table)
{
    if (!table)
        return;
    free(table->name);
    free(table->source);
    free(table->matches);
    free(table->outputs);
    free(table->nodes);
    free(table);
}

void life_table_set_default_colours(struct life_table *table)
{
    for (unsigned state = 0; state < table->states; state++)
        table->colours[state] = life_gradient_colour(0xFF0000, 0xFFFF00, state, table->states);
}

static unsigned next_state(const struct rule *rule, const struct life_site *site)
{
    uint8_t cells[9];
    for (int i = 0; i < 9; i++)
        cells[i] = (uint8_t)site_state(site, 8 - i);
    return life_table_next(rule->table, cells);
}

/* Counts through all states of the cells that matter. False after the last. */
static bool next_neighbourhood(const struct life_table *table, uint8_t cells[9])
{
    for (int i = 0; i < 9; i++)
        if (table->inputs >> (8 - i) & 1 && (cells[i] = (uint8_t)((cells[i] + 1) % table->states)))
            return true;
    return false;
}

static bool has_symmetry(const struct life_table *table, unsigned orientation)
{
    size_t images[9];
    for (int i = 0; i < 9; i++) {
        int64_t x = i % 3 - 1, y = i / 3 - 1;
        orient_point(orientation, &x, &y);
        images[i] = (size_t)(4 + 3 * y + x);
        if ((table->inputs >> (8 - i) ^ table->inputs >> (8 - images[i])) & 1)
            return false;
    }
    uint8_t cells[9] = {0}, turned[9];
    do {
        for (int i = 0; i < 9; i++)
            turned[images[i]] = cells[i];
        if (life_table_next(table, cells) != life_table_next(table, turned))
            return false;
    } while (next_neighbourhood(table, cells));
    return true;
}

static unsigned symmetries(const struct rule *rule)
{
    const struct life_table *table = rule->table;
    double neighbourhoods = 1;
    for (unsigned rest = table->inputs; rest; rest &= rest - 1)
        neighbourhoods *= table->states;
    unsigned found = table->symmetries | 1;
    for (unsigned orientation = 1; orientation < ORIENT_COUNT; orientation++)
        if (!table->symmetries && neighbourhoods <= TRIAL_LIMIT && has_symmetry(table, orientation))
            found |= 1u << orientation;
    return found;
}

static uint32_t colour(const struct rule *rule, unsigned state)
{
    return rule->table->colours[state];
}

static char *format(char *at, const struct rule *rule)
{
    return stpcpy(at, rule->table->name);
}

const struct life_family_type life_table_family = {
    .name = "table",
    .next_state = next_state,
    .colour = colour,
    .symmetries = symmetries,
    .format = format,
};
