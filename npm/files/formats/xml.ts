// What the readers of XML share. Loaded only with one of them.
import { SaxesParser } from 'saxes';
import { invalidFile } from '../common/errors.js';

export type XmlAttributes = Record<string, string | undefined>;

/** Elements are named without their namespace's prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: XmlAttributes, line: number): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** A parser to `write` pieces to. `place` says where a fault is. */
export function xmlParser({ open, text, close }: XmlVisitor, place = (line: number) => `Row ${line}`): SaxesParser {
  const parser = new SaxesParser();
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  parser.on('error', ({ message }) => {
    throw invalidFile(
      `${place(parser.line)} is not valid XML (${message}). The file may have been cut short: save it again.`,
    );
  });
  if (open) parser.on('opentag', ({ name, attributes }) => open(local(name), attributes, parser.line));
  if (close) parser.on('closetag', ({ name }) => close(local(name)));
  if (text) for (const event of ['text', 'cdata'] as const) parser.on(event, text);
  return parser;
}
