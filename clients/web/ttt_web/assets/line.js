// A line of play, such as a punishment or a solution, shown a move at a time.

/** The parts of a scene that show the first `depth` steps of a line, with the last one's words. */
export function lineScene(title, steps, depth, picture) {
  const step = steps[depth - 1];
  return {
    picture: { ...picture, stars: [], imagined: steps.slice(0, depth), about: step },
    status: `${title}: step ${depth} of ${steps.length}`,
    mark: step.player,
    words: step.comment,
  };
}

export const nextStep = (steps, depth) => ({
  label: depth > 0 ? "Next step ›" : "Show why ›",
  offer: depth < steps.length,
});

/** The two buttons that step through a line. */
export function lineActions(steps, depth) {
  return { "line-back": depth > 0, "line-next": nextStep(steps, depth) };
}
