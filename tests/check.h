/* Assertions for the unit tests. The first failure ends the program with its place. */
#ifndef BOARDTOOLS_TESTS_CHECK_H
#define BOARDTOOLS_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

/* The arguments after the condition are a printf format and its values. */
#define CHECK_THAT(condition, ...)                                          \
    do {                                                                    \
        if (!(condition)) {                                                 \
            fprintf(stderr, "%s:%d: %s: ", __FILE__, __LINE__, #condition); \
            fprintf(stderr, __VA_ARGS__);                                   \
            fputc('\n', stderr);                                            \
            abort();                                                        \
        }                                                                   \
    } while (0)

#define CHECK(condition) CHECK_THAT(condition, "failed")

/* What each program in fuzz/ defines. */
int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size);

#endif
