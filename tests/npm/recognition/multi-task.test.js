import { readFileSync } from 'node:fs';
import { fitMultiTask } from 'tempolearn';
import { describe, expect, it } from 'vitest';
import { expectRefusal, randomNumbers } from './support.js';

// The optima come from a general convex solver.
const cases = JSON.parse(readFileSync(new URL('fixtures/amtl.json', import.meta.url)));

const sum = (values) => values.reduce((total, value) => total + value, 0);
const largestDifference = (first, second) =>
  Math.max(...first.flatMap((row, i) => row.map((value, j) => Math.abs(value - second[i][j]))));
const residuals = (x, y, { weights, intercepts }) =>
  x.map((row, i) =>
    y[i].map((target, k) => sum(row.map((value, j) => value * weights[j][k])) + intercepts[k] - target),
  );

function randomMatrix(rows, columns, seed) {
  const random = randomNumbers(seed);
  return Array.from({ length: rows }, () => Array.from({ length: columns }, () => (random() < 0.5 ? random() : 0)));
}

describe.each(['dual', 'fista'])('fitMultiTask with the %s solver', (solver) => {
  it.each(cases)('reaches the optimum: $name', async ({ x, y, lambda, gamma, theta, objective, omega }) => {
    const fit = await fitMultiTask(x, y, { lambda, gamma, theta, solver });
    expect(fit.converged).toBe(true);
    expect(Math.abs(fit.objective / objective - 1)).toBeLessThan(1e-4);
    if (omega) expect(largestDifference(fit.omega, omega)).toBeLessThan(0.01);

    // The objective is that of the weights returned. Their singular values are their nuclear norm times those of Ω.
    const squares = sum(fit.weights.flat().map((weight) => weight ** 2));
    const nuclearSquared = squares / sum(fit.omega.flat().map((value) => value ** 2));
    const loss = sum(residuals(x, y, fit).flatMap((row) => row.map((value) => value ** 2))) / 2;
    const sparsity = theta * sum(fit.weights.map((row) => Math.hypot(...row)));
    expect((loss + lambda * nuclearSquared + gamma * squares + sparsity) / fit.objective).toBeCloseTo(1, 6);
  });

  it('says when it stopped early, with a gap that is a true bound', async () => {
    const { x, y, objective } = cases[0];
    const fit = await fitMultiTask(x, y, { solver, maxIterations: 3 });
    expect(fit.converged).toBe(false);
    expect(fit.objective * (1 - fit.gap)).toBeLessThanOrEqual(objective);
  });

  it.each([
    [12, 30],
    [200, 6],
  ])('leaves intercepts unpenalised, for %i rows of %i', async (rows, columns) => {
    const [x, y] = [randomMatrix(rows, columns, 1), randomMatrix(rows, 3, 2)];
    const raised = y.map((row) => row.map((value) => value + 100));
    const [low, high] = await Promise.all(
      [y, raised].map((each) => fitMultiTask(x, each, { solver, intercept: true })),
    );
    expect(largestDifference(low.weights, high.weights)).toBeLessThan(1e-6);
    expect(sum(residuals(x, raised, high).map((row) => row[0]))).toBeCloseTo(0, 6);
  });

  it('gives zero weights and an even Ω where nothing can be learnt', async () => {
    const fit = await fitMultiTask([[0], [0]], randomMatrix(2, 2, 3), { solver });
    expect(fit).toMatchObject({ converged: true, weights: [[0, 0]] });
    expect([fit.omega[0][0], fit.omega[1][1]]).toEqual([0.5, 0.5]);
  });
});

describe('fitMultiTask', () => {
  it('relates tasks by the sign of what they share', async () => {
    const x = randomMatrix(40, 5, 4);
    const y = x.map(([a, b]) => [a, 2 * a, -a, b]);
    const [related] = (await fitMultiTask(x, y)).relatedness;
    expect(related.map((value) => Math.round(value) + 0)).toEqual([1, 1, -1, 0]);
  });

  it('reaches the optimum when rare classes make Ω nearly singular', async () => {
    for (let seed = 1; seed <= 5; seed++) {
      const random = randomNumbers(seed);
      const labels = Array.from({ length: 120 }, () => Math.floor(7 * random() ** 3));
      const x = labels.map((label) =>
        Array.from({ length: 40 }, (_, column) => (random() < (column % 7 === label ? 0.5 : 0.05) ? 0.6 ** label : 0)),
      );
      const y = labels.map((label) => Array.from({ length: 7 }, (_, task) => Number(task === label)));
      expect((await fitMultiTask(x, y, { lambda: 0.5, maxIterations: 2000 })).converged).toBe(true);
    }
  });

  it('needs few passes with more rows and columns than a Gram matrix may have', async () => {
    const random = randomNumbers(1);
    const valueAt = (column) => (column < 40 ? random() * 0.8 ** column : Number(random() < 0.002) / 100);
    const x = Array.from({ length: 2100 }, () => Array.from({ length: 2100 }, (_, column) => valueAt(column)));
    const y = x.map((row) => (row[0] + row[5] > 0.6 ? [1, 0] : [0, 1]));
    for (const intercept of [false, true]) {
      // Without a preconditioner it takes over 300.
      expect(await fitMultiTask(x, y, { intercept, maxIterations: 100 })).toMatchObject({ converged: true });
    }
  });

  it('names what is wrong', async () => {
    await expectRefusal(fitMultiTask([[1], [2]], [[1]]), 'invalid-data', /x has 2 rows and y has 1/);
    await expectRefusal(fitMultiTask([[1], [Number.NaN]], [[1], [1]]), 'invalid-data', /Row 2, column 1 of x/);
    await expectRefusal(fitMultiTask([[1], [1, 2]], [[1], [1]]), 'invalid-data', /Row 2 of x/);
    await expectRefusal(fitMultiTask([], []), 'invalid-data', /need a row/);
    await expectRefusal(fitMultiTask([[1]], [[1]], { gamma: 0 }), 'invalid-option', /gamma/);
    await expectRefusal(fitMultiTask([[1]], [[1e200]]), 'invalid-data', /overflowed/);
  });
});
