#include "life/engine/kernel/xag.h"

void life_xag_init(struct xag *graph, int input_count)
{
    graph->input_count = input_count;
    graph->count = input_count + 1;
    graph->full = false;
}

static xag_literal find_gate(struct xag *graph, enum xag_operation operation, int first, int second)
{
    bool swap = operation != XAG_AND_NOT && first > second;
    struct xag_gate gate = {operation, (uint16_t)(swap ? second : first),
                            (uint16_t)(swap ? first : second)};
    int index = first > second ? first : second;
    while (++index < graph->count) {
        const struct xag_gate *old = &graph->gates[index];
        if (xag_is_gate(graph, index) && old->first == gate.first && old->second == gate.second &&
            old->operation == gate.operation)
            return (xag_literal)(2 * index);
    }
    if (graph->count == XAG_GATES) {
        graph->full = true;
        return XAG_FALSE;
    }
    graph->gates[graph->count] = gate;
    return (xag_literal)(2 * graph->count++);
}

xag_literal life_xag_and(struct xag *graph, xag_literal a, xag_literal b)
{
    if (a == XAG_FALSE || b == XAG_FALSE || a == (b ^ 1))
        return XAG_FALSE;
    if (a == XAG_TRUE || b == XAG_TRUE || a == b)
        return a == XAG_TRUE ? b : a;
    switch ((a & 1) * 2 + (b & 1)) {
    case 0: return find_gate(graph, XAG_AND, a / 2, b / 2);
    case 1: return find_gate(graph, XAG_AND_NOT, b / 2, a / 2);
    case 2: return find_gate(graph, XAG_AND_NOT, a / 2, b / 2);
    default: return find_gate(graph, XAG_OR, a / 2, b / 2) ^ 1;
    }
}

xag_literal life_xag_or(struct xag *graph, xag_literal a, xag_literal b)
{
    return life_xag_and(graph, a ^ 1, b ^ 1) ^ 1;
}

xag_literal life_xag_xor(struct xag *graph, xag_literal a, xag_literal b)
{
    if (a / 2 == 0 || b / 2 == 0 || a / 2 == b / 2)
        return a ^ b;
    return find_gate(graph, XAG_XOR, a / 2, b / 2) ^ ((a ^ b) & 1);
}

xag_literal life_xag_copy(struct xag *to, const struct xag *from, xag_literal literal,
                          xag_literal *copies)
{
    int index = literal / 2;
    if (xag_is_gate(from, index) && !copies[index]) {
        struct xag_gate gate = from->gates[index];
        xag_literal a = life_xag_copy(to, from, (xag_literal)(2 * gate.first), copies);
        xag_literal b = life_xag_copy(to, from, (xag_literal)(2 * gate.second), copies);
        copies[index] = gate.operation == XAG_XOR ? life_xag_xor(to, a, b)
                        : gate.operation == XAG_OR
                            ? life_xag_or(to, a, b)
                            : life_xag_and(to, a ^ (gate.operation == XAG_AND_NOT), b);
    }
    return copies[index] ^ (literal & 1);
}
