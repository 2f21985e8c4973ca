/* An XOR-AND graph: a Boolean circuit of two-input gates, with no gate made twice. Each gate is one
 * vector instruction. Inversions are free, since they are carried along in the literals. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_XAG_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_XAG_H

#include <stdbool.h>
#include <stdint.h>

enum { XAG_GATES = 1024 };

/* Twice a gate's index, plus 1 for its complement. Gate 0 is the constant 0, and the inputs follow.
 */
typedef uint16_t xag_literal;
enum { XAG_FALSE, XAG_TRUE };

enum xag_operation { XAG_AND, XAG_OR, XAG_XOR, XAG_AND_NOT /* the first operand inverted */ };

/* On truth tables of any width. */
#define XAG_APPLY(operation, a, b)        \
    ((operation) == XAG_XOR   ? (a) ^ (b) \
     : (operation) == XAG_OR  ? (a) | (b) \
     : (operation) == XAG_AND ? (a) & (b) \
                              : ~(a) & (b))

struct xag_gate {
    uint16_t operation, first, second; /* The operands are indexes of earlier gates. */
};

struct xag {
    int input_count, count;
    bool full; /* A gate did not fit, so the graph is wrong. */
    struct xag_gate gates[XAG_GATES];
};

void life_xag_init(struct xag *graph, int input_count);
xag_literal life_xag_and(struct xag *graph, xag_literal a, xag_literal b);
xag_literal life_xag_or(struct xag *graph, xag_literal a, xag_literal b);
xag_literal life_xag_xor(struct xag *graph, xag_literal a, xag_literal b);

/* Copies what `literal` depends on into another graph. `copies` has an item for each gate: at first
 * the literal for each input, and XAG_FALSE for the rest. */
xag_literal life_xag_copy(struct xag *to, const struct xag *from, xag_literal literal,
                          xag_literal *copies);

static inline xag_literal xag_input(int index)
{
    return (xag_literal)(2 * (index + 1));
}

static inline bool xag_is_gate(const struct xag *graph, int index)
{
    return index > graph->input_count;
}

#endif
