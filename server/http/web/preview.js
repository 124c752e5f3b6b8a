// Renders the request whenever it changes, one call at a time and always for the newest state. A
// draft is allowed to finish, so that a slow service still shows movement. Other calls are aborted.
import { attachmentAt } from "./attachments.js";
import { byId } from "./dom.js";
import { hasFreeSize, oneFrameOf, pathsIn, withValues } from "./request.js";
import { Problem, post, render } from "./service.js";
import { on, setFrame, setProblem, setView, state } from "./state.js";

const DRAFT_PIXELS = 500_000;
const PHOTO_KEYS = ["samples", "bounces", "denoise", "exposure"];
const PHOTO_SAMPLES = 64; // the service's default
const PATIENCE_MS = 5000;
const SLOW = "no picture has come yet: the scene may be large, or the service may be stuck";

/** @type {{isDraft: boolean, controller: AbortController} | null} */
let underWay = null;
let isBehind = false;

/** @param {import("./request.js").Request} request */
function draftOf(request) {
  const { width, height } = request.output ?? {};
  const draft = withValues(request, {
    "output.quality": "draft",
    "output.shadows": undefined,
    "output.ambient_occlusion": undefined,
    "output.antialias": undefined,
    "output.files": undefined,
    ...Object.fromEntries(PHOTO_KEYS.map((key) => [`output.${key}`, undefined])),
  });
  const scale = Math.sqrt(DRAFT_PIXELS / (width * height));
  if (!(scale < 1) || !hasFreeSize(request) || request.scene?.overlay) return draft;
  return withValues(draft,
    { "output.width": Math.ceil(width * scale), "output.height": Math.ceil(height * scale) });
}

/** Returns the requests to show one after another. A photo starts with one path for each pixel, and
 * gets four times as many each time. @param {import("./request.js").Request} request */
function refinementsOf(request) {
  const { quality, samples = PHOTO_SAMPLES } = request.output ?? {}, steps = [];
  for (let few = 1; quality === "photo" && few * 2 < samples; few *= 4)
    steps.push(withValues(request, { "output.samples": few }));
  return [...steps, request];
}

/** Lets the service describe a syntax error, so that the message is the same in every browser.
 * @param {string} text @param {AbortSignal} signal @returns {Promise<never>} */
async function refuse(text, signal) {
  if (/^\s*[{[]/.test(text)) await post("v1/render", text, { signal });
  throw new Problem("a request is one JSON object, such as {}");
}

/** For a missing file the service suggests `--root`, but here the user can simply drop it.
 * @param {Problem} problem @param {unknown} request */
function withAdvice(problem, request) {
  const missing = pathsIn(request).filter((path) => !attachmentAt(path));
  if (missing.length === 0 || ![403, 404].includes(problem.status)) return problem;
  return new Problem(`drop ${missing.join(", ")} on this page (${problem.message})`, problem.pointer);
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  const { text, request, moving, view } = state;
  const slowTimer = setTimeout(() => setProblem(new Problem(SLOW, "", 408)), PATIENCE_MS);
  try {
    if (!request) return await refuse(text, signal);
    const steps = moving ? [draftOf(request)] : refinementsOf(request);
    for (const step of steps) {
      const frame = await render(oneFrameOf(step), view, signal);
      clearTimeout(slowTimer);
      if (signal.aborted) break;
      const progress = step === steps.at(-1) ? ""
        : `refining: ${step.output.samples} of ${request.output.samples ?? PHOTO_SAMPLES} samples`;
      setFrame({ ...frame, progress }, request);
    }
  } catch (error) {
    if (!isBehind) setProblem(withAdvice(Problem.from(error), request));
  }
  clearTimeout(slowTimer);
}

async function catchUp() {
  const stage = byId("stage", HTMLElement);
  stage.ariaBusy = "true";
  while (isBehind) {
    isBehind = false;
    underWay = { isDraft: state.moving, controller: new AbortController() };
    await draw(underWay.controller.signal);
  }
  underWay = null;
  stage.ariaBusy = String(state.moving);
}

export function startPreview() {
  byId("retry", HTMLElement).addEventListener("click", () => {
    underWay?.controller.abort();
    setProblem(null);
    setView(state.view);
  });
  on("change", () => {
    isBehind = true;
    if (underWay && !underWay.isDraft) underWay.controller.abort();
    // Changes that come together make one call.
    queueMicrotask(() => underWay ?? catchUp());
  });
}
