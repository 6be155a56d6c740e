/** The rows below a profile in the tree: its tools, schemas and settings. */
import type { TreeNode } from '../../core/features';
import { query } from '../../core/files/files';
import { t } from '../../core/language';
import { plain } from '../../core/markdown/escape';
import { formOf } from '../model/form';
import { profileAt, type Profile } from '../model/profile';
import { objectShapeOf, shapeOf, shapeText } from '../model/shapes';
import { toolsetOf } from '../model/toolset';
import { stringOf, valueAt } from '../model/values';
import { SCHEMA_MEMBERS } from '../upstream/definition';
import { toolUses } from './boundTools';

const EFFECT_ICONS = { writes: 'edit', runs: 'terminal', network: 'globe' };

type Row = Omit<TreeNode, 'id' | 'location'>;

/** The row of a member of the definition, if the profile has it. */
function memberRow(profile: Profile, name: string, row: Row): TreeNode[] {
  const member = profile.member(name);
  return member ? [{ id: name, location: profile.at(member.key), ...row }] : [];
}

function toolRows(profile: Profile): TreeNode[] {
  const children = toolUses(profile).map(({ key, span, info, effect }) => ({
    id: key,
    label: key,
    description: info?.description,
    icon: effect ? EFFECT_ICONS[effect] : 'wrench',
    location: profile.at(span),
  }));
  const description = `${children.length}${toolsetOf(profile).open ? '+' : ''}`;
  return memberRow(profile, 'tools', { label: t('Tools', '工具'), description, icon: 'tools', children });
}

function schemaRows(profile: Profile, name: string): TreeNode[] {
  const shape = shapeOf(profile.member(name)?.value);
  const object = objectShapeOf(shape);
  const children = [...(object?.fields ?? [])].map(([field, { shape: inner, optional, property, description }]) => ({
    id: field,
    label: optional ? `${field}?` : field,
    description: shapeText(inner, 1),
    tooltip: description && plain(description),
    icon: 'symbol-field',
    location: property && profile.at(property.key),
  }));
  const description = object?.contract ?? shapeText(shape, 1);
  return memberRow(profile, name, { label: name, description, icon: 'symbol-structure', children });
}

function settingRows(profile: Profile): TreeNode[] {
  const children = (formOf(profile)?.fields ?? []).flatMap(({ value }): TreeNode[] => {
    const [path, label, component] = ['path', 'label', 'component'].map((name) => stringOf(valueAt(value, name)));
    if (path === undefined) return [];
    const description = [label, component].filter(Boolean).join(' · ');
    const location = profile.at(value.node);
    return [{ id: path, label: path, description, icon: 'symbol-property', location }];
  });
  return memberRow(profile, 'settingsForm', { label: t('Settings', '设置'), icon: 'settings', children });
}

/** A profile's rows. They are plain data, so that drawing the tree again parses only the file that changed. */
export const detailRows = query((files, path): readonly TreeNode[] => {
  const profile = profileAt(files, path);
  if (!profile) return [];
  return [
    ...toolRows(profile),
    ...SCHEMA_MEMBERS.flatMap((name) => schemaRows(profile, name)),
    ...settingRows(profile),
  ];
});
