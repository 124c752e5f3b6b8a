// Shows the frame, with its time, its warnings or the error that prevented it.
import { byId, element } from "./dom.js";
import { on, setView, state } from "./state.js";

const picture = byId("picture", HTMLElement);
const image = byId("image", HTMLImageElement);
const warnings = byId("warnings", HTMLElement);

function showFrame() {
  if (!state.frame) return;
  const { description: { width, height }, milliseconds, progress, request } = state.frame;
  image.src = state.frame.image;
  image.hidden = false;
  picture.style.setProperty("--aspect", String(width / height));
  picture.classList.remove("stale");
  byId("timing", HTMLElement).textContent = [
    ...request.animation ? ["one frame"] : [],
    ...progress ? [progress] : [],
    `${width} × ${height}`,
    `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`,
  ].join(" · ");
  warnings.replaceChildren(...state.frame.warnings.map((text) => element("li", "note", text)));
}

function showProblem() {
  byId("problem", HTMLElement).textContent = state.problem?.message ?? "";
  const retry = byId("retry", HTMLElement);
  retry.hidden = !state.problem?.mayPass;
  retry.textContent = state.problem?.status === 401 ? "Enter the token" : "Try again";
  if (!state.problem) return;
  picture.classList.add("stale");
  warnings.replaceChildren();
}

export function startPicture() {
  on("open", () => picture.classList.add("stale"));
  on("frame", showFrame);
  on("problem", showProblem);
  const views = byId("view", HTMLElement);
  const showChosen = () => setView(views.querySelector(":checked")?.getAttribute("value") ?? "");
  views.addEventListener("change", showChosen);
}
