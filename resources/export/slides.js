// Shows the slides that CacheStorm drew. The address holds the place: #LESSON.SLIDE.
"use strict";

const contents = document.getElementById("contents");
const stage = document.getElementById("slide");
const links = [...document.querySelectorAll("[data-lesson]")];
const phone = matchMedia("(max-width: 700px)");
const lessons = [];
const guesses = [];
let shown = null;

function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

function go(target) {
  if (target === "contents") {
    location.hash = "contents";
  } else {
    location.hash = target === "next" ? `${shown.number + 1}.0` : `${shown.number}.${target}`;
  }
}

// Reads "1,000", "25%" and full-width digits. A time counts in milliseconds.
function numberIn(typed) {
  const text = typed.normalize("NFKC").replaceAll(",", "").trim();
  return parseFloat(text) * (/\d\s*(s|秒)$/.test(text) ? 1000 : 1);
}

function makeGuessField(control) {
  const field = document.createElement("input");
  field.inputMode = "decimal";
  field.placeholder = control.hint;
  field.value = guesses[shown.number]?.text ?? "";
  field.oninput = () => {
    guesses[shown.number] = field.value ? { text: field.value, value: numberIn(field.value) } : null;
  };
  field.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Enter") go(shown.slide.forward);
  };
  return field;
}

function makeGrade() {
  const line = document.createElement("output");
  const guess = guesses[shown.number];
  if (guess) {
    const [low, high] = shown.lesson.rightGuesses;
    const right = guess.value >= low && guess.value <= high;
    line.className = right ? "good" : "warning";
    line.textContent = (right ? shown.lesson.right : shown.lesson.wrong).replace("%1", () => guess.text);
  }
  return line;
}

function makeButton(control) {
  const button = document.createElement("button");
  if (control.target === "choice") {
    button.setAttribute("aria-pressed", guesses[shown.number]?.value === control.index);
    button.onclick = () => {
      guesses[shown.number] = { text: String.fromCharCode(65 + control.index), value: control.index };
      draw();
    };
  } else {
    button.onclick = () => go(control.target);
  }
  return button;
}

function draw() {
  const layout = phone.matches ? shown.slide.phone : shown.slide.wide;
  const picture = new Image(layout.width, layout.height);
  picture.src = `data:image/svg+xml,${encodeURIComponent(layout.svg)}`;
  picture.alt = layout.text;
  const focused = document.activeElement?.id;
  stage.replaceChildren(picture, ...layout.controls.map((control) => {
    const make = { guess: makeGuessField, grade: makeGrade }[control.target] ?? makeButton;
    const element = make(control);
    const [x, y, width, height] = control.box.map((length) => `${100 * length / layout.width}cqw`);
    Object.assign(element.style, { left: x, top: y, width, height, fontSize: `calc(${height} * 0.64)` });
    element.id = control.name;
    element.setAttribute("aria-label", control.label);
    return element;
  }));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function follow() {
  const place = location.hash || (links.length === 1 ? "#0.0" : "");
  const [number, index] = place.slice(1).split(".").map(Number);
  const exists = place !== "" && links[number] !== undefined;
  const lesson = exists ? await (lessons[number] ??= unpack(links[number].dataset.lesson)) : null;
  shown = lesson?.slides[index] ? { number, lesson, slide: lesson.slides[index] } : null;
  contents.hidden = shown !== null;
  stage.hidden = shown === null;
  if (shown) {
    draw();
    scrollTo(0, 0);
  }
}

if ("DecompressionStream" in window) {
  document.getElementById("unsupported").remove();
  addEventListener("hashchange", follow);
  phone.addEventListener("change", () => shown && draw());
  addEventListener("keydown", (event) => {
    const way = { ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back" }[event.key];
    if (shown && way && !event.altKey && !event.metaKey) {
      event.preventDefault();
      go(shown.slide[way]);
    }
  });
  follow();
}
