/* The engines for more states against the plain reference, on seeded random rules and boards:
 * state_engines TEST [SEED] */
#include <stdio.h>

#include "engine_checks.h"
#include "life/cells/canvas_internal.h"
#include "life/rule/store.h"
#include "reference/life_states.h"

static struct life_rule_store store;

static struct rule named_rule(const char *text)
{
    struct rule rule;
    CHECK_THAT(life_rule_find(&store, text, NULL, &rule, &error), "%s: %s", text, error.message);
    return rule;
}

static char *add_counts(char *at, int first, int last)
{
    for (int count = first; count <= last; count++)
        if (between(0, 2) == 0)
            *at++ = (char)('0' + count);
    return at;
}

/* A two-state rule of any shape, with a suffix. Some are then made neither totalistic nor
 * symmetric. */
static struct rule random_rule_with(const char *suffix, bool shape_last)
{
    int shape = (int)between(-2, 2), neighbours = shape == 1 ? 6 : shape == 2 ? 4 : 8;
    const char *letter = shape == 1 ? "H" : shape == 2 ? "V" : "";
    char text[80], *at = add_counts(stpcpy(text, "B"), 1, neighbours);
    at = shape == -2 ? stpcpy(text, "B3/S23") : add_counts(stpcpy(at, "/S"), 0, neighbours);
    stpcpy(stpcpy(at, shape_last ? suffix : letter), shape_last ? letter : suffix);
    struct rule rule = named_rule(text);
    for (int i = 0; shape == -1 && i < 40; i++)
        rule.next[between(0, 7)] ^= UINT64_C(1) << between(1, 63);
    return rule;
}

static int random_state_count(void)
{
    return (int)between(3, between(0, 3) ? 9 : 256);
}

static struct rule random_generations(void)
{
    char suffix[8];
    sprintf(suffix, "/C%d", random_state_count());
    return random_rule_with(suffix, true);
}

static struct rule random_marks(void)
{
    static const char *const suffixes[] = {"History", "Super", "Super", "Investigator"};
    if (between(0, 19) == 0)
        return named_rule("B0123478/S01234678History");
    return random_rule_with(suffixes[between(0, 3)], false);
}

static char *add_digits(char *at, int count, int highest)
{
    while (count-- > 0)
        at += sprintf(at, "%x", (unsigned)between(0, highest));
    return at;
}

static char *add_neighbourhood(char *at, int range, int states)
{
    static const char letters[] = "MMNC2BD+X*#HA3LGW@";
    char letter = *at++ = letters[between(0, sizeof letters - 2)];
    int area = (2 * range + 1) * (2 * range + 1);
    if (letter == 'W' || letter == '@')
        at = add_digits(at, letter == 'W' ? area : area / 4, letter == 'W' ? 10 : 15);
    if (letter == 'W' && between(0, 1))
        at = add_digits(stpcpy(at, ",0"), states - 1, 3);
    return stpcpy(at, (letter == 'W' || letter == '@') && between(0, 1) ? "L" : "");
}

static char *add_sums(char *at, int first, int last)
{
    for (int sum = first; sum <= last; sum += 2) {
        int end = (int)between(sum, MIN(sum + last / 4, last));
        if (sum == first || between(0, 1))
            at += sprintf(at, "%d-%d,", sum, end);
        sum = end + (int)between(0, last / 8);
    }
    return at;
}

/* Which sums a neighbourhood allows is the parser's to know, so this tries until it has a rule. */
static struct rule random_larger(void)
{
    for (struct rule rule;;) {
        char text[2000];
        int range = (int)between(1, 5), states = between(0, 1) ? 2 : random_state_count();
        int most = (int)between(2, 4 * range * (range + 1));
        char *at = add_sums(text + sprintf(text, "R%d,C%d,S", range, states), most / 8, most);
        at = add_sums(stpcpy(at, "B"), between(0, 5) ? most / 5 + 1 : 0, most);
        add_neighbourhood(stpcpy(at, "N"), range, states);
        if (life_rule_find(&store, text, NULL, &rule, &error))
            return rule;
    }
}

static void write_transition(FILE *file, int states, int inputs)
{
    for (int i = 0, fixed = (int)between(0, inputs - 1); i < inputs; i++)
        if (i == fixed || between(0, 3) == 0)
            fprintf(file, "%d,", (int)between(i == fixed, MIN(states - 1, 3)));
        else
            fprintf(file, "any%d,", i);
    fprintf(file, "%d\n", (int)between(0, between(0, 1) ? 2 : states - 1));
}

static struct rule random_table(void)
{
    static const char *const shapes[] = {"vonNeumann", "hexagonal", "Moore"};
    static int serial;
    int states = random_state_count(), shape = (int)between(0, 2), inputs = 5 + 2 * shape;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    CHECK(file);
    fprintf(file, "@RULE Random%d\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:none\n",
            serial++, states, shapes[shape]);
    for (int i = 0; i < inputs; i++) {
        fprintf(file, "var any%d={0", i);
        for (int state = 1; state < states; state++)
            fprintf(file, ",%d", state);
        fputs("}\n", file);
    }
    for (int i = 0; i < 30; i++)
        write_transition(file, states, inputs);
    fclose(file);
    struct rule rule;
    struct input *input = input_from_memory("table", text, size, &error);
    SUCCEED(input && life_rule_read(&store, input, &rule, &error));
    input_close(input);
    free(text);
    return rule;
}

/* Mostly state 1, and a few others of the rule's. */
static struct board soup_in(struct rule rule, struct box box)
{
    int64_t palette[8], density = between(1, 6), states = life_rule_states(&rule);
    for (int64_t i = 0, others = between(0, 8); i < 8; i++)
        palette[i] = i < others ? between(1, between(0, 3) ? states - 1 : MIN(states - 1, 6)) : 1;
    struct canvas *canvas = canvas_new(&error);
    for (int64_t y = box.y; y < box.y + box.height; y++)
        for (int64_t x = box.x; x < box.x + box.width; x++)
            if (between(0, 9) < density)
                life_canvas_set_state_run(canvas, x, y, 1, (unsigned)palette[between(0, 7)]);
    struct board board = {canvas_finish(canvas, &error), rule,
                          .generation = (uint64_t)between(0, 9)};
    SUCCEED(board.cells);
    return board;
}

/* Often across the corner of four tiles. */
static struct board board_on_plane(struct rule rule)
{
    int64_t far = between(0, 3) ? 3 : INT64_C(1) << 52;
    return soup_in(rule, (struct box){256 * between(-far, far) - between(-9, 40),
                                      64 * between(-far, far) - between(-9, 40), between(1, 36),
                                      between(1, 36)});
}

/* Some soups fill only a corner, and so must wake what lies past the edges. */
static struct board board_on_grid(struct rule rule)
{
    int64_t range = life_rule_range(&rule);
    do
        rule.grid = random_grid(between(0, 9) ? 40 : 600);
    while ((rule.grid.width && rule.grid.width < range) ||
           (rule.grid.height && rule.grid.height < range) || rule.grid.height > 40);
    struct box box = grid_box(&rule.grid);
    if (!rule.grid.width)
        box = (struct box){-9, box.y, 20, box.height};
    if (!rule.grid.height)
        box = (struct box){box.x, -9, box.width, 20};
    if (between(0, 1))
        box = (struct box){box.x, box.y, MIN(box.width, 9), MIN(box.height, 9)};
    return soup_in(rule, box);
}

static void compare_with_reference(struct board board, int generations)
{
    struct cells *expected = reference_life_states(&board, generations);
    for (enum engine_choice engine = ENGINE_AUTO; engine <= ENGINE_HASH; engine++)
        expect(&board, (uint64_t)generations, (struct universe_settings){.engine = engine},
               expected);
    cells_free(expected);
    board_clear(&board);
}

static void test_family(struct rule (*random_rule)(void), int rounds, int most_generations)
{
    for (int i = 0; i < rounds; i++) {
        compare_with_reference(board_on_plane(random_rule()), (int)between(0, most_generations));
        compare_with_reference(board_on_grid(random_rule()), (int)between(0, most_generations));
    }
}

static void test_generations(void)
{
    test_family(random_generations, 120, 16);
}

static void test_marks(void)
{
    test_family(random_marks, 200, 12);
}

static void test_larger(void)
{
    test_family(random_larger, 120, 5);
}

static void test_tables(void)
{
    test_family(random_table, 60, 14);
}

/* A hundred ranges of sums with gaps between them, so that almost any wrong sum shows. */
static char *add_stripes(char *at, int width)
{
    for (int i = 0; i < 100; i++)
        at += sprintf(at, "%d-%d,", (2 * i + 1) * width, (2 * i + 2) * width - 1);
    return at;
}

/* Larger tiles, margins of several words, and sums that need 32 bits. */
static void test_ranges(void)
{
    static const struct {
        int range, stripe;
        char neighbourhood;
        struct grid grid;
    } cases[] = {
        {23, 5, 'C', {GRID_TORUS, 60, .height = 50}},
        {66, 30, 'N', {GRID_KLEIN, 66, .height = 66}},
        {24, 1500, 'G', {GRID_CROSS, 40, .height = 30}},
        {130, 3, 'M', {GRID_PLANE, 300, .height = 4}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[4000];
        char *at = add_stripes(text + sprintf(text, "R%d,C3,S", cases[i].range), cases[i].stripe);
        sprintf(add_stripes(stpcpy(at, "B"), cases[i].stripe), "N%c", cases[i].neighbourhood);
        struct rule rule = named_rule(text);
        rule.grid = cases[i].grid;
        compare_with_reference(soup_in(rule, grid_box(&rule.grid)), 2);
    }
}

/* Of Brian's Brain; it flies north at the speed of light. */
static struct board small_ship(const char *rule)
{
    struct canvas *canvas = canvas_new(&error);
    life_canvas_set_state_run(canvas, 0, 0, 2, 1);
    life_canvas_set_state_run(canvas, 0, 1, 2, 2);
    return (struct board){canvas_finish(canvas, &error), .rule = named_rule(rule)};
}

static void test_settling(void)
{
    static const char *const rules[] = {"LifeHistory", "LifeInvestigator", "012345/458/3",
                                        "345/2/4", "R2,C2,S6-9,B7-8"};
    compare_with_reference(small_ship("/2/3:T7,7"), 20000);
    for (int i = 0; i < 20; i++) {
        struct rule rule = named_rule(rules[i % COUNT_OF(rules)]);
        rule.grid =
            (struct grid){i % 2 ? GRID_TORUS : GRID_KLEIN, between(4, 8), .height = between(4, 8)};
        compare_with_reference(soup_in(rule, grid_box(&rule.grid)), (int)between(3000, 4000));
    }
}

static void test_large(void)
{
    static const char *const rules[] = {"LifeHistory", "LifeSuper", "/2/3", "R3,C3,S9-16,B10-13"};
    for (unsigned i = 0; i < COUNT_OF(rules); i++) {
        struct board board = soup_in(named_rule(rules[i]), (struct box){-300, -200, 500, 300});
        struct cells *expected = run(&board, 40, (struct universe_settings){.engine = ENGINE_TILE});
        expect(&board, 40, (struct universe_settings){ENGINE_TILE, .threads = 2 + i}, expected);
        expect(&board, 40, (struct universe_settings){ENGINE_HASH, 2, .memory = 3 << 20}, expected);
        cells_free(expected);
        board_clear(&board);
    }
    struct board ship = small_ship("/2/3"); /* It leaves tiles behind, which are freed. */
    struct cells *moved = cells_shifted(ship.cells, 0, -100000, &error);
    expect(&ship, 100000, (struct universe_settings){ENGINE_TILE, .memory = 2 << 20}, moved);
    expect(&ship, 100000, (struct universe_settings){0}, moved);
    cells_free(moved);
    board_clear(&ship);
}

int main(int argc, char **argv)
{
    static const struct named_test tests[] = {
        {"generations", test_generations},
        {"marks", test_marks},
        {"larger", test_larger},
        {"tables", test_tables},
        {"ranges", test_ranges},
        {"settling", test_settling},
        {"large", test_large},
    };
    int status = run_test(tests, COUNT_OF(tests), argc, argv);
    life_rule_store_clear(&store);
    return status;
}
