#include "life/engine/multi/window.h"

#include <stdlib.h>

#include "base/cpu.h"
#include "base/memory.h"
#include "life/engine/bounded/transpose.h"

enum {
    TILE_RANGES = 3, /* A tile is at least this many ranges across, so its margin costs little. */
    TERM_COST = 3,   /* for 256 cells */
    SLACK_WORDS = 8, /* Whole vectors may reach a little past either end of a plane. */
};

static bool is_better_transposed(const struct grid *grid)
{
    return grid->width && grid->width < 64 * STATE_TILE_WORDS / 2 &&
           (!grid->height || grid->height > 4 * grid->width);
}

static void lay_out(struct state_rule *rule)
{
    rule->tile_rows = STATE_TILE_ROWS;
    while (rule->tile_rows < TILE_RANGES * rule->range)
        rule->tile_rows *= 2;
    rule->tile_words = MAX(STATE_TILE_WORDS, rule->tile_rows / 64);
    rule->margin_words = (rule->range + 63) / 64;
    rule->row_words = rule->tile_words + 2 * rule->margin_words;
    rule->plane_words = (rule->tile_rows + 2 * rule->range) * rule->row_words + SLACK_WORDS;
}

bool life_state_rule_init(struct state_rule *rule, const struct rule *source, struct error *error)
{
    bool transposed = is_better_transposed(&source->grid);
    struct rule base = life_rule_base(source);
    if (transposed)
        base = life_rule_transposed(&base);
    *rule = (struct state_rule){
        .source = source,
        .transposed = transposed,
        .grid = base.grid,
        .kernel = &(bt_cpu_has_avx512() ? life_state_kernels_avx512
                    : bt_cpu_has_avx2() ? life_state_kernels_avx2
                                        : life_state_kernels_portable)[source->family],
        .states = life_rule_states(source),
        .planes = 32 - __builtin_clz(life_rule_states(source) - 1),
        .range = life_rule_range(source),
    };
    lay_out(rule);
    if (source->family == LIFE_LARGER_THAN_LIFE &&
        !(rule->sums = life_sum_plan_new(source->ltl, transposed, error)))
        return false;
    if (!rule->sums && source->family != LIFE_TABLE)
        life_circuit_compile(&rule->circuit, &base);
    uint64_t terms = rule->sums ? rule->sums->formulas[0].term_count : 0;
    rule->row_cost = (rule->kernel->row_cost + TERM_COST * terms) * (uint64_t)rule->tile_words /
                     STATE_TILE_WORDS;
    return true;
}

void life_state_rule_clear(struct state_rule *rule)
{
    life_sum_plan_free(rule->sums);

    *rule = (struct state_rule){0};
}

static size_t word_count(const struct state_rule *rule)
{
    size_t planes = 2 * (size_t)rule->planes + (size_t)rule->kernel->scratch_planes;
    return SLACK_WORDS + planes * (size_t)rule->plane_words;
}

static size_t lane_bytes(const struct state_rule *rule)
{
    size_t rows = (size_t)rule->tile_rows + 2 * ((size_t)rule->range + SUM_OVERHANG + 1);
    size_t columns = 64 * ((size_t)rule->row_words + 1);
    return rule->sums                           ? rows * columns * sizeof(uint32_t)
           : rule->source->family == LIFE_TABLE ? rows * columns
                                                : 0;
}

size_t life_state_window_bytes(const struct state_rule *rule)
{
    return word_count(rule) * sizeof(uint64_t) + lane_bytes(rule);
}

static ptrdiff_t first_cell(const struct state_rule *rule)
{
    return SLACK_WORDS + rule->range * rule->row_words + rule->margin_words;
}

bool life_state_window_init(struct state_window *window, const struct state_rule *rule,
                            struct error *error)
{
    uint64_t *words = bt_allocate(word_count(rule), sizeof *words, error);
    if (!words)
        return false;
    *window = (struct state_window){.rule = rule, .cells = words + first_cell(rule)};
    window->next = window->cells + rule->planes * rule->plane_words;
    window->scratch = window->next + rule->planes * rule->plane_words;
    if (!(window->lanes = bt_allocate(lane_bytes(rule), 1, error)))
        return false;
    return rule->source->family != LIFE_TABLE ||
           life_transition_cache_init(&window->transitions, rule->source, rule->transposed, error);
}

void life_state_window_clear(struct state_window *window)
{
    if (window->cells)
        free(window->cells - first_cell(window->rule));
    free(window->lanes);
    life_transition_cache_clear(&window->transitions);
    *window = (struct state_window){0};
}
