import { expect, test } from "vitest";
import { Random, times } from "../../scripts/synth/random.ts";
import { chain, inverse, mapPoint, scaling, shift } from "../../src/image/geometry.ts";

test("a point maps through any chain of transforms as through each in turn, and back", () => {
  const random = new Random(5);
  const size = () => ({ width: random.integer(1000, 4000), height: random.integer(1000, 4000) });
  const lean = () => random.between(-1e-6, 1e-6);
  const kinds = [
    () => shift(random.between(-500, 500), random.between(-500, 500)),
    () => scaling(size(), size()),
    () => [1, 0, 0, 0, 1, 0, lean(), lean(), 1],
    () => {
      const angle = random.between(-Math.PI, Math.PI);
      return [Math.cos(angle), -Math.sin(angle), 0, Math.sin(angle), Math.cos(angle), 0, 0, 0, 1];
    },
  ];
  const near = (point) => point.map((at) => expect.closeTo(at, 3));
  for (let round = 0; round < 500; round++) {
    const steps = times(random.integer(1, 4), () => random.pick(kinds)());
    const start = times(2, () => random.between(0, 4000));
    const end = steps.reduce(([x, y], step) => mapPoint(step, x, y), start);
    expect(mapPoint(chain(...steps), ...start)).toEqual(near(end));
    expect(mapPoint(inverse(chain(...steps)), ...end)).toEqual(near(start));
    expect(mapPoint(chain(...steps.map(inverse).reverse()), ...end)).toEqual(near(start));
  }
});
