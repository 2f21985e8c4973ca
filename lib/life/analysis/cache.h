/* What a group of cells does when it is alone: its period, its parts and their apgcodes. Soups
 * leave the same few shapes again and again, so the answers are cached. No answer depends on what
 * was asked before. */
#ifndef BOARDTOOLS_LIFE_ANALYSIS_CACHE_H
#define BOARDTOOLS_LIFE_ANALYSIS_CACHE_H

#include "life/analysis/census.h"
#include "life/analysis/orbit.h"
#include "life/analysis/partition.h"

struct life_object {       /* One phase of a shape. The cache owns it. */
    struct points shape;   /* On the plane, its first cell is (0,0). */
    unsigned parity;       /* of the generation, where that matters */
    bool on_grid;          /* It lies where it is on a bounded grid, and not on the plane. */
    uint64_t tried;        /* generations in which it did not come back */
    bool died_or_exploded; /* It then died out or grew too large. */

    /* If it is periodic: */
    struct orbit orbit;
    struct box envelope_box; /* Moved along at its velocity, this holds every phase. */
    struct points envelope;  /* the cells of all phases, unless it moves */

    /* After life_cache_separate, it has a code or else parts. */
    char *code;
    const char *name;
    struct life_partition division; /* of the shape */
    struct life_object **parts;
};

struct life_piece { /* An object in its place. It is valid until the next life_cache_prepare. */
    struct life_object *object;
    const struct orbit *orbit; /* NULL if it was not found to be periodic */
    struct point origin;
    struct box envelope_box;
};

struct life_cache;

struct life_cache *life_cache_new(struct error *error); /* NULL on failure */
void life_cache_free(struct life_cache *cache);         /* Accepts NULL. */
/* Sets the rule. It forgets everything if that is a new one, or if it has grown large. */
void life_cache_prepare(struct life_cache *cache, const struct rule *rule);

struct life_cache_query {
    struct points cells;
    uint64_t generation;
    uint64_t longest_period;
    bool on_grid;
};

bool life_cache_identify(struct life_cache *cache, const struct life_cache_query *query,
                         struct life_piece *piece, struct error *error);
/* These two take an object that is periodic. */
bool life_cache_separate(struct life_cache *cache, struct life_object *object, struct error *error);
bool life_cache_count(struct life_cache *cache, struct life_object *object,
                      struct life_census *census, struct error *error);

#endif
