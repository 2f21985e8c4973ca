// What the page adds to a level: ids, trails, and its events on the time line.

/**
 * @typedef {{id: number, x: number, y: number, state: number, facing: number, gear: number}} Lemming
 * @typedef {LevelEvent & {index: number}} PlacedEvent With the index of its frame.
 */

const LEMMING_FIELDS = 6, BODY_HEIGHT = 11, BODY_MIDDLE = 4;
const LABEL_LIMIT = 400, MARK_SPACING = 12, MARKER_SLOTS = 200;

const switches = {ids: data.ids, trails: data.trails};
const eventList = /** @type {HTMLSelectElement} */ (element("events"));
/** @type {PlacedEvent[]} */
const events = data.frames.flatMap((frame, index) =>
  (frame.events ?? []).map(event => ({...event, index})));

/** The marks of events, in a square of side 16. */
const SHAPES = {
  assign: "M8 0l8 8-8 8-8-8z",
  saved: "M1 16V7a7 7 0 0 1 14 0v9z",
  death: "M3 0l5 5 5-5 3 3-5 5 5 5-3 3-5-5-5 5-3-3 5-5-5-5z",
};

/** @param {number} index @returns {Lemming[]} */
function lemmingsOf(index) {
  const numbers = data.frames[index].lemmings ?? [], lemmings = [];
  for (let at = 0; at < numbers.length; at += LEMMING_FIELDS) {
    const [id, x, y, state, facing, gear] = numbers.slice(at, at + LEMMING_FIELDS);
    lemmings.push({id, x, y, state, facing, gear});
  }
  return lemmings;
}

/**
 * The place in the picture that lies so many cells above a foot.
 * @param {{x: number, y: number}} foot @param {number} [rise] @returns {[number, number]}
 */
const bodyPlace = ({x, y}, rise = BODY_MIDDLE) => [
  (x + 0.5 - Number(data.origin[0])) / Number(data.shrink),
  (y + 0.5 - rise - Number(data.origin[1])) / Number(data.shrink)];

/** @param {LevelEvent} event @returns {string} */
function describeEvent({kind, id, word}) {
  return `lemming ${id} ${{assign: `becomes a ${word}`, saved: "is saved", death: `dies: ${word}`}[kind]}`;
}

// Trails

/** The paths of all lemmings, or of one, as far as a frame. A step is kept once. */
class Trails {
  /** @param {number} [only] An id. */
  constructor(only) {
    this.only = only;
    this.restart(0);
  }

  /** @param {number} index @returns {void} */
  restart(index) {
    this.start = this.next = index;
    this.sure = new Path2D();
    this.guessed = new Path2D();
    /** @type {Map<number, {x: number, y: number, time: number}>} */
    this.lastSeen = new Map();
    this.steps = new Set();
  }

  /** @param {{id: number, x: number, y: number}} lemming @param {number} time @returns {void} */
  visit({id, x, y}, time) {
    if (this.only !== undefined && id !== this.only) return;
    const before = this.lastSeen.get(id);
    this.lastSeen.set(id, {x, y, time});
    if (!before || this.steps.has(`${before.x},${before.y},${x},${y}`)) return;
    this.steps.add(`${before.x},${before.y},${x},${y}`);
    const path = time - before.time > data.guessAfter ? this.guessed : this.sure;
    path.moveTo(...bodyPlace(before));
    path.lineTo(...bodyPlace({x, y}));
  }

  /** @param {number} index @returns {void} */
  reach(index) {
    if (index + 1 < this.next) this.restart(0);
    for (; this.next <= index; this.next++) {
      const frame = data.frames[this.next];
      if (frame.restart) this.restart(this.next);
      frame.events?.forEach(event => this.visit(event, event.time));
      lemmingsOf(this.next).forEach(lemming => this.visit(lemming, frame.time ?? 0));
    }
  }

  /** @param {number} ink @param {number} width In the page's pixels. @returns {void} */
  draw(ink, width) {
    const context = pen(board), unit = devicePixelRatio / drawn.scale;
    this.reach(shown.index);
    context.save();
    context.setTransform(drawn.scale, 0, 0, drawn.scale, drawn.left, drawn.top);
    Object.assign(context, {strokeStyle: data.palette[ink], lineWidth: width * unit, lineCap: "round"});
    context.stroke(this.sure);
    context.setLineDash([unit, 6 * unit]);
    context.stroke(this.guessed);
    context.restore();
  }
}

const allTrails = new Trails();
let ownTrail = new Trails(-1);

/**
 * The assignments and deaths so far. Those of one kind at about one place share a mark.
 * @returns {PlacedEvent[][]}
 */
function marksSoFar() {
  /** @type {Map<string, PlacedEvent[]>} */
  const marks = new Map();
  for (const event of events) {
    if (event.index > shown.index) break;
    if (event.index < allTrails.start || event.kind === "saved") continue;
    const key = `${event.word},${Math.trunc(event.x / MARK_SPACING)},${Math.trunc(event.y / MARK_SPACING)}`;
    if (!marks.get(key)?.push(event)) marks.set(key, [event]);
  }
  return [...marks.values()];
}

// Labels

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{box: Box, subject: Box, text: string, ink: number, filled: boolean}} Label */

/**
 * The free place that is nearest to the one above `subject`.
 * @param {Box} subject @param {number} width @param {number} height @param {Box[]} taken
 * @returns {Box | undefined}
 */
function freePlace(subject, width, height, taken) {
  const FARTHEST = 20, BELOW = 4, gap = devicePixelRatio;
  /** @param {Box} a @returns {boolean} */
  const isFree = a => a.x >= 0 && a.y >= 0 && a.x + width <= board.width &&
    a.y + height <= board.height && !taken.some(b =>
      a.x - 4 * gap < b.x + b.width && b.x < a.x + width + 4 * gap &&
      a.y < b.y + b.height && b.y < a.y + height);
  const middle = clamp(subject.x + (subject.width - width) / 2, 0, board.width - width);
  for (let cost = 0; cost <= FARTHEST; cost++)
    for (let side = -cost; side <= cost; side++) {
      const lines = cost - Math.abs(side), x = middle + side * (width / 2 + 2 * gap);
      const above = {x, y: subject.y - (lines + 1) * (height + gap), width, height};
      const below = {...above, y: subject.y + subject.height + gap + (lines - BELOW) * (height + gap)};
      if (isFree(above)) return above;
      if (lines >= BELOW && isFree(below)) return below;
    }
}

/** @param {Box} box @returns {boolean} */
const inView = box =>
  box.x + box.width > 0 && box.x < board.width && box.y + box.height > 0 && box.y < board.height;

/** @param {Lemming} lemming @returns {Box} */
function bodyBox(lemming) {
  const [x, y] = onCanvas(...bodyPlace(lemming, BODY_HEIGHT)), cell = drawn.scale / Number(data.shrink);
  return {x: x - 3.5 * cell, y, width: 7 * cell, height: BODY_HEIGHT * cell};
}

/** @param {LevelEvent} event @returns {Box} Where its mark was drawn. */
function drawMark(event) {
  const context = pen(board), side = 13 * devicePixelRatio, [x, y] = onCanvas(...bodyPlace(event));
  const shape = new Path2D(SHAPES[event.kind]);
  context.save();
  context.setTransform(side / 16, 0, 0, side / 16, x - side / 2, y - side / 2);
  Object.assign(context, {strokeStyle: data.palette[data.inks.dead], lineWidth: 4,
                          fillStyle: data.palette[event.ink]});
  context.stroke(shape);
  context.fill(shape);
  context.restore();
  return {x: x - side / 2, y: y - side / 2, width: side, height: side};
}

/** @param {PlacedEvent[]} mark @returns {string} */
function markText(mark) {
  const ids = mark.slice(0, 3).map(event => event.id).join(",");
  const more = mark.length > 3 ? ` +${mark.length - 3}` : "";
  return `#${ids}${more} ${mark[0].kind === "death" ? "dead: " : ""}${mark[0].word}`;
}

/** @type {Label[]} As they were last drawn. */
let labels = [];

/** @returns {void} */
function drawLabels() {
  const context = pen(board), ground = data.palette[data.inks.dead];
  context.lineWidth = devicePixelRatio;
  for (const {box, subject, ink} of labels) {
    context.strokeStyle = data.palette[ink];
    context.beginPath();
    context.moveTo(subject.x + subject.width / 2, subject.y + (box.y < subject.y ? 0 : subject.height));
    context.lineTo(box.x + box.width / 2, box.y + box.height / 2);
    context.stroke();
  }
  for (const {box, text, ink, filled} of labels) {
    context.fillStyle = filled ? data.palette[ink] : ground;
    context.fillRect(box.x, box.y, box.width, box.height);
    context.fillStyle = filled ? ground : data.palette[ink];
    context.fillText(text, box.x + box.width / 2, box.y + box.height * 0.54);
  }
}

/** @returns {void} */
function drawOverlay() {
  const context = pen(board), id = pointedLemming();
  /** @type {Box[]} */
  const taken = [];
  /** @param {Box} subject @param {string} text @param {number} ink @param {boolean} filled */
  const label = (subject, text, ink, filled) => {
    const width = context.measureText(text).width + 5 * devicePixelRatio;
    const box = freePlace(subject, width, 15 * devicePixelRatio, taken);
    if (box) taken.push(box), labels.push({box, subject, text, ink, filled});
  };
  labels = [];
  Object.assign(context, {font: `600 ${12 * devicePixelRatio}px system-ui, sans-serif`,
                          textAlign: "center", textBaseline: "middle"});
  if (switches.trails) allTrails.draw(data.inks.trail, 1.25);
  if (id !== undefined) (ownTrail = ownTrail.only === id ? ownTrail : new Trails(id)).draw(data.inks.text, 2.5);
  for (const [count, mark] of switches.trails ? marksSoFar().entries() : []) {
    const box = drawMark(mark[0]);
    if (count < LABEL_LIMIT / 4 && inView(box)) taken.push(box), label(box, markText(mark), mark[0].ink, false);
  }
  const seen = switches.ids ? lemmingsOf(shown.index).filter(lemming => inView(bodyBox(lemming))) : [];
  taken.push(...seen.slice(0, LABEL_LIMIT).map(bodyBox));
  for (const lemming of seen.slice(0, LABEL_LIMIT))
    label(bodyBox(lemming), String(lemming.id), data.states[lemming.state][1], true);
  drawLabels();
}

/** @param {"ids" | "trails"} name @returns {void} */
function toggle(name) {
  element(name).ariaPressed = String(switches[name] = !switches[name]);
  draw();
}

// The time line

/** @param {number} number Of an event. @returns {void} */
function jumpToEvent(number) {
  const event = events[number];
  if (!event) return;
  stopAt(event.index);
  eventList.value = String(number);
  pin({event});
  reveal(...bodyPlace(event));
}

/** @param {1 | -1} direction @returns {void} */
function jumpToNextEvent(direction) {
  const current = pinned?.event?.index === shown.index ? events.indexOf(pinned.event) : -1;
  if (current >= 0) jumpToEvent(current + direction);
  else if (direction > 0) jumpToEvent(events.findIndex(event => event.index >= shown.index));
  else jumpToEvent(events.findLastIndex(event => event.index <= shown.index));
}

/**
 * A marker stands for the events of one kind that fall on one spot, and each click goes to the
 * next of them. The list is the way for the keyboard.
 * @param {number[]} numbers @returns {HTMLElement}
 */
function makeMarker(numbers) {
  const first = events[numbers[0]], marker = make("button");
  const icon = /** @type {SVGElement} */ (element("step").firstElementChild?.cloneNode(true));
  icon.firstElementChild?.setAttribute("d", SHAPES[first.kind]);
  marker.append(icon);
  marker.title = `frame ${first.time}: ${describeEvent(first)}` +
                 (numbers.length > 1 ? `, and ${numbers.length - 1} more` : "");
  marker.className = first.kind;
  marker.tabIndex = -1;
  Object.assign(marker.style, {left: `${100 * first.index / last}%`, color: data.palette[first.ink],
                               zIndex: ["saved", "assign", "death"].indexOf(first.kind)});
  marker.addEventListener("click", () => {
    jumpToEvent(numbers[(numbers.indexOf(Number(eventList.value || -1)) + 1) % numbers.length]);
    marker.blur();
  });
  return marker;
}

/** @returns {void} */
function startLevel() {
  /** @type {Map<string, number[]>} */
  const spots = new Map();
  element("lemming-controls").hidden = data.world !== "lemmings" ||
    !(events.length || data.frames.some(frame => frame.lemmings?.length));
  element("ids").ariaPressed = String(switches.ids);
  element("trails").ariaPressed = String(switches.trails);
  eventList.hidden = !events.length;
  eventList.addEventListener("change", () => eventList.value && jumpToEvent(Number(eventList.value)));
  events.forEach((event, number) => {
    const spot = `${event.kind} ${Math.round(MARKER_SLOTS * event.index / last)}`;
    if (!spots.get(spot)?.push(number)) spots.set(spot, [number]);
    eventList.add(new Option(`${event.time}: ${describeEvent(event)}`, String(number)));
  });
  element("markers").append(...[...spots.values()].map(makeMarker));
}
