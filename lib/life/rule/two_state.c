#include "life/rule/two_state.h"

#include <string.h>

#include "base/text.h"

unsigned life_shape_neighbours(enum rule_shape shape)
{
    static const unsigned rows_in_octal[] = {
        [RULE_MOORE] = 0757, [RULE_HEXAGONAL] = 0653, [RULE_VON_NEUMANN] = 0252};
    return rows_in_octal[shape];
}

static bool same_table(const struct rule *a, struct rule b)
{
    return memcmp(a->next, b.next, sizeof b.next) == 0;
}

/* One member of each class, as a ring: bit 0 is north, and the others follow clockwise. Above half
 * of the ring, a letter names the complement of its class below half. */
struct classes {
    const char *letters;
    uint8_t rings[13];
};

static const struct ring {
    unsigned size, turn; /* A rotation of the grid moves the ring by `turn` places. */
    unsigned cells[8];
    struct classes by_count[5];
} rings[] = {
    [RULE_MOORE] = {8,
                    2,
                    {0200, 0100, 0010, 0001, 0002, 0004, 0040, 0400},
                    {{"", {0x00}},
                     {"ce", {0x02, 0x01}},
                     {"aceikn", {0x03, 0x0A, 0x05, 0x11, 0x09, 0x22}},
                     {"aceijknqry", {0x07, 0x2A, 0x15, 0x0E, 0x0D, 0x25, 0x0B, 0x23, 0x13, 0x29}},
                     {"aceijknqrtwyz",
                      {0x0F, 0xAA, 0x55, 0x1B, 0x35, 0x2D, 0x2E, 0x27, 0x17, 0x39, 0x36, 0x2B,
                       0x33}}}},
    [RULE_HEXAGONAL] =
        {6,
         1,
         {0200, 0010, 0001, 0002, 0040, 0400},
         {{"", {0x00}}, {"", {0x01}}, {"omp", {0x03, 0x05, 0x09}}, {"omp", {0x07, 0x0B, 0x15}}}},
    [RULE_VON_NEUMANN] = {4, 1, {0200, 0010, 0002, 0040}, {{"", {0x0}}, {"", {0x1}}, {"", {0x3}}}},
};

const char *life_class_letters(enum rule_shape shape, unsigned count)
{
    const struct ring *ring = &rings[shape];
    return count > ring->size ? "" : ring->by_count[MIN(count, ring->size - count)].letters;
}

static unsigned class_count(enum rule_shape shape, unsigned count)
{
    size_t letters = strlen(life_class_letters(shape, count));
    return (unsigned)MAX(letters, 1);
}

uint16_t life_all_letters(enum rule_shape shape, unsigned count)
{
    return (uint16_t)((1u << class_count(shape, count)) - 1);
}

/* A member of a class as a neighbourhood. Bit 0 of `image` reflects it, and the rest turn it. */
static unsigned class_member(const struct ring *ring, unsigned count, unsigned letter,
                             unsigned image)
{
    unsigned size = ring->size, neighbourhood = 0;
    unsigned places = count > size / 2 ? ~ring->by_count[size - count].rings[letter]
                                       : ring->by_count[count].rings[letter];
    for (unsigned i = 0; i < size; i++)
        if (places >> i & 1)
            neighbourhood |=
                ring->cells[((image & 1 ? size - i : i) + image / 2 * ring->turn) % size];
    return neighbourhood;
}

static void add_classes(struct rule *rule, unsigned centre, unsigned count, unsigned letters)
{
    const struct ring *ring = &rings[rule->shape];
    for (; letters; letters &= letters - 1)
        for (unsigned image = 0; image < 2 * ring->size / ring->turn; image++) {
            unsigned member = class_member(ring, count, (unsigned)__builtin_ctz(letters), image);
            rule_set_next(rule, member | centre, true);
        }
}

struct rule life_rule_from_conditions(const struct conditions *conditions, enum rule_shape shape)
{
    struct rule rule = {.shape = shape};
    unsigned whole_counts[2] = {0}, neighbours = life_shape_neighbours(shape);
    for (unsigned state = BIRTH; state <= SURVIVAL; state++)
        for (unsigned count = 0; count <= rings[shape].size; count++) {
            unsigned letters = conditions->letters[state][count];
            if (letters == life_all_letters(shape, count))
                whole_counts[state] |= 1u << count;
            else
                add_classes(&rule, state * NEIGHBOURHOOD_CENTRE, count, letters);
        }
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned counts = whole_counts[cells & NEIGHBOURHOOD_CENTRE ? SURVIVAL : BIRTH];
        rule_set_next(&rule, cells,
                      (counts >> __builtin_popcount(cells & neighbours) & 1) ||
                          rule_next(&rule, cells & (neighbours | NEIGHBOURHOOD_CENTRE)));
    }
    return rule;
}

bool life_rule_to_conditions(const struct rule *rule, enum rule_shape shape,
                             struct conditions *conditions)
{
    *conditions = (struct conditions){0};
    for (unsigned state = BIRTH; state <= SURVIVAL; state++)
        for (unsigned count = 0; count <= rings[shape].size; count++)
            for (unsigned letter = 0; letter < class_count(shape, count); letter++) {
                unsigned member = class_member(&rings[shape], count, letter, 0);
                conditions->letters[state][count] |=
                    rule_next(rule, member | state * NEIGHBOURHOOD_CENTRE) << letter;
            }
    return same_table(rule, life_rule_from_conditions(conditions, shape));
}

struct rule life_rule_from_wolfram(unsigned number)
{
    struct rule rule = {0};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        rule_set_next(&rule, cells, cells & NEIGHBOURHOOD_CENTRE || number >> (cells >> 6) & 1);
    return rule;
}

bool life_rule_to_wolfram(const struct rule *rule, unsigned *number)
{
    *number = 0;
    for (unsigned above = 1; above < 8; above++)
        *number |= (unsigned)rule_next(rule, above << 6) << above;
    return same_table(rule, life_rule_from_wolfram(*number));
}

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* A neighbourhood's place in a MAP: the bits of the shape's cells, closed up. For hexagons, Golly
 * has the two cells below first and the two above last. */
static unsigned map_index(enum rule_shape shape, unsigned neighbourhood)
{
    unsigned cells = life_shape_neighbours(shape) | NEIGHBOURHOOD_CENTRE, index = 0;
    for (int bit = 8; bit >= 0; bit--)
        if (cells >> bit & 1)
            index = index << 1 | (neighbourhood >> bit & 1);
    return shape == RULE_HEXAGONAL ? (index & 3) << 5 | (index & 0x1C) | index >> 5 : index;
}

static size_t map_length(enum rule_shape shape)
{
    return map_index(shape, NEIGHBOURHOODS - 1) / 6 + 1;
}

bool life_rule_from_map(const char *digits, size_t length, struct rule *rule, struct error *error)
{
    if (length >= 2 && strncmp(digits + length - 2, "==", 2) == 0)
        length -= 2;
    size_t sound = strspn(digits, base64);
    if (sound < length)
        return FAIL(error, "%s is no digit of base 64", bt_character_name(digits[sound]).text);
    enum rule_shape shape = RULE_MOORE;
    while (length != map_length(shape))
        if (shape++ == RULE_VON_NEUMANN)
            return FAIL(error, "MAP takes 86, 22 or 6 digits, not %zu", length);
    *rule = (struct rule){.shape = shape};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned index = map_index(shape, cells);
        size_t digit = (size_t)(strchr(base64, digits[index / 6]) - base64);
        rule_set_next(rule, cells, digit >> (5 - index % 6) & 1);
    }
    return true;
}

static bool keeps_to_its_shape(const struct rule *rule)
{
    unsigned seen = life_shape_neighbours(rule->shape) | NEIGHBOURHOOD_CENTRE;
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++)
        if (rule_next(rule, cells) != rule_next(rule, cells & seen))
            return false;
    return true;
}

void life_rule_to_map(const struct rule *rule, char digits[MAP_DIGIT_LIMIT + 1])
{
    enum rule_shape shape = keeps_to_its_shape(rule) ? rule->shape : RULE_MOORE;
    unsigned values[MAP_DIGIT_LIMIT] = {0};
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        unsigned index = map_index(shape, cells);
        values[index / 6] |= (unsigned)rule_next(rule, cells) << (5 - index % 6);
    }
    size_t length = map_length(shape);
    for (size_t i = 0; i < length; i++)
        digits[i] = base64[values[i]];
    digits[length] = '\0';
}
