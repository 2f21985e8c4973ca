/* The few macros that every part uses. */
#ifndef BOARDTOOLS_BASE_MACROS_H
#define BOARDTOOLS_BASE_MACROS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These evaluate their arguments twice. */
#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

#endif
