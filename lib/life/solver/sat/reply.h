/* Reads what a SAT solver prints, in the format of the SAT competitions: a line "s SATISFIABLE" or
 * "s UNSATISFIABLE", and for the first, lines "v 1 -2 ... 0". Other lines are skipped. */
#ifndef BOARDTOOLS_LIFE_SOLVER_SAT_REPLY_H
#define BOARDTOOLS_LIFE_SOLVER_SAT_REPLY_H

#include <stddef.h>
#include <stdint.h>

#include "base/fail.h"
#include "life/solver/sat/budget.h"

struct reply {   /* Set the first two members, and zero the rest. */
    bool *model; /* borrowed; one for each variable, from index 1 */
    int32_t variable_count;
    bool has_status, has_comment, has_all_values;
    enum sat_verdict verdict;
    char line_kind; /* 0 until the line's first word has ended */
    char word[16];
    size_t word_length;
};

/* Takes the text in pieces of any size. The errors say what "it", the solver, did wrong. */
bool life_reply_read(struct reply *reply, const char *bytes, size_t size, struct error *error);
/* Fails unless the reply is whole. */
bool life_reply_finish(struct reply *reply, struct error *error);

#endif
