// The lower layer of the page's state. A lesson file is this page saved again, with a teacher's settings and work
// inside it. Nothing that a pupil does changes it.
import { upgraded, type Version1 } from './version-1.js';

/** By name, as `kept` gives them. */
export type Work = Record<string, unknown>;

interface Lesson {
  address: string;
  work: Work;
}

const ELEMENT_ID = 'lesson';

const inPage: { id: string; address: string } & ({ work: Work } | { kept: Version1 }) = JSON.parse(
  document.getElementById(ELEMENT_ID)?.textContent ?? '{ "id": "", "address": "", "work": {} }',
);

/** Keeps a file's stored work apart from that of other copies, which a browser may treat as one site. Empty in the plain app. */
export const lessonId = inPage.id;

/** Its work is there once `unpackLesson` has finished. */
export const lesson: Lesson = { address: inPage.address, work: {} };

interface PackedFile {
  name: string;
  url: string;
}

const packFile = (file: File) =>
  new Promise<PackedFile>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, url: reader.result as string });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

const unpackFile = async ({ name, url }: PackedFile) => new File([await (await fetch(url)).blob()], name);

/** Work is JSON, but for any list of `files` in it. */
async function withFiles<From>(work: Work, convert: (file: From) => Promise<unknown>): Promise<Work> {
  const converted = Object.entries(work).map(async ([name, value]) => {
    const files = (value as { files?: From[] } | null)?.files;
    return [
      name,
      Array.isArray(files) ? { ...(value as object), files: await Promise.all(files.map(convert)) } : value,
    ];
  });
  return Object.fromEntries(await Promise.all(converted));
}

export async function unpackLesson(): Promise<void> {
  const work = 'work' in inPage ? inPage.work : upgraded({ ...inPage.kept, address: inPage.address });
  lesson.work = await withFiles(work, unpackFile);
}

/** The whole page as one HTML file that opens on a lesson. */
export async function lessonPage({ address, work }: Lesson): Promise<Blob> {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  page.querySelector(`#${ELEMENT_ID}`)?.remove();
  page.querySelector('#app')?.replaceChildren();
  const data = Object.assign(document.createElement('script'), { id: ELEMENT_ID, type: 'application/json' });
  const id = crypto.getRandomValues(new Uint32Array(2)).join('-');
  // Without "<", nothing in a user's data can end the element.
  data.textContent = JSON.stringify({ id, address, work: await withFiles(work, packFile) }).replaceAll('<', '\\u003c');
  page.querySelector('body')?.append(data);
  return new Blob(['<!doctype html>\n', page.outerHTML], { type: 'text/html' });
}
