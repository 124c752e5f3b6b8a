// Files that are dropped or chosen: a world, a request, or the files that a request names.
import { attach, attachmentsOf, nameIn } from "./attachments.js";
import { byId, toast } from "./dom.js";
import { layOut } from "./json-text.js";
import { hasFreeSize } from "./request.js";
import { followWindow } from "./size.js";
import { open, state } from "./state.js";

/** A long lens keeps a model's proportions. */
const PORTRAIT = { camera: { fov: 30 }, output: { quality: "high" } };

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
  open(layOut({ scene: { world: { file: nameIn(file.name) } }, ...PORTRAIT }));
  followWindow();
}

/** @param {File[]} files */
async function openFiles(files) {
  const request = files.find((file) => /\.json$/i.test(file.name));
  const others = files.filter((file) => file !== request);
  others.forEach(attach);
  const isNamed =
    others.every((other) => attachmentsOf(state.request).some(({ file }) => file === other));
  if (request) {
    await openRequest(request);
  } else if (isNamed) {
    open(state.text);
  } else {
    openWorld(others[0]);
    if (others.length > 1) toast(`Showing ${others[0].name}. The request can name the others.`);
  }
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
