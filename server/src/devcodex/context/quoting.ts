/** An argument of a command that we suggest, written so that a shell passes it on as it is. */
export function quoted(argument: string): string {
  return /^[\p{L}\p{N}_.#-]+$/u.test(argument) && !argument.startsWith('#')
    ? argument
    : `'${argument.replaceAll("'", "'\\''")}'`;
}
