/* What has worked where, in whatever plan. A move that once took the search further is likely to do
 * so in other plans that pass the same pixel, so the parts of a solution need not be found in one
 * line of descent. Both tables are by hash, and forget on a collision. */
#ifndef BOARDTOOLS_LEM_SOLVER_LORE_H
#define BOARDTOOLS_LEM_SOLVER_LORE_H

#include "lem/sim/lemming.h"

enum { LORE_SLOTS = 1 << 15, SITE_SHIFT = 4 };

struct deed {      /* a skill, and where it is given */
    uint32_t spot; /* see spot_of; 0 if there is no deed */
    uint8_t skill;
    uint8_t repeats; /* more builders, for a longer bridge */
};

struct score {
    uint32_t tries, wins;
};

struct trick {
    struct deed deed;
    struct score score;
};

struct lore {                        /* A zeroed one knows nothing. */
    struct trick tricks[LORE_SLOTS]; /* by pixel */
    struct score sites[LORE_SLOTS];  /* by skill and neighbourhood */
};

static inline uint32_t spot_of(const struct lem_lemming *lemming)
{
    return (uint32_t)(lemming->x + LAYER_MARGIN) << 16 |
           (uint32_t)(lemming->y + LAYER_MARGIN) << 1 | (lemming->facing > 0);
}

/* The same for deeds of one skill and facing that are near each other. */
static inline uint32_t deed_site(struct deed deed)
{
    const uint32_t fine = (1u << SITE_SHIFT) - 1;
    return (deed.spot & ~(fine << 16 | fine << 1)) | (uint32_t)deed.skill << 1;
}

static inline uint32_t lore_slot(uint32_t key)
{
    return (uint32_t)(key * 0x9E3779B97F4A7C15u >> 40) % LORE_SLOTS;
}

/* NULL if none is known. */
static inline const struct trick *lore_trick(const struct lore *lore, uint32_t spot)
{
    const struct trick *trick = &lore->tricks[lore_slot(spot)];
    return trick->deed.spot == spot ? trick : NULL;
}

/* Higher is better, and the untried gets the benefit of the doubt. */
static inline int score_rate(struct score score)
{
    return (int)(((uint64_t)score.wins * 4 + 1) * 4096 / (score.tries + 4));
}

/* A deed led to `news` if the archive had nothing like it, and to `progress` if that was also
 * nearer to a solution than its parent. */
static inline void lore_learn(struct lore *lore, struct deed deed, bool news, bool progress)
{
    struct score *site = &lore->sites[lore_slot(deed_site(deed))];
    struct trick *trick = &lore->tricks[lore_slot(deed.spot)];
    site->tries++;
    site->wins += news;
    if (trick->deed.spot == deed.spot && trick->deed.skill == deed.skill) {
        trick->score.tries++;
        trick->score.wins += progress;
        if (progress)
            trick->deed = deed;
    } else if (progress) {
        *trick = (struct trick){deed, {1, 1}};
    }
}

#endif
