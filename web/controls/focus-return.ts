import { useLayoutEffect } from 'preact/hooks';

/** When the component leaves the page and takes the focus with it, the focus goes back to where it was before. */
export function useFocusReturn(): void {
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    return () => void setTimeout(() => document.activeElement === document.body && opener?.focus());
  }, []);
}
