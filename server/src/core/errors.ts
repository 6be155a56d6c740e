import { localize, type Language, type Text } from './language';

/** A request that was understood and declined. Exit 1; with `--json`, `{error: {code, message, ...details}}`. */
export class Refusal extends Error {
  /** The flags that would resolve the refusal. Only the CLI shows them: the editor and MCP have no flags. */
  flags: string | undefined;

  constructor(
    readonly code: string,
    readonly text: Text,
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {
    super(text.en);
  }

  withFlags(flags: string): this {
    this.flags = flags;
    return this;
  }
}

/** The call itself is wrong, such as a missing flag or a path that does not exist. Exit 2. */
export class WrongCall extends Refusal {
  constructor(text: Text) {
    super('wrong-call', text);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** What stands under `error` in JSON output. */
export function refusalJson({ code, text, details }: Refusal, language: Language): { code: string; message: string } {
  return { code, message: localize(text, language), ...details };
}
