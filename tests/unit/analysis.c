/* analysis names|lifespans|separation|soups|clusters|collisions: against plain methods. */
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/analysis/collision.h"
#include "life/analysis/names.h"
#include "life/analysis/report.h"
#include "life/analysis/separate.h"
#include "life/board_internal.h"
#include "life/format/apgcode.h"
#include "life/rule/isometry.h"
#include "life/soup.h"
#include "reference/life.h"

static struct error error;
static struct life_classifier classifier;

static struct board soup_on(const char *rule, int64_t side, uint32_t seed)
{
    struct soup soup = {side, side, 0.45, .seed = seed};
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
        struct life_report report;
        CHECK(life_report_make(&report, &classifier, &board, true, &error));
        const struct life_census_row *found = report.census.rows;
        CHECK_THAT(report.census.count == 1 && found->count == 1 &&
                       strcmp(found->code, row->code) == 0,
                   "%s is %s", row->name, found ? found->code : "nothing");
        life_report_clear(&report);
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
    struct life_partition parts = {0};
    CHECK(life_orbit_separate(orbit, &board->rule, life_rule_inputs(&board->rule),
                              board->generation, &parts, &error));
    for (int t = 1; t <= (int)MIN(orbit->motion.period, 6); t++) {
        struct cells *whole = reference_life(board, t), *sum = cells_new(&error);
        uint128 population = 0;
        for (size_t i = 0; i < parts.count; i++) {
            struct points cells = life_part_cells(&parts, i);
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
    life_partition_clear(&parts);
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
        struct life_report report;
        uint128 population;
        int first = find_first_repeat(&board, &population);
        CHECK(life_report_make(&report, &classifier, &board, false, &error));
        CHECK_THAT(
            first < 0 || (report.kind != KIND_UNKNOWN && report.lifespan == (uint64_t)first &&
                          (!first || report.final_population == population)),
            "%s, seed %u: it settles at %d, not %d", rule, seed, first, (int)report.lifespan);
        compared += first > 0;
        life_report_clear(&report);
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
              life_orbit_record(&orbit, classifier.work.universe, &board,
                                (struct motion_limit){.generations = 200}, &error));
        divided += orbit.motion.period && check_parts(&board, &orbit) > 1;
        life_orbit_clear(&orbit);
        board_clear(&board);
    }
    CHECK_THAT(divided > 150, "only %zu", divided);
}

/* Whatever ships were taken out and put back on the way, the cells are exact. Clears the board, and
 * returns whether the run ended calm. */
static bool check_soup_run(struct board *board, uint64_t generations)
{
    struct life_ash ash = {0};
    struct points expected = {0};
    bool calm;
    life_cache_prepare(classifier.work.cache, &board->rule);
    CHECK(life_soup_run(classifier.soup_run, &classifier.work, board, generations, &ash, &calm,
                        &error) &&
          board_step(board, ash.generation - board->generation, &error) &&
          life_points_read(&expected, board->cells, &error));
    CHECK_THAT(expected.count == ash.cells.count, "%s", rule_text(&board->rule).text);
    for (size_t i = 0; i < expected.count; i++)
        CHECK(point_equal(expected.at[i], ash.cells.at[i]));
    life_points_clear(&expected);
    life_ash_clear(&ash);
    board_clear(board);
    return calm;
}

/* A glider leaves upward, or downward, and a lightweight spaceship catches it up. */
static void check_pursuit(int lane, int way)
{
    static const char *const glider[] = {"ooo", "..o", ".o."};
    static const char *const ship[] = {".ooo", "o..o", "...o", "...o", "o.o."};
    struct canvas *canvas = canvas_new(&error);
    CHECK(canvas);
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 4; x++) {
            if (y < 3 && glider[y][x] == 'o')
                canvas_set(canvas, x, way * y);
            if (ship[y][x] == 'o')
                canvas_set(canvas, lane + x, way * (60 + y));
        }
    check_soup_run(&(struct board){canvas_finish(canvas, &error), .rule = rule_conway()}, 600);
}

static void check_soups(void)
{
    static const char *const rules[] = {"B3/S23",   "B3/S23",    "B3/S23",   "B36/S23",
                                        "B2-a/S12", "B368/S245", "B0123/S12"};
    int calm_runs = 0;
    for (uint32_t seed = 0; seed < 420; seed++) {
        struct board board =
            soup_on(seed < 3 ? "B2/S" : rules[seed % COUNT_OF(rules)], seed % 5 ? 16 : 50, seed);
        calm_runs += check_soup_run(&board, seed % 2 ? 6000 : seed);
    }
    CHECK_THAT(calm_runs > 150, "only %d", calm_runs);
    for (int lane = 40; lane < 80; lane++)
        check_pursuit(lane, lane % 2 ? 1 : -1);
}

/* Gives each cell the lowest index that a chain of near cells leads to. */
static void spread_labels(const struct points *cells, int distance, size_t *labels)
{
    for (size_t i = 0; i < cells->count; i++)
        labels[i] = i;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < cells->count * cells->count; i++) {
            size_t a = i / cells->count, b = i % cells->count;
            if (labels[a] < labels[b] && llabs(cells->at[a].x - cells->at[b].x) <= distance &&
                llabs(cells->at[a].y - cells->at[b].y) <= distance) {
                labels[b] = labels[a];
                changed = true;
            }
        }
    }
}

static void check_clusters(void)
{
    struct life_partition parts = {0};
    struct points cells = {0};
    size_t labels[40 * 40];
    for (uint32_t seed = 0; seed < 200; seed++) {
        int distance = 1 + (int)seed % 6;
        struct soup soup = {40, 40, 0.25 / distance / distance + 0.01, .seed = seed};
        struct cells *drawn = soup_cells(&soup, &error);
        CHECK(drawn && life_points_read(&cells, drawn, &error) &&
              life_partition_clusters(&parts, &cells, &(struct grid){0}, distance, &error));
        spread_labels(&cells, distance, labels);
        for (size_t i = 0; i < cells.count; i++)
            CHECK(point_equal(life_part_cells(&parts, parts.labels[i]).at[0], cells.at[labels[i]]));
        cells_free(drawn);
    }
    life_partition_clear(&parts);
    life_points_clear(&cells);
}

/* The soonest meeting of many pieces is the soonest of any two of them. */
static void check_collisions(void)
{
    static const struct orbit orbits[] = {{.motion = {1, 0, 0}},
                                          {.motion = {4, 1, 1}},
                                          {.motion = {4, -1, 1}},
                                          {.motion = {4, 0, -2}},
                                          {.motion = {6, 2, 1}}};
    static struct life_piece pieces[400];
    struct random random = {1};
    int meetings = 0;
    for (int trial = 0; trial < 60; trial++) {
        size_t count = trial % 10 ? 24 : COUNT_OF(pieces);
        int64_t side = trial % 10 ? 1500 : 50000;
        uint64_t soonest = UINT64_MAX, wait;
        for (size_t i = 0; i < count; i++) {
            pieces[i].orbit =
                &orbits[random_below(&random, 4) ? 0 : random_below(&random, COUNT_OF(orbits))];
            pieces[i].envelope_box = (struct box){
                random_between(&random, -side, side), random_between(&random, -side, side),
                random_between(&random, 1, 30), random_between(&random, 1, 30)};
            for (size_t j = 0; j < i; j++) {
                const struct life_piece pair[] = {pieces[j], pieces[i]};
                CHECK(life_find_collisions(pair, 2, &wait, NULL, &error));
                soonest = MIN(soonest, wait);
            }
        }
        CHECK(life_find_collisions(pieces, count, &wait, NULL, &error) && wait == soonest);
        meetings += wait != UINT64_MAX;
    }
    /* A ship that goes up past a cell touches it across one empty column, and not across two. */
    for (int64_t x = 2; x <= 3; x++) {
        const struct life_piece pair[] = {{.orbit = &orbits[3], .envelope_box = {0, 0, 1, 1}},
                                          {.orbit = &orbits[0], .envelope_box = {x, -52, 1, 1}}};
        uint64_t wait;
        CHECK(life_find_collisions(pair, 2, &wait, NULL, &error) &&
              wait == (x == 2 ? 99 : UINT64_MAX));
    }
    CHECK_THAT(meetings > 10 && meetings < 55, "%d", meetings);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2 &&
          life_classifier_init(&classifier, &(struct life_analysis_limits){.generations = 20000},
                               &error));
    if (strcmp(argv[1], "names") == 0)
        check_names();
    else if (strcmp(argv[1], "lifespans") == 0)
        check_lifespans();
    else if (strcmp(argv[1], "soups") == 0)
        check_soups();
    else if (strcmp(argv[1], "clusters") == 0)
        check_clusters();
    else if (strcmp(argv[1], "collisions") == 0)
        check_collisions();
    else
        check_separation();
    life_classifier_clear(&classifier);
    return 0;
}
