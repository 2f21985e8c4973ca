/* How long work hears that it should stop, and tells how far it is. Both accept a NULL monitor. */
#ifndef BOARDTOOLS_BASE_MONITOR_H
#define BOARDTOOLS_BASE_MONITOR_H

#include <stdatomic.h>
#include <stdbool.h>

#include "base/macros.h"

struct monitor { /* Either member may be NULL. */
    const atomic_bool *stop;
    void (*report)(double fraction, const char *text);
};

/* Cheap, and safe from any thread. */
static inline bool monitor_stopped(const struct monitor *monitor)
{
    return monitor && monitor->stop && atomic_load_explicit(monitor->stop, memory_order_relaxed);
}

/* From one thread at a time. `fraction` runs from 0 to 1, or is negative if the end is unknown. */
PRINTF_LIKE(3)
void bt_monitor_report(const struct monitor *monitor, double fraction, const char *format, ...);

#endif
