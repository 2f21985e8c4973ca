/* Writes the regions of a level and the links between them. */
#ifndef BOARDTOOLS_LEM_ANALYSIS_GRAPH_H
#define BOARDTOOLS_LEM_ANALYSIS_GRAPH_H

#include "lem/analysis/links.h"

void lem_graph_write_json(const struct regions *regions, const struct links *links,
                          struct output *output); /* one line */
/* For Graphviz. It leaves out the links from regions that are out of reach. */
void lem_graph_write_dot(const struct regions *regions, const struct links *links,
                         struct output *output);

#endif
