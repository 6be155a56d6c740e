import { sha256 } from '../../core/digest';

/** Matches what must be escaped: what some system forbids in a name, `%` itself, and a dot or space at an end. */
const UNSAFE = /[<>:"/\\|?*%\p{Cc}]|^[. ]|[. ]$/gu;
/** The first letter of a name that Windows keeps for a device, whatever extension follows. */
const DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))./i;
/** The longest name that is kept whole. At up to four bytes a character, it fits every system's limit. */
const MAX_CHARACTERS = 50;

function escaped(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
}

/** Turns any text into a file name that every system accepts. The result is never a path. */
export function fileNameFor(text: string): string {
  const name = text.normalize().replace(UNSAFE, escaped).replace(DEVICE, escaped);
  const characters = [...name];
  if (characters.length <= MAX_CHARACTERS) return name;
  return `${characters.slice(0, MAX_CHARACTERS).join('')}-${sha256(name).slice(0, 8)}`;
}
