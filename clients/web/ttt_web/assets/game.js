// One game: whose turn it is, and what it is waiting for.

import { EMPTY, fetchMove, fetchPosition, ServiceError, withMark } from "./api.js";

// An instant reply would go unnoticed.
const PAUSE_MS = 400;
const SLOW_MS = 1000;

const OTHER = { X: "O", O: "X" };

export class Game {
  /** The newest mark: its `index` and `player`, and for the computer's, its `reason`. */
  lastMove = null;
  /** Whether the player has just chosen a filled square. */
  choseFilledSquare = false;
  waiting = false;
  slow = false;
  /** Why the last call to the service failed, until it is retried. */
  failure = null;

  #failedStep = null;
  #listener;

  /** `listener` has `onChange()`, and `onFinish()`, which is called once. */
  constructor({ againstComputer, difficulty, first }, listener) {
    this.againstComputer = againstComputer;
    this.difficulty = difficulty;
    this.position = {
      board: EMPTY.repeat(9),
      to_move: first,
      status: "playing",
      winning_cells: [],
    };
    this.#listener = listener;
  }

  get over() {
    return this.position.status !== "playing";
  }

  get computersTurn() {
    return this.againstComputer && !this.over && this.position.to_move === "O";
  }

  get locked() {
    return this.over || this.waiting || this.failure !== null;
  }

  /** Hands the turn to whoever has it. */
  play() {
    if (this.computersTurn) this.#run(() => this.#playComputer());
    else this.#listener.onChange();
  }

  /** Whatever reply is still on its way will reach nobody. */
  abandon() {
    this.#listener = null;
  }

  place(index) {
    if (this.locked) return;
    const { board, to_move: player } = this.position;
    this.choseFilledSquare = board[index] !== EMPTY;
    if (this.choseFilledSquare) {
      this.#listener.onChange();
      return;
    }
    // The mark shows at once; the service then says what it did to the game.
    this.position.board = withMark(board, index, player);
    this.lastMove = { index, player };
    this.#run(() => this.#judgeLastMove());
  }

  retry() {
    if (this.failure) this.#run(this.#failedStep);
  }

  async #judgeLastMove() {
    this.position = await fetchPosition(this.position.board, OTHER[this.lastMove.player]);
  }

  async #playComputer() {
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const { move, ...position } = await fetchMove(this.position.board, this.difficulty);
    await pause;
    this.position = position;
    this.lastMove = move;
  }

  /** Locks the board while `step` calls the service, then plays on. */
  async #run(step) {
    this.failure = null;
    this.waiting = true;
    const slowTimer = setTimeout(() => {
      this.slow = true;
      this.#listener?.onChange();
    }, SLOW_MS);
    this.#listener.onChange();
    try {
      await step();
    } catch (error) {
      if (!(error instanceof ServiceError)) throw error;
      this.failure = error.message;
      this.#failedStep = step;
    }
    clearTimeout(slowTimer);
    this.waiting = false;
    this.slow = false;

    if (!this.#listener) return;
    if (this.over) this.#listener.onFinish();
    if (this.failure) this.#listener.onChange();
    else this.play();
  }
}
