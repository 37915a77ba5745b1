// An exported page gets these functions as text, so each must use nothing outside itself.

/** Drawing gives x and y. Moving a phone gives its acceleration along x, y and z. */
export type Source = 'drawing' | 'moving';
/** A value for each axis. */
export type Sample = number[];

/** Reports the samples so far for as long as the element is pressed. Returns the function that stops listening. */
export function capture(
  element: HTMLElement | SVGElement,
  source: Source,
  report: (samples: Sample[], isDone: boolean) => void,
): () => void {
  const listening = new AbortController();
  const on = <Happening>(target: EventTarget, type: string, react: (event: Happening) => void) =>
    target.addEventListener(type, react as EventListener, { signal: listening.signal });
  let samples: Sample[] | undefined;
  const add = (sample: Sample) => {
    if (!samples) return;
    samples = [...samples, sample];
    report(samples, false);
  };
  const finish = () => {
    if (samples) report(samples, true);
    samples = undefined;
  };
  // A second finger, or the palm, is no part of the gesture.
  const onPointer = (type: string, react: (event: PointerEvent) => void) =>
    on<PointerEvent>(element, type, (event) => event.isPrimary && react(event));
  onPointer('pointerdown', ({ pointerId, button }) => {
    if (button !== 0) return;
    element.setPointerCapture(pointerId);
    samples = [];
  });
  onPointer('pointerup', finish);
  onPointer('pointercancel', finish);
  if (source === 'drawing') {
    onPointer('pointermove', ({ clientX, clientY }) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      const unit = Math.min(width, height) / 100;
      add([50 + (clientX - left - width / 2) / unit, 50 + (clientY - top - height / 2) / unit]);
    });
  } else {
    // Safari asks for leave, and only after a tap.
    on(element, 'click', () => (DeviceMotionEvent as { requestPermission?(): unknown }).requestPermission?.());
    on<DeviceMotionEvent>(window, 'devicemotion', ({ acceleration }) => {
      if (typeof acceleration?.x === 'number') add([acceleration.x, acceleration.y ?? 0, acceleration.z ?? 0]);
    });
  }
  return () => listening.abort();
}

/** The same number of samples for every gesture. A drawing's are evenly spaced along its line, so pace plays no part. */
export function evenly(samples: Sample[], source: Source): Sample[] {
  const count = 48;
  const along = [0];
  for (const [at, [x, y]] of samples.slice(1).entries()) {
    along.push(along[at] + (source === 'drawing' ? Math.hypot(x - samples[at][0], y - samples[at][1]) : 1));
  }
  return Array.from({ length: count }, (_, step) => {
    const wanted = (along[along.length - 1] * step) / count;
    const from = Math.min(
      along.findLastIndex((distance) => distance <= wanted),
      samples.length - 2,
    );
    const share = (wanted - along[from]) / (along[from + 1] - along[from] || 1);
    return samples[from].map(
      (value, axis) => Math.round(10 * (value + share * (samples[from + 1][axis] - value))) / 10,
    );
  });
}

/** One gesture as the package's series. */
export function seriesOf(samples: Sample[], recording: string, label?: string) {
  const times = samples.map((_, at) => at);
  return samples[0].map((_, axis) => {
    return { name: 'xyz'[axis], recording, label, times, values: samples.map((sample) => sample[axis]) };
  });
}

/** Fewer samples than this are a slip of the finger. */
export const FEWEST_SAMPLES = 4;
