#include "ttt/play/dialogue.h"

#include "base/number_internal.h"
#include "base/text.h"
#include "ttt/game/grid.h"

enum stage { CHOOSING, PLAYING, LEAVING, FAILED };

struct dialogue {
    struct ttt_player *player;
    const struct ttt_game *game;
    const struct ttt_dialogue_settings *settings;
    struct input *input;
    struct output *output;
    struct error *error;
    enum stage stage;
    enum ttt_side person;
    unsigned ply;
    struct ttt_board boards[TTT_MAX_CELLS + 1]; /* by ply */
    char answer[40];                            /* trimmed, and safe to show */
};

#define SAY(dialogue, ...) bt_output_printf((dialogue)->output, __VA_ARGS__)

/* Any start of a word will do for it. */
static bool answered(const struct dialogue *dialogue, const char *word)
{
    return *dialogue->answer && bt_text_starts_with(word, dialogue->answer);
}

static bool stop(struct dialogue *dialogue, enum stage stage)
{
    dialogue->stage = stage;
    return false;
}

/* False if the dialogue is over. */
static bool hear(struct dialogue *dialogue)
{
    struct bt_line line;
    if (!output_flush(dialogue->output, dialogue->error))
        return stop(dialogue, FAILED);
    enum read_result result = input_line(dialogue->input, &line, dialogue->error);
    if (result != READ_OK) {
        SAY(dialogue, "\n");
        return stop(dialogue, result == READ_END ? LEAVING : FAILED);
    }
    char *answer = dialogue->answer;
    bt_text_make_plain(answer, sizeof dialogue->answer, bt_text_skip_blanks(line.text), false);
    while (*bt_text_skip_blanks(answer))
        answer++;
    *answer = '\0';
    bool leaving = answered(dialogue, "quit") || answered(dialogue, "exit");
    return !leaving || stop(dialogue, LEAVING);
}

static struct ttt_board present(const struct dialogue *dialogue)
{
    return dialogue->boards[dialogue->ply];
}

static void show_board(const struct dialogue *dialogue)
{
    struct ttt_board before = dialogue->boards[dialogue->ply ? dialogue->ply - 1 : 0];
    SAY(dialogue, "\n");
    ttt_grid_write_numbered(dialogue->output, dialogue->game, present(dialogue),
                            ttt_occupied(present(dialogue)) & ~ttt_occupied(before),
                            dialogue->settings->colour);
}

static void play(struct dialogue *dialogue, unsigned cell)
{
    dialogue->boards[dialogue->ply + 1] = ttt_play(present(dialogue), cell);
    dialogue->ply++;
}

/* Makes the player's move if one is due, and shows where that leaves the game. */
static void reply(struct dialogue *dialogue)
{
    struct ttt_board board = present(dialogue);
    if (board.turn != dialogue->person && ttt_moves(dialogue->game, board)) {
        unsigned cell;
        ttt_player_start_clock(dialogue->player);
        if (!ttt_player_choose(dialogue->player, board, &cell, dialogue->error)) {
            dialogue->stage = FAILED;
            return;
        }
        SAY(dialogue, "I play %s %u%s.\n", ttt_move_noun(dialogue->game),
            ttt_move_number(dialogue->game, cell),
            ttt_player_timed_out(dialogue->player) ? ", the best that I found in time" : "");
        play(dialogue, cell);
    }
    show_board(dialogue);
    enum ttt_result result = ttt_result(dialogue->game, present(dialogue));
    if (result == TTT_DRAWN)
        SAY(dialogue, "It is a draw.\n");
    else if (result != TTT_UNFINISHED)
        SAY(dialogue, (enum ttt_side)result == dialogue->person ? "You win.\n" : "I win.\n");
}

static bool ask_side(struct dialogue *dialogue)
{
    enum ttt_side first = dialogue->settings->first;
    for (;;) {
        SAY(dialogue, "%c begins. Will you be X or O? [%c] ", ttt_side_letter(first),
            ttt_side_letter(first));
        if (!hear(dialogue))
            return false;
        bool x = answered(dialogue, "x"), o = answered(dialogue, "o");
        dialogue->person = x ? TTT_X : o ? TTT_O : first;
        if (x || o || !*dialogue->answer)
            return true;
        SAY(dialogue, "Please type x, o or quit.\n");
    }
}

static void start_game(struct dialogue *dialogue)
{
    dialogue->person = dialogue->settings->side;
    if (!dialogue->settings->side_chosen && !ask_side(dialogue))
        return;
    dialogue->stage = PLAYING;
    dialogue->ply = 0;
    dialogue->boards[0] = (struct ttt_board){.turn = dialogue->settings->first};
    reply(dialogue);
}

static void undo(struct dialogue *dialogue)
{
    unsigned plies = present(dialogue).turn == dialogue->person ? 2 : 1;
    if (dialogue->ply < plies) {
        SAY(dialogue, "There is no move of yours to take back.\n");
        return;
    }
    dialogue->ply -= plies;
    show_board(dialogue);
}

static void give_hint(struct dialogue *dialogue)
{
    struct ttt_judgement judgement;
    ttt_player_start_clock(dialogue->player);
    if (!ttt_player_analyse(dialogue->player, present(dialogue), &judgement, dialogue->error)) {
        dialogue->stage = FAILED;
        return;
    }
    uint64_t numbers = ttt_move_numbers(dialogue->game, judgement.best);
    SAY(dialogue, "Try %s", ttt_move_noun(dialogue->game));
    for (const char *before = ""; numbers; before = ttt_count(numbers) > 1 ? "," : " or") {
        SAY(dialogue, "%s %u", before, ttt_first(numbers) + 1);
        numbers &= numbers - 1;
    }
    if (judgement.unknown) {
        SAY(dialogue, ". That is a guess: there was no time to see how the game ends.\n");
        return;
    }
    static const char *const endings[] = {
        [TTT_LOSS] = "you lose", [TTT_DRAW] = "it is a draw", [TTT_WIN] = "you win"};
    SAY(dialogue, ". With best play %s", endings[judgement.value]);
    int moves = (judgement.plies + 1) / 2;
    if (judgement.value != TTT_DRAW && judgement.plies != TTT_UNKNOWN_PLIES)
        SAY(dialogue, " after %d move%s of yours", moves, moves == 1 ? "" : "s");
    SAY(dialogue, ".\n");
}

static void give_help(const struct dialogue *dialogue)
{
    SAY(dialogue, "Type a %s from 1 to %u, or hint, undo, new or quit.\n",
        ttt_move_noun(dialogue->game), ttt_last_move_number(dialogue->game));
}

static void try_move(struct dialogue *dialogue)
{
    const struct ttt_game *game = dialogue->game;
    const char *end = dialogue->answer;
    uint64_t number;
    if (!bt_scan_unsigned(&end, &number) || *end || !ttt_numbered_cells(game, number)) {
        SAY(dialogue, "There is no %s '%s'. ", ttt_move_noun(dialogue->game), dialogue->answer);
        give_help(dialogue);
        return;
    }
    uint64_t move = ttt_numbered_cells(game, number) & ttt_moves(game, present(dialogue));
    if (!move) {
        SAY(dialogue, game->gravity ? "Column %u is full.\n" : "Cell %u is taken.\n",
            (unsigned)number);
        return;
    }
    play(dialogue, ttt_first(move));
    reply(dialogue);
}

static void ask_move(struct dialogue *dialogue)
{
    SAY(dialogue, "Your move, %c: ", ttt_side_letter(dialogue->person));
    if (!hear(dialogue))
        return;
    if (answered(dialogue, "hint"))
        give_hint(dialogue);
    else if (answered(dialogue, "undo"))
        undo(dialogue);
    else if (answered(dialogue, "new"))
        dialogue->stage = CHOOSING;
    else if (answered(dialogue, "help") || answered(dialogue, "?") || !*dialogue->answer)
        give_help(dialogue);
    else
        try_move(dialogue);
}

static void ask_again(struct dialogue *dialogue)
{
    SAY(dialogue, "Play again? (yes, no or undo) ");
    if (!hear(dialogue))
        return;
    if (answered(dialogue, "no"))
        dialogue->stage = LEAVING;
    else if (answered(dialogue, "yes") || answered(dialogue, "new"))
        dialogue->stage = CHOOSING;
    else if (answered(dialogue, "undo"))
        undo(dialogue);
}

bool ttt_dialogue_run(struct ttt_player *player, const struct ttt_dialogue_settings *settings,
                      struct input *input, struct output *output, struct error *error)
{
    const struct ttt_game *game = ttt_player_game(player);
    struct dialogue dialogue = {player, game, settings, input, output, error, .stage = CHOOSING};
    SAY(&dialogue, "This is %s: %u in a row %s.\n", ttt_game_name(game).text, game->k,
        game->misere ? "loses" : "wins");
    give_help(&dialogue);
    while (dialogue.stage < LEAVING) {
        if (dialogue.stage == CHOOSING)
            start_game(&dialogue);
        else if (ttt_moves(game, present(&dialogue)))
            ask_move(&dialogue);
        else
            ask_again(&dialogue);
    }
    if (dialogue.stage == LEAVING)
        SAY(&dialogue, "Goodbye.\n");
    return dialogue.stage == LEAVING;
}
