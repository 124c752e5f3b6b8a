// JSON as text: laying it out, and finding its tokens and keys. Reading it is JSON.parse's job.
import { isObject } from "./request.js";

/** @typedef {{start: number, end: number}} Span */
/** @typedef {Span & {kind: "key" | "text" | "word" | "sign"}} Token */

const LINE_LENGTH = 46; // what the editor shows without wrapping

/** @param {string} _ @param {string} digit @param {string} zeros */
const asPower = (_, digit, zeros) => `${digit}e${zeros.length}`;

/** @param {unknown} value @returns {string} */
function inOneLine(value) {
  if (Array.isArray(value)) return `[${value.map(inOneLine).join(", ")}]`;
  if (typeof value === "number") return String(value).replace(/^(-?\d)(0{6,})$/, asPower);
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value).map((key) => `${inOneLine(key)}: ${inOneLine(value[key])}`);
  return `{${members.join(", ")}}`;
}

/**
 * Keeps on one line what fits there, and any list of numbers.
 * @param {any} value @param {string} indent @param {number} used Columns before the value.
 * @returns {string}
 */
export function layOut(value, indent = "", used = 0) {
  const line = inOneLine(value);
  const isList = Array.isArray(value);
  const isPlain = isList ? value.every((item) => typeof item === "number") : !isObject(value);
  if (isPlain || line === "{}" || (indent && used + line.length <= LINE_LENGTH)) return line;
  const inner = `${indent}  `;
  const members = Object.entries(value).map(([key, member]) => {
    const head = isList ? inner : `${inner}${inOneLine(key)}: `;
    return head + layOut(member, inner, head.length);
  });
  return `${line[0]}\n${members.join(",\n")}\n${indent}${line.at(-1)}`;
}

/** Any text will do, well-formed or not. @param {string} text @returns {Generator<Token>} */
export function* tokensOf(text) {
  const token = /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)(?=(\s*:)?)|([^\s"{}[\],:]+)|\S/g;
  for (const { 0: whole, 1: quoted, 2: colon, 3: word, index } of text.matchAll(token)) {
    const kind = quoted ? (colon ? "key" : "text") : word ? "word" : "sign";
    yield { kind, start: index, end: index + whole.length };
  }
}

/**
 * The JSON pointer of every member, with the place of its key; for a list's item, of its start.
 * @param {string} text Well-formed JSON.
 * @returns {Generator<[string, Span]>}
 */
export function* membersOf(text) {
  /** @type {(string | number)[]} */
  const steps = [];
  const pointer = () => steps.map((step) => `/${step}`).join("");
  for (const token of tokensOf(text)) {
    const first = text[token.start];
    const last = steps.length - 1;
    if (first === "}" || first === "]") {
      steps.pop();
    } else if (token.kind === "key") {
      const key = JSON.parse(text.slice(token.start, token.end));
      steps[last] = key.replaceAll("~", "~0").replaceAll("/", "~1");
      yield [pointer(), token];
    } else if (typeof steps[last] === "number" && first !== ",") {
      steps[last] += 1;
      yield [pointer(), token];
    }
    if (first === "{" || first === "[") steps.push(first === "[" ? -1 : "");
  }
}

/**
 * The request that a text holds; null if it is no JSON object, or if JSON.parse would lose
 * something of it: a repeated key, or a number past all bounds.
 * @param {string} text
 * @returns {import("./request.js").Request | null}
 */
export function readRequest(text) {
  let isWhole = true;
  let request;
  try {
    request = JSON.parse(text, (_, value) => {
      isWhole &&= Math.abs(typeof value === "number" ? value : 0) < Infinity;
      return value;
    });
  } catch {
    return null;
  }
  const pointers = [...membersOf(text)].map(([pointer]) => pointer);
  return isObject(request) && isWhole && new Set(pointers).size === pointers.length ? request : null;
}
