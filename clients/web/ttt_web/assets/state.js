// All that the page knows, as one value. Every change draws the page again, by `view.js`.

export const state = {
  view: "play", // one of `VIEWS`
  settings: null,
  score: null,
  game: null,
  review: null,
  puzzles: null,
  progress: null,
  history: null,
  room: null,
  lastRoom: null, // the way back to a seat: its `code`, and whether a game `isInPlay` there
  aim: null, // a touch that is not yet confirmed, or is forbidden: its square's `index`, and the `board` then
  remark: "", // said until the next change
  waiting: false,
  slow: false,
  failure: null, // its `message`, and how to `retry`
};

let draw = () => {};

export function drawWith(drawing) {
  draw = drawing;
  draw(state);
}

export function update(changes) {
  Object.assign(state, changes);
  draw(state);
}

/** Changes one part of the state, such as the game. What was said of it before is dropped. */
export function amend(part, changes) {
  update({ [part]: { ...state[part], ...changes }, remark: "" });
}
