// The download buttons. Each file is rendered when its button is pressed.
import { lookingAtPivot } from "./camera.js";
import { byId, element, toast } from "./dom.js";
import { withValues } from "./request.js";
import { Problem, send } from "./service.js";
import { on, state } from "./state.js";

/** @typedef {import("./request.js").Request} Request */

const FILES = {
  "color.png": "The picture",
  "depth.npy": "Depth as float32, for NumPy",
  "depth.png": "Depth in 16 bits",
  "depth-preview.png": "Depth to look at",
  "normal.png": "Normals as colours",
  "normal.npy": "Normals as float32",
  "hit.npy": "Each pixel's voxel and material",
  "frame.json": "The camera and its matrices",
};

const TURNTABLE = { frames: 36, fps: 18, turntable: true };

/** @param {Request} request @param {string[]} files */
async function make(request, files) {
  const asked = withValues(request, { "output.files": files });
  return (await send("v1/render", asked, { accept: "application/zip" })).reply.blob();
}

const ANIMATIONS = {
  "color.apng": "Its animation, or a turntable",
  "color.gif": "The same in 255 colours",
  "color.webp": "The same, smaller",
};

/** @param {Request} request */
const animated = (request) =>
  request.animation ? request : { ...lookingAtPivot(request), animation: TURNTABLE };

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const link = element("a", "");
  link.href = URL.createObjectURL(content);
  // An animation's numbered files come together.
  link.download = content.type === "application/zip" ? name.replace(/(\.zip)?$/, ".zip") : name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {string} name @param {string} about @param {(request: Request) => Promise<Blob>} get */
function offer(name, about, get) {
  const button = element("button", "", element("code", "", name), element("span", "quiet", about));
  button.value = name;
  button.addEventListener("click", async () => {
    if (!state.request || button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      save(await get(state.request), name);
    } catch (error) {
      toast(Problem.from(error).message);
    }
    button.ariaBusy = null;
  });
  return button;
}

export function startDownloads() {
  const list = byId("downloads", HTMLFieldSetElement);
  list.append(
    ...Object.entries(FILES).map(
      ([name, about]) => offer(name, about, (request) => make(request, [name]))),
    offer("frame.zip", "All of the above", (request) => make(request, Object.keys(FILES))),
    offer("color.jpg", "The picture, smaller", (request) => make(request, ["color.jpg"])),
    ...Object.entries(ANIMATIONS).map(
      ([name, about]) => offer(name, about, (request) => make(animated(request), [name]))),
    offer("request.json", "For voxshot render",
      async () => new Blob([`${state.text.trimEnd()}\n`], { type: "application/json" })));
  on("change", () => { list.disabled = !state.request; });
}
