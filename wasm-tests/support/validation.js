import { expect, onTestFinished } from 'vitest';

/**
 * Gives a check against a law, whose figures `npm run validation` lists under `topic`. Its
 * `tolerance` is a share of what is expected, or absolute where that is 0.
 */
export const validator = (topic) => (check, measured, expected, tolerance) => {
  onTestFinished(({ task }) => {
    // These hooks run last first.
    task.meta.laws ??= [];
    task.meta.laws.unshift({ topic, check, measured, expected, tolerance });
  });
  const error = Math.abs(measured - expected) / (Math.abs(expected) || 1);
  expect(error, `${check}: ${measured} against ${expected}`).toBeLessThan(tolerance);
};
