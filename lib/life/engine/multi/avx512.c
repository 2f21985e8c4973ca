#include "base/cpu.h"

#ifdef __x86_64__
#define KERNEL_USES_AVX2
#endif
#define KERNEL_TARGET CPU_AVX512_TARGET
#define KERNEL_TABLE life_state_kernels_avx512
#include "life/engine/multi/loops.h"
