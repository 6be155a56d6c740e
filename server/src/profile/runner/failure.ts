import { Refusal } from '../../core/errors';
import { compose, localize, t, type Text } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import { relative } from '../../core/paths';
import type { ProfileFailure, ProfileFailureCode } from './api';

/** A place in the author's source. `line` counts from 1. */
export interface Location {
  readonly path: string;
  readonly line: number | null;
}

/** Why a profile did not build, load, render or compile. */
export class RunFailure extends Error {
  constructor(
    readonly code: ProfileFailureCode,
    readonly text: Text | string,
    readonly location: Location,
  ) {
    super(localize(text, 'en'));
  }

  json({ cwd, language }: OperationContext): ProfileFailure {
    const { path, line } = this.location;
    return { code: this.code, message: localize(this.text, language), file: relative(cwd, path), line };
  }

  /** The failure as a refusal. Its message begins with the place, because plain output does not show the details. */
  refusal(context: OperationContext, details: object = {}): Refusal {
    const { file, line } = this.json(context);
    const text = compose((say) => `${placeText(file, line)}: ${say(this.text)}`);
    return new Refusal(this.code, text, { message: localize(this.text, context.language), file, line, ...details });
  }
}

export function placeText(file: string, line: number | null): string {
  return line === null ? file : `${file}:${line}`;
}

export function cancelled(): Refusal {
  return new Refusal('cancelled', t('The run was cancelled.', '运行已取消。'));
}
