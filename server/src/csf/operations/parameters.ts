/** The inputs that the inbox commands share. */
import { Type } from '@sinclair/typebox';
import { oneOf } from '../../core/json/schema';
import { t } from '../../core/language';
import type { Parameter } from '../../core/operation';
import { ROLES, roleSpelled } from '../upstream/roles';

export const optionalText = Type.Optional(Type.String());
export const optionalFlag = Type.Optional(Type.Boolean());
export const role = oneOf(ROLES);

/** Turns a role as a header spells it, which the command line accepts, into its id. */
export function parseRole(text: string): string {
  return roleSpelled(text) ?? text;
}

export const ROOT: Parameter = {
  description: t(
    'the folder of the context files; found by itself if there is only one',
    '上下文文件所在的目录；只有一个时可省略',
  ),
  value: 'DIR',
  isPath: true,
};

export const AS: Parameter = { description: t('the role that acts', '执行操作的角色'), parse: parseRole, isRole: true };

export const ID: Parameter = {
  description: t('cos:7 or dev:7, or 7 if only one inbox has it', 'cos:7 或 dev:7；只有一个收件箱有该编号时可写 7'),
  positional: true,
  value: 'ID',
};

export const FORCE: Parameter = { description: t('go past the limit of active entries', '允许超过活跃条目上限') };
