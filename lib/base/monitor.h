/* Cancellation and progress reports for long computations. */
#ifndef BOARDTOOLS_BASE_MONITOR_H
#define BOARDTOOLS_BASE_MONITOR_H

#ifdef __cplusplus
extern "C++" {
#include <atomic>
}
#else
#include <stdatomic.h>
#endif

struct monitor { /* Either member may be NULL. */
#ifdef __cplusplus
    const std::atomic_bool *stop;
#else
    const atomic_bool *stop;
#endif
    /* `fraction` runs from 0 to 1, or is negative if the end is unknown. */
    void (*report)(double fraction, const char *text);
};

#endif
