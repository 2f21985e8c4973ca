/* analysis names|lifespans|separation: the analysis against plain stepping. */
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/analysis/names.h"
#include "life/analysis/portrait.h"
#include "life/analysis/separate.h"
#include "life/board_internal.h"
#include "life/format/apgcode.h"
#include "life/soup.h"
#include "reference/life.h"

static struct error error;
static struct analyst analyst;

static struct board soup_on(const char *rule, int64_t side, uint32_t seed)
{
    struct soup soup = {side, side, 0.45, seed, 0};
    struct board board = {soup_cells(&soup, &error), .generation = seed % 3};
    CHECK(board.cells && rule_parse(rule, &board.rule, &error));
    return board;
}

static void step_plainly(struct board *board, int generations)
{
    CHECK(life_cells_replace(&board->cells, reference_life(board, generations)));
    board->generation += (uint64_t)generations;
}

/* Each named code is canonical, and is one object. */
static void check_names(void)
{
    for (const struct named_object *row = life_named_objects; row->code; row++) {
        struct canvas *canvas = canvas_new(&error);
        CHECK(canvas && !*life_apgcode_draw(strchr(row->code, '_') + 1, canvas));
        struct board board = {canvas_finish(canvas, &error), .rule = rule_conway()};
        struct portrait portrait;
        CHECK(life_portrait_take_census(&portrait, &analyst, &board, &error));
        const struct tally_row *found = portrait.census.rows;
        CHECK_THAT(portrait.census.count == 1 && found->count == 1 &&
                       strcmp(found->code, row->code) == 0,
                   "%s is %s", row->name, found ? found->code : "nothing");
        life_portrait_clear(&portrait);
        board_clear(&board);
    }
}

enum { LONGEST_RUN = 1500 };

/* Keeps every generation until one comes again. Returns when that first was, or -1. */
static int find_first_repeat(const struct board *start, uint128 *population)
{
    static struct cells *seen[LONGEST_RUN];
    struct board now = {life_cells_copy(start->cells, &error), start->rule,
                        .generation = start->generation};
    int count = 0, first = -1, stride = (int)motion_stride(&start->rule);
    for (; count < LONGEST_RUN && first < 0; count++) {
        CHECK((seen[count] = life_cells_copy(now.cells, &error)));
        for (int t = count - stride; t >= 0; t -= stride)
            first = life_cells_equal(seen[t], now.cells) ? t : first;
        step_plainly(&now, 1);
    }
    *population = first < 0 ? 0 : cells_population(seen[first]);
    while (count--)
        cells_free(seen[count]);
    board_clear(&now);
    return first;
}

/* The parts, each stepped alone, add up to the whole in every generation. Returns their number. */
static size_t check_parts(const struct board *board, const struct orbit *orbit)
{
    struct groups parts = {0};
    CHECK(life_orbit_separate(orbit, &board->rule, board->generation, &parts, &error));
    for (int t = 1; t <= (int)MIN(orbit->motion.period, 6); t++) {
        struct cells *whole = reference_life(board, t), *sum = cells_new(&error);
        uint128 population = 0;
        for (size_t i = 0; i < parts.count; i++) {
            struct points cells = groups_at(&parts, i);
            struct board part = {life_points_to_cells(&cells, &error), board->rule,
                                 .generation = board->generation};
            step_plainly(&part, t);
            population += cells_population(part.cells);
            CHECK(life_cells_add(sum, part.cells, &error));
            board_clear(&part);
        }
        CHECK(life_cells_equal(sum, whole) && population == cells_population(whole));
        cells_free(whole);
        cells_free(sum);
    }
    size_t count = parts.count;
    life_groups_clear(&parts);
    return count;
}

static const char *const small_worlds[] = {
    "B3/S23:T12,12",   "B3/S23:T13+3,12", "B3/S23:K12*,13",   "B3/S23:C12,12",
    "B3/S23:S12",      "B3/S23:P13,12",   "B36/S125:T12,12",  "B2/S34H:T12,12",
    "B2-a/S12:P12,12", "B3/S1234:T12,12", "B0123/S12:T12,12", "B3678/S34678:T14,14",
};

static void check_lifespans(void)
{
    int compared = 0;
    for (uint32_t seed = 0; seed < 20 * COUNT_OF(small_worlds); seed++) {
        const char *rule = small_worlds[seed % COUNT_OF(small_worlds)];
        struct board board = soup_on(rule, 12, seed);
        struct portrait portrait;
        uint128 population;
        int first = find_first_repeat(&board, &population);
        CHECK(life_portrait_take(&portrait, &analyst, &board, &error));
        CHECK_THAT(first < 0 ||
                       (portrait.kind != PATTERN_UNKNOWN && portrait.lifespan == (uint64_t)first &&
                        (!first || portrait.final_population == population)),
                   "%s, seed %u: it settles at %d, not %d", rule, seed, first,
                   (int)portrait.lifespan);
        compared += first > 0;
        life_portrait_clear(&portrait);
        board_clear(&board);
    }
    CHECK(compared > 200);
}

static void check_separation(void)
{
    size_t divided = 0;
    for (uint32_t seed = 0; seed < 60 * COUNT_OF(small_worlds); seed++) {
        struct board board = soup_on(small_worlds[seed % COUNT_OF(small_worlds)], 12, seed);
        struct orbit orbit;
        CHECK(board_step(&board, 2000, &error) &&
              life_orbit_record(&orbit, analyst.universe, &board, 200, &error));
        divided += orbit.motion.period && check_parts(&board, &orbit) > 1;
        life_orbit_clear(&orbit);
        board_clear(&board);
    }
    CHECK_THAT(divided > 150, "only %zu", divided);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2 &&
          life_analyst_init(&analyst, &(struct analysis_bounds){.generations = 20000}, &error));
    if (strcmp(argv[1], "names") == 0)
        check_names();
    else if (strcmp(argv[1], "lifespans") == 0)
        check_lifespans();
    else
        check_separation();
    life_analyst_clear(&analyst);
    return 0;
}
