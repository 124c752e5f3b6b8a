// The search by name that the gallery, the map and the snapshot report share.
/// <reference path="search.d.ts" />
"use strict";

/** Returns text without capitals and accents, so that "cafe" finds "Café". @param {string} text */
const searchKey = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Hides the entries whose `.name` lacks any word typed into #search, and keeps doing so.
 * @param {HTMLElement[]} entries
 * @param {(entry: HTMLElement) => boolean} allowed is a further test, for the page's own controls
 * @param {(shown: number) => void} afterwards */
window.searchNames = (entries, allowed, afterwards) => {
  const input = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const keys = entries.map((entry) => searchKey(entry.querySelector(".name")?.textContent ?? ""));

  function filter() {
    const words = searchKey(input.value).split(/\s+/);
    entries.forEach((entry, index) => {
      entry.hidden = !(words.every((word) => keys[index].includes(word)) && allowed(entry));
    });
    afterwards(entries.filter((entry) => !entry.hidden).length);
  }

  document.querySelector(".bar")?.addEventListener("input", () => {
    filter();
    window.scrollTo(0, 0);
  });
  // After Back, the browser restores the controls late, and sends no input event.
  window.addEventListener("pageshow", () => setTimeout(filter));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    input.focus();
  });
  input.hidden = false;
  filter();
};
