// What the page says of squares and moves. The coach's own words come from the service.

import { EMPTY, isClassic, nameOf } from "./squares.js";

export function placeOf(shape, index) {
  if (!isClassic(shape)) return nameOf(shape, index);
  return `row ${Math.floor(index / 3) + 1}, column ${(index % 3) + 1}`;
}

export function squareLabel(shape, index, mark, remarks) {
  const place = (isClassic(shape) ? `Square ${index + 1}, ` : "") + placeOf(shape, index);
  return `${place}: ${[mark === EMPTY ? "empty" : mark, ...remarks].filter(Boolean).join(", ")}`;
}

export function boardName({ width, height, k }) {
  return `${width}×${height}, ${k} in a row`;
}

export function ending(position) {
  const { winner, winning_cells: cells } = position;
  return winner ? `${winner} completes ${aLine(position, cells)}` : "The board is full";
}

/** What the computer's move does. */
export function describeMove(shape, { index, player, reason, reason_cells: cells }) {
  const regions = { centre: "takes the centre", corner: "takes a corner", edge: "takes an edge" };
  const does = {
    block: `blocks your ${lineName(shape, cells) ?? "lines"}`,
    fork: "makes two threats at once",
    block_fork: "denies you a fork there",
    threat: `threatens ${aLine(shape, cells)}`,
  }[reason]; // The service may learn new reasons.
  const plays = `${player} plays ${placeOf(shape, index)}`;
  // The squares of 3×3 show no names, and a move there is seen at a glance.
  const briefly = isClassic(shape) && (does ?? regions[reason]);
  if (briefly) return `${player} ${briefly}`;
  return does ? `${plays} and ${does}` : plays;
}

function aLine(shape, cells) {
  const name = lineName(shape, cells);
  return name ? `a ${name}` : "two lines";
}

/** Undefined when the squares are those of more than one line. */
function lineName({ width }, cells) {
  const share = (measure) =>
    new Set(cells.map((index) => measure(Math.floor(index / width), index % width))).size === 1;
  if (share((row) => row)) return "row";
  if (share((_, column) => column)) return "column";
  if (share((row, column) => row - column) || share((row, column) => row + column))
    return "diagonal";
}
