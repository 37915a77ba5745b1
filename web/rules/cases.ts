/**
 * With this many recordings to learn from, they are taken for whole cases, and the rules learn where one ends. Fewer
 * are more likely stretches of one stream, and would be too few examples. The worker does so, and so does exported code.
 */
export const FEWEST_CASES = 5;
