/* Evaluates any two-state rule as a bit-sliced binary decision diagram (BDD). It is the fallback
 * for a processor without a byte shuffle. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_BDD_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_BDD_H

#include "life/engine/kernel/row.h"

KERNEL void by_any_rule(const struct circuit_phase *phase, const struct cell_row rows[ROWS_IN],
                        vector next[ROWS_OUT])
{
    const struct bdd *bdd = &phase->bdd;
    vector columns[3][ROWS_IN], values[BDD_NODES + 2][ROWS_OUT];
    UNROLLED
    for (int i = 0; i < ROWS_IN; i++) {
        columns[0][i] = rows[i].east;
        columns[1][i] = rows[i].self;
        columns[2][i] = rows[i].west;
    }
    UNROLLED
    for (int i = 0; i < ROWS_OUT; i++) {
        values[0][i] = broadcast(0);
        values[1][i] = broadcast(UINT64_MAX);
    }
    for (size_t layer = 0, node = 0; layer < BDD_INPUTS; layer++) {
        unsigned bit = bdd->layers[layer].input;
        vector input[ROWS_OUT];
        UNROLLED
        for (unsigned i = 0; i < ROWS_OUT; i++)
            input[i] = columns[bit % 3][i + 2 - bit / 3];
        for (size_t end = bdd->layers[layer].end; node < end; node++) {
            const vector *dead = values[bdd->nodes[node].if_dead];
            const vector *alive = values[bdd->nodes[node].if_alive];
            UNROLLED
            for (int i = 0; i < ROWS_OUT; i++)
                values[node + 2][i] = (input[i] & alive[i]) | and_not(dead[i], input[i]);
        }
    }
    UNROLLED
    for (int i = 0; i < ROWS_OUT; i++)
        next[i] = values[bdd->result][i];
}

#endif
