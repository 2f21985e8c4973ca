/* The library's public interface: these headers, and those that they include, are installed.
 * boardtools(3) is the guide to them. */
#ifndef BOARDTOOLS_H
#define BOARDTOOLS_H

#ifdef __cplusplus
extern "C" {
#endif

#include "lem/level/level.h"
#include "lem/sim/run.h"
#include "life/cells/canvas.h"
#include "life/engine/universe.h"
#include "life/format/format.h"
#include "life/format/stream.h"
#include "life/rule/store.h"
#include "life/soup.h"
#include "ttt/hex.h"
#include "ttt/play/player.h"

#ifdef __cplusplus
}
#endif

#endif
