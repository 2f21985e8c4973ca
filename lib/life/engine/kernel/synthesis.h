/* Logic synthesis for isotropic rules: finds a short circuit, and compiles it to machine code.
 *
 * The circuit is a decision list over the features of features.h. Each step takes the gate of two
 * signals that settles the most cases for its cost, and leaves a problem with more don't-cares.
 * The greedy choice is not optimal, so it restarts with random weights and keeps the smallest. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_SYNTHESIS_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_SYNTHESIS_H

#include "life/engine/kernel/jit.h"
#include "life/rule/rule_internal.h"

/* The code takes six rows, each as its west, own and east vectors, and gives the middle four. False
 * if the rule is not isotropic or there is no code. The rule has no B0. */
bool life_synthesise(const struct rule *rule, unsigned attempts, struct machine_code *code);

#endif
