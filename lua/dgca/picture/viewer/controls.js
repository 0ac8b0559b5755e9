// The buttons, the slider, the keys and the clock.
const byId = (id) => document.getElementById(id);
const lastFrame = run.frames.length - 1;
const COLD = 0.004;
const player = { playing: false, steppedAt: 0, heat: 1, stale: true, mouse: undefined, tapped: undefined };

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function show(frame) {
  const target = Math.max(0, Math.min(lastFrame, frame));
  player.heat = Math.max(player.heat, Math.abs(target - graph.frame) > 1 ? 1 : 0.5);
  seek(target);
  byId("slider").value = target;
  byId("status").textContent = [
    `step ${run.from + target}`,
    counted(graph.nodes.length, "node"),
    counted(graph.edges.length / 2 + graph.loops.length, "edge"),
  ].join(" · ");
  const note = run.notes[target];
  byId("note").textContent = note?.words ?? "";
  byId("note").className = note ? (note.is_edit ? "edit" : "ending") : "";
}

function setPlaying(playing) {
  player.playing = playing;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function togglePlaying() {
  if (!player.playing && graph.frame === lastFrame) show(0);
  player.steppedAt = performance.now();
  setPlaying(!player.playing);
}

function pauseAt(frame) {
  setPlaying(false);
  show(frame);
}

// Keeps the point under (x, y) where it is.
function zoom(factor, x = camera.width / 2, y = camera.height / 2) {
  const scale = Math.max(0.05, Math.min(400, camera.scale * factor));
  camera.x += (x - camera.width / 2) * (1 / camera.scale - 1 / scale);
  camera.y += (y - camera.height / 2) * (1 / camera.scale - 1 / scale);
  Object.assign(camera, { scale, follows: false });
  player.stale = true;
}

function describe(node) {
  const name = run.names[node] === undefined ? "" : ` (${run.names[node]})`;
  const parent = run.parentIds[node], born = run.born[node];
  const origin = parent ? `child of node ${parent}, born` : "put in";
  const history = born === 0 ? "from the seed" : `${origin} at step ${born}`;
  const state = run.stateNames[states[node] - 1] ?? `state ${states[node]}`;
  const now = run.last[node] < graph.frame ? "gone at this step" : state;
  return `node ${run.ids[node]}${name}\n${now}\n${history}`;
}

function showTip(node) {
  const tip = byId("tip");
  tip.hidden = node === undefined;
  if (tip.hidden) return;
  tip.textContent = describe(node);
  tip.style.left = `${Math.max(0, Math.min(screenX(node) + 16, camera.width - tip.offsetWidth))}px`;
  const parentIsBelow = ys[run.parents[node]] > ys[node]; // the tip must not hide it
  const top = screenY(node) + (parentIsBelow ? -20 - tip.offsetHeight : 20);
  tip.style.top = `${Math.max(0, Math.min(top, camera.height - tip.offsetHeight))}px`;
}

function tick(now) {
  const stay = run.rest && run.notes[graph.frame] ? 1000 * run.rest : 1000 / byId("speed").value;
  if (player.playing && now - player.steppedAt >= stay) {
    player.steppedAt = now;
    show(graph.frame + 1);
    setPlaying(graph.frame < lastFrame);
  }
  if (player.heat > COLD) {
    if (run.still) glide();
    else relax(player.heat);
    if (camera.follows) follow(0.15);
    player.heat *= 0.98;
  } else if (!player.stale) {
    return;
  }
  const chosen = chosenNode();
  paint(chosen);
  showTip(chosen);
  player.stale = false;
}

function fit() {
  camera.follows = player.stale = true;
  follow(1);
}

const keys = {
  " ": togglePlaying,
  ArrowLeft: () => pauseAt(graph.frame - 1),
  ArrowRight: () => pauseAt(graph.frame + 1),
  Home: () => pauseAt(0),
  End: () => pauseAt(lastFrame),
  "+": () => zoom(1.4),
  "=": () => zoom(1.4),
  "-": () => zoom(1 / 1.4),
  0: fit,
};

byId("play").onclick = togglePlaying;
byId("back").onclick = keys.ArrowLeft;
byId("forward").onclick = keys.ArrowRight;
byId("slider").oninput = (event) => pauseAt(Number(event.target.value));
byId("in").onclick = keys["+"];
byId("out").onclick = keys["-"];
byId("fit").onclick = fit;
// Space plays wherever the focus is. Enter still presses a button.
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
};
new ResizeObserver(() => {
  resize();
  if (camera.follows) follow(1);
  paint(chosenNode());
}).observe(canvas);

const largest = run.frames.reduce((most, frame) => Math.max(most, frame.states.length), 1);
const outline = run.frames.map((frame, i) => `${i / (lastFrame || 1)},${1 - frame.states.length / largest}`);
byId("sizes").firstChild.setAttribute("points", `0,1 ${outline.join(" ")} 1,1`);
const edits = Object.keys(run.notes).filter((frame) => run.notes[frame].is_edit);
byId("edits").setAttribute("d", edits.map((frame) => `M${frame / (lastFrame || 1)} 0v1`).join(""));
byId("slider").max = lastFrame;
resize();
show(0);
fit();
if (lastFrame > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) togglePlaying();
requestAnimationFrame(function loop(now) {
  tick(now);
  requestAnimationFrame(loop);
});
