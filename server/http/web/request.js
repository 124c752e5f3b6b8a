// Reads and changes requests. People type them, so they may have any shape. Every change returns a
// copy.

/** @typedef {Record<string, any>} Request */

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} one @param {unknown} other */
export const areEqual = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {any} node @param {string[]} steps @param {unknown} value @returns {any} */
function put(node, [step, ...rest], value) {
  // A value that is no object is a mistake. It is kept, so that the service can report it.
  if (node !== undefined && !isObject(node)) return node;
  const member = rest.length ? put(node?.[step], rest, value) : value;
  const changed = { ...node, [step]: member };
  if (member === undefined) delete changed[step];
  return Object.keys(changed).length ? changed : undefined;
}

/**
 * A copy with the values set. `undefined` removes a key, and any object that this leaves empty.
 * @param {Request} request
 * @param {Record<string, unknown>} values By dotted path.
 * @returns {Request}
 */
export const withValues = (request, values) =>
  Object.entries(values).reduce(
    (changed, [path, value]) => put(changed, path.split("."), value) ?? {}, request);

/** Returns the paths of all `file` keys, each once. @param {unknown} node @returns {string[]} */
export function pathsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  return [...new Set(Object.entries(node).flatMap(
    ([key, value]) => key === "file" && typeof value === "string" ? [value] : pathsIn(value)))];
}

/** Whether the camera still makes sense at another image size. @param {Request} request */
export const hasFreeSize = (request) =>
  !request.camera?.intrinsics && !request.camera?.projection_matrix && !request.camera?.scale;

/** Whether a camera finds its own place. @param {Request | undefined} camera */
export const isFitted = (camera) => !camera?.position && !camera?.view && camera?.saved === undefined;

/** Adds `names` to the output files. @param {Request} request @param {string[]} names */
export function withFiles(request, ...names) {
  const own = request.output?.files;
  if (own === undefined) return withValues(request, { "output.files": names });
  if (!Array.isArray(own) || own.length === 0) return request;
  return withValues(request,
    { "output.files": [...own, ...names.filter((name) => !own.includes(name))] });
}

/** Cuts an animation down to one frame, and a building guide to the finished build.
 * @param {Request} request */
export function oneFrameOf(request) {
  const frames = request.animation?.frames ?? 1;
  const isSound = isObject(request.animation) && Number.isInteger(frames) && frames > 0;
  if (!isSound) return request;
  const { layers, ...others } = request.animation;
  const isGuide = layers === true && Object.keys(others).every((key) => key === "fps");
  return withValues(request, { "animation.frames": 1, ...isGuide && { "animation.layers": false } });
}
