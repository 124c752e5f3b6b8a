// Writes the user's moves into the request's `camera`.
import { toast } from "./dom.js";
import { orbitOf, placeOf } from "./orbit.js";
import { areEqual, isFitted, withValues } from "./request.js";
import { on, setValues, state } from "./state.js";

/** @typedef {import("./orbit.js").Orbit} Orbit */

const FITTED_FOV = 30; // the service's default

/** The last move and the camera that it wrote. It is kept because a camera has no pivot.
 * @type {{orbit: Orbit, camera: unknown} | null} */
let last = null;

/** @param {string[]} keys Of the camera. */
const without = (...keys) => Object.fromEntries(keys.map((key) => [`camera.${key}`, undefined]));

/** Returns null until the frame of a new camera has come. */
export function currentOrbit() {
  const camera = state.request?.camera;
  if (last && areEqual(last.camera, camera)) return last.orbit;
  const { frame } = state;
  return frame && areEqual(frame.request.camera, camera) ? orbitOf(frame.description) : null;
}

/** A fitted camera takes a dimension's roof off, and its scale sizes the picture. A placed one does
 * neither, so this writes them down. */
function impliedByFitting() {
  const { request, frame } = state;
  if (!request || !frame || !isFitted(request.camera)) return {};
  const mayHaveRoof = ![undefined, "overworld", "end"].includes(frame.dimension);
  const { width, height } = frame.description;
  return {
    ...mayHaveRoof && { "scene.world.roof": request.scene?.world?.roof ?? false },
    ...request.camera?.scale && { "output.width": width, "output.height": height },
  };
}

/** @param {Orbit} orbit */
function valuesOf(orbit) {
  const { position, yaw, pitch, roll, extent } = placeOf(orbit);
  // A placed camera has another lens by default, so the one that was in use is written down.
  const { position: given, view, fov: ownFov } = state.request?.camera ?? {};
  const fov = given || view ? ownFov : ownFov ?? state.frame?.description.camera.fov;
  return {
    ...impliedByFitting(),
    ...without("preset", "target", "up", "rotation", "view", "saved", "fit", "margin"),
    "camera.position": position,
    "camera.yaw": yaw,
    "camera.pitch": pitch,
    "camera.roll": roll || undefined,
    "camera.fov": fov,
    ...orbit.orthographic && {
      ...without("projection_matrix", "clip_depth", "far", "scale"),
      "camera.projection": "orthographic",
      "camera.extent": extent,
    },
  };
}

/** @param {(orbit: Orbit) => Orbit} move */
export function moveCamera(move) {
  const placing = ["keys", "views"].find((key) => state.request?.animation?.[key]);
  if (placing) {
    toast(`The animation's ${placing} place the camera. Remove them to move it.`);
    return;
  }
  const before = state.request && currentOrbit();
  if (!before) return;
  const orbit = move(before);
  setValues(valuesOf(orbit), true);
  last = { orbit, camera: state.request?.camera };
}

/** Frames the whole scene from the same side. */
export function fitCamera() {
  const orbit = currentOrbit();
  if (!orbit || isFitted(state.request?.camera)) return;
  const values = { ...valuesOf(orbit), ...without("position", "extent", "near", "far") };
  setValues({ ...values, ...state.request?.camera.fov === FITTED_FOV && without("fov") });
}

/** A turntable turns a first-person camera on the spot, so this makes it look at its pivot.
 * @param {import("./request.js").Request} request */
export function lookingAtPivot(request) {
  const { position, view, target } = request.camera ?? {};
  const orbit = currentOrbit();
  if (!orbit || target || !(position || view)) return request;
  // From straight above, a look-at camera would lose its yaw.
  const pitch = Math.max(-89.9, Math.min(orbit.pitch, 89.9));
  return withValues(request, {
    ...valuesOf({ ...orbit, pitch }),
    ...without("yaw", "pitch", "roll"),
    "camera.target": orbit.pivot,
  });
}

export function startCamera() {
  on("open", () => { last = null; });
}
