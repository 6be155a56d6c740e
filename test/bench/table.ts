import { availableParallelism, cpus, totalmem, type } from 'node:os';
import type { Comparison } from './rows/row';

export function isMet({ ours, theirs, goal }: Comparison) {
  return !goal || ('atMost' in goal ? ours / theirs <= goal.atMost : theirs / ours >= goal.timesFaster);
}

function figure(value: number) {
  return value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 });
}

function cellsOf(comparison: Comparison) {
  const { work, ours, against, theirs, unit = 'ms', goal } = comparison;
  const figures = [work, `${figure(ours)} ${unit}`, against, `${figure(theirs)} ${unit}`];
  const ratio = `${(ours / theirs).toFixed(2)}×`;
  if (!goal) return [...figures, ratio, 'none', ''];
  const verdict = isMet(comparison) ? 'yes' : '**no**';
  if ('atMost' in goal) return [...figures, ratio, `at most ${goal.atMost}×`, verdict];
  return [...figures, `${(theirs / ours).toFixed(1)}× faster`, `${goal.timesFaster}× faster`, verdict];
}

const line = (cells: readonly string[]) => `| ${cells.join(' | ')} |`;

export const HEADER = [
  line(['Work', 'Ours', 'Compared with', 'Theirs', 'Ratio', 'Goal', 'Met']),
  line(['---', '--:', '---', '--:', '--:', '---', '---']),
].join('\n');

export const tableLine = (comparison: Comparison) => line(cellsOf(comparison));

export function machine() {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${cpus()[0].model.trim()}, ${availableParallelism()} cores, ${memory} GiB, ${type()} ${process.arch}, Node ${process.versions.node}`;
}
