// What the page says about a game.

import { EMPTY } from "./api.js";

export const rowOf = (index) => Math.floor(index / 3);
export const columnOf = (index) => index % 3;

export function statusOf(game) {
  const { status, winner, to_move: toMove } = game.position;
  if (game.failure) return "Game paused";
  if (status === "draw") return "It's a draw";
  if (!game.againstComputer) return game.over ? `${winner} wins` : `${toMove} to move`;
  if (game.over) return winner === "X" ? "You win" : "Computer wins";
  return game.computersTurn ? "Computer thinking" : "Your turn (X)";
}

/** The line below the status. */
export function noteOn(game) {
  const { status, winner, winning_cells: winningCells } = game.position;
  if (game.failure) return "Your moves are kept";
  if (game.slow) return "Waiting for the service";
  if (game.choseFilledSquare) return "That square is taken";
  if (status === "won") return `${winner} completes ${aLine(winningCells)}`;
  if (status === "draw") return "The board is full";
  if (!game.lastMove) return game.waiting ? "" : "Pick a square";
  const computerMoved = game.againstComputer && game.lastMove.player === "O";
  return computerMoved ? `O ${deed(game.lastMove)}` : "";
}

export function squareLabel(index, mark, winning) {
  const content = mark === EMPTY ? "empty" : mark;
  return `Square ${index + 1}, ${placeOf(index)}: ${content}${winning ? ", winning line" : ""}`;
}

export function placeOf(index) {
  return `row ${rowOf(index) + 1}, column ${columnOf(index) + 1}`;
}

function deed({ index, reason, reason_cells: cells }) {
  switch (reason) {
    case "block":
      return `blocks your ${lineName(cells) ?? "lines"}`;
    case "fork":
      return "makes two threats at once";
    case "block_fork":
      return "denies you a fork there";
    case "threat":
      return `threatens ${aLine(cells)}`;
    case "centre":
      return "takes the centre";
    case "corner":
      return "takes a corner";
    case "edge":
      return "takes an edge";
    default: // The service may learn new reasons.
      return `plays ${placeOf(index)}`;
  }
}

function aLine(cells) {
  const name = lineName(cells);
  return name ? `a ${name}` : "two lines";
}

/** Null when the squares are those of more than one line. */
function lineName(cells) {
  if (cells.length !== 3) return null;
  const [first, second] = cells;
  if (rowOf(first) === rowOf(second)) return "row";
  return columnOf(first) === columnOf(second) ? "column" : "diagonal";
}
