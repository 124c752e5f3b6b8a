// What search.js gives to the scripts that follow it in a page.
interface Window {
  searchNames(
    entries: HTMLElement[],
    allowed: (entry: HTMLElement) => boolean,
    afterwards: (shown: number) => void,
  ): void;
}
