/** Gives a function that draws numbers between 0 and 1. Each is a hash of a counter, so they are unrelated. */
export function uniformDraws(seed) {
  let counter = Math.imul(seed, 0x632be5ab);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (((bits ^ (bits >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}
