// The strip of examples, with thumbnails that the service draws.
import { byId, element } from "./dom.js";
import { rememberForUndo } from "./history.js";
import { layOut } from "./json-text.js";
import { hasFreeSize, oneFrameOf, withValues } from "./request.js";
import { render } from "./service.js";
import { followWindow } from "./size.js";
import { on, open } from "./state.js";

/** @typedef {import("./request.js").Request} Request */
/** @typedef {{request: Request, button: HTMLElement, thumbnail: HTMLElement}} Example */

const FIRST = "riverside.json";
const THUMBNAIL = { "output.width": 208, "output.height": 144 };

const strip = byId("examples", HTMLElement);

/** @param {Example} example */
function choose({ request, button }) {
  rememberForUndo();
  open(layOut(withValues(request, { $schema: undefined, description: undefined })));
  if (hasFreeSize(request)) followWindow();
  button.ariaCurrent = "true";
}

/** @param {string} name The file's name. @param {Request} request @returns {Example} */
function exampleOf(name, request) {
  const title = name.replace(".json", "").replaceAll("-", " ");
  const thumbnail = element("span", "thumbnail");
  const button = element("button", "", thumbnail,
    element("span", "", title[0].toUpperCase() + title.slice(1)));
  button.value = name;
  button.title = request.description ?? "";
  const example = { request, button, thumbnail };
  button.addEventListener("click", () => choose(example));
  return example;
}

/** @param {Example} example */
async function drawThumbnail({ request, thumbnail }) {
  const small = withValues(oneFrameOf(request),
    { "output.files": undefined, "scene.overlay": undefined, ...hasFreeSize(request) && THUMBNAIL });
  thumbnail.style.backgroundImage = `url(${(await render(small, "color.png")).image})`;
}

/** Draws the visible thumbnails one at a time, after the main picture so as not to delay it.
 * @param {Example[]} examples */
function drawThumbnails(examples) {
  /** @type {Promise<unknown>} */
  let turn = new Promise((resolve) => on("frame", () => resolve(null)));
  for (const example of examples) {
    new IntersectionObserver((entries, observer) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      // A button works as well without its picture.
      turn = turn.then(() => drawThumbnail(example)).catch(() => null);
    }, { root: strip, rootMargin: "0px 240px" }).observe(example.button);
  }
}

/** @returns {Promise<() => void>} Opens the first example. */
export async function startExamples() {
  /** @type {Record<string, Request>} */
  const requests = await (await fetch("playground/examples.json")).json();
  const examples = Object.keys(requests)
    .sort((one, other) => Number(other === FIRST) - Number(one === FIRST))
    .map((name) => exampleOf(name, requests[name]));
  strip.append(...examples.map((example) => example.button));
  on("open", () => strip.querySelector("[aria-current]")?.removeAttribute("aria-current"));
  strip.addEventListener("wheel", (event) => strip.scrollBy(event.deltaY, 0), { passive: true });
  drawThumbnails(examples);
  return () => choose(examples[0]);
}
