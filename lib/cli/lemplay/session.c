#include "cli/lemplay/session.h"

#include <stdlib.h>

#include "base/memory.h"

static bool play_to(struct play_session *session, int64_t frame, struct error *error)
{
    struct lem_sim *sim = &session->now.sim;
    lem_run_until(&session->now, (int)MIN(MAX(frame, 0), FRAME_LIMIT));
    if (!sim_over(sim)) /* Those who come out in this frame can be given skills in it. */
        lem_sim_release(sim);
    return lem_sim_check(sim, error);
}

static bool replay_to(struct play_session *session, int64_t frame, struct error *error)
{
    return lem_run_start(&session->now, &session->plan, error) && play_to(session, frame, error);
}

/* After a change of plan. */
static bool replay_all(struct play_session *session, struct error *error)
{
    return run_play(&session->whole, &session->plan, error) &&
           replay_to(session, session_frame(session), error);
}

bool session_init(struct play_session *session, const struct level *level, struct error *error)
{
    session->level = level;
    return lem_plan_copy(&session->plan, &level->plan, error) &&
           run_init(&session->now, level, error) && run_init(&session->whole, level, error) &&
           lem_recorder_init(&session->recorder, level, error) && replay_all(session, error);
}

void session_clear(struct play_session *session)
{
    while (session->undo_count)
        plan_clear(&session->undo[--session->undo_count]);
    free(session->undo);
    plan_clear(&session->plan);
    run_clear(&session->now);
    run_clear(&session->whole);
    lem_recorder_clear(&session->recorder);
}

bool session_seek(struct play_session *session, int64_t frame, struct error *error)
{
    return (frame < session_frame(session) ? replay_to : play_to)(session, frame, error);
}

/* The recorder keeps its cells for the next frame, so the scene gets a copy. */
bool session_scene(struct play_session *session, struct show_scene *scene, struct error *error)
{
    *scene = (struct show_scene){0};
    if (!lem_recorder_capture(&session->recorder, &session->now.sim, error))
        return false;
    struct board board = session->recorder.board;
    board.cells = life_cells_copy(board.cells, error);
    bool ok = board.cells && show_scene_from_board(scene, &board, error);
    cells_free(board.cells);
    return ok;
}

bool session_is_taken(const struct play_session *session, size_t index)
{
    return session->whole.rulings[index].verdict == VERDICT_TAKEN;
}

int session_effect_frame(const struct play_session *session, size_t index)
{
    return MAX(session->whole.rulings[index].frame, session->plan.items[index].frame);
}

bool session_replace(struct play_session *session, struct plan *plan, struct error *error)
{
    if (!RESERVE(session->undo, session->undo_capacity, session->undo_count + 1, error))
        return false;
    session->undo[session->undo_count++] = session->plan;
    session->plan = *plan;
    *plan = (struct plan){0};
    return replay_all(session, error);
}

bool session_undo(struct play_session *session, struct error *error)
{
    plan_clear(&session->plan);
    session->plan = session->undo[--session->undo_count];
    return replay_all(session, error);
}

bool session_remove(struct play_session *session, size_t index, struct error *error)
{
    struct plan plan = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < session->plan.count; i++)
        ok = i == index || plan_add(&plan, session->plan.items[i], error);
    ok = ok && session_replace(session, &plan, error);
    plan_clear(&plan);
    return ok;
}

/* The new one goes before the first that is later, so that a plan in order stays so. */
static bool plan_with(const struct play_session *session, struct assignment added,
                      struct plan *plan, size_t *index, struct error *error)
{
    const struct plan *old = &session->plan;
    *index = SIZE_MAX;
    for (size_t i = 0; i <= old->count; i++) {
        if (*index == SIZE_MAX && (i == old->count || old->items[i].frame > added.frame)) {
            *index = plan->count;
            if (!plan_add(plan, added, error))
                return false;
        }
        if (i == old->count || (old->items[i].lemming == added.lemming &&
                                session_effect_frame(session, i) == added.frame))
            continue;
        if (!plan_add(plan, old->items[i], error))
            return false;
    }
    return true;
}

/* The simulator is the judge: the new plan is tried, and undone if the skill is not taken at once.
 */
bool session_assign(struct play_session *session, int id, enum skill skill, enum verdict *verdict,
                    struct error *error)
{
    int frame = session_frame(session);
    struct plan plan = {0};
    size_t index;
    bool ok = plan_with(session, (struct assignment){id, skill, frame}, &plan, &index, error) &&
              session_replace(session, &plan, error);
    plan_clear(&plan);
    if (!ok)
        return false;
    struct ruling ruling = session->whole.rulings[index];
    *verdict = ruling.frame == frame ? ruling.verdict : VERDICT_BUSY;
    return *verdict == VERDICT_TAKEN ? play_to(session, frame + 1, error)
                                     : session_undo(session, error);
}

bool session_past(const struct play_session *session, struct plan *past, struct error *error)
{
    for (size_t i = 0; i < session->plan.count; i++)
        if (session_is_taken(session, i) &&
            session_effect_frame(session, i) < session_frame(session) &&
            !plan_add(past, session->plan.items[i], error))
            return false;
    return true;
}
