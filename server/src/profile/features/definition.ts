import type { Cursor, Location } from '../../core/features';
import { ts } from '../../core/runtime/libraries';
import { nodesNamed, type Element } from '../model/prompt';
import { toolsetOf } from '../model/toolset';
import { given, stringOf } from '../model/values';
import { overriddenBy } from '../workspace/catalog';
import { importTarget, sectionOf } from '../workspace/importPaths';
import { skillsOf } from '../workspace/skills';
import { summaryOf } from '../workspace/summary';
import { propAt, siteAt, trailAt, type Site } from './cursor';
import { fieldAt } from './inputs';

function importedBy({ files, place }: Site, { props }: Element): Location | undefined {
  const path = importTarget(files, place, stringOf(given(props, 'path')?.value) ?? '')?.path;
  if (path === undefined || files.kind(path) !== 'file') return undefined;
  const file = files.read(path);
  const heading = stringOf(given(props, 'heading')?.value);
  const section = file && heading !== undefined ? sectionOf(file, heading) : undefined;
  if (!section || !file) return { path };
  const { start, end } = file.lineAt(section.start);
  return { path, span: { start, end } };
}

function ofImport(site: Site): Location | undefined {
  const leadsHere = (element: Element): boolean =>
    ['path', 'heading'].some((name) => given(element.props, name)?.value.node === site.node);
  const prop = propAt(site);
  const isOwnProp = prop?.element.name === 'Import' && (prop.name === 'path' || prop.name === 'heading');
  const element = isOwnProp ? prop.element : nodesNamed(site.profile, 'Import').find(leadsHere);
  return element && importedBy(site, element);
}

function ofDefinition(site: Site): Location | undefined {
  const { files, profile, place, node } = site;
  const text = ts.isStringLiteralLike(node) ? node.text : '';
  switch (trailAt(site)) {
    case 'skills.include.*': {
      const skill = skillsOf(files, place).find(({ key }) => key === text);
      return skill && { path: skill.path };
    }
    case 'toolKeys.*': {
      const tool = toolsetOf(profile).tools.get(text);
      return tool && profile.at(tool.node);
    }
    case 'manifest.key': {
      const system = overriddenBy(files, summaryOf(files, profile.path));
      return system && { path: system.path, span: system.keySpan };
    }
    default:
      return undefined;
  }
}

export function definition(cursor: Cursor): Location[] {
  const site = siteAt(cursor, cursor.offset);
  if (!site) return [];
  const { profile } = site;
  const key = fieldAt(site)?.field.property?.key;
  const location = key ? profile.at(key) : (ofImport(site) ?? ofDefinition(site));
  return location ? [location] : [];
}
