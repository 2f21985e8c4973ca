/* Writes lemcheck's report on a level, as lines of text or as one line of JSON. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_FINDINGS_H
#define BOARDTOOLS_LEM_ANALYSIS_FINDINGS_H

#include "lem/analysis/proof.h"
#include "lem/analysis/review.h"

struct findings_style {
    const char *file;
    unsigned long line; /* of the level in the file; 0 leaves it out of text */
    bool json, no_notes, colour;
};

bool lem_findings_write(const struct level *level, const struct proof *proof,
                        const struct review *review, const struct findings_style *style,
                        struct output *output, struct error *error);

#endif
