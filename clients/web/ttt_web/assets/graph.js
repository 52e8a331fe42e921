// A review's graph: one side's chances, from before the first move to after the last.

import { element } from "./dom.js";

/** A chance is null where the coach had no time, and the line passes over it. */
export function drawGraph(graph) {
  element("graph").hidden = !graph;
  if (!graph) return;
  const { side, chances, step, mistakes, caption, summary } = graph;
  element("graph").dataset.mark = side;
  const last = chances.length - 1;
  const x = (number) => (100 * number) / last;
  const points = (numbers) =>
    numbers
      .filter((number) => chances[number] !== null)
      .map((number) => `${x(number)},${100 - Math.round(100 * chances[number])}`);
  element("chances").setAttribute(
    "points",
    `0,100 ${points([...chances.keys()]).join(" ")} 100,100`,
  );
  // Each dot is a very short line: WebKit stretches one of no length with the picture.
  const dots = points(mistakes).map((point) => `M${point}v.1`);
  element("mistakes").setAttribute("d", dots.join(""));
  element("current").setAttribute("d", `M${x(step)},0v100`);
  Object.assign(element("step"), { max: last, value: step });
  element("step").setAttribute("aria-valuetext", `Move ${step}. ${caption}`);
  element("caption").textContent = caption;
  element("summary").textContent = summary;
}
