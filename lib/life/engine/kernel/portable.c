#define KERNEL_TARGET
#define KERNEL_TABLE life_kernels_portable
#include "life/engine/kernel/loops.h"
