/* The circuits: from six rows of cells, the next generation of the middle four. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_GATES_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_GATES_H

#include "life/engine/kernel/row.h"

#ifdef KERNEL_USES_AVX2
#include "life/engine/kernel/lookup.h"
#else
#include "life/engine/kernel/bdd.h"
#endif

/* Alive if the 3x3 total is 3, or 4 with the cell alive. Two rows of output share the first six
 * gates, on their own rows `a` and `b`, and differ in the `outer` one. With the row sums that makes
 * 19 operations a vector. The gates come from a search for the fewest, so their names are
 * approximate. */
KERNEL vector conway(struct cell_row a, struct cell_row b, struct cell_row outer, vector self)
{
    vector pair1 = a.ones ^ b.ones, carried = b.twos ^ (a.ones & b.ones);
    vector pair2 = carried ^ a.twos, some_twos = carried | (a.twos ^ b.twos);

    vector odd_or_alive = (outer.ones ^ pair1) | self;
    vector wrong_twos = (outer.ones | pair1) ^ outer.twos ^ pair2;
    return (and_not(outer.twos, pair2) ^ some_twos) & and_not(odd_or_alive, wrong_twos);
}

/* The terms from `first` on that are products of the cell and the 1s, and then of the 2s too. */
KERNEL vector four_terms(const uint64_t *first, vector self, vector ones)
{
    return broadcast(first[0]) ^ (self & broadcast(first[1])) ^
           (ones & (broadcast(first[2]) ^ (self & broadcast(first[3]))));
}

KERNEL vector eight_terms(const uint64_t *first, vector self, vector ones, vector twos)
{
    return four_terms(first, self, ones) ^ (twos & four_terms(first + 4, self, ones));
}

KERNEL vector by_counts(const uint64_t *terms, struct cell_row a, struct cell_row b,
                        struct cell_row outer, vector self)
{
    vector pair1 = a.ones ^ b.ones, carry = a.ones & b.ones, odd = a.twos ^ b.twos;
    vector pair2 = odd ^ carry, pair4 = (a.twos & b.twos) | (odd & carry);

    vector ones = pair1 ^ outer.ones, carry2 = pair1 & outer.ones, odd2 = pair2 ^ outer.twos;
    vector twos = odd2 ^ carry2, carry4 = (pair2 & outer.twos) | (odd2 & carry2);
    vector fours = pair4 ^ carry4, eights = pair4 & carry4;
    return eight_terms(terms, self, ones, twos) ^
           (fours & eight_terms(terms + 8, self, ones, twos)) ^
           (eights & four_terms(terms + 16, self, ones));
}

KERNEL void by_machine_code(const struct circuit_phase *phase, const struct cell_row rows[ROWS_IN],
                            vector next[ROWS_OUT])
{
    vector slots[JIT_SLOTS];
    UNROLLED
    for (size_t i = 0; i < ROWS_IN; i++) {
        slots[3 * i] = rows[i].west;
        slots[3 * i + 1] = rows[i].self;
        slots[3 * i + 2] = rows[i].east;
    }
    phase->code.run(slots);
    UNROLLED
    for (int i = 0; i < ROWS_OUT; i++)
        next[i] = slots[JIT_INPUTS + i];
}

KERNEL void next_rows(enum circuit_kind kind, const struct circuit_phase *phase,
                      const struct cell_row rows[ROWS_IN], vector next[ROWS_OUT])
{
    if (kind == CIRCUIT_COMPILED) {
        by_machine_code(phase, rows, next);
        return;
    }
    if (kind == CIRCUIT_ANY) {
        by_any_rule(phase, rows, next);
        return;
    }
    UNROLLED
    for (int i = 0; i < ROWS_OUT; i++) {
        struct cell_row a = rows[i | 1], b = rows[(i | 1) + 1], outer = rows[i & 1 ? i + 2 : i];
        next[i] = kind == CIRCUIT_CONWAY ? conway(a, b, outer, rows[i + 1].self)
                                         : by_counts(phase->terms, a, b, outer, rows[i + 1].self);
    }
}

#endif
