// The cutaway: a last edit that clears everything above a height. Unlike `crop`, it also cuts
// what edits have built, and the service need not read the world again for each height.
import { byId } from "./dom.js";
import { areEqual, withValues } from "./request.js";
import { send } from "./service.js";
import { on, setValues, state } from "./state.js";

/** @typedef {import("./request.js").Request} Request */

const FAR = 1e9;

const slider = byId("cutaway", HTMLInputElement);
const reset = byId("cutaway-reset", HTMLButtonElement);

/** The uncut scene whose range of heights the slider covers. @type {unknown} */
let measured = null;

/** @param {number} top The highest layer that stays. */
const cutAbove = (top) =>
  ({ op: "box", from: [-FAR, top + 1, -FAR], to: [FAR, FAR, FAR], material: "air" });

/** @param {Request} request @returns {{edits: unknown[], top?: number}} */
function splitEdits(request) {
  const edits = Array.isArray(request.scene?.edits) ? request.scene.edits : [];
  const top = edits.at(-1)?.from?.[1] - 1;
  return areEqual(edits.at(-1), cutAbove(top)) ? { edits: edits.slice(0, -1), top } : { edits };
}

/** @param {Request} request */
export function withoutCutaway(request) {
  const { edits } = splitEdits(request);
  return withValues(request, { "scene.edits": edits.length ? edits : undefined });
}

function show() {
  if (!state.request) return;
  const { top } = splitEdits(state.request);
  reset.disabled = top === undefined;
  slider.value = String(top ?? slider.max);
  slider.ariaValueText = top === undefined ? "off" : `y ≤ ${top}`;
  byId("cutaway-text", HTMLElement).textContent = slider.ariaValueText;
}

/** @param {number | undefined} top */
function cut(top, moving = false) {
  if (!state.request) return;
  const edits = [...splitEdits(state.request).edits, ...top === undefined ? [] : [cutAbove(top)]];
  setValues({ "scene.edits": edits.length ? edits : undefined }, moving);
}

/** @param {Request} scene @returns {Promise<import("./service.js").Description["bounds"]>} */
async function boundsOf(scene) {
  const output = { width: 1, height: 1, quality: "draft", files: ["frame.json"] };
  const camera = { fit: "box" }; // It keeps a game world's depths.
  return (await (await send("v1/render", { scene, camera, output })).reply.json()).bounds;
}

async function measure() {
  if (!state.frame) return;
  const { request, description, dimension } = state.frame;
  const { edits, top } = splitEdits(request);
  const { world, materials, actors } = request.scene ?? {};
  const voxels = withValues({}, { world, materials, edits });
  if (areEqual(voxels, measured)) return;
  measured = voxels;
  const isWhole = top === undefined && !actors && !dimension;
  const bounds = isWhole ? description.bounds : await boundsOf(voxels).catch(() => null);
  if (measured !== voxels) return;
  const [lowest, highest] = bounds ? [bounds.min[1], bounds.max[1] - 1] : [0, 0];
  slider.disabled = lowest === highest;
  slider.min = String(Math.min(lowest, highest - 1)); // so that "off" is at the right
  slider.max = String(highest);
  show();
}

export function startCutaway() {
  on("open", () => { measured = null; });
  on("change", show);
  on("frame", measure);
  slider.addEventListener("input",
    () => cut(slider.value === slider.max ? undefined : slider.valueAsNumber, true));
  reset.addEventListener("click", () => {
    slider.focus();
    cut(undefined);
  });
}
