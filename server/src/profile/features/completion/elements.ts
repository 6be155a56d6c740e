/** Completion in a tag: its name, its props and their values. */
import { dirname } from '../../../core/paths';
import { ts } from '../../../core/runtime/libraries';
import { rowOf } from '../../../core/values';
import { Importer } from '../../edits/importer';
import { mayStandAt, nodesNamed, type Element } from '../../model/prompt';
import { toolsetOf } from '../../model/toolset';
import { given, stringOf } from '../../model/values';
import { hasName } from '../../upstream/generations';
import { isNodeName, NODES, type PropInfo } from '../../upstream/nodes';
import { IMPORT_FOLDERS, VARIABLE_NAMESPACES } from '../../upstream/paths';
import { headingsIn, importTarget } from '../../workspace/importPaths';
import type { Site } from '../cursor';
import { describeNode, describeProp } from '../descriptions';
import { valuesFrom, type Suggestion } from './suggestion';

const IN_QUOTES: readonly PropInfo['type'][] = ['string', 'text', 'variable-path', 'import-path'];

function propSnippet(name: string, { type, values }: PropInfo, stop: number): string {
  if (values) return `${name}="\${${stop}|${values.join(',')}|}"`;
  return IN_QUOTES.includes(type) ? `${name}="$${stop}"` : `${name}={$${stop}}`;
}

/** Suggests the nodes that may stand here. A tag that is only begun is written whole, with its required props. */
export function nodeNames({ profile }: Site, element: Element, isBegun: boolean): Suggestion[] {
  return Object.keys(NODES)
    .filter(isNodeName)
    .filter((name) => mayStandAt(name, element) && hasName(profile.style, name))
    .map((name) => {
      const importer = new Importer(profile, element.node);
      const tag = importer.name(name);
      const required = Object.entries(NODES[name].props).filter(([, info]) => info.required);
      const props = required.map(([prop, info], index) => ` ${propSnippet(prop, info, index + 1)}`).join('');
      const spelled = tag.replaceAll('$', '\\$');
      const whole = NODES[name].zone === 'none' ? `${spelled}${props} />` : `${spelled}${props}>$0</${spelled}>`;
      const text = isBegun ? { text: whole, isSnippet: true } : { text: tag };
      return { label: name, kind: 'class', ...text, documentation: describeNode(name), otherEdits: importer.edits() };
    });
}

export function propNames({ node }: Site, { name, props }: Element): Suggestion[] {
  const { props: known = {}, exclusive = [] } = name ? NODES[name] : {};
  const others = [...props.properties.values()].filter(({ key }) => key !== node).map((property) => property.name);
  const taken = others.some((other) => exclusive.includes(other)) ? [...others, ...exclusive] : others;
  const hasValue = ts.isJsxAttribute(node.parent) && node.parent.initializer !== undefined;
  return Object.entries(known)
    .filter(([prop]) => !taken.includes(prop))
    .map(([prop, info]) => ({
      label: prop,
      kind: 'property',
      ...(hasValue ? {} : { text: propSnippet(prop, info, 1), isSnippet: true }),
      documentation: describeProp(info),
    }));
}

/** Suggests paths for `Import`: the folders that may be imported from, or the entries of the typed folder. */
function importPaths({ files, place }: Site, typed: string): Suggestion[] {
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const probe = importTarget(files, place, `${folder}file`);
  if (!probe) {
    const bases = [...IMPORT_FOLDERS.map((each) => `${each}/`), 'AGENTS.md'].filter((base) => base.startsWith(folder));
    return bases.map((label) => ({ label, kind: label.endsWith('/') ? 'folder' : 'file' }));
  }
  return files
    .list(dirname(probe.path))
    .filter(({ name, kind }) => kind !== 'other' && !name.startsWith('.') && !/["'`]/.test(name))
    .map(({ name, kind }) => {
      const label = kind === 'directory' ? `${name}/` : name;
      return {
        label,
        kind: kind === 'directory' ? 'folder' : 'file',
        text: folder + label,
        filterText: folder + label,
      };
    });
}

function importHeadings({ files, place }: Site, { props }: Element): Suggestion[] {
  const target = importTarget(files, place, stringOf(given(props, 'path')?.value) ?? '');
  const file = target && files.read(target.path);
  return valuesFrom(new Set((file ? headingsIn(file) : []).map(({ title }) => title).filter(Boolean)));
}

export function propValues(site: Site, element: Element, prop: string, typed: string): Suggestion[] {
  const info = element.name && rowOf(NODES[element.name].props, prop);
  if (info?.values) return valuesFrom(info.values);
  if (info?.type === 'variable-path') return valuesFrom(VARIABLE_NAMESPACES);
  switch (`${element.name}.${prop}`) {
    case 'Import.path':
      return importPaths(site, typed);
    case 'Import.heading':
      return importHeadings(site, element);
    case 'ToolCall.name':
    case 'ToolResult.toolName':
      return valuesFrom(toolsetOf(site.profile).tools.keys());
    case 'ToolResult.toolCallId':
      return valuesFrom(
        new Set(nodesNamed(site.profile, 'ToolCall').flatMap(({ props }) => stringOf(given(props, 'id')?.value) ?? [])),
      );
    default:
      return [];
  }
}
