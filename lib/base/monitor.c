#include "base/monitor_internal.h"

#include <stdarg.h>
#include <stdio.h>

void bt_monitor_report(const struct monitor *monitor, double fraction, const char *format, ...)
{
    if (!monitor || !monitor->report)
        return;
    char text[160];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    monitor->report(fraction, text);
}
