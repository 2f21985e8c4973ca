/* The solver's answers against a look at every pattern in a small box, under random rules. */
#include <math.h>

#include "base/random.h"
#include "check.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/symmetry.h"
#include "life/solver/solve.h"
#include "life/solver/subboxes.h"

/* A pattern is an 8x8 bitboard. The box lies in its middle, so one step cannot leave it. */
enum { WIDTH = 4, HEIGHT = 3, CORNER = 2 * 8 + 2, NONE = 99 };
#define BOX (UINT64_C(0x0F0F0F) << CORNER)

static struct error error;
static struct life_solver_settings settings = {
    .budget.deadline = INFINITY, .most_cells = UINT64_MAX, .fewest = true};
static int yeses, noes;

static uint64_t step(const struct rule *rule, uint64_t cells)
{
    uint64_t next = 0;
    for (int y = 1; y <= HEIGHT + 2; y++)
        for (int x = 1; x <= WIDTH + 2; x++) {
            unsigned neighbourhood = 0;
            for (int i = 0; i < 9; i++)
                neighbourhood =
                    neighbourhood << 1 | (cells >> (8 * (y + i / 3 - 1) + x + i % 3 - 1) & 1);
            next |= (uint64_t)rule_next(rule, neighbourhood) << (8 * y + x);
        }
    return next;
}

static uint64_t next_in_box(uint64_t cells)
{
    return (cells - BOX) & BOX;
}

/* It has no births on 1, with which nothing would stay in a box. */
static struct rule random_rule(struct random *random, bool by_counts)
{
    uint64_t bits = random_next(random);
    struct rule rule = life_rule_from_counts((bits & 0x1F4) | 8, bits >> 9 & 0x1FF);
    for (int i = 0; !by_counts && i < 60; i++) {
        uint64_t neighbourhood = random_below(random, NEIGHBOURHOODS);
        if (__builtin_popcountll(neighbourhood) > 1)
            rule.next[neighbourhood / 64] ^= UINT64_C(1) << neighbourhood % 64;
    }
    return rule;
}

static void compare(struct life_answer *answer, int fewest, const struct rule *rule)
{
    int found =
        answer->verdict == SAT_SATISFIABLE ? (int)cells_population(answer->board.cells) : NONE;
    CHECK_THAT(found == fewest && answer->verdict != SAT_UNKNOWN, "%s: %d cells, not %d",
               rule_text(rule).text, fewest, found);
    *(found == NONE ? &noes : &yeses) += 1;
    board_clear(&answer->board);
}

/* The target is two cells wide and one high, so a margin of 1 makes the box. */
static void check_ancestor(const struct rule *rule, int generations)
{
    const uint64_t target = UINT64_C(0x0600) << CORNER;
    int fewest = NONE;
    for (uint64_t cells = next_in_box(0); cells; cells = next_in_box(cells)) {
        uint64_t now = cells;
        for (int t = 0; t < generations; t++)
            now = now & ~BOX ? 0 : step(rule, now);
        fewest = now == target ? MIN(fewest, __builtin_popcountll(cells)) : fewest;
    }
    struct canvas *canvas = canvas_new(&error);
    CHECK(canvas);
    life_canvas_set_run(canvas, 70, -9, 2);
    struct board board = {canvas_finish(canvas, &error), .rule = *rule};
    struct life_answer answer;
    CHECK_THAT(life_solve_ancestor(&settings,
                                   &(struct ancestor_question){&board, (uint64_t)generations, 1},
                                   &answer, &error),
               "%s", error.message);
    CHECK(fewest == NONE || answer.proof == PROVED_NO_MORE);
    compare(&answer, fewest, rule);
    board_clear(&board);
}

static bool has_motion(const struct rule *rule, uint64_t cells, int period, int dx, int dy)
{
    uint64_t now = cells;
    for (int t = 1; t <= period; t++) {
        if ((now = step(rule, now)) & ~BOX)
            return false;
        if (dx * t % period == 0 && dy * t % period == 0 &&
            now == cells << (8 * dy + dx) * t / period)
            return t == period;
    }
    return false;
}

static void check_periodic(const struct rule *rule, int period, int dx, int dy)
{
    int fewest = NONE;
    for (uint64_t cells = next_in_box(0); cells; cells = next_in_box(cells))
        if (has_motion(rule, cells, period, dx, dy))
            fewest = MIN(fewest, __builtin_popcountll(cells));
    struct box_question question = {*rule, WIDTH, HEIGHT, .motion = {(uint64_t)period, dx, dy}};
    struct life_answer answer;
    CHECK_THAT(life_solve_box(&settings, &question, &answer, &error), "%s", error.message);
    compare(&answer, fewest, rule);
}

/* About a quarter of the bits. */
static uint64_t random_quarter(struct random *random)
{
    uint64_t half = random_next(random);
    return half & random_next(random);
}

/* The template fixes some cells of two generations. */
static void check_template(const struct rule *rule, struct random *random)
{
    uint64_t start = random_next(random) & BOX, wanted[2] = {start, step(rule, start)};
    uint64_t fixed[2] = {random_quarter(random)};
    fixed[1] = random_next(random);
    uint64_t same = random_quarter(random) & ~fixed[1] & BOX;
    uint8_t cells[2][WIDTH * HEIGHT];
    for (int i = 0; i < 2 * WIDTH * HEIGHT; i++) {
        int t = i % 2, place = i / 2, bit = CORNER + place / WIDTH * 8 + place % WIDTH;
        cells[t][place] = fixed[t] >> bit & 1    ? wanted[t] >> bit & 1
                          : t && same >> bit & 1 ? LIFE_TEMPLATE_AS_FIRST
                                                 : LIFE_TEMPLATE_OPEN;
    }
    int fewest = NONE;
    for (uint64_t now = next_in_box(0); now; now = next_in_box(now)) {
        uint64_t next = step(rule, now);
        uint64_t wrong =
            ((now ^ start) & fixed[0]) | ((next ^ wanted[1]) & fixed[1]) | ((now ^ next) & same);
        if (!(wrong & BOX) && !(next & ~BOX))
            fewest = MIN(fewest, __builtin_popcountll(now));
    }
    struct life_drawing drawings[] = {{0, 0, cells[0]}, {1, 1, cells[1]}};
    struct life_template template = {WIDTH, HEIGHT, 1, drawings, .count = 2};
    struct box_question question = {*rule, WIDTH, HEIGHT, .template = &template, .margin = 1};
    struct life_answer answer;
    CHECK_THAT(life_solve_box(&settings, &question, &answer, &error), "%s", error.message);
    compare(&answer, fewest, rule);
}

/* A sub-box lies in the box, has its symmetry, and keeps its axes. */
static void check_subboxes(int64_t width, int64_t height, size_t symmetry, bool keeps_x,
                           bool keeps_y)
{
    struct box_question whole = {rule_conway(), width, height, {4, 0, 0}, .symmetry = symmetry},
                        part;
    struct life_subboxes subboxes;
    int count = 0;
    CHECK(life_subboxes_init(&subboxes, &whole));
    for (life_subboxes_restart(&subboxes); life_subboxes_next(&subboxes, &part); count++) {
        CHECK(part.width <= width && part.height <= height && life_box_validate(&part, &error));
        CHECK(!(life_symmetry_orientations(symmetry) & ~life_symmetry_orientations(part.symmetry)));
        CHECK(!(keeps_x && (width - part.width) % 2) && !(keeps_y && (height - part.height) % 2));
        life_subboxes_report(&subboxes, true);
    }
    CHECK(count > 5);
}

int main(void)
{
    CHECK((settings.solver = life_sat_solver_new(NULL, &error)));
    enum { C2 = 1, D2 = 3 };
    for (int64_t height = 11; height <= 12; height++) {
        check_subboxes(10, height, 0, false, false);
        check_subboxes(10, height, D2, true, false);
        check_subboxes(10, height, C2, true, true);
    }
    struct random random = {8};
    for (int i = 0; i < 16; i++) {
        struct rule rule = random_rule(&random, i % 2);
        check_ancestor(&rule, 1 + i / 2 % 3);
        check_template(&rule, &random);
        check_periodic(&rule, 1 + i / 2 % 4, 0, 0);
        check_periodic(&rule, 1 + i / 2 % 4, 1, i / 8);
    }
    CHECK_THAT(yeses >= 10 && noes >= 10, "%d and %d", yeses, noes);
    life_sat_solver_free(settings.solver);
    return 0;
}
