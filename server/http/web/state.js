// What all parts of the page share. The request is the one truth: a control changes it, and
// shows what it then reads there.
import { layOut, readRequest } from "./json-text.js";
import { withValues } from "./request.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./service.js").Problem} Problem */
/** @typedef {import("./service.js").Frame} Frame */

/** @typedef {"open" | "change" | "frame" | "problem"} Happening */

const REST_MS = 180;

export const state = {
  text: "",
  /** Null while the text cannot be read. @type {Request | null} */
  request: null,
  /** The file that is shown. */
  view: "color.png",
  /** A drag is under way, so speed counts for more than the look. */
  moving: false,
  /** The last one drawn, and the request that it answers, which may be an older one.
   * @type {Frame & {request: Request} | null} */
  frame: null,
  /** @type {Problem | null} */
  problem: null,
};

const events = new EventTarget();
let restTimer = 0;

/** @param {Happening} happening @param {() => void} listener */
export const on = (happening, listener) => events.addEventListener(happening, listener);

/** @param {Happening} happening */
const announce = (happening) => events.dispatchEvent(new Event(happening));

/** @param {boolean} moving */
function announceChange(moving) {
  state.moving = moving;
  clearTimeout(restTimer);
  if (moving) restTimer = window.setTimeout(announceChange, REST_MS, false);
  announce("change");
}

/** @param {string} text */
export function setText(text) {
  state.text = text;
  state.request = readRequest(text);
  announceChange(false);
}

/** Starts anew with another request. @param {string} text */
export function open(text) {
  state.frame = null;
  setText(text);
  announce("open");
}

/** @param {Record<string, unknown>} values By dotted path. */
export function setValues(values, moving = false) {
  if (!state.request) return;
  state.request = withValues(state.request, values);
  state.text = layOut(state.request);
  announceChange(moving);
}

/** @param {string} view */
export function setView(view) {
  state.view = view;
  announceChange(false);
}

/** @param {Frame} frame @param {Request} request */
export function setFrame(frame, request) {
  state.frame = { ...frame, request };
  setProblem(null);
  announce("frame");
}

/** @param {Problem | null} problem */
export function setProblem(problem) {
  if (problem === state.problem) return;
  state.problem = problem;
  announce("problem");
}
