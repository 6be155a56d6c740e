/** Quotes a shell argument. Double quotes are used where they suffice, because cmd.exe knows no others. */
function quoted(argument: string): string {
  if (/^[\p{L}\p{N}_.-][\p{L}\p{N}_.#-]*$/u.test(argument)) return argument;
  return /["$`\\!“”„]/.test(argument) ? `'${argument.replaceAll("'", "'\\''")}'` : `"${argument}"`;
}

/** A command that we suggest, written so that a shell passes each argument on as it is. */
export function commandLine(args: readonly string[]): string {
  return ['agent-contracts', ...args.map(quoted)].join(' ');
}
