/** Completion after a dot: `builtin.` paths, and the fields of `ctx`. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import { rowOf } from '../../../core/values';
import { isIdentifierText } from '../../edits/code';
import { callOf } from '../../model/syntax/nodes';
import { BUILTIN, builtinPathOf, WORLD_TOOL } from '../../model/toolset';
import { hasName } from '../../upstream/generations';
import { TOOL_GROUPS, WORLD_MODES, type ToolInfo } from '../../upstream/tools';
import type { Site } from '../cursor';
import { describeTool } from '../descriptions';
import { fieldsAt } from '../inputs';
import { trace } from '../trace';
import { fieldSuggestions } from './definition';
import type { Suggestion } from './suggestion';

function toolMembers({ profile, node }: Site, path: readonly string[]): Suggestion[] {
  const toolsIn = (group: string): [string, ToolInfo][] =>
    Object.entries(rowOf(TOOL_GROUPS, group) ?? {}).filter(([, tool]) => hasName(profile.style, tool.key));
  const [group, beyond] = path;
  if (group === undefined) {
    return Object.keys(TOOL_GROUPS).flatMap((label): Suggestion[] => {
      const members = toolsIn(label).map(([member]) => member);
      return members.length > 0 ? [{ label, kind: 'property', detail: members.join(', ') }] : [];
    });
  }
  return (beyond === undefined ? toolsIn(group) : []).map(([label, tool]) => {
    const mode = `${BUILTIN}.${group}.${label}` === WORLD_TOOL ? `"\${1|${WORLD_MODES.join(',')}|}"` : '';
    const call = tool.factory && !callOf(node.parent) ? { text: `${label}(${mode})`, isSnippet: true } : {};
    return {
      label,
      kind: tool.factory ? 'function' : 'value',
      detail: tool.key,
      documentation: describeTool(tool),
      ...call,
    };
  });
}

/** Suggests the members of `holder`: the code before the dot or bracket, or the destructured declaration. */
export function membersOf(site: Site, holder: TS.Node): Suggestion[] {
  const { profile, node } = site;
  const value = profile.resolve(holder);
  const toolPath = value.kind === 'sdk' && ts.isIdentifier(node) ? builtinPathOf(value) : undefined;
  if (toolPath) return toolMembers(site, toolPath);
  const [path] = trace(profile, [holder]).paths;
  const fields = fieldSuggestions(path && fieldsAt(profile, path));
  return ts.isIdentifier(node) ? fields.filter(({ label }) => isIdentifierText(label)) : fields;
}
