// Panning, zooming and drawing. Lengths are in the screen's own pixels, so that all Life cells are
// the same size.

const GRID_SCALE = 6, CLOSEST_FIT = 40, CLOSEST = 256, SPECK_STRENGTH = 0.45;
const view = {scale: data.scale * devicePixelRatio, x: data.width / 2, y: data.height / 2};
const drawn = {left: 0, top: 0, scale: 1}; // where the picture lies on the canvas

/** @returns {number} */
function fittingScale() {
  const margin = 16 * devicePixelRatio, closest = (smooth ? 0.8 : CLOSEST_FIT) * devicePixelRatio;
  const scale = Math.min((board.width - margin) / data.width, (board.height - margin) / data.height);
  return clamp(scale, 0.01, closest);
}

/** @returns {number} */
function currentScale() {
  const scale = view.scale || fittingScale();
  return data.world !== "life" || scale < 2 ? scale : Math.floor(scale);
}

/**
 * Keeps the window within the picture, or else the picture in the middle of the window.
 * @param {number} centre @param {number} length @param {number} seen @returns {number}
 */
const confine = (centre, length, seen) =>
  seen >= length ? length / 2 : clamp(centre, seen / 2, length - seen / 2);

/** @param {number} left @param {number} top @param {number} scale @returns {void} */
function drawGrid(left, top, scale) {
  const context = pen(board), width = data.width * scale, height = data.height * scale;
  context.fillStyle = data.palette[data.inks.grid];
  for (let x = Math.max(left, left % scale); x <= Math.min(left + width, board.width); x += scale)
    context.fillRect(x, top, 1, height);
  for (let y = Math.max(top, top % scale); y <= Math.min(top + height, board.height); y += scale)
    context.fillRect(left, y, width, 1);
}

const specks = document.createElement("canvas");

/**
 * Shrinking blends a lone cell into nothing, so whatever holds one is tinted as well.
 * @param {number} left @param {number} top @param {number} scale @returns {void}
 */
function drawSpecks(left, top, scale) {
  const width = Math.ceil(data.width * scale), height = Math.ceil(data.height * scale);
  const tints = new ImageData(width, height), tinted = new Uint32Array(tints.data.buffer);
  const {[data.inks.dead]: dead, [data.inks.panel]: beyond, [data.inks.live]: live} = colours;
  for (let y = 0, from = 0; y < data.height; y++)
    for (let x = 0, row = Math.floor(y * scale) * width; x < data.width; x++, from++)
      if (pixels[from] !== dead && pixels[from] !== beyond) tinted[row + Math.floor(x * scale)] = live;
  pen(Object.assign(specks, {width, height})).putImageData(tints, 0, 0);
  const context = pen(board);
  context.globalAlpha = SPECK_STRENGTH;
  context.drawImage(specks, left, top);
  context.globalAlpha = 1;
}

/** @returns {void} */
function draw() {
  const context = pen(board), scale = currentScale();
  view.x = confine(view.x, data.width, board.width / scale);
  view.y = confine(view.y, data.height, board.height / scale);
  const left = Math.round(board.width / 2 - view.x * scale);
  const top = Math.round(board.height / 2 - view.y * scale);
  context.clearRect(0, 0, board.width, board.height);
  context.imageSmoothingEnabled = smooth || scale < 1;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, left, top, data.width * scale, data.height * scale);
  if (data.world === "life" && scale < 1) drawSpecks(left, top, scale);
  if (data.grid && scale >= GRID_SCALE) drawGrid(left, top, scale);
  Object.assign(drawn, {left, top, scale});
  if (data.world === "lemmings") drawOverlay();
  drawPointed();
}

/**
 * From a place in the picture to one on the canvas.
 * @param {number} x @param {number} y @returns {[number, number]}
 */
const onCanvas = (x, y) => [drawn.left + x * drawn.scale, drawn.top + y * drawn.scale];

/** Pans as little as brings a place of the picture into the window.
 * @param {number} x @param {number} y @returns {void} */
function reveal(x, y) {
  const across = 0.4 * board.width / drawn.scale, down = 0.4 * board.height / drawn.scale;
  view.x = clamp(view.x, x - across, x + across);
  view.y = clamp(view.y, y - down, y + down);
  draw();
}

/** @returns {void} */
function resize() {
  board.width = Math.round(board.clientWidth * devicePixelRatio);
  board.height = Math.round(board.clientHeight * devicePixelRatio);
  draw();
}

/** @param {number} dx @param {number} dy In the page's pixels. @returns {void} */
function pan(dx, dy) {
  view.x += dx * devicePixelRatio / currentScale();
  view.y += dy * devicePixelRatio / currentScale();
  draw();
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [pivot] The point that stays put; else the middle.
 * @returns {void}
 */
function zoom(factor, pivot) {
  const frame = board.getBoundingClientRect(), before = currentScale();
  const dx = pivot ? pivot.clientX - frame.left - frame.width / 2 : 0;
  const dy = pivot ? pivot.clientY - frame.top - frame.height / 2 : 0;
  view.scale = clamp((view.scale || fittingScale()) * factor, fittingScale() / 4, CLOSEST);
  const growth = currentScale() / before - 1;
  pan(dx * growth, dy * growth);
}

/** @returns {void} */
function fit() {
  view.scale = 0;
  draw();
}
