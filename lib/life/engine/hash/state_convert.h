/* The multi-state halves of convert.h, which go through state_tree.h. */
#ifndef BOARDTOOLS_LIFE_ENGINE_HASH_STATE_CONVERT_H
#define BOARDTOOLS_LIFE_ENGINE_HASH_STATE_CONVERT_H

#include "life/engine/hash/leaves.h"

/* If there is no room, it sets the root to UNKNOWN and fails with no error. */
bool life_store_import_states(struct node_store *store, const struct cells *cells,
                              struct hash_tree *tree, struct error *error);
struct cells *life_store_export_states(const struct node_store *store, struct hash_tree tree,
                                       struct error *error);

#endif
