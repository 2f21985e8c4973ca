/* Lets an operand be a folder of files. */
#ifndef BOARDTOOLS_CLI_FOLDERS_H
#define BOARDTOOLS_CLI_FOLDERS_H

#include "cli/cli.h"

/* As cli_each_input, but a folder stands for its files that end in `suffix`, or in that and ".gz",
 * in the order of their names. A folder with none is trouble. */
void cli_each_input_or_folder(char **paths, const char *suffix, cli_handler *handle, void *context);

#endif
