import { expect, test } from 'vitest';
import { newerCalls } from '../../../scripts/browser-floor.js';

test('the build notices functions that Safari 16.4 lacks, and no others', () => {
  const code = 'Map.groupBy(a,f);AbortSignal.any([b]);AbortSignal.timeout(1);Object.hasOwn(c,d);x.Map.groupBy()';
  expect(newerCalls(code)).toEqual(['Map.groupBy', 'AbortSignal.any']);
  expect(newerCalls('Promise.withResolvers&&Promise.withResolvers()')).toEqual([]);
});
