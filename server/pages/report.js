// The report's sliders, its viewer and its search. The page tells everything without them.
"use strict";
(() => {
  const viewer = /** @type {HTMLDialogElement} */ (document.getElementById("viewer"));

  /** The baseline left of a line that can be dragged, and the new picture right of it.
   * @param {NodeListOf<HTMLImageElement>} pictures */
  function slider([baseline, current]) {
    const input = Object.assign(document.createElement("input"), {
      type: "range", step: "0.5", ariaLabel: "Where the baseline ends and the new picture begins",
    });
    const frame = Object.assign(document.createElement("div"), { className: "frame slider" });
    const follow = () => frame.style.setProperty("--split", `${input.value}%`);
    input.addEventListener("input", follow);
    follow();
    frame.append(baseline.cloneNode(), current.cloneNode(), input);

    const figure = document.createElement("figure");
    const caption = document.createElement("figcaption");
    caption.textContent = "Baseline | new";
    figure.append(caption, frame);
    return figure;
  }

  /** A difference is shown as it is, and either picture as the slider between the two.
   * @param {Element} figure @param {NodeListOf<HTMLImageElement>} pictures */
  function enlarge(figure, pictures) {
    const picture = /** @type {HTMLImageElement} */ (figure.querySelector("img"));
    const comparable = pictures.length === 3 && picture !== pictures[2];
    viewer.style.setProperty("--aspect", `${picture.naturalWidth / picture.naturalHeight}`);
    viewer.firstElementChild?.replaceChildren(comparable ? slider(pictures) : figure.cloneNode(true));
    viewer.showModal();
  }

  for (const row of document.querySelectorAll(".row")) {
    const pictures = row.querySelectorAll("img");
    for (const figure of row.querySelectorAll("figure")) {
      const frame = /** @type {HTMLElement} */ (figure.querySelector(".frame"));
      const button = Object.assign(document.createElement("button"), { className: "frame" });
      button.append(...frame.childNodes);
      button.addEventListener("click", () => enlarge(figure, pictures));
      frame.replaceWith(button);
    }
    if (pictures.length === 3) row.append(slider(pictures));
  }

  viewer.addEventListener("click", (event) => {
    if (event.target === viewer) viewer.close();
  });

  const cases = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".case"));
  window.searchNames([...cases], () => true, () => {});
})();
