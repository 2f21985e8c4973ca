#include "base/cpu.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cgroup.h"
#include "base/macros.h"

#ifdef __x86_64__
static bool is_limited_to(const char *level)
{
    const char *wanted = getenv("BOARDTOOLS_CPU");
    return wanted && strcmp(wanted, level) == 0;
}

bool bt_cpu_has_avx2(void)
{
    return !is_limited_to("generic") && __builtin_cpu_supports("avx2") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}

bool bt_cpu_has_avx512(void)
{
    return bt_cpu_has_avx2() && !is_limited_to("avx2") && __builtin_cpu_supports("avx512f") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw");
}

bool bt_cpu_has_fast_pext(void)
{
    return bt_cpu_has_avx2() && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h");
}
#else
bool bt_cpu_has_avx2(void)
{
    return false;
}

bool bt_cpu_has_avx512(void)
{
    return false;
}

bool bt_cpu_has_fast_pext(void)
{
    return false;
}
#endif

static long scheduled_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

unsigned bt_cpu_cores(void)
{
    long scheduled = scheduled_cores();
    uint64_t quota = bt_cgroup_core_limit();
    return scheduled > 1 && quota > 1 ? (unsigned)MIN((uint64_t)scheduled, quota) : 1;
}
