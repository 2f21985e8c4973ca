#define KERNEL_TARGET
#define KERNEL_TABLE life_state_kernels_portable
#include "life/engine/multi/loops.h"
