/* Errors are values: a function that fails fills in the caller's `struct error` and says so. */
#ifndef BOARDTOOLS_BASE_ERROR_H
#define BOARDTOOLS_BASE_ERROR_H

#include <stdbool.h>

struct error {                  /* Filled in only on failure; nothing to free. */
    char file[512];             /* empty if no file is at fault */
    unsigned long line, column; /* counted from 1; 0 if unknown */
    char message[400];          /* lower case, no full stop */
};

/* What a reader of records returns. */
enum read_result { READ_ERROR = -1, READ_END, READ_OK };

/* For a callback that fails. The error gets no place. */
__attribute__((format(printf, 2, 3))) void error_set(struct error *error, const char *format, ...);

#endif
