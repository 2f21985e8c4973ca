/* A census: how many there are of each object. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_CENSUS_H
#define BOARDTOOLS_LIFE_ANALYSIS_CENSUS_H

#include "base/input_internal.h"
#include "base/map.h"
#include "base/output_internal.h"

struct life_census_row {
    uint64_t count;
    char *code;
    char *name, *sample; /* or NULL; the sample says where the object was first seen */
};

struct life_census { /* It owns its strings. A zeroed struct is empty. */
    struct life_census_row *rows;
    size_t count, capacity;
    struct map index_of;
};

/* The name and the sample may be NULL. The first of each that a code is given stays. */
bool life_census_add(struct life_census *census, const char *code, uint64_t count, const char *name,
                     const char *sample, struct error *error);
uint64_t life_census_get(const struct life_census *census, const char *code);
/* Puts the commonest first, and equals in the order of their codes. After that, nothing may be
 * added or looked up. */
void life_census_sort(struct life_census *census);
void life_census_clear(struct life_census *census);

/* As a table: COUNT, APGCODE, NAME and, if wanted, SAMPLE, with tabs between them. */
void life_census_write(const struct life_census *census, bool with_samples, struct output *output);
/* The same as JSON, one object a line. */
void life_census_write_json(const struct life_census *census, bool with_samples,
                            struct output *output);
/* Adds the rows of a table. */
bool life_census_read(struct life_census *census, struct input *input, struct error *error);

#endif
