// Calls to the service. Addresses are relative, so the page also works below a proxy's prefix.
import { attachmentAt, attachmentsOf } from "./attachments.js";
import { isFitted, withFiles, withValues } from "./request.js";
import { askForToken, currentToken } from "./token.js";

/** @typedef {import("./request.js").Request} Request */

/**
 * @typedef {object} Description The file frame.json.
 * @property {number} width
 * @property {number} height
 * @property {Record<string, any>} camera
 * @property {{fx: number, fy: number}} intrinsics
 * @property {number[]} projection_matrix
 * @property {number[][]} camera_to_world
 * @property {{min: number[], max: number[]} | null} bounds
 * @property {string[]} warnings
 */

/**
 * @typedef {object} Frame
 * @property {string} image A data address.
 * @property {Description} description
 * @property {string[]} warnings
 * @property {number} milliseconds The service's own time.
 * @property {string} [dimension] Of a game's world.
 * @property {string} [progress] Of a photo that is not finished.
 */

const NO_ANSWER = -1;

/** An error from the service, with the JSON pointer of the value at fault, if there is one. */
export class Problem extends Error {
  /** @param {string} detail */
  constructor(detail, pointer = "", status = 0) {
    super(detail);
    this.pointer = pointer;
    this.status = status;
    /** The further mistakes of the same request. @type {{detail: string, pointer?: string}[]} */
    this.others = [];
  }

  /** Whether the same request may work if it is sent again. */
  get mayPass() {
    return [NO_ANSWER, 401, 408, 429, 502, 503, 504].includes(this.status);
  }

  /** Browsers report a broken connection as a TypeError. @param {unknown} error */
  static from(error) {
    return error instanceof Problem ? error
      : new Problem("the service does not answer: check that it runs", "", NO_ANSWER);
  }
}

/** A browser cannot send a file that has changed since it was chosen, and does not say so.
 * @param {string | FormData} body */
async function refuseChangedFiles(body) {
  for (const part of typeof body === "string" ? [] : body.getAll("file")) {
    if (typeof part === "string") continue;
    await part.slice(0, 1).arrayBuffer().catch(() => {
      throw new Problem(`${part.name} has changed or moved: drop it again`);
    });
  }
}

/**
 * @param {string} route
 * @param {string | FormData} body
 * @param {{accept?: string, signal?: AbortSignal}} options
 * @returns {Promise<Response>}
 */
export async function post(route, body, options = {}) {
  await refuseChangedFiles(body);
  const token = currentToken();
  const headers = new Headers({ Accept: options.accept ?? "application/json" });
  const bytes = String.fromCharCode(...new TextEncoder().encode(token));
  if (token) headers.set("Authorization", `Bearer ${bytes}`);
  const reply = await fetch(route, { method: "POST", body, headers, signal: options.signal });
  if (reply.ok) return reply;
  if (reply.status === 401) {
    if (token !== currentToken() || await askForToken()) return post(route, body, options);
    throw new Problem("this service needs its token", "", 401);
  }
  // An error from a proxy may not be JSON.
  const { detail, pointer, errors } = await reply.json().catch(() => ({}));
  const problem =
    new Problem(detail ?? `the answer was ${reply.status} ${reply.statusText}`, pointer, reply.status);
  problem.others = errors?.slice(1) ?? [];
  throw problem;
}

/** @param {Request} request */
function bodyOf(request) {
  const parts = attachmentsOf(request);
  if (parts.length === 0) return JSON.stringify(request);
  const form = new FormData();
  form.set("request", JSON.stringify(request));
  for (const { path, file } of parts) form.append("file", file, path);
  return form;
}

/** @typedef {{id: string, warnings: string[], dimension?: string} | null} Stored */

const TOO_LARGE = [413, 507]; // A world that is too large to keep may still be drawn.

/** The uploaded worlds, by file and then by the keys that say how the file is read.
 * @type {WeakMap<File, Map<string, Promise<Stored>>>} */
const storedWorlds = new WeakMap();

const GAME_FORMATS = ["minecraft", "mca", "linear", "bedrock", "luanti"];

/** @param {Record<string, unknown>} world @returns {Promise<Stored>} */
async function store(world) {
  const stored = await (await post("v1/worlds?temporary=true", bodyOf({ scene: { world } }))).json();
  if (!GAME_FORMATS.includes(stored.format)) return stored;
  const output = { width: 1, height: 1, quality: "draft", files: ["info.json"] };
  const { dimension } = await (await post("v1/render", bodyOf({ scene: { world }, output }))).json();
  return { ...stored, dimension };
}

/** @param {File} file @param {Record<string, unknown>} world @returns {Promise<Stored>} */
function storeOnce(file, world) {
  const readings = storedWorlds.get(file) ?? new Map();
  const key = JSON.stringify(world);
  if (!readings.has(key)) {
    const stored = store(world).catch(
      (error) => TOO_LARGE.includes(error.status) ? null : Promise.reject(error));
    stored.catch(() => readings.delete(key));
    storedWorlds.set(file, readings.set(key, stored));
  }
  return readings.get(key);
}

/** A stored world lacks a file's cameras, its other frames and its dimension's light. It also keeps
 * the roof and the depths that a fitted camera leaves out of a game's world.
 * @param {Request} request @param {string | undefined} dimension */
function needsFile({ camera, animation }, dimension) {
  const cameras = [camera, ...Array.isArray(animation?.keys) ? animation.keys : []];
  if (animation?.play || cameras.some((each) => each?.saved !== undefined)) return true;
  return dimension !== undefined && (dimension !== "overworld" || isFitted(camera));
}

/**
 * Sends a request. The user's world is uploaded once, into the service's memory, and is then
 * named by its id. The file is sent again if the request needs it, or if the service has evicted it.
 * @param {string} route
 * @param {Request} request
 * @param {{accept?: string, signal?: AbortSignal}} options
 * @returns {Promise<{reply: Response, warnings: string[], dimension?: string}>} The warnings and
 *   the dimension are the file's.
 */
export async function send(route, request, options = {}) {
  const world = request.scene?.world;
  const file = attachmentAt(world?.file);
  const stored = file && await storeOnce(file, world);
  const { id, warnings = [], dimension = world?.dimension } = stored || {};
  /** @param {Request} sent */
  const ask = async (sent) => ({ reply: await post(route, bodyOf(sent), options), warnings, dimension });
  if (!file || !id || needsFile(request, dimension)) return ask(request);
  try {
    return await ask(withValues(request, { "scene.world": { id } }));
  } catch (error) {
    const isGone = error instanceof Problem && error.pointer === "/scene/world/id";
    if (!isGone || !storedWorlds.delete(file)) throw error;
    return ask(request);
  }
}

/**
 * @param {Request} request Of one frame.
 * @param {string} view The name of a PNG file.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Frame>}
 */
export async function render(request, view, signal) {
  const { reply, warnings, dimension } =
    await send("v1/render", withFiles(request, view, "frame.json"), { signal });
  const files = await reply.json();
  /** @param {string} name */
  const base64 = (name) => files[name] ?? files[name.replace(".", "-0000.")];
  const json = Uint8Array.from(atob(base64("frame.json")), (letter) => letter.charCodeAt(0));
  const description = JSON.parse(new TextDecoder().decode(json));
  const times = reply.headers.get("Server-Timing")?.match(/(?<=dur=)[\d.]+/g) ?? [];
  return {
    image: `data:image/png;base64,${base64(view)}`,
    description,
    dimension,
    warnings: [...new Set([...warnings, ...description.warnings])],
    milliseconds: times.map(Number).reduce((sum, time) => sum + time, 0),
  };
}
