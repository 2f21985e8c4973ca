#include "base/cpu.h"

#ifdef __x86_64__
#define KERNEL_USES_AVX2
#endif
#define KERNEL_TARGET CPU_AVX2_TARGET
#define KERNEL_TABLE life_state_kernels_avx2
#include "life/engine/multi/loops.h"
