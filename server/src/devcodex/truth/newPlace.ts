/** The edit that points a missing path at where its file or folder is now. */
import { isInside, relative } from '../../core/paths';
import { replace, type TextEdit } from '../../core/text/edits';
import type { Claim } from './claim';
import { onlyNamesake } from './repository/moved';
import type { Repository } from './repository/repository';

export function editToNewPlace({ files, root }: Repository, claim: Claim): TextEdit | undefined {
  const { value, form, span, valueSpan = span } = claim;
  const found = root === undefined || claim.correction !== undefined ? undefined : onlyNamesake(files, root, value);
  if (root === undefined || found === undefined) return undefined;
  const from = (form && claim.from) ?? root;
  if (form === 'tree-entry' && !isInside(found, from)) return undefined;
  const path = (value.startsWith('./') ? './' : '') + relative(from, found) + (value.endsWith('/') ? '/' : '');
  if (form === 'link')
    return replace(
      valueSpan,
      path.replace(/[ ()<>#?%|]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`),
    );
  // Such a name would break the command, the tree or the code span that it stands in.
  return /[\s`|]/.test(path) ? undefined : replace(valueSpan, path);
}
