/* What a group of cells does when it is alone. Soups leave the same few shapes again and again, so
 * each is worked out once and remembered. No answer depends on what was asked before. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_FORMS_H
#define BOARDTOOLS_LIFE_ANALYSIS_FORMS_H

#include "life/analysis/orbit.h"
#include "life/analysis/tally.h"

struct form;

struct piece { /* A form in its place. It is valid until the next life_forms_tidy. */
    struct form *form;
    const struct orbit *orbit; /* NULL if the cells do not come back */
    struct point origin;       /* of the orbit's coordinates */
    /* Moved along at the form's velocity, this box holds its cells in every generation. */
    struct box reach;
};

struct forms;

struct forms *life_forms_new(struct error *error); /* NULL on failure */
void life_forms_free(struct forms *forms);         /* Accepts NULL. */
/* Forgets everything, if it has grown large. */
void life_forms_tidy(struct forms *forms);

/* Looks for a period up to `limit`. The rule and generation are those of `setting`. */
bool life_forms_identify(struct forms *forms, const struct board *setting,
                         const struct points *cells, uint64_t limit, struct piece *piece,
                         struct error *error);
/* Counts the objects that a piece with an orbit consists of. */
bool life_forms_count(struct forms *forms, const struct piece *piece, struct tally *tally,
                      struct error *error);

#endif
