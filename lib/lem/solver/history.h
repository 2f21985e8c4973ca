/* Move ordering by the history and killer heuristics. A move that made progress in one plan is
 * tried first in other plans that pass the same pixel, so the parts of a solution need not be
 * found in one line of descent. Both tables are hashed, and forget on a collision. */
#ifndef BOARDTOOLS_LEM_SOLVER_HISTORY_H
#define BOARDTOOLS_LEM_SOLVER_HISTORY_H

#include "lem/sim/lemming.h"

enum { HISTORY_SLOTS = 1 << 15, AREA_SHIFT = 4 };

struct lem_move {      /* a skill, and where it is given */
    uint32_t position; /* see position_of; 0 if there is no move */
    uint8_t skill;
    uint8_t repeats; /* more builders, for a longer bridge */
};

struct lem_move_score {
    uint32_t tries, wins;
};

struct lem_killer {
    struct lem_move move;
    struct lem_move_score score;
};

struct lem_history {                            /* A zeroed one knows nothing. */
    struct lem_killer killers[HISTORY_SLOTS];   /* by pixel */
    struct lem_move_score areas[HISTORY_SLOTS]; /* by skill and neighbourhood */
};

static inline uint32_t position_of(const struct lem_lemming *lemming)
{
    return (uint32_t)(lemming->x + LAYER_MARGIN) << 16 |
           (uint32_t)(lemming->y + LAYER_MARGIN) << 1 | (lemming->facing > 0);
}

/* The same for moves of one skill and facing that are near each other. */
static inline uint32_t move_area(struct lem_move move)
{
    const uint32_t fine = (1u << AREA_SHIFT) - 1;
    return (move.position & ~(fine << 16 | fine << 1)) | (uint32_t)move.skill << 1;
}

static inline uint32_t history_slot(uint32_t key)
{
    return (uint32_t)(key * 0x9E3779B97F4A7C15u >> 40) % HISTORY_SLOTS;
}

/* NULL if none is known. */
static inline const struct lem_killer *history_killer(const struct lem_history *history,
                                                      uint32_t position)
{
    const struct lem_killer *killer = &history->killers[history_slot(position)];
    return killer->move.position == position ? killer : NULL;
}

/* A smoothed rate of success. Higher is better, and an untried move starts high. */
static inline int score_rate(struct lem_move_score score)
{
    return (int)(((uint64_t)score.wins * 4 + 1) * 4096 / (score.tries + 4));
}

/* A move is `novel` if the archive had nothing like its outcome, and made `progress` if that was
 * also nearer to a solution than its parent. */
static inline void history_update(struct lem_history *history, struct lem_move move, bool novel,
                                  bool progress)
{
    struct lem_move_score *area = &history->areas[history_slot(move_area(move))];
    struct lem_killer *killer = &history->killers[history_slot(move.position)];
    area->tries++;
    area->wins += novel;
    if (killer->move.position == move.position && killer->move.skill == move.skill) {
        killer->score.tries++;
        killer->score.wins += progress;
        if (progress)
            killer->move = move;
    } else if (progress) {
        *killer = (struct lem_killer){move, {1, 1}};
    }
}

#endif
