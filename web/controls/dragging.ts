const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * Props that let mouse, finger and arrow keys move a focusable element. `move` gets the pixels moved since the drag began, and
 * it is the `move` of that moment that is called throughout, so it can add them to the position that it knows.
 */
export function dragging(move: (dx: number, dy: number) => void, pixelsPerKey: number) {
  return {
    'data-draggable': true,
    onPointerDown(down: PointerEvent) {
      if (down.button !== 0) return;
      down.stopPropagation();
      const element = down.currentTarget as HTMLElement;
      const ended = new AbortController();
      const follow = (event: PointerEvent) => move(event.clientX - down.clientX, event.clientY - down.clientY);
      // A finger does not give the focus by itself.
      element.focus({ preventScroll: true });
      element.setPointerCapture(down.pointerId);
      element.addEventListener('pointermove', follow, { signal: ended.signal });
      element.addEventListener('lostpointercapture', () => ended.abort(), { signal: ended.signal });
    },
    onKeyDown(event: KeyboardEvent) {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      event.stopPropagation();
      const pixels = pixelsPerKey * (event.shiftKey ? 5 : 1);
      move(arrow[0] * pixels, arrow[1] * pixels);
    },
  };
}
