// Keeps the request over a reload of the page. Dropped files are lost, and the page asks for them.
import { restoreRequest, saveRequest } from "./history.js";

const KEY = "voxshot-request";
const MOST_CHARACTERS = 1_000_000; // This is well within what browsers store.

/** Opens the request from before the reload, and returns whether there was one. */
export function restoreAfterReload() {
  const saved = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (saved) restoreRequest(saved);
  return Boolean(saved);
}

export function startSavingForReload() {
  addEventListener("pagehide", () => {
    const { text, follows } = saveRequest();
    sessionStorage.removeItem(KEY);
    if (text && text.length <= MOST_CHARACTERS) {
      sessionStorage.setItem(KEY, JSON.stringify({ text, follows }));
    }
  });
}
