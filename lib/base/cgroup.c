#include "base/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/macros.h"
#include "base/number_internal.h"

/* Reads "LIMIT", or "QUOTA PERIOD" as their ratio rounded up. */
static uint64_t read_limit(const char *mount, const char *group, const char *name)
{
    char path[2 * PATH_MAX], text[64] = "";
    snprintf(path, sizeof path, "%s%s/%s", mount, group, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    const char *at = fgets(text, sizeof text, file);
    fclose(file);
    uint64_t limit, period;
    if (!at || !bt_scan_unsigned(&at, &limit))
        return UINT64_MAX;
    if (*at++ == ' ' && bt_scan_unsigned(&at, &period) && period > 0)
        return (limit + period - 1) / period;
    return limit;
}

/* Finds this process's group on the line of /proc/self/cgroup that holds `controller`. */
static void find_group(const char *controller, char group[PATH_MAX])
{
    group[0] = '\0';
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        const char *found = strstr(line, controller);
        if (found) {
            found += strlen(controller);
            snprintf(group, PATH_MAX, "%.*s", (int)strcspn(found, "\n"), found);
        }
    }
    fclose(file);
}

/* A limit on any ancestor binds too. */
static uint64_t tightest_limit(const char *mount, const char *controller, const char *name)
{
    char group[PATH_MAX];
    find_group(controller, group);
    for (uint64_t tightest = UINT64_MAX;;) {
        uint64_t limit = read_limit(mount, group, name);
        tightest = MIN(tightest, limit);
        char *slash = strrchr(group, '/');
        if (!slash)
            return tightest;
        *slash = '\0';
    }
}

uint64_t bt_cgroup_memory_limit(void)
{
    uint64_t version2 = tightest_limit("/sys/fs/cgroup", "0::", "memory.max");
    uint64_t version1 =
        tightest_limit("/sys/fs/cgroup/memory", ":memory:", "memory.limit_in_bytes");
    return MIN(version1, version2);
}

uint64_t bt_cgroup_core_limit(void)
{
    return tightest_limit("/sys/fs/cgroup", "0::", "cpu.max");
}
