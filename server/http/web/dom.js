// Finding and making elements. Text goes into the page as text, never as markup.

const TOAST_MS = 4000;

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new TypeError(`#${id} is no ${kind.name}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

let toastTimer = 0;

/** Shows a sentence for a moment. @param {string} text */
export function toast(text) {
  const place = byId("toast", HTMLElement);
  place.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => place.replaceChildren(), TOAST_MS);
}
