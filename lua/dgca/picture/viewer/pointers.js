// The mouse and fingers on the canvas. One pointer drags, and two pinch. A mouse chooses the node
// under it; a tap chooses one until the next tap.
const pressed = new Map(); // by pointer: where it is, and how far it has come
const TAP_TRAVEL = 8, MOUSE_REACH = 5, FINGER_REACH = 18; // pixels

function placeOf(event) {
  const box = canvas.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

function nodeUnder({ x, y }, reach) {
  let nearest, least = nodeRadius() + reach;
  for (const node of graph.bodies) {
    const distance = Math.hypot(screenX(node) - x, screenY(node) - y);
    if (distance < least) [nearest, least] = [node, distance];
  }
  return nearest;
}

function chosenNode() {
  if (player.mouse) return nodeUnder(player.mouse, MOUSE_REACH);
  return graph.bodies.includes(player.tapped) ? player.tapped : undefined;
}

// The middle of the pointers that are down, and the distance between the first two.
function grip() {
  const [a, b = a] = pressed.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
}

function drag(pointer, place) {
  const before = grip();
  pointer.travel += Math.hypot(place.x - pointer.x, place.y - pointer.y);
  Object.assign(pointer, place);
  if (pointer.travel < TAP_TRAVEL) return;
  const after = grip();
  camera.x -= (after.x - before.x) / camera.scale;
  camera.y -= (after.y - before.y) / camera.scale;
  zoom(before.span > 0 && after.span > 0 ? after.span / before.span : 1, after.x, after.y);
}

canvas.onpointerdown = (event) => {
  pressed.set(event.pointerId, { ...placeOf(event), travel: 0 });
  if (pressed.size > 1) for (const pointer of pressed.values()) pointer.travel = Infinity;
  // A drag goes on beyond the canvas, as a finger's does by itself.
  if (event.pointerType !== "touch") canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  if (pressed.has(event.pointerId)) drag(pressed.get(event.pointerId), placeOf(event));
  player.mouse = event.pointerType === "touch" ? undefined : placeOf(event);
  player.stale = true;
};
canvas.onpointerup = (event) => {
  if (event.pointerType === "touch" && pressed.get(event.pointerId)?.travel < TAP_TRAVEL) {
    player.tapped = nodeUnder(placeOf(event), FINGER_REACH);
  }
  pressed.delete(event.pointerId);
  player.stale = true;
};
canvas.onpointerleave = canvas.onpointercancel = (event) => {
  pressed.delete(event.pointerId);
  Object.assign(player, { mouse: undefined, stale: true });
};
canvas.onwheel = (event) => {
  event.preventDefault();
  const { x, y } = placeOf(event);
  zoom(Math.exp(-0.002 * event.deltaY), x, y);
};
canvas.ondblclick = fit;
