// Carries the request over a reload of the page. The user's files cannot come along.
import { attachmentsOf } from "./attachments.js";
import { followWindow, isFollowingWindow } from "./size.js";
import { open, state } from "./state.js";

const KEY = "voxshot-request";
const MOST_CHARACTERS = 1_000_000; // well within what browsers keep

/** Whether there was one to open. */
export function recall() {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (!kept) return false;
  open(kept.text);
  if (kept.follows) followWindow();
  return true;
}

export function startMemory() {
  addEventListener("pagehide", () => {
    const { text, request } = state;
    sessionStorage.removeItem(KEY);
    if (!text || text.length > MOST_CHARACTERS || attachmentsOf(request).length) return;
    sessionStorage.setItem(KEY, JSON.stringify({ text, follows: isFollowingWindow() }));
  });
}
