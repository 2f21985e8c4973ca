/* History and Super, as in Golly 5.1. The odd states are live and follow a two-state rule; which
 * odd or even state a cell takes records its past and its marks. History is Super's first seven. */
#include "life/cells/cells_internal.h"
#include "life/rule/family.h"

enum {
    ON = 1,
    MARKED_ON = 3,
    MARKED_OFF = 4,
    START_ON = 5,
    FILTER_ON = 7, /* What passes through this pair leaves no more trail. */
    FILTER_OFF = 8,
    NO_TRAIL = 13, /* The live states from here up die to 0, and the dead ones are labels. */
    VANISHING = 14,
    REMOVABLE = 16,
    CYCLE_1 = 18,
    CYCLE_2 = 20,
    CYCLE_3 = 22,
    HIDDEN = 24,
    HISTORY_STATES = 7,
    SUPER_STATES = 26,
};

/* Sets of states. */
enum {
    LIVE = 0x2AAAAAA,
    OTHER_TRAILS = 1 << 9 | 1 << 11,
    NO_TRAILS = LIVE >> NO_TRAIL << NO_TRAIL,
};

static bool is_single(uint32_t states)
{
    return states && !(states & (states - 1));
}

/* A newborn cell takes its parents' state if they agree. Marked parents of the matching kind do not
 * spoil that. */
static unsigned inherited_state(uint32_t parents)
{
    uint32_t unmarked = parents & ~(1u << MARKED_ON), unfiltered = parents & ~(1u << FILTER_ON);
    if (is_single(unmarked) && unmarked & NO_TRAILS)
        return (unsigned)__builtin_ctz(unmarked);
    if (is_single(unfiltered) && unfiltered & OTHER_TRAILS)
        return (unsigned)__builtin_ctz(unfiltered);
    return parents && !(unfiltered & ~NO_TRAILS) ? NO_TRAIL : ON;
}

static unsigned born(unsigned state, uint32_t neighbours)
{
    if (state == MARKED_OFF || state == FILTER_OFF)
        return state - 1;
    return state == LIFE_BOUNDARY_STATE ? state : inherited_state(neighbours & LIVE);
}

static unsigned died(unsigned state)
{
    return state >= NO_TRAIL ? 0 : state == START_ON ? MARKED_OFF : state + 1;
}

static unsigned stayed_dead(unsigned state, uint32_t neighbours)
{
    switch (state) {
    case VANISHING: return 0;
    case REMOVABLE: return neighbours & (LIVE | 1 << VANISHING) ? VANISHING : state;
    case CYCLE_1: return neighbours & 1 << CYCLE_3 ? CYCLE_3 : state;
    case CYCLE_2: return neighbours & 1 << CYCLE_1 ? CYCLE_1 : state;
    case CYCLE_3: return neighbours & 1 << CYCLE_2 ? CYCLE_2 : state;
    case HIDDEN: return neighbours & (LIVE | 1 << VANISHING | 1 << CYCLE_1) ? CYCLE_1 : state;
    default: return state;
    }
}

static unsigned next_state(const struct rule *rule, const struct life_site *site)
{
    unsigned state = *site->cell;
    uint32_t neighbours = life_site_neighbour_states(rule, site);
    bool at_boundary = neighbours & 1 << LIFE_BOUNDARY_STATE;
    if (at_boundary && (state == FILTER_ON || state == FILTER_OFF || state >= NO_TRAIL))
        return 0;
    bool lives = life_site_lives(rule, site, LIVE);
    if (state % 2)
        return lives && !at_boundary ? state : died(state);
    return lives ? born(state, neighbours) : stayed_dead(state, neighbours);
}

bool life_mark_translation(enum life_family from, enum life_family to, uint8_t map[256])
{
    if (!life_families[from]->has_marks || from == to || to == LIFE_TABLE ||
        (from == LIFE_HISTORY && to == LIFE_SUPER))
        return false;
    for (unsigned state = 0; state < 256; state++)
        if (from == LIFE_INVESTIGATOR)
            map[state] = state == ON;
        else if (to != LIFE_HISTORY || state >= NO_TRAIL)
            map[state] = state % 2;
        else if (state > FILTER_OFF)
            map[state] = (uint8_t)(2 - state % 2);
        else
            map[state] = (uint8_t)(state < FILTER_ON ? state : state - FILTER_ON + MARKED_ON);
    return true;
}

unsigned life_marks_symmetries(const struct rule *rule)
{
    enum { HALF_TURN = ORIENT_NEGATE_X | ORIENT_NEGATE_Y };
    unsigned hexagonal = 1u | 1u << HALF_TURN | 1u << ORIENT_SWAP | 1u << (ORIENT_SWAP | HALF_TURN);
    return life_base_symmetries(rule) & (rule->shape == RULE_HEXAGONAL ? hexagonal : ~0u);
}

static uint32_t history_colour(const struct rule *rule, unsigned state)
{
    static const uint32_t colours[HISTORY_STATES] = {0x303030, 0x00FF00, 0x000080, 0xD8FFD8,
                                                     0xFF0000, 0xFFFF00, 0x606060};
    (void)rule;
    return colours[state];
}

static uint32_t super_colour(const struct rule *rule, unsigned state)
{
    static const uint32_t colours[SUPER_STATES] = {
        0x303030, 0x00FF00, 0x0000A0, 0xFFD8FF, 0xFF0000, 0xFFFF00, 0x606060, 0xFF69B4, 0x800080,
        0x00BFFF, 0x004080, 0x40E0D0, 0x008040, 0xFFFFFF, 0xFF6347, 0xFA8072, 0xDB7093, 0xFFA500,
        0xF5DEB3, 0x00FFFF, 0xC0C0C0, 0xC0FF80, 0xFFB6C1, 0x00FF7F, 0x010101, 0xFF007F};
    (void)rule;
    return colours[state];
}

const struct life_family_type life_history_family = {
    .name = "History",
    .states = HISTORY_STATES,
    .has_marks = true,
    .next_state = next_state,
    .colour = history_colour,
    .symmetries = life_marks_symmetries,
    .format = life_format_with_marks,
};

const struct life_family_type life_super_family = {
    .name = "Super",
    .states = SUPER_STATES,
    .has_marks = true,
    .next_state = next_state,
    .colour = super_colour,
    .symmetries = life_marks_symmetries,
    .format = life_format_with_marks,
};
