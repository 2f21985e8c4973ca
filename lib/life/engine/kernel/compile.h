/* From a two-state rule to a circuit, and the kernel that runs it on this processor. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_COMPILE_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_COMPILE_H

#include "life/engine/kernel/kernel.h"

/* Quick, and leaves nothing to free. */
void life_circuit_compile(struct circuit *circuit, const struct rule *rule);
/* Makes some attempts, of about 0.1 ms each, at a faster circuit for the same rule, and keeps the
 * best. No thread may be using the circuit. After this, it must be cleared. */
void life_circuit_optimise(struct circuit *circuit, const struct rule *rule, unsigned attempts);
void life_circuit_clear(struct circuit *circuit); /* Accepts a zeroed one. */

#endif
