// Pointing: what is under the mouse, a tap or the keyboard's cursor, and the words for it.

/**
 * @typedef {object} Subject It has one of these.
 * @property {number} [lemming] An id.
 * @property {PlacedEvent} [event]
 * @property {[number, number]} [pixel] Of the picture.
 *
 * @typedef {object} Finding
 * @property {string} text
 * @property {[number, number, number, number]} [box] To outline, in the picture's pixels.
 */

/** @type {Subject | null} Chosen by a tap or a key. It stays while the boards change. */
let pinned = null;
/** @type {PointerEvent | null} */
let mouse = null;

/** A lemming within reach comes before the cell. @param {PointerEvent} event @returns {Subject | null} */
function subjectAt(event) {
  const frame = board.getBoundingClientRect(), perPixel = devicePixelRatio / drawn.scale;
  const x = (event.clientX - frame.left) * perPixel - drawn.left / drawn.scale;
  const y = (event.clientY - frame.top) * perPixel - drawn.top / drawn.scale;
  let reach = Math.max((event.pointerType === "touch" ? 22 : 8) * perPixel, 6 / Number(data.shrink));
  let nearest;
  for (const lemming of lemmingsOf(shown.index)) {
    const [bodyX, bodyY] = bodyPlace(lemming, BODY_HEIGHT / 2);
    const distance = Math.hypot(bodyX - x, bodyY - y);
    if (distance < reach) reach = distance, nearest = lemming.id;
  }
  if (nearest !== undefined) return {lemming: nearest};
  const inside = x >= 0 && y >= 0 && x < data.width && y < data.height;
  return inside ? {pixel: [Math.floor(x), Math.floor(y)]} : null;
}

/** The mouse's, unless that is a mere cell and a lemming or an event is pinned.
 * @returns {Subject | null} */
function subject() {
  const hovered = mouse && subjectAt(mouse);
  return hovered && !(hovered.pixel && pinned && !pinned.pixel) ? hovered : pinned;
}

/** @returns {number | undefined} */
const pointedLemming = () => subject()?.lemming ?? subject()?.event?.id;

/** @param {{x: number, y: number}} foot @returns {[number, number, number, number]} */
function boxAroundBody(foot) {
  const [x, y] = bodyPlace(foot, BODY_HEIGHT + 0.5), cell = 1 / Number(data.shrink);
  return [x - 5.5 * cell, y, 11 * cell, (BODY_HEIGHT + 1) * cell];
}

/** @param {PlacedEvent} event @returns {Finding} */
function findEvent(event) {
  return {text: `frame ${event.time}: ${describeEvent(event)}, at ${event.x},${event.y}`,
          box: boxAroundBody(event)};
}

/** @param {number} id @returns {Finding} */
function findLemming(id) {
  const lemming = lemmingsOf(shown.index).find(each => each.id === id);
  if (!lemming) {
    const end = events.findLast(event => event.id === id && event.index <= shown.index);
    return end && end.kind !== "assign" ? findEvent(end) : {text: `lemming ${id} is not out`};
  }
  const words = [data.states[lemming.state][0], lemming.facing > 0 ? "right" : "left",
                 lemming.gear & 1 && "climber", lemming.gear & 2 && "floater"];
  return {text: `lemming ${id}: ${words.filter(Boolean).join(", ")}, at ${lemming.x},${lemming.y}`,
          box: boxAroundBody(lemming)};
}

/** Coordinates may be too large for a Number. @param {[number, number]} pixel @returns {Finding} */
function findCell(pixel) {
  const {moved, torus} = data.frames[shown.index];
  const place = pixel.map((offset, axis) => {
    const cell = BigInt(data.origin[axis]) + BigInt(offset) * BigInt(data.shrink) + BigInt(moved?.[axis] ?? 0);
    if (!torus) return cell;
    const side = BigInt(torus[axis]);
    return ((cell + side / 2n) % side + side) % side - side / 2n;
  });
  const name = data.inkNames[inkOfPixel[pixel[1] * data.width + pixel[0]]];
  const text = data.shrink === "1" ? `cell ${place}${name ? `: ${name}` : ""}`
                                   : `${data.shrink} x ${data.shrink} cells from ${place}`;
  return {text, box: [...pixel, 1, 1]};
}

/** @param {[number, number]} pixel @param {NonNullable<Frame["board"]>} layout @returns {Finding} */
function findSquare([x, y], [left, top, side, columns, rows]) {
  const column = clamp(Math.floor((x - left) / side), 0, columns - 1);
  const row = clamp(Math.floor((y - top) / side), 0, rows - 1);
  return {text: `cell ${row * columns + column + 1}: column ${column + 1}, row ${row + 1}`,
          box: [left + column * side, top + row * side, side, side]};
}

/** Across counts for more than up, so that the whole curve can be read by moving along it.
 * @param {[number, number]} pixel @param {NonNullable<Frame["samples"]>} samples @returns {Finding} */
function findSample([x, y], samples) {
  /** @param {[number, number, string]} sample @returns {number} */
  const distance = sample => Math.abs(sample[0] - x) + Math.abs(sample[1] - y) / 20;
  const [left, top, text] = samples.reduce((a, b) => distance(b) < distance(a) ? b : a);
  return {text, box: [left - 8, top - 8, 17, 17]};
}

/** @param {Subject} wanted @returns {Finding} */
function find({lemming, event, pixel}) {
  const frame = data.frames[shown.index];
  if (event) return event.index === shown.index ? findEvent(event) : findLemming(event.id);
  if (!pixel) return findLemming(lemming ?? 0);
  if (frame.samples) return findSample(pixel, frame.samples);
  return frame.board ? findSquare(pixel, frame.board) : findCell(pixel);
}

/** @returns {void} */
function drawPointed() {
  const context = pen(board), wanted = subject(), {text, box} = wanted ? find(wanted) : {text: ""};
  if (element("pointed").textContent !== text) element("pointed").textContent = text;
  if (!box) return;
  const [x, y] = onCanvas(box[0], box[1]), margin = 1.5 * devicePixelRatio;
  context.strokeStyle = data.palette[data.inks.outline];
  context.lineWidth = margin;
  context.strokeRect(x - margin, y - margin, box[2] * drawn.scale + 2 * margin,
                     box[3] * drawn.scale + 2 * margin);
}

/** @param {PointerEvent | null} event @returns {void} */
function hover(event) {
  mouse = event;
  draw();
}

/** @param {Subject | null} wanted @returns {void} */
function pin(wanted) {
  pinned = wanted;
  mouse = null;
  draw();
}

/** The first press shows the cursor in the middle. @param {number} dx @param {number} dy @returns {void} */
function moveCursor(dx, dy) {
  const step = pinned?.pixel ? data.frames[shown.index].board?.[2] ?? (smooth ? 8 : 1) : 0;
  const [x, y] = pinned?.pixel ?? [Math.floor(view.x), Math.floor(view.y)];
  /** @type {[number, number]} */
  const pixel = [clamp(x + dx * step, 0, data.width - 1), clamp(y + dy * step, 0, data.height - 1)];
  pin({pixel});
  reveal(...pixel);
}

/** @param {1 | -1} direction @returns {void} */
function pinNextLemming(direction) {
  const lemmings = lemmingsOf(shown.index), id = pointedLemming();
  if (direction < 0) lemmings.reverse();
  const next = lemmings.find(each => id === undefined || (each.id - id) * direction > 0) ?? lemmings[0];
  if (!next) return;
  pin({lemming: next.id});
  reveal(...bodyPlace(next));
}
