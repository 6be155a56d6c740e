export const totalOf = (lines) => lines.reduce((cents, line) => cents + line.price * line.count, 0);
