// dgca.internal.limits: the engine's limits that the product's Lua also checks, by the same names.
#include "bind/support/object.h"
#include "control/episodes.h"
#include "format/rows.h"
#include "grammar/signature.h"
#include "growth/law.h"
#include "parallel/workers.h"
#include "reservoir/task.h"

#define SHARE(limit) _Generic(limit, double : set_number, default : set_integer)(L, #limit, limit)

void bind_limits(lua_State *L) {
  library_push(L, "internal.limits");
  SHARE(MAX_CHANNELS);
  SHARE(MAX_CLASSES);
  SHARE(MAX_COLUMNS);
  SHARE(MAX_EDGES);
  SHARE(MAX_EPISODES);
  SHARE(MAX_LAYER_WIDTH);
  SHARE(MAX_NESTING);
  SHARE(MAX_NETWORK_NODES);
  SHARE(MAX_NODES);
  SHARE(MAX_PORTS);
  SHARE(MAX_SAMPLES);
  SHARE(MAX_SIGNAL);
  SHARE(MAX_STATES);
  SHARE(MAX_STATE_COUNT);
  SHARE(MAX_STEPS);
  SHARE(MAX_STRETCHES);
  SHARE(MAX_TASK_STEPS);
  SHARE(MAX_WEIGHT);
  SHARE(MAX_WORKERS);
  lua_pop(L, 1);
}
