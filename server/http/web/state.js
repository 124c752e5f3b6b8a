// The state that all parts of the page share, and its events. Controls keep no values of their own:
// each changes the request, and shows what it reads there.
import { layOut, readRequest } from "./json-text.js";
import { withValues } from "./request.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {import("./service.js").Problem} Problem */
/** @typedef {import("./service.js").Frame} Frame */

/** @typedef {"open" | "change" | "frame" | "problem"} EventName */

const REST_MS = 180;

export const state = {
  text: "",
  /** Null while the text cannot be read. @type {Request | null} */
  request: null,
  /** The name of the output file that is shown. */
  view: "color.png",
  /** A drag is under way, so speed counts for more than the look. */
  moving: false,
  /** The last frame that was drawn, with its request, which may be older than the current one.
   * @type {Frame & {request: Request} | null} */
  frame: null,
  /** @type {Problem | null} */
  problem: null,
};

const events = new EventTarget();
let restTimer = 0;

/** @param {EventName} name @param {() => void} listener */
export const on = (name, listener) => events.addEventListener(name, listener);

/** @param {EventName} name */
const announce = (name) => events.dispatchEvent(new Event(name));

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

/** Replaces the request, and forgets the frame. @param {string} text */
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
