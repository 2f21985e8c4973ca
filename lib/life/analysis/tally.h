/* A census: how many there are of each object. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_TALLY_H
#define BOARDTOOLS_LIFE_ANALYSIS_TALLY_H

#include "base/input_internal.h"
#include "base/map.h"
#include "base/output_internal.h"

struct tally_row {
    uint64_t count;
    char *code;
    char *name, *sample; /* or NULL; the sample says where the object was first seen */
};

struct tally { /* It owns its strings. A zeroed struct is empty. */
    struct tally_row *rows;
    size_t count, capacity;
    struct map index_of;
};

/* The name and the sample may be NULL. The first of each that a code is given stays. */
bool life_tally_add(struct tally *tally, const char *code, uint64_t count, const char *name,
                    const char *sample, struct error *error);
/* Puts the commonest first, and equals in the order of their codes. Nothing may be added after. */
void life_tally_sort(struct tally *tally);
void life_tally_clear(struct tally *tally);

/* As a table: COUNT, APGCODE, NAME and, if wanted, SAMPLE, with tabs between them. */
void life_tally_write(const struct tally *tally, bool with_samples, struct output *output);
/* The same as JSON, one object a line. */
void life_tally_write_json(const struct tally *tally, bool with_samples, struct output *output);
/* Adds the rows of a table. */
bool life_tally_read(struct tally *tally, struct input *input, struct error *error);

#endif
