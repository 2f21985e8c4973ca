#define KERNEL_TARGET
#define KERNEL_TABLE kernels_portable
#include "life/engine/kernel/loops.h"
