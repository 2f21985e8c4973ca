/* One binary runs everywhere: code for newer processors is compiled beside its portable twin, by
 * marking its functions CPU_AVX2_TARGET, and chosen at run time. */
#ifndef BOARDTOOLS_BASE_CPU_H
#define BOARDTOOLS_BASE_CPU_H

#include <stdbool.h>

#ifdef __x86_64__
#define CPU_AVX2_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define CPU_AVX512_TARGET __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512vl,avx512bw")))
#else
#define CPU_AVX2_TARGET
#define CPU_AVX512_TARGET
#endif

/* Whether CPU_AVX2_TARGET code may run. BOARDTOOLS_CPU=generic makes these false. They read the
 * environment, so ask once and keep the answer. */
bool bt_cpu_has_avx2(void);
/* The same for CPU_AVX512_TARGET, which BOARDTOOLS_CPU=avx2 also rules out. */
bool bt_cpu_has_avx512(void);
/* PEXT and PDEP are also fast, which they are not on AMD before Zen 3. */
bool bt_cpu_has_fast_pext(void);

/* The cores that this process may use; at least 1. */
unsigned bt_cpu_cores(void);

#endif
