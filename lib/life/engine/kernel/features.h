/* Circuits for features of a 3x3 neighbourhood that no turn or flip changes: the bits of its total,
 * what its edge cells and its corner cells are like, and how the two kinds touch. Together they
 * tell apart all of Hensel's letters. */
#ifndef BOARDTOOLS_LIFE_ENGINE_KERNEL_FEATURES_H
#define BOARDTOOLS_LIFE_ENGINE_KERNEL_FEATURES_H

#include "life/engine/kernel/xag.h"

/* The first BASIC_FEATURES are the cell itself and the bits of the total. */
enum { BASIC_FEATURES = 6, FEATURES = BASIC_FEATURES + 2 * (8 + 10) };

/* Starts a graph whose nine inputs are the cells in reading order. */
void life_add_features(struct xag *graph, xag_literal features[FEATURES]);

#endif
