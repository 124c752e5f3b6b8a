// Asks for the service's token when a call is refused, and keeps it until the tab is closed.
import { byId } from "./dom.js";

const KEY = "voxshot-token";
const dialog = byId("token-dialog", HTMLDialogElement);
const field = byId("token", HTMLInputElement);

/** @type {Promise<boolean> | null} */
let answer = null;

export const currentToken = () => sessionStorage.getItem(KEY) ?? "";

/** Resolves to whether a token was given. Calls that are refused together share one dialog. */
export function askForToken() {
  answer ??= new Promise((resolve) => {
    byId("token-refused", HTMLElement).hidden = !currentToken();
    field.value = dialog.returnValue = "";
    dialog.onclose = () => {
      const given = dialog.returnValue === "given";
      if (given) sessionStorage.setItem(KEY, field.value.trim());
      answer = null;
      resolve(given);
    };
    dialog.showModal();
  });
  return answer;
}
