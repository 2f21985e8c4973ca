/* Polls a monitor's stop flag, and reports progress to it. Both functions accept NULL. */
#ifndef BOARDTOOLS_BASE_MONITOR_INTERNAL_H
#define BOARDTOOLS_BASE_MONITOR_INTERNAL_H

#include <stdbool.h>

#include "base/macros.h"
#include "base/monitor.h"

/* Cheap, and safe from any thread. */
static inline bool monitor_stopped(const struct monitor *monitor)
{
    return monitor && monitor->stop && atomic_load_explicit(monitor->stop, memory_order_relaxed);
}

/* From one thread at a time. `fraction` runs from 0 to 1, or is negative if the end is unknown. */
PRINTF_LIKE(3)
void bt_monitor_report(const struct monitor *monitor, double fraction, const char *format, ...);

#endif
