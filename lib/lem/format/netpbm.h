/* Netpbm pictures (P1 to P6) as terrain. */
#ifndef BOARDTOOLS_LEM_FORMAT_NETPBM_H
#define BOARDTOOLS_LEM_FORMAT_NETPBM_H

#include "base/input_internal.h"
#include "life/cells/cells_internal.h"

/* Looks at the first bytes, and leaves them unread. */
bool lem_netpbm_sniff(struct input *input, bool *is_netpbm, struct error *error);
/* The pixels that are darker than half, with the corner at (0,0). NULL on failure. */
struct cells *lem_netpbm_read(struct input *input, struct error *error);

#endif
