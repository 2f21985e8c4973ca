/* Turns a circuit into straight-line x86-64 code for AVX2, at run time. With AVX-512, pairs of
 * gates become one instruction of three inputs. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_JIT_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_JIT_H

#include "life/engine/kernel/xag.h"

/* The code works on an array of aligned vectors: its inputs, its outputs, and room for spills. */
enum { JIT_INPUTS = 18, JIT_OUTPUTS = 4, JIT_SLOTS = 128 };

struct machine_code {
    void (*run)(void *slots);
    void *pages;
    unsigned instructions;
};

/* The graph has JIT_INPUTS inputs, and no output is a complement. False if it is too large, or the
 * system does not let a process make code. */
bool life_jit_compile(const struct xag *graph, const xag_literal outputs[JIT_OUTPUTS],
                      struct machine_code *code);
void life_jit_free(struct machine_code *code); /* Accepts a zeroed one, and leaves one. */

#endif
