// The gallery's search, its filter by format, and its viewer. The page works without them.
"use strict";
(() => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const format = /** @type {HTMLSelectElement} */ (byId("format"));
  const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));
  const fullCount = byId("count").textContent;

  const items = [...document.querySelectorAll("li")].map((element) => {
    const name = element.querySelector(".name")?.textContent ?? "";
    return { element, name, image: element.querySelector("img") };
  });

  function offerFormats() {
    const formats = new Set(items.map((item) => item.element.dataset.format ?? ""));
    formats.delete("");
    format.append(...[...formats].sort().map((name) => new Option(name)));
    format.hidden = formats.size < 2;
  }

  /** A failed item has no format, and is shown whichever is chosen. @param {HTMLElement} entry */
  const hasFormat = (entry) => !format.value || (entry.dataset.format ?? format.value) === format.value;

  /** @param {number} shown */
  function showCount(shown) {
    const failures = document.getElementById("failures");
    if (failures) failures.hidden = !failures.querySelector("li:not([hidden])");
    byId("count").textContent = shown < items.length ? `${shown} of ${items.length}` : fullCount;
    byId("nothing").hidden = shown > 0;
  }

  let viewed = 0;

  /** Shows the first picture from `index` on, going by `step`.
   * @param {number} index @param {number} step */
  function view(index, step) {
    while (items[index] && (items[index].element.hidden || !items[index].image)) index += step;
    const address = items[index]?.image?.getAttribute("src");
    const link = viewer.querySelector("a");
    if (!address || !link) return;
    viewed = index;
    viewer.querySelector("img")?.setAttribute("src", address);
    link.href = address;
    link.textContent = items[index].name;
    if (!viewer.open) viewer.showModal();
  }

  document.addEventListener("click", (event) => {
    if (event.target === viewer) viewer.close();
    const image = /** @type {Element} */ (event.target).closest(".picture")?.querySelector("img");
    if (!image || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view(items.findIndex((item) => item.image === image), 1);
  });
  document.addEventListener("keydown", (event) => {
    if (viewer.open && event.key === "ArrowLeft") view(viewed - 1, -1);
    if (viewer.open && event.key === "ArrowRight") view(viewed + 1, 1);
  });
  byId("previous").addEventListener("click", () => view(viewed - 1, -1));
  byId("next").addEventListener("click", () => view(viewed + 1, 1));
  offerFormats();
  window.searchNames(items.map((item) => item.element), hasFormat, showCount);
})();
