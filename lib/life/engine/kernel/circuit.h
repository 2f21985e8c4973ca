/* A rule, compiled for kernels that hold a cell in each bit of a vector. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_CIRCUIT_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_CIRCUIT_H

#include "life/engine/kernel/jit.h"
#include "life/rule/rule_internal.h"

enum circuit_kind {
    CIRCUIT_CONWAY,   /* fixed gates */
    CIRCUIT_COUNTS,   /* any B/S rule: a polynomial in the bits of the count */
    CIRCUIT_ANY,      /* any rule at all: look-ups with AVX2, else a decision diagram */
    CIRCUIT_COMPILED, /* an isotropic rule, as machine code for AVX2 */
    CIRCUIT_KINDS,
};

/* Algebraic normal form: over GF(2), any function of some bits is a sum of products of them. Term i
 * is the product of those of (the cell, 1s, 2s, 4s, 8s of the 3x3 total) that i has as bits. A
 * total of 8 or 9 has no 2s or 4s, so the terms end at 20. */
enum { TERM_COUNT = 20 };

/* A reduced binary decision diagram of nine inputs has at most 141 nodes. Values 0 and 1 are the
 * constants, and node i gives value i + 2. Nodes come in layers that each test one input, from the
 * last tested to the first, so a node only names values before it. */
enum { BDD_NODES = 141, BDD_INPUTS = 9 };
struct bdd {
    struct {
        uint8_t input; /* its bit in a neighbourhood */
        uint8_t end;   /* past its last node */
    } layers[BDD_INPUTS];
    struct {
        uint8_t if_dead, if_alive;
    } nodes[BDD_NODES];
    uint8_t result;
};

/* A triple is a cell and its neighbours in the row, as three bits from west to east. Two rows of
 * output, an upper and a lower, share the triples of their own rows. That pair picks one of 64
 * bytes, and the triple of the outer row picks a bit of it, which is set if the cell will be dead.
 * PSHUFB indexes 16 bytes, so the table is four parts. Each is stored XOR the parts before it, and
 * a look-up XORs the parts up to its own.
 */
enum { LOOKUP_PARTS = 4, LOOKUP_PART = 16 };
struct byte_lookup {
    uint8_t parts[LOOKUP_PARTS][LOOKUP_PART];
};

struct circuit {
    const struct kernel *kernel; /* the best for this rule on this processor */
    bool alternates;             /* The rule has B0, and its two phases differ. */
    unsigned cost;               /* of one generation of a window, in the unit of engine.h */
    struct circuit_phase {
        uint64_t terms[TERM_COUNT]; /* all ones where the term is present */
        struct byte_lookup upper, lower;
        struct bdd bdd;
        struct machine_code code;
    } phases[2]; /* from an even generation, and from an odd one */
};

#endif
