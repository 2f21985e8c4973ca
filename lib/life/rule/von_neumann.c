/* John von Neumann's 29-state automaton, and its 32-state variants by Renato Nobili (signals cross
 * at a confluent cell) and Tim Hutton (a single wire builds and retracts), numbered as in Golly. */
#include <strings.h>

#include "life/rule/notation.h"
#include "life/rule/table.h"

/* Ground is 0, and 1 to 8 are the sensitised states of a cell under construction. An arrow (a
 * transmission state) is ORDINARY or SPECIAL, plus its direction, plus EXCITED. */
enum {
    ORDINARY = 9,
    SPECIAL = 17,
    EXCITED = 4,
    CONFLUENT = 25,
    LOADED = 1, /* A confluent cell takes two steps to pass a signal on. */
    FIRING = 2,
    CROSSING = 28, /* plus 1 for a horizontal signal and 2 for a vertical one */
};

enum { EAST, NORTH, WEST, SOUTH }; /* Bit 0 is the axis. */

static unsigned arrow_kind(unsigned state) /* or 0 */
{
    return state < ORDINARY || state >= CONFLUENT ? 0 : state < SPECIAL ? ORDINARY : SPECIAL;
}

static unsigned direction(unsigned arrow)
{
    return (arrow - ORDINARY) % 4;
}

static bool is_excited(unsigned arrow)
{
    return (arrow - ORDINARY) & EXCITED;
}

/* What the four neighbours do, each as a bit for its side. */
struct sides {
    uint8_t states[4];
    unsigned inputs, outputs;   /* arrows that point at the cell, and the others */
    unsigned ordinary, excited; /* among the inputs */
    unsigned confluent;         /* that fire toward the cell */
    unsigned ahead;             /* where the cell points, if it is an arrow */
};

static struct sides look_around(const uint8_t cells[9])
{
    struct sides sides = {.states = {cells[5], cells[1], cells[3], cells[7]}};
    sides.ahead = arrow_kind(cells[4]) ? 1u << direction(cells[4]) : 0;
    for (unsigned side = EAST; side <= SOUTH; side++) {
        unsigned state = sides.states[side], bit = 1u << side;
        if (state > CROSSING ? (state - CROSSING) >> side % 2 & 1 : state >= CONFLUENT + FIRING)
            sides.confluent |= bit;
        if (!arrow_kind(state))
            continue;
        *(direction(state) == (side ^ 2) ? &sides.inputs : &sides.outputs) |= bit;
        sides.ordinary |= arrow_kind(state) == ORDINARY ? bit & sides.inputs : 0;
        sides.excited |= is_excited(state) ? bit & sides.inputs : 0;
    }
    return sides;
}

static unsigned axes_of(unsigned sides)
{
    return (sides | sides >> 2) & 3;
}

static unsigned crossing_state(const struct sides *sides)
{
    unsigned axes = axes_of(sides->ordinary & sides->excited);
    return axes ? CROSSING + axes : CONFLUENT;
}

/* A confluent cell is an AND gate over its ordinary inputs. */
static unsigned confluent_step(unsigned state, const struct sides *sides)
{
    bool all_on = sides->ordinary && !(sides->ordinary & ~sides->excited);
    return CONFLUENT + (all_on ? LOADED : 0) + ((state - CONFLUENT) & LOADED ? FIRING : 0);
}

static unsigned von_neumann_step(const uint8_t cells[9], bool nobili)
{
    static const uint8_t built[] = {11, 12, 17, 18, 19, 20, 25, 9, 10};
    struct sides sides = look_around(cells);
    unsigned state = cells[4], kind = arrow_kind(state);
    if (state < ORDINARY) {
        state = 2 * state + (sides.excited != 0);
        return state < ORDINARY ? state : built[state - ORDINARY];
    }
    if (sides.excited & (kind == SPECIAL ? sides.ordinary : ~sides.ordinary))
        return 0;
    if (kind)
        return kind + direction(state) +
               ((sides.excited | sides.confluent) & ~sides.ahead ? EXCITED : 0);
    if (nobili && axes_of(sides.ordinary) == 3 && axes_of(sides.outputs) == 3)
        return crossing_state(&sides);
    state = state > CROSSING ? CONFLUENT : state;
    unsigned next = confluent_step(state, &sides);
    return nobili && !sides.outputs && !((next - CONFLUENT) & LOADED) ? state : next;
}

static unsigned jvn29_next(const struct life_table *table, const uint8_t cells[9])
{
    (void)table;
    return von_neumann_step(cells, false);
}

static unsigned nobili32_next(const struct life_table *table, const uint8_t cells[9])
{
    (void)table;
    return von_neumann_step(cells, true);
}

/* In Hutton's rule a cell is built relative to the arrow that feeds it. The arithmetic for a cell
 * that has no such arrow gives what Golly does. */
static unsigned hutton_construct(unsigned state, const struct sides *sides)
{
    static const unsigned precedence[] = {NORTH, EAST, SOUTH, WEST};
    int arrow = -ORDINARY, bit = (sides->ordinary & sides->excited) != 0;
    for (size_t i = 0; i < COUNT_OF(precedence); i++)
        if (sides->excited >> precedence[i] & 1)
            arrow = sides->states[precedence[i]] - EXCITED - ORDINARY;
    switch (2 * (int)state + bit) {
    case 0: return sides->excited ? ORDINARY + (unsigned)arrow % 4 : 0;
    case 9: return (unsigned)(ORDINARY + (arrow + 2) % 4);
    case 10: return (unsigned)(ORDINARY + (arrow + 3) % 4);
    case 11: return (unsigned)(SPECIAL + arrow);
    case 12:
    case 13:
    case 14: return (unsigned)(SPECIAL + (arrow + 2 * (int)state + bit - 11) % 4);
    case 15: return CONFLUENT;
    case 16:
    case 17: return (unsigned)(ORDINARY + (arrow + bit) % 4);
    default: return 2 * state + (unsigned)bit;
    }
}

/* The tip of a wire retracts when the cell ahead of it is finished. */
static unsigned hutton_ordinary(unsigned state, const struct sides *sides)
{
    unsigned ahead = sides->states[direction(state)], resting = ORDINARY + direction(state);
    bool excited = is_excited(state), makes_confluent = ahead == 7 && excited;
    if (sides->excited & ~sides->ordinary)
        return 0;
    if ((sides->excited | sides->confluent) & ~sides->ahead) {
        bool makes_ordinary = ahead == 8 || ahead == (excited ? 4 : 5);
        if (makes_ordinary || (arrow_kind(ahead) == SPECIAL && !is_excited(ahead)))
            return 0;
        return makes_confluent ? 1 : resting + EXCITED;
    }
    if (makes_confluent)
        return 0;
    return excited && ahead <= 3 ? SPECIAL + EXCITED + direction(state) : resting;
}

/* An excited special arrow also stands in for the resting tip of an ordinary wire. */
static unsigned hutton_special(unsigned state, const struct sides *sides)
{
    unsigned ahead = sides->states[direction(state)], resting = SPECIAL + direction(state);
    unsigned signal = sides->excited & sides->ordinary;
    unsigned fed = sides->excited & ~sides->ordinary & ~sides->ahead;
    if (is_excited(state) && ahead > 0 && ahead < ORDINARY && sides->ordinary) {
        if (ahead <= 4)
            return signal ? ORDINARY + EXCITED + direction(state) : state;
        return signal ? 0 : ORDINARY + direction(state);
    }
    if (is_excited(state) && ahead == 0)
        return fed ? state : resting;
    return signal ? 0 : fed || sides->confluent & ~sides->ahead ? resting + EXCITED : resting;
}

static unsigned hutton32_next(const struct life_table *table, const uint8_t cells[9])
{
    struct sides sides = look_around(cells);
    unsigned state = cells[4];
    (void)table;
    if (state < ORDINARY)
        return hutton_construct(state, &sides);
    if (state < CONFLUENT)
        return (state < SPECIAL ? hutton_ordinary : hutton_special)(state, &sides);
    if (sides.excited & ~sides.ordinary)
        return 0;
    bool crossed = __builtin_popcount(sides.inputs) == 2 && __builtin_popcount(sides.outputs) == 2;
    return state > CROSSING || (state == CONFLUENT && crossed) ? crossing_state(&sides)
                                                               : confluent_step(state, &sides);
}

static const uint32_t colours[32] = {
    0x303030, 0xFF0000, 0xFF7D00, 0xFF9619, 0xFFAF32, 0xFFC84B, 0xFFE164, 0xFFFA7D,
    0xFBFF00, 0x5959FF, 0x6A6AFF, 0x7A7AFF, 0x8B8BFF, 0x1BB01B, 0x24C824, 0x49FF49,
    0x6AFF6A, 0xEB2424, 0xFF3838, 0xFF4949, 0xFF5959, 0xB938FF, 0xBF49FF, 0xC559FF,
    0xCB6AFF, 0x00FF80, 0xFF8040, 0xFFFF80, 0x21D7D7, 0x1BB0B0, 0x189C9C, 0x158989};

static const struct automaton {
    const char *name, *old_name;
    unsigned states;
    life_table_function *next;
} automata[] = {
    {"JvN29", "JvN-29", 29, jvn29_next},
    {"Nobili32", "JvN-32", 32, nobili32_next},
    {"Hutton32", "modJvN-32", 32, hutton32_next},
};

static const struct automaton *automaton_named(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(automata); i++)
        if (!strcasecmp(text, automata[i].name) || !strcasecmp(text, automata[i].old_name))
            return &automata[i];
    return NULL;
}

static bool sniff(const char *text)
{
    return automaton_named(text);
}

static bool parse(const char *text, struct life_rule_store *store, struct rule *rule,
                  struct error *error)
{
    const struct automaton *automaton = automaton_named(text);
    return life_store_built_in(store, automaton->name, automaton->states, automaton->next, colours,
                               rule, error);
}

const struct life_notation life_von_neumann_notation = {sniff, parse};
