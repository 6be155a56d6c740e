/** One word of a command line, whatever it holds. */
const PLAIN = /^[\w./:-]+$/;

export function forPosix(word: string): string {
  return PLAIN.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A quoted word is a string to PowerShell, and only `&` makes it a program. Curly quotes end a string too. */
export function programForPowerShell(path: string): string {
  return PLAIN.test(path) ? path : `& '${path.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

/** The words of a command that a user wrote. A backslash is part of a Windows path, unless a space follows it. */
export function wordsOf(command: string): string[] {
  const words = command.replace(/^&\s*/, '').match(/(?:"[^"]*"|'[^']*'|\\ |\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, '$1$2$3'));
}
