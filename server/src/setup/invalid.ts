import { Refusal } from '../core/errors';
import { t, type Text } from '../core/language';

/** `reason` is a clause. */
export function settingsInvalid(name: string, line: number | undefined, reason: Text): Refusal {
  const place = line === undefined ? name : `${name}:${line}`;
  const text = t(
    `Nothing was changed, because ${place} cannot be used: ${reason.en}. Mend it, and try again.`,
    `未作任何修改，因为 ${place} 无法使用：${reason.zh}。请修正后重试。`,
  );
  return new Refusal('settings-invalid', text, { file: name });
}
