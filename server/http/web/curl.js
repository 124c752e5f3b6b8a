// The curl line, for a POSIX shell, that gives the picture on the screen.
import { attachmentsOf } from "./attachments.js";
import { byId, toast } from "./dom.js";
import { withFiles } from "./request.js";
import { on, state } from "./state.js";
import { selectTab } from "./tabs.js";
import { currentToken } from "./token.js";

/** @typedef {import("./request.js").Request} Request */

const LONGEST_ARGUMENT = 30_000; // characters; Linux takes 128 KiB in one
/** The files that stand for a whole animation. All others are made for each frame. */
const MADE_ONCE = /\.(apng|gif|webp|ply|txt)$|^(sheet|transforms|info)\./;

const line = byId("curl", HTMLElement);
const copyButton = byId("copy", HTMLButtonElement);

/** @param {string} word */
const quote = (word) => /^[\w./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** For a value inside an argument of -F. @param {string} text */
const quoteInForm = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** @param {string} path @param {File} file */
function partFor(path, file) {
  const rename = path === file.name ? "" : `;filename=${quoteInForm(path)}`;
  return `-F ${quote(`file=@${quoteInForm(file.name)}${rename}`)}`;
}

/** Where the reply goes: an animation numbers its files, and several come as a tar.
 * @param {Request} request */
function outputOf({ output, animation }) {
  const files = output?.files ?? ["color.png"];
  const isOne = files.length === 1 && (!animation || MADE_ONCE.test(files[0]));
  return isOne ? `-o ${quote(String(files[0]))}` : "| tar xv";
}

/** @param {Request} written @param {string} view */
function commandFor(written, view) {
  const isAsked = view === "color.png" && (!written.output?.files || written.animation);
  const request = isAsked ? written : withFiles(written, view);
  const json = JSON.stringify(request);
  const parts = attachmentsOf(request).map(({ path, file }) => partFor(path, file));
  const isLong = json.length > LONGEST_ARGUMENT;
  const asForm = isLong ? "-F 'request=<-'" : `--form-string ${quote(`request=${json}`)}`;
  const asBody = `--data-binary ${isLong ? "@-" : quote(json)}`;
  return [
    ...isLong ? [`printf %s ${quote(json)} |`] : [],
    `curl -fsS ${quote(new URL("v1/render", location.href).href)}`,
    ...currentToken() ? ['-H "Authorization: Bearer $VOXSHOT_TOKEN"'] : [],
    parts.length ? asForm : asBody,
    ...parts,
    outputOf(request),
  ].join(" \\\n  ");
}

function show() {
  const { request, view, problem } = state;
  const names = attachmentsOf(request).map(({ file }) => file.name);
  const isRefused = problem !== null && !problem.mayPass;
  copyButton.disabled = !request || isRefused;
  line.textContent = !request ? "# The request cannot be read."
    : isRefused ? "# The service refuses this request." : commandFor(request, view);
  byId("curl-note", HTMLElement).textContent = copyButton.disabled ? "" : [
    request?.animation ? "It gives the whole animation." : "It gives this picture, to the pixel.",
    ...names.length ? [`Run it in the folder that holds ${names.join(", ")}.`] : [],
    ...currentToken() ? ["Set VOXSHOT_TOKEN to the token first."] : [],
  ].join(" ");
}

async function copy() {
  try {
    await navigator.clipboard.writeText(line.textContent ?? "");
    toast("The curl line is copied.");
  } catch {
    // Browsers keep the clipboard from a page that another host sent over plain HTTP.
    selectTab("curl-tab");
    getSelection()?.selectAllChildren(line);
    toast("The line is selected: press Ctrl+C or ⌘C to copy it.");
  }
}

export function startCurl() {
  on("change", show);
  on("problem", show);
  on("frame", show); // by then it is known whether there is a token
  copyButton.addEventListener("click", copy);
}
