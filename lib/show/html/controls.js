// Playing, and what the buttons, the keys and the fingers do.

const clock = {request: 0, due: 0};

/** @returns {number} Milliseconds a frame. */
const interval = () => 1000 / Number(speed.value);

/** @param {number} now @returns {void} */
function tick(now) {
  clock.request = requestAnimationFrame(tick);
  if (now < clock.due) return;
  clock.due = Math.max(clock.due, now - 100); // A hidden or slow page does not race to catch up.
  const steps = 1 + Math.floor((now - clock.due) / interval());
  clock.due += steps * interval();
  seek(shown.index === last ? 0 : shown.index + steps);
}

/** @param {boolean} playing @returns {void} */
function play(playing) {
  cancelAnimationFrame(clock.request);
  clock.request = playing && last > 0 ? requestAnimationFrame(tick) : 0;
  clock.due = performance.now() + interval();
  element("play").setAttribute("aria-label", clock.request ? "Pause" : "Play");
  element("play-icon").setAttribute("d", clock.request ? "M3 2h4v12H3zM9 2h4v12H9z" : "M4 2v12l10-6z");
}

/** @param {number} index @returns {void} */
function stopAt(index) {
  play(false);
  seek(index);
}

/** @param {number} notches @returns {void} */
function hasten(notches) {
  speed.selectedIndex = clamp(speed.selectedIndex + notches, 0, speed.length - 1);
  play(clock.request !== 0);
}

const PAN_STEP = 60;

/** @type {Record<string, () => void>} By the id of a button. */
const buttons = {
  "play": () => play(!clock.request),
  "back": () => stopAt(shown.index - 1),
  "step": () => stopAt(shown.index + 1),
  "zoom-in": () => zoom(1.5),
  "zoom-out": () => zoom(1 / 1.5),
  "fit": fit,
  "ids": () => toggle("ids"),
  "trails": () => toggle("trails"),
};

/** @type {Record<string, () => void>} */
const keys = {
  " ": buttons["play"],
  "ArrowLeft": buttons["back"], ",": buttons["back"],
  "ArrowRight": buttons["step"], ".": buttons["step"],
  "Home": () => stopAt(0), "End": () => stopAt(last),
  "+": buttons["zoom-in"], "=": buttons["zoom-in"], "-": buttons["zoom-out"], "0": fit,
  "[": () => hasten(-1), "]": () => hasten(1),
  "Shift ArrowLeft": () => pan(-PAN_STEP, 0), "Shift ArrowRight": () => pan(PAN_STEP, 0),
  "Shift ArrowUp": () => pan(0, -PAN_STEP), "Shift ArrowDown": () => pan(0, PAN_STEP),
  "w": () => moveCursor(0, -1), "a": () => moveCursor(-1, 0),
  "s": () => moveCursor(0, 1), "d": () => moveCursor(1, 0),
  "W": () => moveCursor(0, -10), "A": () => moveCursor(-10, 0),
  "S": () => moveCursor(0, 10), "D": () => moveCursor(10, 0),
  "Escape": () => pin(null),
  ...data.world === "lemmings" && {
    "i": buttons["ids"], "t": buttons["trails"],
    "l": () => pinNextLemming(1), "k": () => pinNextLemming(-1),
    "n": () => jumpToNextEvent(1), "p": () => jumpToNextEvent(-1),
  },
};

/** @returns {void} */
function writeKeys() {
  const moving = last > 0, level = data.world === "lemmings";
  /** @type {[boolean, string, string][]} */
  const rows = [
    [moving, "Space", "play or pause"], [moving, "← →", "step"], [moving, "Home End", "first, last"],
    [moving, "[ ]", "slower, faster"], [true, "+ - 0", "zoom, fit"], [true, "Shift arrows", "pan"],
    [true, "W A S D", "point (ten times as far with Shift)"], [true, "Escape", "stop pointing"],
    [level, "L K", "next, previous lemming"], [level, "N P", "next, previous event"],
    [level, "I", "ids"], [level, "T", "trails"],
  ];
  for (const [wanted, names, effect] of rows)
    if (wanted) element("keys").append(make("div", make("dt", names), " ", make("dd", effect)));
}

/** @param {KeyboardEvent} event @returns {void} */
function press(event) {
  const action = (event.shiftKey && keys[`Shift ${event.key}`]) || keys[event.key];
  const taken = event.target instanceof Element &&
                event.target.matches(event.key === " " ? "button, summary, select" : "select");
  if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

/** @type {Map<number, PointerEvent>} Where each finger, or the held mouse, was last. */
const pointers = new Map();

const TAP_SLOP = 8; // A press that moves further is a drag.
let travel = 0; // of the present press

/** @param {PointerEvent} event @returns {void} */
function pointerDown(event) {
  pointers.set(event.pointerId, event);
  board.setPointerCapture(event.pointerId);
  travel = pointers.size > 1 ? Infinity : 0;
}

/** One pointer drags, two pinch, and a free mouse points.
 * @param {PointerEvent} event @returns {void} */
function pointerMove(event) {
  const before = pointers.get(event.pointerId);
  if (!before) return hover(event);
  pointers.set(event.pointerId, event);
  travel += Math.hypot(before.clientX - event.clientX, before.clientY - event.clientY);
  const other = [...pointers.values()].find(pointer => pointer !== event);
  if (!other) return pan(before.clientX - event.clientX, before.clientY - event.clientY);
  /** @param {PointerEvent} from @returns {number} */
  const span = from => 1 + Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY);
  zoom(span(event) / span(before), other);
}

/** @returns {void} */
function listenToPointers() {
  board.addEventListener("pointerdown", pointerDown);
  board.addEventListener("pointermove", pointerMove);
  board.addEventListener("pointerup", event => travel < TAP_SLOP && pin(subjectAt(event)));
  board.addEventListener("pointerleave", () => hover(null));
  board.addEventListener("lostpointercapture", event => pointers.delete(event.pointerId));
  board.addEventListener("wheel", event => {
    event.preventDefault();
    zoom(Math.exp(clamp(-event.deltaY / 300, -0.5, 0.5)), event);
  }, {passive: false});
}

/** @returns {void} */
function listen() {
  for (const [id, action] of Object.entries(buttons))
    element(id).addEventListener("click", event => {
      action();
      if (event.detail) element(id).blur(); // After a mouse's click, Space still plays.
    });
  slider.addEventListener("input", () => stopAt(Number(slider.value)));
  speed.addEventListener("change", () => hasten(0));
  document.addEventListener("keydown", press);
  listenToPointers();
  new ResizeObserver(resize).observe(board);
}

/** @returns {void} */
function start() {
  const style = document.documentElement.style;
  for (const [name, ink] of Object.entries(data.inks))
    style.setProperty(`--${name}`, data.palette[ink]);
  style.colorScheme = data.palette[data.inks.panel] < "#8" ? "dark" : "light";
  for (const fps of [...new Set([1, 2, 5, 10, 20, 30, 60, 120, data.fps])].sort((a, b) => a - b))
    speed.add(new Option(`${fps} fps`, String(fps), false, fps === data.fps));
  for (const control of document.querySelectorAll(".motion"))
    control.toggleAttribute("hidden", last === 0);
  element("caption").hidden = !data.captions;
  writeLegend();
  writeKeys();
  startLevel();
  slider.max = String(last);
  element("position").style.minWidth = `${2 * String(last + 1).length + 2}ch`;
  seek(0);
  if (data.world !== "game" && shown.title) document.title = shown.title;
  resize();
  listen();
  play(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

start();
