/* What a Linux container allows this process. Each is UINT64_MAX where there is no limit. */
#ifndef BOARDTOOLS_BASE_CGROUP_H
#define BOARDTOOLS_BASE_CGROUP_H

#include <stdint.h>

uint64_t bt_cgroup_memory_limit(void);
uint64_t bt_cgroup_core_limit(void);

#endif
