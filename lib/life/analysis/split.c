#include "life/analysis/split.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "life/analysis/ash.h"
#include "life/analysis/envelope.h"
#include "life/cells/canvas_internal.h"
#include "life/cells/states.h"
#include "life/format/apgcode.h"

enum {
    /* The search for long periods may take so much for each cell, within these limits. */
    BUDGET_A_CELL = 1 << 11,
    LEAST_BUDGET = 1 << 17,
    MOST_BUDGET = 1 << 24,
    LONGEST_WINDOW = 1 << 14,
    MERGE_WINDOW = 256,
    PLAIN_WINDOW = 64, /* in the families that have no census */
};

struct split_job {
    struct life_workspace *work;
    const struct board *board;
    /* `object` is NULL if the cells are not periodic. */
    bool (*take)(struct split_job *job, const struct points *cells, struct life_object *object,
                 struct error *error);
    struct points placed;

    life_part_visitor *visit;
    void *context;

    struct life_census unwanted;
    struct canvas *dropped;
};

static bool take_piece(struct split_job *job, const struct life_ash *ash, size_t index,
                       struct error *error)
{
    const struct life_piece *piece = &ash->pieces[index];
    struct life_object *object = piece->orbit ? piece->object : NULL;
    struct points cells = life_part_cells(&ash->parts, index);
    if (object && !life_cache_separate(job->work->cache, object, error))
        return false;
    if (!object || !object->parts)
        return job->take(job, &cells, object, error);
    for (size_t i = 0; i < object->division.count; i++) {
        cells = life_part_cells(&object->division, i);
        job->placed.count = 0;
        if (!life_points_append(&job->placed, &cells, piece->origin, error) ||
            !job->take(job, &job->placed, object->parts[i], error))
            return false;
    }
    return true;
}

static bool take_objects(struct split_job *job, const struct board *live, struct error *error)
{
    struct life_ash_search search = {
        .max_window = LONGEST_WINDOW,
        .longest_period = 4 * LONGEST_WINDOW,
        .distance = TOUCHING_DISTANCE,
        .merge_window = MERGE_WINDOW,
        .keeps_ships_separate = true,
    };
    struct life_ash ash = {0};
    life_cache_prepare(job->work->cache, &live->rule);
    bool done = life_ash_full_test(&ash, job->work, live, &search, error);
    for (size_t i = 0; done && i < ash.count; i++)
        done = take_piece(job, &ash, i, error);
    life_ash_clear(&ash);
    return done;
}

/* Cells stay together if their envelope has no gap too wide for them to interact across. */
static bool take_clusters(struct split_job *job, const struct board *board, struct error *error)
{
    struct points envelope = {0};
    struct life_partition clusters = {0};
    bool done = life_points_read(&envelope, board->cells, error) &&
                life_envelope_extend(&envelope, job->work, board, 0, PLAIN_WINDOW, error) &&
                life_partition_clusters(&clusters, &envelope, &board->rule.grid,
                                        TOUCHING_DISTANCE * life_rule_range(&board->rule), error);
    for (size_t i = 0; done && i < clusters.count; i++) {
        struct points cluster = life_part_cells(&clusters, i);
        job->placed.count = 0;
        for (size_t j = 0; done && j < cluster.count; j++)
            done = !cells_get(board->cells, cluster.at[j].x, cluster.at[j].y) ||
                   life_points_add(&job->placed, cluster.at[j], error);
        done = done && (!job->placed.count || job->take(job, &job->placed, NULL, error));
    }
    life_points_clear(&envelope);
    life_partition_clear(&clusters);
    return done;
}

/* `live` becomes the board as it is analysed. */
static bool begin(struct split_job *job, struct board *live, struct error *error)
{
    uint128 population = cells_population(job->board->cells);
    if (population > POINTS_LIMIT)
        return FAIL(error, "cannot look for objects among more than 2^24 cells; --crop it first");
    job->work->spent = 0;
    job->work->budget = (uint64_t)MAX(MIN(population * BUDGET_A_CELL, MOST_BUDGET), LEAST_BUDGET);
    return life_board_as_analysed(job->board, live, error);
}

/* Hands over the board's own cells, with their states, that lie inside or outside a mask. */
static bool visit_masked(const struct split_job *job, const struct cells *mask, bool inside,
                         struct error *error)
{
    const struct board *board = job->board;
    struct board part = {life_cells_masked(board->cells, mask, inside, error), board->rule,
                         board->generation, .in_series = true};
    bool done =
        part.cells && (!cells_population(part.cells) || job->visit(job->context, &part, error));
    board_clear(&part);
    return done;
}

static bool visit_part(struct split_job *job, const struct points *cells,
                       struct life_object *object, struct error *error)
{
    (void)object;
    struct cells *mask = life_points_to_cells(cells, error);
    bool done = mask && visit_masked(job, mask, true, error);
    cells_free(mask);
    return done;
}

bool life_board_split(struct life_workspace *work, const struct board *board,
                      life_part_visitor *visit, void *context, struct error *error)
{
    if (!cells_population(board->cells))
        return visit(
            context,
            &(struct board){board->cells, board->rule, board->generation, .in_series = true},
            error);
    struct split_job job = {work, board, visit_part, .visit = visit, .context = context};
    struct board live = {0};
    bool done =
        begin(&job, &live, error) &&
        (live.rule.family == LIFE_TWO_STATE ? take_objects : take_clusters)(&job, &live, error) &&
        visit_masked(&job, live.cells, false, error);
    board_clear(&live);
    life_points_clear(&job.placed);
    return done;
}

bool life_check_apgcode(const char *code, struct error *error)
{
    bool prefixed = code[0] == 'x' && code[1] && strchr("spq", code[1]);
    size_t digits = prefixed ? strspn(code + 2, "0123456789") : 0;
    const char *cells = digits && code[2 + digits] == '_' ? code + 3 + digits : "";
    size_t length = strspn(cells, "0123456789abcdefghijklmnopqrstuvwxyz");
    return (length && !cells[length]) ||
           FAIL(error, "'%.80s' is no apgcode; the glider's is xq4_153, and lifeinfo gives others",
                code);
}

/* Adds the canonical form of a code, if its cells are one object in the cache's rule. */
static bool add_unwanted(struct split_job *job, const char *code, struct error *error)
{
    struct canvas *canvas = canvas_new(error);
    if (!canvas)
        return false;
    life_apgcode_draw(strchr(code, '_') + 1, canvas);
    struct cells *cells = canvas_finish(canvas, error);
    struct life_cache_query query = {.longest_period =
                                         MIN(strtoull(code + 2, NULL, 10), LONGEST_WINDOW)};
    struct life_piece piece = {0};
    bool done =
        cells && life_points_read(&query.cells, cells, error) &&
        (!query.cells.count || life_cache_identify(job->work->cache, &query, &piece, error)) &&
        (!piece.orbit || life_cache_separate(job->work->cache, piece.object, error));
    if (done && piece.orbit && piece.object->code)
        code = piece.object->code;
    done = done && life_census_add(&job->unwanted, code, 1, NULL, NULL, error);
    cells_free(cells);
    life_points_clear(&query.cells);
    return done;
}

static bool is_unwanted(const struct split_job *job, const struct life_object *object)
{
    for (size_t i = 0; i < object->division.count; i++)
        if (!is_unwanted(job, object->parts[i]))
            return false;
    return !object->code || life_census_get(&job->unwanted, object->code);
}

static bool mark_if_unwanted(struct split_job *job, const struct points *cells,
                             struct life_object *object, struct error *error)
{
    struct life_census leaves = {0}; /* Counting it finds the codes of all its parts. */
    bool done =
        !object || object->code || life_cache_count(job->work->cache, object, &leaves, error);
    life_census_clear(&leaves);
    if (done && object && is_unwanted(job, object))
        for (size_t i = 0; i < cells->count; i++)
            canvas_set(job->dropped, cells->at[i].x, cells->at[i].y);
    return done;
}

bool life_board_drop(struct life_workspace *work, struct board *board, const char *const *codes,
                     size_t count, struct error *error)
{
    struct split_job job = {work, board, .take = mark_if_unwanted};
    struct board live = {0};
    bool done = begin(&job, &live, error) &&
                life_rule_require(&live.rule, 1u << LIFE_TWO_STATE, "--drop", error) &&
                (job.dropped = canvas_new(error));
    if (done)
        life_cache_prepare(work->cache, &live.rule);
    for (size_t i = 0; done && i < count; i++)
        done = add_unwanted(&job, codes[i], error);
    done = done && take_objects(&job, &live, error);
    struct cells *dropped = done ? canvas_finish(job.dropped, error) : NULL;
    if (!done)
        canvas_free(job.dropped);
    done = dropped && life_cells_replace(&board->cells,
                                         life_cells_masked(board->cells, dropped, false, error));
    cells_free(dropped);
    board_clear(&live);
    life_points_clear(&job.placed);
    life_census_clear(&job.unwanted);
    return done;
}
