/* The row search against a plain search of generation 0 alone, under random rules; and its shards,
 * checkpoints and threads. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "check.h"
#include "life/solver/periodicity.h"
#include "life/solver/rows/checkpoint.h"
#include "life/solver/ship.h"

enum { D2 = 3, MOST_PERIOD = 4, STATE_BITS = 24, ESCAPED = 1 << 15, MEMORY = 1 << 28 };

static struct error error;

/* The reference. A row is whole, with bit 0 on the left. */
struct plain_search {
    const struct life_ship_question *question;
    int period, bits; /* of a row's number */
    unsigned rows[1 << 8];
    struct map evolved;
};

/* The next generation of the middle row; ESCAPED if it is no row of the strip. */
static unsigned evolve(struct plain_search *search, const unsigned rows[3])
{
    const struct life_ship_question *question = search->question;
    struct map_key key = {rows[0] << 16 | rows[1], rows[2]};
    uint64_t next = 0;
    if (bt_map_get(&search->evolved, key, &next))
        return (unsigned)next;
    for (int x = -1; x <= (int)question->width; x++) {
        unsigned cells = 0;
        for (int i = 0; i < 9; i++)
            cells = cells << 1 | (rows[i / 3] << 2 >> (x + 1 + i % 3) & 1);
        bool is_dead = x < 0 || x == (int)question->width ||
                       (question->gutter && x == (int)question->width / 2);
        if (rule_next(&question->rule, cells))
            next |= is_dead ? ESCAPED : 1u << x;
    }
    CHECK(bt_map_put(&search->evolved, key, next, &error));
    return (unsigned)next;
}

/* Whether the middle of 2p + 1 rows comes back right. Notes if it differs after half the period or,
 * for an odd one, after one generation. */
static bool fits(struct plain_search *search, uint32_t numbers, bool *is_full)
{
    int period = search->period, dy = (int)search->question->motion.dy;
    int part = period % 2 ? 1 : period / 2;
    unsigned first[2 * MOST_PERIOD + 1] = {0}, now[2 * MOST_PERIOD + 1] = {0};
    for (int y = 2 * period; y >= 0; y--, numbers >>= search->bits)
        first[y] = now[y] = search->rows[numbers & ((1u << search->bits) - 1)];
    *is_full |= period == 1 || dy * part % period;
    for (int t = 1; t <= period; t++) {
        for (int y = 0; y <= 2 * (period - t); y++)
            if ((now[y] = evolve(search, now + y)) & ESCAPED)
                return false;
        *is_full |= t == part && now[period - t] != first[period - dy * part / period];
    }
    return now[0] == first[period - dy];
}

static void list_rows(struct plain_search *search)
{
    const struct life_ship_question *question = search->question;
    int width = (int)question->width;
    for (unsigned number = 0; number >> search->bits == 0; number++) {
        search->rows[number] = number;
        for (int x = 0; (question->symmetry || question->gutter) && x < search->bits; x++)
            search->rows[number] |= (number >> x & 1) << (width - 1 - x);
    }
}

/* A state is the last 2p rows, and whether the period has shown itself to be full. So state 1 is
 * the end of a ship. Returns -1 if there are too many. */
static int plainly_exists(const struct life_ship_question *question, int bits)
{
    enum { MOST_STATES = 12000 };
    static uint32_t queue[MOST_STATES + (1 << 8)];
    struct plain_search search = {question, (int)question->motion.period, .bits = bits};
    struct map seen = {0};
    list_rows(&search);
    uint32_t mask = (1u << 2 * search.period * bits) - 1, i = 0, end = 1;
    for (uint64_t ignored; i < end && end < MOST_STATES && queue[i] != 1; i++)
        for (uint32_t row = !i; row >> bits == 0; row++) {
            uint32_t numbers = queue[i] >> 1 << bits | row;
            bool is_full = queue[i] & 1;
            if (!fits(&search, numbers, &is_full))
                continue;
            struct map_key state = {(numbers & mask) << 1 | is_full, 0};
            if (!bt_map_get(&seen, state, &ignored))
                queue[end++] = (uint32_t)state.first;
            CHECK(bt_map_put(&seen, state, 0, &error));
        }
    bt_map_clear(&search.evolved);
    bt_map_clear(&seen);
    return i == end ? 0 : queue[i] == 1 ? 1 : -1;
}

static struct life_row_search *start(const struct life_ship_question *question, unsigned threads)
{
    struct life_row_problem problem;
    CHECK_THAT(life_ship_problem(question, &problem, &error), "%s", error.message);
    struct life_row_search *search = life_row_search_new(&problem, threads, MEMORY, &error);
    CHECK(search);
    return search;
}

static enum life_row_outcome run(struct life_row_search *search, double pause)
{
    enum life_row_outcome outcome;
    CHECK(life_row_search_run(search, &(struct life_row_limits){pause, INFINITY, NULL}, &outcome,
                              &error));
    return outcome;
}

/* Drawing a ship checks it by stepping. Frees the search. */
static bool has_found(const struct life_ship_question *question, struct life_row_search *search)
{
    enum life_row_outcome outcome = run(search, INFINITY);
    struct board board;
    CHECK_THAT(life_ship_draw(question, life_row_search_progress(search), &board, &error), "%s: %s",
               life_ship_title(question).text, error.message);
    CHECK(outcome == LIFE_ROWS_SHIP || outcome == LIFE_ROWS_EXHAUSTED);
    board_clear(&board);
    life_row_search_free(search);
    return outcome == LIFE_ROWS_SHIP;
}

/* Few births on one or two cells, or nothing would stay in a strip. */
static struct rule random_rule(struct random *random, bool mirrored)
{
    struct rule rule = {0};
    for (unsigned cells = 1; cells < NEIGHBOURHOODS; cells++) {
        unsigned image = (cells & 0111) << 2 | (cells & 0222) | (cells & 0444) >> 2;
        int count = __builtin_popcount(cells);
        uint64_t next = mirrored && image < cells ? rule_next(&rule, image)
                        : count == 1 && cells != NEIGHBOURHOOD_CENTRE
                            ? false
                            : random_below(random, 100) < (count == 2 ? 22 : 42);
        rule.next[cells / 64] |= next << cells % 64;
    }
    return rule;
}

static int check_random_question(struct random *random, int period)
{
    int axis = (int)random_below(random, 5), most = MIN(STATE_BITS / (2 * period), 6);
    int fastest = random_below(random, 3) ? (period + 1) / 2 : period;
    int bits = (int)random_between(random, MAX(most / 2, 2), most);
    struct life_ship_question question = {
        .rule = random_rule(random, axis < 4),
        .motion = {(uint64_t)period, 0, random_between(random, -fastest, fastest)},
        .width = (uint64_t)(axis < 3 ? 2 * bits - 1 + axis : bits),
        .symmetry = axis < 2 ? D2 : 0,
        .gutter = axis == 2,
        .shard = 1,
        .shards = 1,
    };
    int exists = plainly_exists(&question, bits);
    if (exists < 0)
        return exists;
    CHECK_THAT(has_found(&question, start(&question, 1)) == exists, "%s: expected %d",
               life_ship_title(&question).text, exists);
    CHECK(!exists || !life_speed_limit_broken(&question.rule, question.motion));
    return exists;
}

static void check_against_reference(void)
{
    struct random random = {18};
    int counts[3] = {0};
    for (int i = 0; i < 400; i++)
        counts[1 + check_random_question(&random, 1 + i % MOST_PERIOD)]++;
    CHECK_THAT(counts[1] >= 150 && counts[2] >= 15, "%d and %d", counts[1], counts[2]);
}

static struct life_ship_question in_life(uint64_t width, uint64_t period, int64_t dy)
{
    return (struct life_ship_question){rule_conway(), {period, 0, dy}, width, D2,
                                       .shard = 1,    .shards = 1};
}

/* Every path from the root must die, or come to a node of just one shard. Returns those nodes. */
static size_t count_owned(struct life_row_dfs *dfs, struct life_row_search **shards, size_t count,
                          life_row *rows, int depth)
{
    size_t owners = 0;
    for (size_t shard = 0; shard < count; shard++) {
        const struct life_row_nodes *nodes = &life_row_search_progress(shards[shard])->frontier;
        for (size_t i = 0; i < nodes->count; i++)
            owners += nodes->at[i].depth == depth && nodes->at[i].length == depth &&
                      memcmp(nodes->at[i].rows, rows, (size_t)depth * sizeof *rows) == 0;
    }
    CHECK(owners <= 1 && depth < 8);
    uint64_t children[4];
    if (owners)
        return 1;
    CHECK(
        life_row_dfs_children(dfs, &(struct life_row_node){rows, depth, depth}, children, &error));
    for (unsigned row = !depth; row < 256; row++)
        if (children[row / 64] >> row % 64 & 1) {
            rows[depth] = (life_row)row;
            owners += count_owned(dfs, shards, count, rows, depth + 1);
        }
    return owners;
}

static void check_shards(void)
{
    struct life_ship_question question = in_life(16, 5, 1);
    struct life_row_search *shards[5];
    size_t total = 0;
    question.shards = COUNT_OF(shards);
    for (size_t i = 0; i < COUNT_OF(shards); i++) {
        question.shard = i + 1;
        CHECK(run(shards[i] = start(&question, 1 + i % 2), 0) == LIFE_ROWS_PAUSED);
        size_t count = life_row_search_progress(shards[i])->frontier.count;
        CHECK(count >= 256);
        total += count;
    }
    struct life_row_order order;
    struct life_successors successors;
    life_row_order_init(&order, 5, 1);
    CHECK(life_successors_init(&successors, &(struct life_strip){rule_conway(), 8, LIFE_AXIS_EVEN},
                               &error));
    struct life_row_dfs *dfs = life_row_dfs_new(&order, &successors, &error);
    CHECK(dfs && count_owned(dfs, shards, COUNT_OF(shards), (life_row[8]){0}, 0) == total);
    life_row_dfs_free(dfs);
    life_successors_clear(&successors);
    for (size_t i = 0; i < COUNT_OF(shards); i++)
        life_row_search_free(shards[i]);
}

/* Moves the search to a new one after every round. Returns the number of rounds. */
static int check_resumed(struct life_ship_question question, bool exists)
{
    struct life_row_search *search = start(&question, 1);
    int rounds = 0;
    for (enum life_row_outcome outcome = LIFE_ROWS_PAUSED; outcome == LIFE_ROWS_PAUSED; rounds++) {
        outcome = run(search, 0);
        struct output *output = output_to_memory(&error);
        CHECK(output);
        life_checkpoint_write("title", life_row_search_progress(search), output);
        life_row_search_free(search);
        search = start(&question, 1);
        size_t size;
        const char *text = output_contents(output, &size);
        struct input *input = input_from_memory("checkpoint", text, size, &error);
        CHECK_THAT(input && life_checkpoint_read("title", 7, input,
                                                 life_row_search_progress(search), &error),
                   "%s", error.message);
        input_close(input);
        output_discard(output);
    }
    CHECK(has_found(&question, search) == exists);
    return rounds;
}

/* The work is counted exactly, so it shows any difference in the course of the search. */
static uint64_t work_of(struct life_ship_question question, unsigned threads, const char *cpu)
{
    setenv("BOARDTOOLS_CPU", cpu, true);
    struct life_row_search *search = start(&question, threads);
    CHECK(run(search, INFINITY) != LIFE_ROWS_PAUSED);
    uint64_t work = life_row_search_progress(search)->work;
    life_row_search_free(search);
    return work;
}

static void check_same_course(void)
{
    const struct life_ship_question questions[] = {in_life(11, 6, 1), in_life(13, 5, 2),
                                                   in_life(15, 2, 1), in_life(18, 2, 1),
                                                   in_life(19, 2, 1)};
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        CHECK(work_of(questions[i], 1, "generic") == work_of(questions[i], 3, "avx2"));
    CHECK(work_of(in_life(21, 2, 1), 1, "generic") == work_of(in_life(21, 2, 1), 1, "avx2"));
}

/* Goes through all the ships of up to `target` rows, in dives of this budget. Returns their hash.
 */
static uint64_t hash_ships(struct life_row_dfs *dfs, int target, uint64_t budget, int *count)
{
    struct life_row_node node = {calloc(1, sizeof(life_row)), 0, 1};
    CHECK(node.rows);
    node.rows[0] = 1;
    uint64_t hash = 0;
    for (*count = 0;;) {
        struct life_row_dive dive = {target, budget, .record = INT_MAX};
        CHECK(life_row_dfs_dive(dfs, &node, &dive, &error));
        if (dive.end == LIFE_DIVE_EXHAUSTED)
            break;
        *count += dive.end == LIFE_DIVE_SHIP;
        for (int i = 0; dive.end == LIFE_DIVE_SHIP && i < node.length; i++)
            hash = hash_pair(hash + 1, node.rows[i]);
        if (dive.end != LIFE_DIVE_PAUSED)
            node.rows[(node.length = MIN(node.length, target)) - 1]++;
    }
    free(node.rows);
    return hash;
}

/* A dive that pauses at every row starts its look-ahead afresh, so it can inherit no mistake. */
static void check_pauses(int columns, enum life_axis axis, int period, int shift, int target)
{
    struct life_row_order order;
    struct life_successors successors;
    life_row_order_init(&order, period, shift);
    CHECK(life_successors_init(&successors, &(struct life_strip){rule_conway(), columns, axis},
                               &error));
    struct life_row_dfs *dfs = life_row_dfs_new(&order, &successors, &error);
    int whole, paused;
    CHECK(dfs);
    CHECK_THAT(hash_ships(dfs, target, UINT64_MAX, &whole) == hash_ships(dfs, target, 1, &paused) &&
                   whole,
               "%dc/%d: %d and %d ships", shift, period, whole, paused);
    life_row_dfs_free(dfs);
    life_successors_clear(&successors);
}

static void check_all_pauses(void)
{
    check_pauses(7, LIFE_AXIS_ODD, 4, 1, 120);
    check_pauses(7, LIFE_AXIS_ODD, 4, 2, 44);
    check_pauses(9, LIFE_AXIS_ODD, 3, 1, 33);
    check_pauses(7, LIFE_AXIS_GUTTER, 5, 2, 70);
    check_pauses(6, LIFE_AXIS_ODD, 2, 0, 8);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    if (strcmp(argv[1], "reference") == 0)
        check_against_reference();
    else if (strcmp(argv[1], "shards") == 0)
        check_shards();
    else if (strcmp(argv[1], "resumed") == 0)
        CHECK(check_resumed(in_life(13, 4, 1), true) > 5 &&
              check_resumed(in_life(12, 4, 1), false) > 5);
    else if (strcmp(argv[1], "pauses") == 0)
        check_all_pauses();
    else
        check_same_course();
    return 0;
}
