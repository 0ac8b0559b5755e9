// What the pictures need from the engine: places for nodes, and the programs that draw.
#include "bind/format/csv.h"
#include "bind/graph/graph.h"
#include "picture/gnuplot.h"
#include "picture/layout.h"
#include "picture/render.h"

static void release_film(void *film) { spool_close(&((Film *)film)->frames); }

static int push_places(lua_State *L, const Point *points, uint32_t count) {
  for (int axis = 0; axis < 2; axis++) {
    push_list(L, count, 0);
    for (uint32_t node = 0; node < count; node++)
      put_number(L, node, axis ? points[node].y : points[node].x);
  }
  return 2;
}

static int layout(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  double aspect = value_number(L, 2, "aspect", 0.001, 1000);
  double spacing = lua_isnoneornil(L, 3) ? 0.7 : value_number(L, 3, "spacing", 0.1, 1);
  Point *points = push_scratch(L, graph->size, sizeof *points);
  check(L, layout_graph(graph, aspect, spacing, points));
  return push_places(L, points, graph->size);
}

static int settle(lua_State *L) {
  const Graph *graph = check_graph(L, 1);
  value_list(L, 2, "xs");
  value_list(L, 3, "ys");
  size_t count = value_list(L, 4, "loose");
  Point *points = push_scratch(L, graph->size, sizeof *points);
  bool *pinned = push_scratch(L, graph->size, sizeof *pinned);
  for (uint32_t node = 0; node < graph->size; node++) {
    points[node] = (Point){item_number(L, 2, node, "xs", -1e15, 1e15),
                           item_number(L, 3, node, "ys", -1e15, 1e15)};
    pinned[node] = true;
  }
  for (size_t i = 0; i < count; i++)
    pinned[item_integer(L, 4, i, "loose", 1, graph->size) - 1] = false;
  check(L, layout_settle(graph, pinned, points));
  return push_places(L, points, graph->size);
}

// A missing program gives nil and the message, since an experiment goes on without its pictures.
static int push_missing(lua_State *L, Status status) {
  if (status != STATUS_MISSING) raise_status(L, status);
  lua_pushnil(L);
  lua_pushstring(L, status_message());
  return 2;
}

static int return_output(lua_State *L, Status status, const Text *output) {
  if (status) return push_missing(L, status);
  lua_pushlstring(L, output->bytes, output->size);
  return 1;
}

static int gnuplot(lua_State *L) {
  const char *program = value_string(L, 1, "program");
  Text *output = push_text(L);
  return return_output(L, gnuplot_run(program, output), output);
}

static int render(lua_State *L) {
  const char *svg = value_string(L, 1, "svg");
  StillFormat format = value_choice(L, 2, "format", (const char *[]){"png", "pdf", NULL});
  Text *output = push_text(L);
  return return_output(L, render_still(svg, format, output), output);
}

static int film(lua_State *L) {
  lua_Integer count = value_integer(L, 2, "count", 1, LUA_MAXINTEGER);
  FilmFormat format = value_choice(L, 3, "format", (const char *[]){"gif", "mp4", "webm", NULL});
  double rate = value_number(L, 4, "rate", 0.01, 50);
  Film *made = push_temporary(L, sizeof *made, release_film);
  *made = (Film){.format = format, .rate = rate};
  for (lua_Integer frame = 1; frame <= count; frame++) {
    lua_pushvalue(L, 1);
    lua_pushinteger(L, frame);
    lua_call(L, 1, 2);
    int length = (int)value_integer(L, -1, "length", 1, 1000);
    Status status = film_add(made, value_string(L, -2, "frame"), length);
    if (status) return push_missing(L, status);
    lua_pop(L, 2);
  }
  Text *output = push_text(L);
  return return_output(L, film_finish(made, output), output);
}

void bind_picture(lua_State *L) {
  library_add(L, "internal.picture",
              (luaL_Reg[]){{"layout", layout},
                           {"settle", settle},
                           {"gnuplot", gnuplot},
                           {"render", render},
                           {"film", film},
                           {0}});
}
