import { createContext } from 'preact';

/** The groups of settings and work that belong to the lab on the screen, and that its Reset undoes. */
export const LabGroups = createContext<string[]>([]);
