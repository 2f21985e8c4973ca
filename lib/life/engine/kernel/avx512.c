/* Most vectors are as wide as for AVX2. The gain is in gates of three inputs, and more registers.
 */
#include "base/cpu.h"

#ifdef __x86_64__
#define KERNEL_USES_AVX2
#define KERNEL_USES_AVX512
#endif
#define KERNEL_TARGET CPU_AVX512_TARGET
#define KERNEL_TABLE life_kernels_avx512
#include "life/engine/kernel/loops.h"
