// The size control. The picture has a fixed size, or follows the window until the user sets another.
import { byId } from "./dom.js";
import { on, setValues, state } from "./state.js";

const MOST_DENSITY = 2; // Image pixels for each CSS pixel.
const MOST_PIXELS = 2_500_000;

const choice = byId("size", HTMLSelectElement);
const stage = byId("stage", HTMLElement);

/** The size that was last taken from the window. */
let followed = "";

const writtenSize = () => `${state.request?.output?.width}x${state.request?.output?.height}`;

/** @param {string} size Such as "800x600". */
function setSize(size, moving = false) {
  const [width, height] = size.split("x").map(Number);
  setValues({ "output.width": width, "output.height": height }, moving);
}

function windowSize() {
  const { width, height } = stage.getBoundingClientRect();
  const density = Math.min(devicePixelRatio, MOST_DENSITY, Math.sqrt(MOST_PIXELS / width / height));
  return [width, height].map((side) => Math.max(1, Math.round(side * density))).join("x");
}

export const isFollowingWindow = () => writtenSize() === followed;

export function followWindow(moving = false) {
  followed = windowSize();
  setSize(followed, moving);
}

export function startSize() {
  on("change", () => {
    if (!state.request) return;
    choice.value = isFollowingWindow() ? "window" : writtenSize();
    if (choice.selectedIndex < 0) choice.value = "";
  });
  choice.addEventListener("change", () => {
    followed = "";
    if (choice.value === "window") followWindow();
    else setSize(choice.value);
  });
  new ResizeObserver(() => {
    if (isFollowingWindow() && followed !== windowSize()) followWindow(true);
  }).observe(stage);
}
