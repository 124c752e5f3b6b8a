// The arithmetic of a camera that circles a pivot. Distances on the screen are shares of the
// picture's height, with x to the right and y down.

/** @typedef {number[]} Vector */

/**
 * @typedef {object} Orbit
 * @property {Vector} pivot
 * @property {number} distance From the camera to the pivot.
 * @property {number} yaw
 * @property {number} pitch
 * @property {number} roll
 * @property {number} extent The view's height in world units, at the pivot.
 * @property {boolean} orthographic
 */

const DEGREE = Math.PI / 180;
const EXTENTS = { least: 0.5, most: 1e8 };

/** @param {Vector} a @param {Vector} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @param {Vector} from @param {Vector} way @param {number} length */
const along = (from, way, length) => from.map((part, axis) => part + way[axis] * length);
/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {{yaw: number, pitch: number, roll: number}} angles */
function axesOf(angles) {
  const [yaw, pitch, roll] = [angles.yaw, angles.pitch, angles.roll].map((angle) => angle * DEGREE);
  const { sin, cos } = Math;
  const level = [cos(yaw), 0, sin(yaw)];
  const below = [-sin(yaw) * sin(pitch), -cos(pitch), cos(yaw) * sin(pitch)];
  return {
    forward: [sin(yaw) * cos(pitch), -sin(pitch), -cos(yaw) * cos(pitch)],
    right: along(level.map((part) => part * cos(roll)), below, sin(roll)),
    down: along(below.map((part) => part * cos(roll)), level, -sin(roll)),
  };
}

/** @param {Vector} right @param {Vector} forward */
function anglesOf(right, forward) {
  const across = Math.hypot(forward[0], forward[2]);
  const yaw = across > 1e-9 ? Math.atan2(forward[0], -forward[2]) : Math.atan2(right[2], right[0]);
  const angles = { yaw: yaw / DEGREE, pitch: Math.atan2(-forward[1], across) / DEGREE, roll: 0 };
  const level = axesOf(angles);
  return { ...angles, roll: Math.atan2(dot(right, level.down), dot(right, level.right)) / DEGREE };
}

/**
 * The orbit that gives a frame, around its target or else the middle of the scene.
 * @param {import("./service.js").Description} frame
 * @returns {Orbit}
 */
export function orbitOf(frame) {
  const [right, , forward, eye] =
    [0, 1, 2, 3].map((column) => frame.camera_to_world.slice(0, 3).map((row) => row[column]));
  const { min, max } = frame.bounds ?? { min: eye, max: eye };
  const diagonal = along(max, min, -1);
  const radius = Math.max(Math.hypot(...diagonal) / 2, 1);
  const target = frame.camera.target;
  const ahead = dot(along(target ?? along(min, diagonal, 0.5), eye, -1), forward);
  const orthographic = frame.projection_matrix[15] !== 0;
  const depth = target || orthographic ? ahead : Math.max(ahead, Math.min(radius / 4, 16));
  return {
    ...anglesOf(right, forward),
    pivot: along(eye, forward, depth),
    // Going back changes no orthographic picture, and keeps the scene in front at every angle.
    distance: orthographic ? Math.max(depth, 2 * radius) : depth,
    extent: frame.height / frame.intrinsics.fy * (orthographic ? 1 : depth),
    orthographic,
  };
}

/** @param {Orbit} orbit @param {number} yaw @param {number} pitch @returns {Orbit} */
export const turn = (orbit, yaw, pitch) => ({
  ...orbit,
  yaw: (orbit.yaw + yaw + 540) % 360 - 180,
  pitch: clamp(orbit.pitch + pitch, -90, 90),
});

/** Drags the scene. @param {Orbit} orbit @param {number} x @param {number} y @returns {Orbit} */
export function pan(orbit, x, y) {
  const { right, down } = axesOf(orbit);
  const pivot = along(along(orbit.pivot, right, -x * orbit.extent), down, -y * orbit.extent);
  return { ...orbit, pivot };
}

/**
 * Enlarges the scene around a place, which is measured from the picture's centre.
 * @param {Orbit} orbit @param {number} factor @param {number} x @param {number} y
 * @returns {Orbit}
 */
export function zoom(orbit, factor, x, y) {
  const extent = clamp(orbit.extent / factor, EXTENTS.least, EXTENTS.most);
  const distance = orbit.distance * (orbit.orthographic ? 1 : extent / orbit.extent);
  return pan({ ...pan(orbit, -x, -y), extent, distance }, x, y);
}

/** Moves the pivot to another depth, and leaves a perspective camera where it is.
 * @param {Orbit} orbit @param {number} depth @returns {Orbit} */
export const pivotAt = (orbit, depth) => ({
  ...orbit,
  pivot: along(orbit.pivot, axesOf(orbit).forward, depth - orbit.distance),
  distance: depth,
  extent: orbit.extent * depth / orbit.distance,
});

/** The keys of `camera` that place it, in no more digits than the picture shows.
 * @param {Orbit} orbit */
export function placeOf(orbit) {
  const digits = clamp(Math.ceil(3.5 - Math.log10(orbit.extent)), 0, 6);
  /** @param {number} value */
  const round = (value, places = digits) => Number(value.toFixed(places));
  const angles =
    { yaw: round(orbit.yaw, 2), pitch: round(orbit.pitch, 2), roll: round(orbit.roll, 2) };
  return {
    position: along(orbit.pivot, axesOf(angles).forward, -orbit.distance).map((part) => round(part)),
    ...angles,
    extent: round(orbit.extent),
  };
}
