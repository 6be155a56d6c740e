/** The input that the commands which run profiles share. */
import { Type } from '@sinclair/typebox';
import { t } from '../../core/language';
import type { Parameter } from '../../core/operation';

export const RUN_INPUT = {
  project: Type.Optional(Type.String()),
  timeout: Type.Optional(Type.Number({ exclusiveMinimum: 0 })),
};

export const RUN_PARAMETERS: Readonly<Record<keyof typeof RUN_INPUT, Parameter>> = {
  project: {
    description: t('the project, as NAME or workspace/NAME', '项目，写作 NAME 或 workspace/NAME'),
    value: 'NAME',
  },
  timeout: {
    description: t('how long a profile may run (default 10)', 'Profile 最多可运行的秒数（默认 10）'),
    value: 'SECONDS',
  },
};
