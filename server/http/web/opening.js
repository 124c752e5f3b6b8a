// Files that are dropped or chosen: a world, a pack, a request, or the files that a request names.
import { attach, attachmentAt, attachmentsOf, nameIn } from "./attachments.js";
import { withoutCutaway } from "./cutaway.js";
import { byId, toast } from "./dom.js";
import { rememberForUndo } from "./history.js";
import { layOut } from "./json-text.js";
import { hasFreeSize, withValues } from "./request.js";
import { followWindow } from "./size.js";
import { on, open, state } from "./state.js";

const dropzone = byId("dropzone", HTMLElement);
const chooser = byId("chooser", HTMLInputElement);

/** @param {File} file */
async function openRequest(file) {
  open((await file.text()).replace(/\r\n?/g, "\n")); // as a text area holds it
  const { request } = state;
  if (request && hasFreeSize(request) && !request.output?.width && !request.output?.height) {
    followWindow();
  }
}

/** @param {File} file */
function openWorld(file) {
  const packs = state.request?.scene?.packs;
  const scene = { world: { file: nameIn(file.name) }, ...packs && { packs } };
  open(layOut({ scene, output: { quality: "high" } }));
  followWindow();
}

const DIRECTORY_BYTES = 8 << 20; // A zip lists its files at its end.
const NODE_DUMP = /^\s*\{\s*"(aliases|nodes)"\s*:/; // Luanti's; no request has these keys.

/** A saved world may hold data packs and mods of its own. @param {File} file */
async function isPack(file) {
  if (/\.json$/i.test(file.name)) return NODE_DUMP.test(await file.slice(0, 256).text());
  if (!/\.zip$/i.test(file.name)) return /(\.jar|colors\.txt)$/i.test(file.name);
  const names = await file.slice(-DIRECTORY_BYTES).text();
  return /pack\.mcmeta|(game|mod|texture_pack)\.conf/.test(names) &&
    !/level\.dat|world\.mt/.test(names);
}

/** Puts packs on top of the request's. The game's jar goes under them. @param {File[]} files */
function addPacks(files) {
  if (!state.request) return;
  const named = state.request.scene?.packs ?? [];
  const added = files.map((file) => ({ file: nameIn(file.name) }));
  const all = [...Array.isArray(named) ? named : [], ...added];
  const isJar = (/** @type {{file?: string}} */ pack) => /\.jar$/i.test(pack?.file ?? "");
  const packs = [...all.filter(isJar), ...all.filter((pack) => !isJar(pack))];
  open(layOut(withValues(state.request, { "scene.packs": packs })));
}

/** @typedef {import("./service.js").Description["bounds"]} Bounds */

/** The bounds of a world whose file was just replaced, until the next frame. @type {Bounds} */
let replacedBounds = null;

/** Whether the two boxes overlap by at least half on every axis.
 * @param {NonNullable<Bounds>} one @param {Bounds} other */
const overlapMostly = (one, other) => other && [0, 1, 2].every((axis) => {
  const ends = [one.min[axis], other.min[axis], one.max[axis], other.max[axis]];
  const shared = Math.min(ends[2], ends[3]) - Math.max(ends[0], ends[1]);
  return 2 * shared >= Math.max(...ends) - Math.min(...ends);
});

/** A model that was saved again keeps its camera. Another model of the same name gets a new one. */
function refitAnotherModel() {
  const before = replacedBounds;
  replacedBounds = null;
  const { request, frame } = state;
  if (!before || !request || !frame || overlapMostly(before, frame.description.bounds)) return;
  const isPlaced = request.camera?.position || request.camera?.view;
  const camera = isPlaced ? undefined : request.camera;
  open(layOut(withValues(withoutCutaway(request), { camera })));
}

/** @param {File[]} files */
async function openFiles(files) {
  const arePacks = await Promise.all(files.map(isPack));
  const packs = files.filter((_, index) => arePacks[index]);
  const request = files.find((file) => /\.json$/i.test(file.name) && !packs.includes(file));
  const others = files.filter((file) => file !== request && !packs.includes(file));
  const oldWorld = attachmentAt(state.request?.scene?.world?.file);
  rememberForUndo();
  [...others, ...packs].forEach(attach);
  const isNamed =
    others.every((other) => attachmentsOf(state.request).some(({ file }) => file === other));
  if (request) {
    await openRequest(request);
  } else if (isNamed) {
    const isReplaced = oldWorld && oldWorld !== attachmentAt(state.request?.scene?.world?.file);
    const bounds = state.frame?.description.bounds ?? null;
    open(state.text);
    if (isReplaced) replacedBounds = bounds;
  } else {
    openWorld(others[0]);
    if (others.length > 1) toast(`Showing ${others[0].name}. The request can name the others.`);
  }
  const named = attachmentsOf(state.request);
  const unnamed = packs.filter((pack) => !named.some(({ file }) => file === pack));
  if (unnamed.length > 0) addPacks(unnamed);
}

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

/** @param {DragEvent} event */
function drop(event) {
  if (!event.dataTransfer || !carriesFiles(event)) return;
  event.preventDefault();
  dropzone.hidden = true;
  const { items, files } = event.dataTransfer;
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    toast("A folder cannot be sent: zip it, and drop the zip.");
  } else {
    openFiles([...files]);
  }
}

export function startOpening() {
  on("open", () => { replacedBounds = null; });
  on("frame", refitAnotherModel);
  byId("open", HTMLElement).addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    openFiles([...chooser.files ?? []]);
    chooser.value = ""; // so that the same file can be chosen again
  });
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    dropzone.hidden = false;
  });
  document.addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dropzone.hidden = true;
  });
  document.addEventListener("drop", drop);
}
