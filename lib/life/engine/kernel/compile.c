#include "life/engine/kernel/compile.h"

#include <string.h>

#include "base/cpu.h"
#include "life/engine/kernel/synthesis.h"

enum { CONWAY_COST = 15, COUNTS_COST = 35, LOOKUP_COST = 60, NODE_COST = 2 };

static bool compile_terms(const struct rule *rule, uint64_t terms[TERM_COUNT])
{
    unsigned births, survivals;
    if (!life_rule_to_counts(rule, &births, &survivals))
        return false;
    for (unsigned i = 0; i < TERM_COUNT; i++) /* The total counts the cell itself. */
        terms[i] = -(uint64_t)((i & 1 ? survivals << 1 : births) >> i / 2 & 1);
    for (unsigned bit = 1; bit < TERM_COUNT; bit *= 2) /* from values to coefficients */
        for (unsigned i = 0; i < TERM_COUNT; i++)
            if (i & bit)
                terms[i] ^= terms[i ^ bit];
    return true;
}

/* Returns the value that the node gives, adding it to the layer from `start` if it is new. */
static uint8_t find_node(struct bdd *bdd, int start, int *count, uint8_t if_dead, uint8_t if_alive)
{
    if (if_dead == if_alive)
        return if_dead;
    int i = start;
    while (i < *count && (bdd->nodes[i].if_dead != if_dead || bdd->nodes[i].if_alive != if_alive))
        i++;
    bdd->nodes[i].if_dead = if_dead;
    bdd->nodes[i].if_alive = if_alive;
    *count += i == *count;
    return (uint8_t)(i + 2);
}

/* Fills in the diagram for the order of inputs that its layers give, and counts its nodes. */
static int build_bdd(const struct rule *rule, struct bdd *bdd)
{
    uint8_t values[NEIGHBOURHOODS];
    for (unsigned i = 0; i < NEIGHBOURHOODS; i++)
        values[i] = rule_next(rule, i);
    int count = 0;
    unsigned left = NEIGHBOURHOODS - 1; /* the inputs that no layer has tested yet */
    for (int layer = 0; layer < BDD_INPUTS; layer++) {
        unsigned bit = 1u << bdd->layers[layer].input, i = 0;
        int start = count;
        left &= ~bit;
        do
            values[i] = find_node(bdd, start, &count, values[i], values[i | bit]);
        while ((i = (i - left) & left));
        bdd->layers[layer].end = (uint8_t)count;
    }
    bdd->result = values[0];
    return count;
}

/* The order of the inputs decides the size, so swap pairs of them while that helps. */
static void compile_bdd(const struct rule *rule, struct bdd *best)
{
    static const uint8_t round_the_ring[BDD_INPUTS] = {8, 7, 6, 3, 0, 1, 2, 5, 4};
    for (int i = 0; i < BDD_INPUTS; i++)
        best->layers[i].input = round_the_ring[i];
    for (int fewest = build_bdd(rule, best), before = 0; fewest != before;) {
        before = fewest;
        for (int i = 0; i < BDD_INPUTS; i++)
            for (int j = 0; j < i; j++) {
                struct bdd trial = *best;
                trial.layers[i] = best->layers[j];
                trial.layers[j] = best->layers[i];
                int count = build_bdd(rule, &trial);
                if (count < fewest) {
                    fewest = count;
                    *best = trial;
                }
            }
    }
}

/* A row of a neighbourhood runs the other way, with west as its highest bit. */
static unsigned neighbourhood_of(unsigned above, unsigned own, unsigned below)
{
    static const uint8_t reversed[8] = {0, 4, 2, 6, 1, 5, 3, 7};
    return (unsigned)(reversed[above] << 6 | reversed[own] << 3 | reversed[below]);
}

static void compile_lookup(const struct rule *rule, bool is_upper, struct byte_lookup *lookup)
{
    for (unsigned pair = 0; pair < LOOKUP_PARTS * LOOKUP_PART; pair++) {
        unsigned upper = pair % 8, lower = pair / 8, deaths = 0;
        for (unsigned outer = 0; outer < 8; outer++)
            deaths |= (unsigned)!rule_next(rule, is_upper ? neighbourhood_of(outer, upper, lower)
                                                          : neighbourhood_of(upper, lower, outer))
                      << outer;
        for (unsigned part = 0; part < pair / LOOKUP_PART; part++)
            deaths ^= lookup->parts[part][pair % LOOKUP_PART];
        lookup->parts[pair / LOOKUP_PART][pair % LOOKUP_PART] = (uint8_t)deaths;
    }
}

/* Returns the cost. */
static unsigned compile_any_rule(const struct rule *rule, struct circuit_phase *phase)
{
    if (!bt_cpu_has_avx2()) {
        compile_bdd(rule, &phase->bdd);
        return COUNTS_COST + NODE_COST * phase->bdd.layers[BDD_INPUTS - 1].end;
    }
    compile_lookup(rule, true, &phase->upper);
    compile_lookup(rule, false, &phase->lower);
    return LOOKUP_COST;
}

static const struct kernel *kernel_for(enum circuit_kind kind)
{
    return &(bt_cpu_has_avx512() ? life_kernels_avx512
             : bt_cpu_has_avx2() ? life_kernels_avx2
                                 : life_kernels_portable)[kind];
}

void life_circuit_compile(struct circuit *circuit, const struct rule *rule)
{
    struct rule even = life_rule_for_stored_cells(rule, 0),
                odd = life_rule_for_stored_cells(rule, 1);
    struct circuit_phase *phases = circuit->phases;
    enum circuit_kind kind = CIRCUIT_ANY;
    memset(circuit, 0, sizeof *circuit);
    circuit->alternates = !life_rule_equal(&even, &odd);
    if (compile_terms(&even, phases[0].terms) && compile_terms(&odd, phases[1].terms)) {
        kind = life_rule_is_conway(&even) && life_rule_is_conway(&odd) ? CIRCUIT_CONWAY
                                                                       : CIRCUIT_COUNTS;
        circuit->cost = kind == CIRCUIT_CONWAY ? CONWAY_COST : COUNTS_COST;
    } else {
        circuit->cost = compile_any_rule(&even, &phases[0]);
        phases[1] = phases[0];
        if (circuit->alternates)
            compile_any_rule(&odd, &phases[1]);
    }
    circuit->kernel = kernel_for(kind);
}

static unsigned cost_of(struct machine_code code)
{
    enum { CALL_COST = 6, INSTRUCTIONS_A_UNIT = 10 };
    return CALL_COST + code.instructions / INSTRUCTIONS_A_UNIT;
}

void life_circuit_optimise(struct circuit *circuit, const struct rule *rule, unsigned attempts)
{
    if (circuit->cost == CONWAY_COST || !bt_cpu_has_avx2())
        return;
    struct machine_code codes[2] = {{0}};
    bool is_better = true;
    for (unsigned parity = 0; is_better && parity <= circuit->alternates; parity++) {
        struct rule stored = life_rule_for_stored_cells(rule, parity);
        is_better = life_synthesise(&stored, attempts, &codes[parity]) &&
                    cost_of(codes[parity]) < circuit->cost;
    }
    if (!is_better) {
        life_jit_free(&codes[0]);
        life_jit_free(&codes[1]);
        return;
    }
    life_circuit_clear(circuit);
    circuit->phases[0].code = codes[0];
    circuit->phases[1].code = codes[circuit->alternates];
    circuit->cost = MAX(cost_of(codes[0]), cost_of(codes[1]));
    circuit->kernel = kernel_for(CIRCUIT_COMPILED);
}

void life_circuit_clear(struct circuit *circuit)
{
    life_jit_free(&circuit->phases[0].code);
    if (circuit->alternates)
        life_jit_free(&circuit->phases[1].code);
}
