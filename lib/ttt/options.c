#include "ttt/options.h"

#include <string.h>

#include "ttt/board.h"

const char *ttt_side_name(size_t index)
{
    return index == TTT_X ? "x" : index == TTT_O ? "o" : NULL;
}

bool option_game(const struct cli_option *option, const char *text, struct error *error)
{
    return ttt_game_parse(option->value, text, strlen(text), error);
}

bool option_side(const struct cli_option *option, const char *text, struct error *error)
{
    size_t index;
    if (!cli_choice(&(struct cli_option){.value = &index, .choice = ttt_side_name}, text, error))
        return false;
    *(enum ttt_side *)option->value = (enum ttt_side)index;
    return true;
}
