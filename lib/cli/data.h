/* Finds the data folder: from the executable if it can, so that an installation can be moved. */
#ifndef BOARDTOOLS_CLI_DATA_H
#define BOARDTOOLS_CLI_DATA_H

/* Where `name` belongs in the data folder, whether it exists or not. The caller frees it. */
char *cli_data_path(const char *name);

void data_set_program(const char *invoked_as);

#endif
