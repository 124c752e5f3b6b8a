// The hour, the quality and the preset.
import { byId } from "./dom.js";
import { on, setValues, state } from "./state.js";

const hour = byId("hour", HTMLInputElement);
const hourReset = byId("hour-reset", HTMLButtonElement);
const qualities = byId("quality", HTMLElement).querySelectorAll("input");
const preset = byId("preset", HTMLSelectElement);

/** @param {number} hours */
function clockTime(hours) {
  const minutes = Math.round(hours * 60);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
}

function show() {
  const { request } = state;
  // A control rewrites the text, which would lose what is half typed there.
  byId("controls", HTMLFieldSetElement).disabled = !request;
  if (!request) return;
  const hours = request.scene?.environment?.hour;
  hourReset.disabled = typeof hours !== "number";
  hour.value = hourReset.disabled ? "12" : hours;
  hour.ariaValueText = hourReset.disabled ? "neutral" : clockTime(hours);
  byId("hour-text", HTMLElement).textContent = hour.ariaValueText;
  for (const choice of qualities) {
    choice.checked = choice.value === (request.output?.quality ?? "standard");
  }
  preset.value = request.camera?.preset ?? "";
}

export function startControls() {
  on("change", show);
  hour.addEventListener("input",
    () => setValues({ "scene.environment.hour": hour.valueAsNumber }, true));
  hourReset.addEventListener("click", () => {
    hour.focus();
    setValues({ "scene.environment.hour": undefined });
  });
  for (const choice of qualities) {
    choice.addEventListener("change", () => setValues({ "output.quality": choice.value }));
  }
  preset.addEventListener("change",
    () => setValues({ camera: preset.value ? { preset: preset.value } : undefined }));
}
