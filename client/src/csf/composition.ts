/** A text that is being written, and what is to be done with it. It is plain data, so a draft outlives a reload. */
import type { OperationInput } from '../../../server/src/calls';
import type { Text } from '../../../server/src/protocol';
import type { Host } from '../host';
import { runInRoot, type RootOperation } from './run';

/** An operation whose input lacks only the text. */
interface TextCall {
  readonly root: string;
  readonly name: RootOperation;
  readonly input: object;
  /** The property that takes the text. */
  readonly field: string;
}

export interface Composition {
  readonly title: Text;
  readonly placeholder: Text;
  readonly call: TextCall;
  /** The error to show for an empty text. Without it, an empty text is allowed. */
  readonly ifEmpty?: Text;
}

export function textCall<Name extends RootOperation, Field extends keyof OperationInput<Name> & string>(
  root: string,
  name: Name,
  input: Omit<OperationInput<Name>, Field>,
  field: Field,
): TextCall {
  return { root, name, input, field };
}

/** Runs the composition's operation with the text. Rejects when the text is not accepted. */
export async function submit(host: Host, { call, ifEmpty }: Composition, text: string): Promise<void> {
  if (ifEmpty && text.trim() === '') throw new Error(host.say(ifEmpty));
  await runInRoot(host, call.root, call.name, { ...call.input, [call.field]: text });
}
