/* Where each move takes each pattern of a half. */
#ifndef BOARDTOOLS_TTT_SOLVER_LINKS_H
#define BOARDTOOLS_TTT_SOLVER_LINKS_H

#include "base/pool.h"
#include "ttt/index/index.h"

enum ttt_way { TTT_TO_CHILDREN, TTT_TO_PARENTS };

/* A link is a place in the next family, times TTT_MAX_SYMMETRIES, plus the symmetry that makes the
 * new pattern least. */
#define TTT_NO_LINK UINT32_MAX
enum { TTT_MAX_FAMILY = TTT_NO_LINK / TTT_MAX_SYMMETRIES };

struct ttt_link_list {
    unsigned stride; /* links for each pattern; TTT_NO_LINK fills up what it does not need */
    uint32_t *links;
};

struct ttt_links {
    const struct ttt_index *index;
    enum ttt_way way;
    struct ttt_link_list lists[2][TTT_COUNTS][TTT_COUNTS][2]; /* axis, X, O, side */
};

uint64_t ttt_links_bytes(const struct ttt_index *index, enum ttt_way way);
/* All used families must be listed. NULL on failure. */
struct ttt_links *ttt_links_new(const struct ttt_index *index, enum ttt_way way, struct pool *pool,
                                struct error *error);
void ttt_links_free(struct ttt_links *links); /* Accepts NULL. */

/* The sheet that moves along `axis` lead to from `sheet`, and their list; NULL if there is none. */
const struct ttt_sheet *ttt_links_follow(const struct ttt_links *links,
                                         const struct ttt_sheet *sheet, enum ttt_axis axis,
                                         struct ttt_link_list *list);

#endif
