/* Cells into and out of HashLife's node store. Each time, a shared part is visited once. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_CONVERT_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_CONVERT_H

#include "life/engine/hash/leaves.h"

enum import_result { IMPORTED, IMPORT_NO_ROOM, IMPORT_FAILED };

/* `leaf_level` is that of life_leaf_level. */
enum import_result life_store_import(struct node_store *store, int leaf_level,
                                     const struct cells *cells, struct hash_tree *tree,
                                     struct error *error);
struct cells *life_store_export(const struct node_store *store, int leaf_level,
                                struct hash_tree tree, struct error *error);
/* Unlike life_store_export, it does not check the range of coordinates. */
bool life_store_population(const struct node_store *store, int leaf_level, struct hash_tree tree,
                           uint128 *population, struct error *error);

#endif
