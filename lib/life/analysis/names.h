/* What objects are called. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_NAMES_H
#define BOARDTOOLS_LIFE_ANALYSIS_NAMES_H

#include "life/rule/rule_internal.h"

struct named_object {
    const char *code, *name;
};

extern const struct named_object
    life_named_objects[]; /* in Conway's rule; ends with an empty row */

/* NULL if it has no common name. */
const char *life_object_name(const struct rule *rule, const char *code);

#endif
