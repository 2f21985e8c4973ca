/* HashLife's memory: every square that it has met, each stored once, with what became of it.
 *
 * A square of level L is 2^L cells wide. At PATCH_LEVEL it is a patch of cells; above, an entry
 * that names four quarters. Equal squares have equal ids, and 0 is the empty one of every level.
 * An entry's result is its middle half after 2^(L-2) generations, which is as long as nothing
 * outside can reach it. The result of a shorter step is kept by an errand: an entry whose key is
 * the square and the length of the step.
 *
 * All of it lies in one mapping, which is thus the cap on memory. First comes the hash table. Then
 * entries grow from one end of the rest, and patches from the other. A slot of the table holds an
 * id, with bits of the hash where the id has none, so a probe seldom touches the wrong item.
 *
 * The time goes to cache misses, so items are looked up many at a time, with prefetching. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_FOREST_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_FOREST_H

#include "life/cells/cells.h"
#include "life/engine/kernel.h"

typedef uint32_t square_id;

#define PATCH_BIT UINT32_C(0x80000000) /* in the id of every patch but the empty one */
#define UNKNOWN UINT32_MAX             /* as a result */
#define ERRAND (UINT32_MAX - 1)        /* in a key's last place, plus the parity of its start */

enum { FOREST_MOST_AT_ONCE = 9 * PATCH_BATCH };

struct key {
    square_id of[4]; /* the quarters; or the square, two halves of a count, and ERRAND */
};

struct entry {
    struct key key;
    square_id result;
};

struct forest {
    uint32_t *slots; /* 0 if free */
    uint32_t slot_count, most_slots;
    uint32_t tag_mask;
    struct entry *entries;
    struct patch *first_patch; /* The others lie below it. */
    uint32_t entry_count, patch_count;
    size_t mapped_bytes;
    uint64_t peak_bytes;
};

struct tree { /* centred on the top-left corner of the cell (0,0) */
    square_id root;
    int level;
};

bool life_forest_open(struct forest *forest, uint64_t memory, struct error *error);
void life_forest_close(struct forest *forest); /* Accepts a zeroed one. */

/* Whether `count` more items fit. Call it before finding that many. */
bool life_forest_make_room(struct forest *forest, size_t count);
/* Each finds the ids of up to FOREST_MOST_AT_ONCE items, adding those that are new. */
void life_forest_find_keys(struct forest *forest, const struct key *keys, size_t count,
                           square_id *ids);
void life_forest_find_patches(struct forest *forest, const struct patch *patches, size_t count,
                              square_id *ids);
square_id life_forest_find_key(struct forest *forest, struct key key);

/* The share of its room that is taken, from 0 to 1. */
double life_forest_fullness(const struct forest *forest);
/* Fills the table anew, after items have moved. */
void life_forest_rehash(struct forest *forest);

/* Frees all but the squares in `kept` and their results, and renumbers them in place. With
 * `keep_learning`, the results of their parts stay too. Every other id is void afterwards. */
void life_forest_collect(struct forest *forest, square_id *kept, size_t count, bool keep_learning);

enum planting { PLANTED, PLANTING_NO_ROOM, PLANTING_FAILED };
enum planting life_forest_plant(struct forest *forest, const struct cells *cells, struct tree *tree,
                                struct error *error);
struct cells *life_forest_cells(const struct forest *forest, struct tree tree, struct error *error);
/* Unlike life_forest_cells, it does not check the range of coordinates. */
bool life_forest_population(const struct forest *forest, struct tree tree, uint128 *population,
                            struct error *error);

static inline struct patch *forest_patch(const struct forest *forest, square_id id)
{
    return forest->first_patch - (id & ~PATCH_BIT);
}

static inline const square_id *forest_quarters(const struct forest *forest, square_id id)
{
    return forest->entries[id].key.of;
}

static inline bool is_errand(const struct key *key)
{
    return key->of[3] >= ERRAND;
}

#endif
