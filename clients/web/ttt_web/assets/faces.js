// What is seen of a square: on the board, in the legend, and in the help's diagrams.

import { element, make } from "./dom.js";
import { EMPTY, isClassic } from "./squares.js";

const LEAST_SIDE_FOR_STONES = 8;

const template = element("square").content.firstElementChild;

export const newSquare = () => template.cloneNode(true);

export const STYLES = ["classic", "tiles", "stones"];

/** The class of whatever holds that board's squares. */
export function styleOf(shape) {
  if (isClassic(shape)) return "classic";
  return Math.max(shape.width, shape.height) >= LEAST_SIDE_FOR_STONES ? "stones" : "tiles";
}

export function drawFace(square, look) {
  const face = square.firstElementChild;
  square.dataset.mark = look.mark ?? EMPTY;
  for (const name of ["aimed", "pending", "imagined", "lit", "coming", "badge"]) {
    if (look[name]) face.dataset[name] = look[name];
    else delete face.dataset[name];
  }
  for (const name of ["winning", "starred", "last", "forbidden"])
    face.classList.toggle(name, Boolean(look[name]));
}

/** A square that only illustrates. */
export function sampleOf(look) {
  const sample = make("span", { className: "sample" }, newSquare().firstElementChild);
  drawFace(sample, look);
  return sample;
}
