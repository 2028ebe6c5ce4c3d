// Each seat's chance, move by move. The list beside it does the same job for the keyboard.
import { make, makeSvg } from "../shared/dom.js";

const [WIDTH, HEIGHT] = [380, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, WIDTH - 10, 10, HEIGHT - 22];

export function chanceGraph({ graph: lines, moves }, at, onChoose) {
  const stride = (RIGHT - LEFT) / Math.max(moves.length, 1);
  const x = (count) => LEFT + count * stride;
  const y = (chance) => BOTTOM - chance * (BOTTOM - TOP);
  const grid = [0, 0.5, 1].map((chance) => [
    makeSvg("path.grid", { d: `M${LEFT} ${y(chance)}H${RIGHT}` }),
    makeSvg("text", { x: LEFT - 5, y: y(chance) + 4, "text-anchor": "end" }, `${100 * chance}%`),
  ]);
  const curves = lines.map(({ chances, isGuess }, seat) => {
    const points = chances.map((chance, count) => `${x(count)},${y(chance)}`).join(" ");
    return makeSvg(`polyline.seat-${seat + 1}${isGuess ? ".guess" : ""}`, { points });
  });
  const errors = moves.map(
    ({ seat, remark }, index) =>
      remark &&
      makeSvg("circle.error", { cx: x(index + 1), cy: y(lines[seat - 1].chances[index + 1]), r: 5 }),
  );
  const columns = lines[0].chances.map((_, count) => [
    count % Math.ceil(moves.length / 14 || 1) === 0 &&
      makeSvg("text", { x: x(count), y: HEIGHT - 6, "text-anchor": "middle" }, count),
    makeSvg("rect", {
      x: x(count) - stride / 2,
      width: stride,
      height: HEIGHT,
      onclick: () => onChoose(count),
    }),
  ]);
  const cursor = makeSvg("path.cursor", { d: `M${x(at)} ${TOP}V${BOTTOM}` });
  const attributes = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "Each seat's chance, move by move",
  };
  const keys = lines.map(({ words }, seat) =>
    make(`span.seat-${seat + 1}`, `Seat ${seat + 1}: ${words[at]}`),
  );
  return [makeSvg("svg.graph", attributes, grid, cursor, curves, errors, columns), make("p.keys", keys)];
}
