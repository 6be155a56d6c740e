import type { Files } from '../../../core/files/files';
import { contains } from '../../../core/text/textFile';
import type { Target } from '../../model/layout/target';
import { staleClaimsIn, type StaleClaim } from '../../truth/staleClaims';
import { partsOf } from '../sources';
import type { Portion } from './budget';

/** The lines that the repository contradicts, in the text that a load gives, which may be only some sections. */
export function staleClaimsOf(files: Files, target: Target, { source, isWhole, sections }: Portion): StaleClaim[] {
  const [part] = partsOf(files, target, source.path);
  const isGiven = ({ line }: StaleClaim): boolean =>
    isWhole || (sections?.given ?? []).some((piece) => contains(piece, source.line(line - 1).start));
  return part ? staleClaimsIn(files, part.path).filter(isGiven) : [];
}
