// The data that html.c writes, and the decoding of its pictures.
"use strict";

/**
 * @typedef {object} Frame One board, as a delta over the picture before it.
 * @property {boolean} [key] The picture is whole, and needs no earlier one.
 * @property {string} [title] Absent if unchanged, as are the notes.
 * @property {string} [notes]
 * @property {Record<string, string>} counters
 * @property {[number, number, number, number]} box Left, top, width and height.
 * @property {string} lzw The box's inks, compressed as in a GIF, in base 64.
 * @property {[string, string]} [moved] How far --track has moved the cells back.
 * @property {[string, string]} [torus] Its width and height, if they were moved on one.
 * @property {[number, number, number, number, number]} [board] A game's left and top, the side of a
 *   cell, and its columns and rows.
 * @property {[number, number, string][]} [samples] A plot's points: their pixels, and their text.
 * @property {number} [time] A level's frame number.
 * @property {boolean} [restart] It does not carry on from the frame before.
 * @property {number[]} [lemmings] For each: id, x, y, state, facing, and 1 if it climbs plus 2 if
 *   it floats.
 * @property {LevelEvent[]} [events] Since the frame before.
 *
 * @typedef {object} LevelEvent
 * @property {"assign" | "saved" | "death"} kind
 * @property {number} time
 * @property {number} id
 * @property {number} x
 * @property {number} y
 * @property {string} word The skill, or the cause of death.
 * @property {number} ink
 *
 * @typedef {object} Data
 * @property {"life" | "lemmings" | "game" | "plot"} world
 * @property {number} width
 * @property {number} height
 * @property {[string, string]} origin The first cell of the top left pixel.
 * @property {string} shrink Cells a pixel, each way.
 * @property {number} scale The first zoom; 0 to fit the window.
 * @property {number} fps
 * @property {boolean} grid
 * @property {boolean} captions
 * @property {boolean} ids
 * @property {boolean} trails
 * @property {number} guessAfter A step of a trail that took more frames than this is a guess.
 * @property {string[]} palette
 * @property {Record<string, number>} inks Of the page's parts, by name.
 * @property {Record<number, string>} inkNames What the cells of a Life board are.
 * @property {[string, number][]} states A lemming's, with their inks.
 * @property {{label: string, icon?: string}[]} legend An icon is a square of inks, in base 64.
 * @property {Frame[]} frames
 */

/** @param {string} id @returns {HTMLElement} */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {HTMLCanvasElement} canvas @returns {CanvasRenderingContext2D} */
const pen = canvas => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @param {number} value @param {number} least @param {number} most @returns {number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {Data} */
const data = JSON.parse(element("data").textContent ?? "");
const last = data.frames.length - 1;
const board = /** @type {HTMLCanvasElement} */ (element("board"));
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));

const smooth = data.world === "game" || data.world === "plot"; // a drawing, not cells

const picture = Object.assign(document.createElement("canvas"),
                              {width: data.width, height: data.height});
const inkOfPixel = new Uint8Array(data.width * data.height);
const image = new ImageData(data.width, data.height);
const pixels = new Uint32Array(image.data.buffer);
const colours = new Uint32Array(Uint8Array.from(data.palette.flatMap(colour =>
  [1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16)).concat(255))).buffer);
const shown = {index: -1, title: "", notes: ""};

/**
 * Each string of the dictionary is a stretch of what has been decoded so far.
 * @param {string} bytes @param {number} count @returns {Uint8Array}
 */
function decode(bytes, count) {
  const inks = new Uint8Array(count), clear = data.palette.length;
  /** @type {number[]} Where the string of each code since the last clear code began. */
  let starts = [];
  for (let at = 0, bit = 0; at < count && bit < 8 * bytes.length;) {
    const width = Math.min(32 - Math.clz32(clear + 1 + starts.length), 12), byte = bit >> 3;
    const bits = bytes.charCodeAt(byte) | bytes.charCodeAt(byte + 1) << 8 |
                 bytes.charCodeAt(byte + 2) << 16;
    const code = bits >> (bit & 7) & (1 << width) - 1;
    bit += width;
    starts.push(at);
    if (code === clear) {
      starts = [];
    } else if (code < clear) {
      inks[at++] = code;
    } else {
      const from = starts[code - clear - 2], to = starts[code - clear - 1];
      inks.copyWithin(at, from, to);
      at += to - from;
      inks[at++] = inks[to];
    }
  }
  return inks;
}

/** @param {Frame} frame @returns {void} */
function apply(frame) {
  const [left, top, width, height] = frame.box, none = data.inks.none;
  const inks = decode(atob(frame.lzw), width * height);
  for (let y = 0, from = 0; y < height; y++)
    for (let x = 0, to = (top + y) * data.width + left; x < width; x++, from++, to++)
      if (inks[from] !== none) pixels[to] = colours[inkOfPixel[to] = inks[from]];
  shown.title = frame.title ?? shown.title;
  shown.notes = frame.notes ?? shown.notes;
}

/** @param {string} tag @param {...(Node | string)} content @returns {HTMLElement} */
function make(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

/** @param {string} inks A square of them. @returns {HTMLCanvasElement} */
function makeIcon(inks) {
  const side = Math.sqrt(inks.length), icon = new ImageData(side, side);
  new Uint32Array(icon.data.buffer).set([...inks].map(ink => colours[ink.charCodeAt(0)]));
  const canvas = Object.assign(document.createElement("canvas"), {width: side, height: side});
  pen(canvas).putImageData(icon, 0, 0);
  return canvas;
}

/** @returns {void} */
function writeLegend() {
  for (const {label, icon} of data.legend)
    element("legend").append(make("li", icon ? makeIcon(atob(icon)) : "", label));
}

/** @returns {void} */
function caption() {
  const counters = Object.entries(data.frames[shown.index].counters);
  element("counters").replaceChildren(
    ...counters.map(([label, value]) => make("div", make("dt", label), " ", make("dd", value), " ")));
  element("title").textContent = shown.title;
  element("notes").textContent = shown.notes;
  element("about").hidden = !shown.notes;
  element("position").textContent = `${shown.index + 1} / ${last + 1}`;
  slider.value = String(shown.index);
  slider.setAttribute("aria-valuetext", counters[0].join(" "));
}

/** @param {number} wanted @returns {void} */
function seek(wanted) {
  const index = clamp(wanted, 0, last);
  if (index === shown.index) return;
  let from = index;
  while (!data.frames[from].key && from !== shown.index + 1) from--;
  data.frames.slice(from, index + 1).forEach(apply);
  shown.index = index;
  pen(picture).putImageData(image, 0, 0);
  caption();
  draw();
}
