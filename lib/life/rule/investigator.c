/* Investigator, as in Golly 5.1. States 0 and 1 follow a two-state rule. The others are fixed
 * parts, or pairs that alternate, which act on their neighbours. */
#include "life/rule/family.h"

enum effect {
    COUNTS_FOR_BIRTH = 1,
    COUNTS_FOR_SURVIVAL = 2,
    ON = COUNTS_FOR_BIRTH | COUNTS_FOR_SURVIVAL,
    KILLER = 4,
    EGG = 8,
    CATALYST = 16, /* A birth beside it needs a neighbour in state 1. */
};

static const struct {
    uint8_t effects, next;
    uint32_t colour;
} parts[] = {
    {0, 0, 0x000000},
    {ON, 1, 0x00EC5B},
    {KILLER | ON, 2, 0x00C0FE},
    {KILLER, 3, 0xFE0000},
    {ON, 4, 0xFEFEFE},
    {0, 5, 0x4B4B4B},
    {KILLER | ON, 7, 0xEF29FE},
    {KILLER, 6, 0x400080},
    {EGG | ON, 8, 0xFEE600},
    {EGG, 9, 0x968000},
    {ON, 11, 0x82C800},
    {0, 10, 0x007828},
    {EGG | ON, 13, 0xFE8C00},
    {EGG, 12, 0x8C4600},
    {KILLER | EGG, 14, 0x0000FE},
    {CATALYST | ON, 15, 0xC0C0C0},
    {CATALYST | KILLER | ON, 16, 0x808080},
    {COUNTS_FOR_BIRTH, 17, 0xFE708C},
    {COUNTS_FOR_SURVIVAL, 18, 0xAE00A8},
    {COUNTS_FOR_BIRTH, 20, 0x00987F},
    {COUNTS_FOR_SURVIVAL, 19, 0x00493B},
};

static uint32_t states_with(enum effect effect)
{
    uint32_t states = 0;
    for (size_t state = 0; state < COUNT_OF(parts); state++)
        states |= (uint32_t)((parts[state].effects & effect) != 0) << state;
    return states;
}

static unsigned next_state(const struct rule *rule, const struct life_site *site)
{
    unsigned state = *site->cell;
    if (state > 1)
        return parts[state].next;
    uint32_t neighbours = life_site_neighbour_states(rule, site);
    if (neighbours & states_with(state ? KILLER : EGG))
        return !state;
    if (!state && neighbours & states_with(CATALYST) && !(neighbours & 1 << 1))
        return 0;
    return life_site_lives(rule, site, states_with(state ? COUNTS_FOR_SURVIVAL : COUNTS_FOR_BIRTH));
}

static uint32_t colour(const struct rule *rule, unsigned state)
{
    (void)rule;
    return parts[state].colour;
}

const struct life_family_type life_investigator_family = {
    .name = "Investigator",
    .states = COUNT_OF(parts),
    .has_marks = true,
    .next_state = next_state,
    .colour = colour,
    .symmetries = life_marks_symmetries,
    .format = life_format_with_marks,
};
