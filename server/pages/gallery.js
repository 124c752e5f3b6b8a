// The gallery's search, its filter by format, and its viewer. The page is whole without them.
"use strict";
(() => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const format = /** @type {HTMLSelectElement} */ (byId("format"));
  const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));
  const fullCount = byId("count").textContent;

  /** Without case and accents, so that "cafe" finds "Café". @param {string} text */
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  const items = [...document.querySelectorAll("li")].map((element) => {
    const name = element.querySelector(".name")?.textContent ?? "";
    return { element, name, key: plain(name), image: element.querySelector("img") };
  });

  function offerFormats() {
    const formats = new Set(items.map((item) => item.element.dataset.format ?? ""));
    formats.delete("");
    format.append(...[...formats].sort().map((name) => new Option(name)));
    format.hidden = formats.size < 2;
  }

  function filter() {
    const words = plain(search.value).split(/\s+/);
    let shown = 0;
    for (const { element, key } of items) {
      const matches = words.every((word) => key.includes(word)) &&
        (!format.value || element.dataset.format === format.value);
      element.hidden = !matches;
      shown += Number(matches);
    }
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
    if (!viewer.open && event.key === "/" && event.target !== search) {
      event.preventDefault();
      search.focus();
    }
  });
  byId("previous").addEventListener("click", () => view(viewed - 1, -1));
  byId("next").addEventListener("click", () => view(viewed + 1, 1));
  search.addEventListener("input", filter);
  format.addEventListener("change", filter);
  offerFormats();
  filter();
})();
