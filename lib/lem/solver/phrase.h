/* Builds a line of a report piece by piece. What does not fit is left out. */
#ifndef BOARDTOOLS_LEM_SOLVER_PHRASE_H
#define BOARDTOOLS_LEM_SOLVER_PHRASE_H

#include "base/macros.h"

struct lem_phrase { /* A zeroed one is empty. */
    char text[200];
};

PRINTF_LIKE(2) void lem_phrase_add(struct lem_phrase *phrase, const char *format, ...);

/* `separator`, unless the phrase is still empty. */
static inline const char *phrase_joint(const struct lem_phrase *phrase, const char *separator)
{
    return phrase->text[0] ? separator : "";
}

#endif
