// The request as coloured text, with each mistake marked at its key.
import { byId, element } from "./dom.js";
import { membersOf, tokensOf } from "./json-text.js";
import { on, setText, state } from "./state.js";

/** @typedef {import("./json-text.js").Span} Span */

const TYPING_MS = 250;
const MOST_COLORED = 30_000; // characters; more would slow down a drag

const editor = byId("editor", HTMLTextAreaElement);
const colored = byId("colored", HTMLElement);
const fault = byId("fault", HTMLElement);

/** Where the mistakes start, until the text changes. @type {number[]} */
let marked = [];
/** The state's text as it was last shown or typed. The field may be a few keys ahead of it. */
let known = "";
let typingTimer = 0;

/** Finds a pointer's key in the text. For a missing key, finds its nearest parent.
 * @param {string} text @param {string} pointer */
function spanOfPointer(text, pointer) {
  return [...membersOf(text)].filter(([other]) => `${pointer}/`.startsWith(`${other}/`)).at(-1)?.[1];
}

/** The token that a syntax error's message points to. @param {string} text @param {string} detail */
function spanOfMessage(text, detail) {
  const place = /line (\d+), column (\d+)/.exec(detail);
  if (!place) return undefined;
  const lines = text.split("\n").slice(0, Number(place[1]));
  const before = [...lines.pop() ?? ""].slice(0, Number(place[2]) - 1).join("");
  const offset = [...lines, before].join("\n").length;
  const tokens = [...tokensOf(text)];
  return tokens.find((token) => token.end > offset) ?? tokens.at(-1);
}

function paint() {
  const text = editor.value;
  const parts = document.createDocumentFragment();
  let done = 0;
  for (const { kind, start, end } of tokensOf(text)) {
    const isMarked = marked.includes(start);
    if (!isMarked && (kind === "sign" || start > MOST_COLORED)) continue;
    const token = text.slice(start, end);
    parts.append(text.slice(done, start),
      isMarked ? element("mark", "", token) : element("span", kind, token));
    done = end;
  }
  colored.replaceChildren(parts, `${text.slice(done)}\n`);
}

function showText() {
  if (state.text === known) return;
  editor.value = known = state.text;
  marked = [];
  paint();
}

/** @param {Span} span */
function goTo({ start, end }) {
  const place = marked.indexOf(start);
  if (place < 0) return;
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(start, end);
  colored.querySelectorAll("mark")[place]?.scrollIntoView({ block: "center" });
}

/** Returns the mistakes that have a place in the text, from its top down. */
function placedMistakes() {
  const { problem, text } = state;
  if (!problem || text !== editor.value) return [];
  return [{ detail: problem.message, pointer: problem.pointer }, ...problem.others]
    .flatMap(({ detail, pointer }) => {
      const span = pointer ? spanOfPointer(text, pointer) : spanOfMessage(text, detail);
      return span ? [{ detail, pointer, span }] : [];
    }).sort((one, other) => one.span.start - other.span.start);
}

function showProblem() {
  const mistakes = placedMistakes();
  marked = [...new Set(mistakes.map(({ span }) => span.start))];
  editor.ariaInvalid = String(marked.length > 0);
  fault.hidden = marked.length === 0;
  fault.replaceChildren(...mistakes.map(({ detail, pointer, span }) => {
    const line = `Line ${state.text.slice(0, span.start).split("\n").length}`;
    const button =
      element("button", "", element("b", "", pointer ? `${line} · ${pointer}` : line), detail);
    button.title = "Go to the place";
    button.addEventListener("click", () => goTo(span));
    return button;
  }));
  paint();
}

function takeText() {
  clearTimeout(typingTimer);
  editor.ariaBusy = null;
  known = editor.value;
  if (known !== state.text) setText(known);
  else showProblem();
}

/** A new line starts where the one above does. @param {KeyboardEvent} event */
function keepIndent(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const before = editor.value.slice(0, editor.selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const indent = line.replace(/\S.*/, "") + (/[{[]$/.test(line) ? "  " : "");
  // No other way of inserting keeps the browser's undo.
  if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
}

export function startEditor() {
  on("change", showText);
  on("problem", showProblem);
  editor.addEventListener("input", () => {
    marked = [];
    paint();
    clearTimeout(typingTimer);
    editor.ariaBusy = "true";
    typingTimer = window.setTimeout(takeText, TYPING_MS);
  });
  editor.addEventListener("blur", () => {
    // Showing the same problem again would replace its button in the middle of a click.
    if (editor.value !== state.text) takeText();
  });
  editor.addEventListener("keydown", keepIndent);
}
