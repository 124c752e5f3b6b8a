// Zooms toward the surface under the pointer, so that the camera never passes through it.
import { currentOrbit, moveCamera } from "./camera.js";
import { pivotAt, zoom } from "./orbit.js";
import { probePixel } from "./pick.js";
import { setValues, state } from "./state.js";

/** The steps that came while a surface was being looked up, joined into one.
 * @type {{factor: number, x: number, y: number} | null} */
let waiting = null;
let isProbing = false;

/** Returns the depth of the surface at a place, or undefined over the background.
 * @param {number} x @param {number} y */
async function depthAt(x, y) {
  if (!state.frame) return undefined;
  const { width, height } = state.frame.description;
  const hit = await probePixel(0.5 + x * height / width, 0.5 + y).catch(() => null);
  return hit?.depth;
}

async function zoomWhileWaiting() {
  isProbing = true;
  while (waiting) {
    const { factor, x, y } = waiting;
    waiting = null;
    setValues({}, true); // This shows the page as busy.
    const depth = await depthAt(x, y);
    moveCamera((orbit) => zoom(depth ? pivotAt(orbit, depth) : orbit, factor, x, y));
  }
  isProbing = false;
}

/** The place is measured from the picture's centre, in shares of its height.
 * @param {number} factor @param {number} x @param {number} y */
export function zoomCamera(factor, x, y) {
  const orbit = state.request && currentOrbit();
  if (!isProbing && (!orbit || orbit.orthographic || factor <= 1)) {
    moveCamera((before) => zoom(before, factor, x, y));
    return;
  }
  waiting = { factor: factor * (waiting?.factor ?? 1), x, y };
  if (!isProbing) zoomWhileWaiting();
}
