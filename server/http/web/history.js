// Keeps the requests that an example or a dropped file replaced, so that Undo brings them back.
import { restoreAttachments, saveAttachments } from "./attachments.js";
import { byId } from "./dom.js";
import { followWindow, isFollowingWindow } from "./size.js";
import { open, state } from "./state.js";

/** @typedef {{text: string, follows: boolean, files?: Map<string, File>}} Saved */

const MOST_STEPS = 20;

const button = byId("undo", HTMLButtonElement);

/** The oldest comes first. @type {Saved[]} */
const earlier = [];

/** Returns the request as it is now, with what was typed a moment ago. @returns {Saved} */
export const saveRequest = () => ({
  text: byId("editor", HTMLTextAreaElement).value,
  follows: isFollowingWindow(),
  files: saveAttachments(),
});

/** @param {Saved} saved */
export function restoreRequest({ text, follows, files }) {
  if (files) restoreAttachments(files);
  open(text);
  if (follows) followWindow();
}

/** Call this before the request, or a file that it names, is replaced. */
export function rememberForUndo() {
  if (!state.text) return;
  earlier.push(saveRequest());
  earlier.splice(0, earlier.length - MOST_STEPS);
  button.disabled = false;
}

export function startHistory() {
  button.addEventListener("click", () => {
    const saved = earlier.pop();
    if (saved) restoreRequest(saved);
    button.disabled = earlier.length === 0;
  });
}
