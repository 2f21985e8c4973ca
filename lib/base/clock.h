#ifndef BOARDTOOLS_BASE_CLOCK_H
#define BOARDTOOLS_BASE_CLOCK_H

/* Seconds since some fixed moment; never runs backward. */
double bt_clock_seconds(void);

#endif
