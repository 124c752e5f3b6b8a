// Names the voxel at a place in the picture, and outlines its face.
import { byId, element, toast } from "./dom.js";
import { areEqual, withValues } from "./request.js";
import { Problem, send } from "./service.js";
import { on, state } from "./state.js";

/** @typedef {{voxel?: number[], face: string, material: string, actor: number, depth: number}} Hit */

const picked = byId("picked", HTMLElement);
const outline = byId("outline", SVGSVGElement);

/** The request in whose picture a voxel is selected. @type {unknown} */
let subject = null;

/** @param {number[]} voxel @param {string} face Such as "+y". */
function cornersOf(voxel, face) {
  const axis = "xyz".indexOf(face[1]);
  return [[0, 0], [0, 1], [1, 1], [1, 0]].map((corner) => {
    const steps = [Number(face[0] === "+"), ...corner];
    return voxel.map((part, index) => part + steps[(index + 3 - axis) % 3]);
  });
}

/** @param {Hit | null} hit */
function describe(hit) {
  if (!hit) return ["Only the background is there"];
  const place = hit.voxel ? `[${hit.voxel.join(", ")}] · face ${hit.face} · ` : "";
  const name = hit.voxel ? hit.material : `actor ${hit.actor}`;
  return [element("b", "", name), ` ${place}depth ${hit.depth.toFixed(2)}`];
}

/** @param {(Node | string)[]} words @param {({pixel: number[]} | null)[]} corners */
function show(words, corners) {
  picked.replaceChildren(...words);
  const points = corners.includes(null) ? [] : corners.map((corner) => corner?.pixel);
  outline.firstElementChild?.setAttribute("points", points.join(" "));
}

/** Asks /v1/probe about the picture of the current request. @param {object} question */
async function probe(question) {
  const { request, frame } = state;
  if (!request || !frame) throw new Problem("there is no picture yet");
  const { width, height } = frame.description;
  // Only the frame's own camera tells where an animation starts.
  const isAnimated = request.animation && areEqual(frame.request.camera, request.camera);
  const camera = isAnimated ? frame.description.camera : request.camera;
  const output = { width, height, quality: request.output?.quality };
  const still = withValues(request, { camera, animation: undefined, output });
  return (await send("v1/probe", { ...still, ...question })).reply.json();
}

/** The place is given in shares of the picture, from its top left.
 * @param {number} across @param {number} down @returns {Promise<Hit | null>} */
export async function probePixel(across, down) {
  const { width = 1, height = 1 } = state.frame?.description ?? {};
  /** @param {number} share @param {number} size */
  const pixelAt = (share, size) => Math.max(0, Math.min(Math.floor(share * size), size - 1));
  return (await probe({ pixels: [[pixelAt(across, width), pixelAt(down, height)]] })).pixels[0];
}

/** @param {number} across @param {number} down As for probePixel. */
export async function pick(across, down) {
  if (!state.frame || state.frame.request !== state.request) return;
  const { request, description: { width, height } } = state.frame;
  try {
    const hit = await probePixel(across, down);
    const corners =
      hit?.voxel ? (await probe({ points: cornersOf(hit.voxel, hit.face) })).points : [];
    if (request !== state.request) return;
    subject = request;
    outline.setAttribute("viewBox", `0 0 ${width} ${height}`);
    show(describe(hit), corners);
  } catch (error) {
    toast(Problem.from(error).message);
  }
}

export function startPicking() {
  on("change", () => {
    if (subject !== state.request) show([], []);
  });
}
