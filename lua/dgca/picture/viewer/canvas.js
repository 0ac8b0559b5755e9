// Paints the graph as the camera sees it.
const canvas = document.getElementById("canvas");
const pen = canvas.getContext("2d", { alpha: false });
const camera = { x: 0, y: 0, scale: 60, follows: true };
const MOST_ARROWHEADS = 5000, ALARM = "#b3261e";

const screenX = (node) => (xs[node] - camera.x) * camera.scale + camera.width / 2;
const screenY = (node) => (ys[node] - camera.y) * camera.scale + camera.height / 2;
const RADIUS = run.wrap ? (run.showsEdges ? 0.3 : 0.48) : 0.22; // of an edge; more on a grid
const nodeRadius = () => Math.max(2.2, Math.min(16, RADIUS * camera.scale));

function resize() {
  camera.width = canvas.clientWidth;
  camera.height = canvas.clientHeight;
  canvas.width = camera.width * devicePixelRatio;
  canvas.height = camera.height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
}

function boxRound(places) {
  let left = Infinity, right = -Infinity, top = Infinity, bottom = -Infinity;
  for (const [x, y] of places) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, right, top, bottom };
}
const stillBox = run.still && boxRound(Object.values(run.places));

// Moves the camera a share of the way to where it sees every node.
function follow(share) {
  if (graph.bodies.length === 0) return;
  const { left, right, top, bottom } = stillBox || boxRound(graph.bodies.map((node) => [xs[node], ys[node]]));
  const fits = Math.min(camera.width / (right - left + 2), camera.height / (bottom - top + 2));
  camera.x += share * ((left + right) / 2 - camera.x);
  camera.y += share * ((top + bottom) / 2 - camera.y);
  camera.scale += share * (Math.min(0.95 * fits, 60) - camera.scale);
}

// On a grid, an edge from one side to the other goes round the back, and is seen only at its ends.
function offset(along, from, to, reach) {
  const distance = along[to] - along[from];
  return camera.scale * (Math.abs(distance) > reach ? -Math.sign(distance) : distance);
}
const offsetX = (from, to) => offset(xs, from, to, run.wrap?.across);
const offsetY = (from, to) => offset(ys, from, to, run.wrap?.down);

function addLine(from, to) {
  const dx = offsetX(from, to), dy = offsetY(from, to), part = run.wrap ? 0.5 : 1;
  pen.moveTo(screenX(from), screenY(from));
  pen.lineTo(screenX(from) + part * dx, screenY(from) + part * dy);
  if (!run.wrap) return;
  pen.moveTo(screenX(to), screenY(to));
  pen.lineTo(screenX(to) - part * dx, screenY(to) - part * dy);
}

function addArrowhead(from, to, radius) {
  const dx = offsetX(from, to), dy = offsetY(from, to);
  const length = Math.sqrt(dx * dx + dy * dy), size = Math.min(10, radius + 1);
  if (length < 2 * radius + size) return;
  const x = screenX(to) - (dx / length) * radius, y = screenY(to) - (dy / length) * radius;
  const alongX = (dx / length) * size, alongY = (dy / length) * size;
  pen.moveTo(x, y);
  pen.lineTo(x - alongX - 0.36 * alongY, y - alongY + 0.36 * alongX);
  pen.lineTo(x - alongX + 0.36 * alongY, y - alongY - 0.36 * alongX);
}

function addCircle(x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

// Many short paths are far quicker to paint than one long one.
function inBatches(count, add, paint) {
  for (let start = 0; start < count; start += 16) {
    pen.beginPath();
    for (let i = start; i < Math.min(count, start + 16); i++) add(i);
    paint();
  }
}

// Only those in sight count towards the limit, so a large graph has them once zoomed in.
function paintArrowheads(edges, radius) {
  const seen = [];
  for (let i = 0; i < edges.length; i += 2) {
    const x = screenX(edges[i + 1]), y = screenY(edges[i + 1]);
    if (x > -radius && x < camera.width + radius && y > -radius && y < camera.height + radius) seen.push(i);
  }
  if (seen.length > MOST_ARROWHEADS) return;
  pen.globalAlpha = Math.max(pen.globalAlpha, 0.5);
  inBatches(seen.length, (i) => addArrowhead(edges[seen[i]], edges[seen[i] + 1], radius), () => pen.fill());
}

function paintEdges(radius) {
  const { edges, loops } = graph, count = edges.length / 2, stroke = () => pen.stroke();
  pen.strokeStyle = pen.fillStyle = "#757e8d";
  pen.lineWidth = 1 / (radius < 6 ? devicePixelRatio : 1);
  pen.globalAlpha = Math.max(0.08, Math.min(0.8, (2 * graph.nodes.length + 20) / (count + 1)));
  inBatches(count, (i) => addLine(edges[2 * i], edges[2 * i + 1]), stroke);
  if (radius > 3) {
    inBatches(loops.length, (i) => {
      addCircle(screenX(loops[i]) + 0.8 * radius, screenY(loops[i]) - 0.8 * radius, 0.7 * radius);
    }, stroke);
  }
  const isFineGrid = run.wrap && camera.scale < 30;
  if (radius > 4 && !isFineGrid) paintArrowheads(edges, radius);
  pen.globalAlpha = 1;
}

function addCross(x, y, arm) {
  pen.moveTo(x - arm, y - arm);
  pen.lineTo(x + arm, y + arm);
  pen.moveTo(x + arm, y - arm);
  pen.lineTo(x - arm, y + arm);
}

// A cross for each node that went. One that went as it was born has its cross by its parent.
function paintGhosts(radius) {
  const { ghosts, lostEdges } = graph, parents = run.notes[graph.frame]?.unseen ?? [];
  const stroke = () => pen.stroke(), arm = 0.7 * radius, aside = 1.5 * radius;
  pen.strokeStyle = ALARM;
  pen.globalAlpha = 0.15;
  if (run.showsEdges) inBatches(lostEdges.length / 2, (i) => addLine(lostEdges[2 * i], lostEdges[2 * i + 1]), stroke);
  pen.globalAlpha = 1;
  pen.lineWidth = Math.max(1.5, 0.4 * arm);
  inBatches(ghosts.length, (i) => addCross(screenX(ghosts[i]), screenY(ghosts[i]), arm), stroke);
  inBatches(parents.length, (i) => addCross(screenX(parents[i]) + aside, screenY(parents[i]) + aside, arm), stroke);
}

function paintRing(node, radius, dashes) {
  pen.strokeStyle = "#22272e";
  pen.lineWidth = 2;
  pen.setLineDash(dashes);
  pen.beginPath();
  addCircle(screenX(node), screenY(node), radius + 3);
  pen.stroke();
  pen.setLineDash([]);
}

// `chosen` is ringed, and so is its parent while that lives.
function paint(chosen) {
  const radius = nodeRadius();
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, camera.width, camera.height);
  if (run.showsEdges) paintEdges(radius);
  paintGhosts(radius);
  for (const node of graph.nodes) {
    pen.fillStyle = run.colours[states[node] - 1];
    pen.beginPath();
    pen.arc(screenX(node), screenY(node), radius, 0, 2 * Math.PI);
    pen.fill();
  }
  if (chosen === undefined) return;
  paintRing(chosen, radius, []);
  if (run.last[run.parents[chosen]] >= graph.frame) paintRing(run.parents[chosen], radius, [3, 3]);
}
