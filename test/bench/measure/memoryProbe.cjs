// Preloaded into a process whose memory is measured. It prints a line of JSON to stderr on SIGUSR2 and at the exit.
const fs = require('node:fs');

/** On Linux `maxRSS` starts from the size of the parent process, so the kernel is asked directly. */
function peak() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS * 1024;
  return Number(/VmHWM:\s*(\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]) * 1024;
}

function report() {
  const resident = process.memoryUsage.rss();
  // The resident size comes first, because a collection that we force would make it look better than it is.
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  fs.writeSync(2, `memory ${JSON.stringify({ peak: peak(), resident, live: heapUsed + external })}\n`);
}

process.on('SIGUSR2', report).on('exit', report);
