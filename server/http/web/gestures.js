// Turns the mouse, touch and keys on the picture into moves of the camera.
import { fitCamera, moveCamera } from "./camera.js";
import { byId } from "./dom.js";
import { pan, turn } from "./orbit.js";
import { pick } from "./pick.js";
import { zoomCamera } from "./zoom.js";

const DEGREES_A_PIXEL = 0.3;
const CLICK_SLACK = 4; // pixels that a click may slide
const KEY_STEP = { degrees: 7.5, pan: 0.05, zoom: 1.2 };
const WHEEL_PIXELS = [1, 30, 600]; // for each deltaMode: a pixel, a line, a page

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const picture = byId("picture", HTMLElement);

/** The pointers that are down, by id. @type {Map<number, {x: number, y: number}>} */
const pointers = new Map();
let isDrag = false;

/** From the picture's centre, in shares of its height. @param {{x: number, y: number}} point */
function fromCenter({ x, y }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return { x: (x - left - width / 2) / height, y: (y - top - height / 2) / height };
}

/** The middle of the pointers, and how far apart the first two are. */
function pointerCenter() {
  const [one, other = one] = [...pointers.values()].map(fromCenter);
  return {
    x: (one.x + other.x) / 2,
    y: (one.y + other.y) / 2,
    span: Math.hypot(one.x - other.x, one.y - other.y),
  };
}

/** @param {PointerEvent} event */
function press(event) {
  picture.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  isDrag = pointers.size > 1 || event.button !== 0;
}

/** @param {PointerEvent} event */
function drag(event) {
  const from = pointers.get(event.pointerId);
  if (!from) return;
  const [right, down] = [event.x - from.x, event.y - from.y];
  if (!isDrag && Math.hypot(right, down) < CLICK_SLACK) return;
  isDrag = true;
  const before = pointerCenter();
  pointers.set(event.pointerId, { x: event.x, y: event.y });
  const { x, y, span } = pointerCenter();
  if (pointers.size === 1 && event.buttons === 1 && !event.shiftKey) {
    moveCamera((orbit) => turn(orbit, right * DEGREES_A_PIXEL, down * DEGREES_A_PIXEL));
  } else {
    const factor = span && before.span ? span / before.span : 1;
    moveCamera((orbit) => pan(orbit, x - before.x, y - before.y));
    if (factor !== 1) zoomCamera(factor, x, y);
  }
}

/** @param {PointerEvent} event */
function release(event) {
  if (!pointers.delete(event.pointerId) || isDrag || event.type !== "pointerup") return;
  const { left, top, width, height } = picture.getBoundingClientRect();
  pick((event.x - left) / width, (event.y - top) / height);
}

/** @param {WheelEvent} event */
function scroll(event) {
  event.preventDefault();
  // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
  const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? 5 : 1);
  const { x, y } = fromCenter(event);
  zoomCamera(Math.exp(-pixels / 700), x, y);
}

/** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
function actionOf({ key, shiftKey }) {
  const arrow = ARROWS[key];
  if (arrow) {
    const [x, y] = arrow.map((part) => part * (shiftKey ? KEY_STEP.pan : KEY_STEP.degrees));
    return () => moveCamera((orbit) => (shiftKey ? pan : turn)(orbit, x, y));
  }
  const closer = () => zoomCamera(KEY_STEP.zoom, 0, 0);
  return {
    "+": closer,
    "=": closer,
    "-": () => zoomCamera(1 / KEY_STEP.zoom, 0, 0),
    "enter": () => pick(0.5, 0.5),
    "f": fitCamera,
  }[key.toLowerCase()];
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const action = actionOf(event);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

export function startGestures() {
  picture.addEventListener("pointerdown", press);
  picture.addEventListener("pointermove", drag);
  picture.addEventListener("pointerup", release);
  picture.addEventListener("pointercancel", release);
  picture.addEventListener("wheel", scroll, { passive: false });
  picture.addEventListener("keydown", handleKey);
  picture.addEventListener("contextmenu", (event) => event.preventDefault());
  byId("fit", HTMLElement).addEventListener("click", fitCamera);
}
