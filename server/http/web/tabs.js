// The tabs of the side panel. The Tab key stops at them once, and the arrow keys move between them.
import { byId } from "./dom.js";

const tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];

/** @param {string} id A tab's. */
export function selectTab(id) {
  for (const tab of tabs) {
    const isSelected = tab.id === id;
    tab.ariaSelected = String(isSelected);
    tab.tabIndex = isSelected ? 0 : -1;
    byId(tab.getAttribute("aria-controls") ?? "", HTMLElement).hidden = !isSelected;
  }
}

export function startTabs() {
  selectTab(tabs[0].id);
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => selectTab(tab.id));
    tab.addEventListener("keydown", ({ key }) => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      if (!step) return;
      const next = tabs[(index + step + tabs.length) % tabs.length];
      selectTab(next.id);
      next.focus();
    });
  });
}
