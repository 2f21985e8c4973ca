#include "life/engine/kernel/synthesis.h"

#include <stdlib.h>
#include <string.h>

#include "base/cpu.h"
#include "base/random.h"
#include "life/engine/kernel/features.h"

/* A truth table, with a bit for each of the 102 neighbourhoods that differ by more than symmetry.
 */
typedef uint128 truth_table;

enum { MOST_SIGNALS = FEATURES + 24, MOST_STEPS = 40 };

struct synthesis {
    struct xag graph;
    truth_table truths[XAG_GATES];
    int evaluated; /* the gates that have their truths */
    bool used[XAG_GATES];
    xag_literal signals[MOST_SIGNALS]; /* what a step may choose from */
    float weights[MOST_SIGNALS];       /* on the cost of each */
    int signal_count, steps;
    struct random random;
};

/* The cases that must give 1, and those that must give 0. */
struct specification {
    truth_table on, off;
};

static truth_table truth_of(struct synthesis *synthesis, xag_literal literal)
{
    truth_table *truths = synthesis->truths;
    for (int i = synthesis->evaluated; i < synthesis->graph.count; i = ++synthesis->evaluated) {
        struct xag_gate gate = synthesis->graph.gates[i];
        truth_table a = truths[gate.first], b = truths[gate.second];
        truths[i] = XAG_APPLY(gate.operation, a, b);
    }
    return literal & 1 ? ~truths[literal / 2] : truths[literal / 2];
}

/* The gates that this one would add to the circuit. With `take`, it does. */
static int new_gates(struct synthesis *synthesis, int index, bool take)
{
    if (!xag_is_gate(&synthesis->graph, index) || synthesis->used[index])
        return 0;
    synthesis->used[index] = take;
    struct xag_gate gate = synthesis->graph.gates[index];
    return 1 + new_gates(synthesis, gate.first, take) + new_gates(synthesis, gate.second, take);
}

static ALWAYS_INLINE int count_cases(truth_table cases)
{
    return __builtin_popcountll((uint64_t)cases) + __builtin_popcountll((uint64_t)(cases >> 64));
}

/* A term that is true only in cases that all want the same value. */
struct decision {
    xag_literal a, b;
    bool is_xor, value;
    float merit;
};

struct decision_search {
    struct specification wanted;
    float shares[2]; /* of one case, among those that want 0 and those that want 1 */
    struct decision best;
};

static ALWAYS_INLINE void consider(struct decision_search *search, truth_table term, float cost,
                                   struct decision decision)
{
    truth_table on = term & search->wanted.on, off = term & search->wanted.off;
    if (!on == !off)
        return;
    decision.value = on;
    float share = (float)count_cases(on | off) * search->shares[decision.value];
    bool ends_list = on == search->wanted.on || off == search->wanted.off;
    decision.merit = (ends_list ? 2 : share) / cost;
    if (decision.merit > search->best.merit)
        search->best = decision;
}

static CPU_AVX2_TARGET struct decision best_decision(struct synthesis *synthesis,
                                                     struct specification wanted)
{
    struct decision_search search = {
        wanted, {1.0f / (float)count_cases(wanted.off), 1.0f / (float)count_cases(wanted.on)}, {0}};
    truth_table truths[MOST_SIGNALS];
    float costs[MOST_SIGNALS];
    for (int i = 0; i < synthesis->signal_count; i++) {
        xag_literal a = synthesis->signals[i];
        truth_table x = truths[i] = truth_of(synthesis, a);
        costs[i] = synthesis->weights[i] * (0.2f + (float)new_gates(synthesis, a / 2, false));
        consider(&search, x, 1 + costs[i], (struct decision){.a = a, .b = XAG_TRUE});
        consider(&search, ~x, 1 + costs[i], (struct decision){.a = a ^ 1, .b = XAG_TRUE});
        for (int j = 0; j < i; j++) {
            xag_literal b = synthesis->signals[j];
            truth_table y = truths[j];
            float cost = 2 + costs[i] + costs[j];
            if (search.best.merit * cost >= 2)
                continue;
            consider(&search, x & y, cost, (struct decision){.a = a, .b = b});
            consider(&search, x & ~y, cost, (struct decision){.a = a, .b = b ^ 1});
            consider(&search, ~x & y, cost, (struct decision){.a = a ^ 1, .b = b});
            consider(&search, ~x & ~y, cost, (struct decision){.a = a ^ 1, .b = b ^ 1});
            consider(&search, x ^ y, cost, (struct decision){a, b, .is_xor = true});
            consider(&search, x ^ ~y, cost, (struct decision){a, b ^ 1, .is_xor = true});
        }
    }
    return search.best;
}

static void add_signal(struct synthesis *synthesis, xag_literal signal)
{
    if (synthesis->signal_count == MOST_SIGNALS)
        return;
    synthesis->weights[synthesis->signal_count] =
        (float)random_between(&synthesis->random, 20, 100) / 100;
    synthesis->signals[synthesis->signal_count++] = signal;
}

/* One of the first features that divides the cases. */
static xag_literal choose_split(struct synthesis *synthesis, truth_table cases)
{
    int first = (int)random_below(&synthesis->random, BASIC_FEATURES);
    for (int i = 0; i < synthesis->signal_count; i++) {
        xag_literal signal =
            synthesis->signals[i < BASIC_FEATURES ? (first + i) % BASIC_FEATURES : i];
        truth_table truth = truth_of(synthesis, signal);
        if (truth & cases && ~truth & cases)
            return signal ^ (xag_literal)random_below(&synthesis->random, 2);
    }
    return XAG_TRUE;
}

static xag_literal solve(struct synthesis *synthesis, struct specification wanted);

/* Where no single gate settles much: a term that settles all on one side of a signal. */
static struct decision decide_by_cofactor(struct synthesis *synthesis, struct specification wanted)
{
    xag_literal split = choose_split(synthesis, wanted.on | wanted.off);
    truth_table side = truth_of(synthesis, split);
    bool value = !(wanted.off & side) || (wanted.on & side && random_below(&synthesis->random, 2));
    xag_literal inner =
        solve(synthesis, (struct specification){wanted.on & side, wanted.off & side});
    return (struct decision){split, inner ^ !value, .value = value};
}

static xag_literal solve(struct synthesis *synthesis, struct specification wanted)
{
    struct xag *graph = &synthesis->graph;
    if (!wanted.on || !wanted.off || synthesis->steps++ >= MOST_STEPS)
        return wanted.on ? XAG_TRUE : XAG_FALSE;
    struct decision decision = best_decision(synthesis, wanted);
    if (decision.merit * 1000 <= (float)random_below(&synthesis->random, 60))
        decision = decide_by_cofactor(synthesis, wanted);
    xag_literal term =
        (decision.is_xor ? life_xag_xor : life_xag_and)(graph, decision.a, decision.b);
    new_gates(synthesis, term / 2, true);
    if (decision.b != XAG_TRUE)
        add_signal(synthesis, term);
    truth_table left = ~truth_of(synthesis, term);
    xag_literal rest =
        solve(synthesis, (struct specification){wanted.on & left, wanted.off & left});
    return decision.value ? life_xag_or(graph, term, rest) : life_xag_and(graph, term ^ 1, rest);
}

/* A quarter turn of a neighbourhood, or a flip. */
static unsigned moved(unsigned cells, bool turn)
{
    unsigned image = 0;
    for (unsigned bit = 0; bit < 9; bit++)
        image |= (cells >> bit & 1)
                 << (turn ? bit % 3 * 3 + 2 - bit / 3 : bit / 3 * 3 + 2 - bit % 3);
    return image;
}

/* Fills in the truths of the inputs too. False if the rule is not isotropic. */
static bool specify(const struct rule *rule, truth_table *truths, struct specification *wanted)
{
    bool seen[NEIGHBOURHOODS] = {0};
    truth_table bit = 1;
    for (unsigned cells = 0; cells < NEIGHBOURHOODS; cells++) {
        if (seen[cells])
            continue;
        for (unsigned i = 0, image = cells; i < 8; image = moved(image, ++i != 4)) {
            if (rule_next(rule, image) != rule_next(rule, cells))
                return false;
            seen[image] = true;
        }
        for (int input = 0; input < 9; input++)
            truths[xag_input(input) / 2] |= cells >> (8 - input) & 1 ? bit : 0;
        *(rule_next(rule, cells) ? &wanted->on : &wanted->off) |= bit;
        bit <<= 1;
    }
    return true;
}

/* The circuit four times over six rows. Every second copy is upside down, so that each pair of
 * copies has the same lower two rows. */
static void unroll(const struct xag *single, xag_literal output, struct xag *graph,
                   xag_literal outputs[JIT_OUTPUTS])
{
    life_xag_init(graph, JIT_INPUTS);
    for (int row = 0; row < JIT_OUTPUTS; row++) {
        xag_literal copies[XAG_GATES] = {0};
        for (int i = 0; i < 9; i++)
            copies[xag_input(i) / 2] = xag_input(3 * (row + (row % 2 ? 2 - i / 3 : i / 3)) + i % 3);
        outputs[row] = life_xag_copy(graph, single, output, copies);
    }
}

/* Returns the number of gates, or XAG_GATES on failure. */
static int attempt(struct synthesis *synthesis, const xag_literal features[FEATURES],
                   struct specification wanted, xag_literal *output)
{
    memset(synthesis->used, 0, sizeof synthesis->used);
    synthesis->signal_count = synthesis->steps = 0;
    for (int i = 0; i < FEATURES; i++)
        add_signal(synthesis, features[i]);
    for (int i = 0; i < BASIC_FEATURES; i++)
        new_gates(synthesis, features[i] / 2, true);
    *output = solve(synthesis, wanted);
    truth_table truth = truth_of(synthesis, *output);
    if (synthesis->graph.full || wanted.on & ~truth || wanted.off & truth)
        return XAG_GATES;
    memset(synthesis->used, 0, sizeof synthesis->used);
    return new_gates(synthesis, *output / 2, true);
}

static bool search(struct synthesis *synthesis, struct specification wanted, unsigned attempts,
                   struct machine_code *code)
{
    struct xag best;
    xag_literal features[FEATURES], output, outputs[JIT_OUTPUTS];
    life_add_features(&synthesis->graph, features);
    int feature_gates = synthesis->graph.count, fewest = XAG_GATES;
    while (attempts-- > 0) {
        synthesis->graph.count = feature_gates;
        synthesis->evaluated = synthesis->graph.input_count + 1;
        int gates = attempt(synthesis, features, wanted, &output);
        if (gates < fewest) {
            fewest = gates;
            unroll(&synthesis->graph, output, &best, outputs);
        }
    }
    return fewest < XAG_GATES && !best.full && life_jit_compile(&best, outputs, code);
}

bool life_synthesise(const struct rule *rule, unsigned attempts, struct machine_code *code)
{
    struct specification wanted = {0};
    struct synthesis *synthesis = calloc(1, sizeof *synthesis);
    bool done = synthesis && specify(rule, synthesis->truths, &wanted) &&
                search(synthesis, wanted, attempts, code);
    free(synthesis);
    return done;
}
