/* The order in which a row search chooses the rows of all the phases of a ship: one sequence,
 * interleaved as in David Eppstein, "Searching for Spaceships" (2000).
 *
 * A ship of period p that moves k rows toward y = -infinity has its row y of phase t at the index
 * y p + t k. Where p and k share a factor g, that gives a group of g rows one index, and they
 * follow each other in the order of their phases. So the row below row n is always row n + p. */
#ifndef BOARDTOOLS_LIFE_SOLVER_ROWS_ORDER_H
#define BOARDTOOLS_LIFE_SOLVER_ROWS_ORDER_H

#include <stdbool.h>
#include <stdint.h>

enum { LIFE_ROW_PERIOD_LIMIT = 64 };

typedef uint16_t life_row; /* Bit 0 is the cell at the axis, or at the left edge. */

struct life_row_order {
    int period;
    int group;  /* g */
    int window; /* Only so many of the last rows bear on what may follow. */
    /* By the index modulo the period; all are distances in the sequence. */
    struct life_row_links {
        int later, earlier; /* to the same row in the next generation, and in the one before */
        int ready[2];       /* to the rows whose candidates are known once this one is chosen */
        int ready_count;
    } links[LIFE_ROW_PERIOD_LIMIT];
};

/* `shift` is k: from 0 to below the period, or negative for a search that starts at the tail. */
void life_row_order_init(struct life_row_order *order, int period, int shift);

/* The shorter periods that the first `length` rows still have. Bit q - 1 says that the motion is q
 * equal ones in a row, so 0 means the full period. */
uint64_t life_row_subperiods(const struct life_row_order *order, const life_row *rows, int length);

#endif
