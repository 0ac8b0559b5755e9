// The graph at one frame. Nodes are numbered in the order they appear, and each lives from its
// `first` frame to its `last`. A frame lists its nodes' states, and the two ends of each new edge.
const total = run.ids.length;
const xs = new Float64Array(total);
const ys = new Float64Array(total);
const states = new Uint16Array(total);
const degrees = new Uint32Array(total);
// Where a note tells of nodes that went, they stay for that frame as ghosts, held by their old edges.
const graph = { frame: -1, nodes: [], edges: [], loops: [], ghosts: [], lostEdges: [], bodies: [] };

// A child starts on its parent. A node with none starts where the page was told to put it.
function place(node) {
  const parent = run.parents[node];
  const [x, y] = parent >= 0 ? [xs[parent], ys[parent]] : run.places[node];
  const angle = node * 2.39996; // the golden angle, so that siblings set off different ways
  xs[node] = x + 0.05 * Math.cos(angle);
  ys[node] = y + 0.05 * Math.sin(angle);
}

// Pairs of nodes, one after the other.
function edgesAt(frame) {
  const since = run.rewired.findLast((start) => start <= frame); // earlier edges were all replaced
  const edges = [], loops = [];
  for (const { edges: ends } of run.frames.slice(since, frame + 1)) {
    for (let i = 0; i < ends.length; i += 2) {
      const from = ends[i], to = ends[i + 1];
      if (run.last[from] < frame || run.last[to] < frame) continue;
      if (from === to) loops.push(from);
      else edges.push(from, to);
    }
  }
  return { edges, loops };
}

function findGhosts(frame) {
  graph.ghosts = run.notes[frame]?.gone ?? [];
  const gone = new Set(graph.ghosts), old = gone.size ? edgesAt(frame - 1).edges : [];
  graph.lostEdges = old.filter((node, i) => gone.has(node) || gone.has(old[i ^ 1]));
  graph.bodies = graph.nodes.concat(graph.ghosts);
}

function seek(frame) {
  graph.nodes = [];
  for (let node = 0; node < total && run.first[node] <= frame; node++) {
    if (run.first[node] > graph.frame) place(node);
    if (run.last[node] < frame) continue;
    states[node] = run.frames[frame].states[graph.nodes.length];
    graph.nodes.push(node);
  }
  Object.assign(graph, edgesAt(frame), { frame });
  findGhosts(frame);
  degrees.fill(0);
  for (const node of graph.edges.concat(graph.lostEdges)) degrees[node]++;
}
