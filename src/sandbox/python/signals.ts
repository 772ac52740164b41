import type { PyodideAPI } from 'pyodide';
import type { Calls } from '@/sandbox/kernel/calls';
import { SIGNALS } from '@/sandbox/kernel/signals';

const SIGALRM = 14;
const LOOK_EVERY_MS = 20;
const LONGEST_TIMER_MS = 2 ** 30;

export const nameOfSignal = (number: number): string =>
  Object.keys(SIGNALS).find((name) => SIGNALS[name] === number) ?? '0';

/** The signals for which Python has a handler, and its alarm. The interpreter asks for them between instructions. */
export class Signals {
  areTrapped = false;
  private readonly flag = new Int32Array(new SharedArrayBuffer(4));
  private alarm = { at: Infinity, every: 0 };

  constructor(
    private readonly pyodide: PyodideAPI,
    private readonly kernel: Calls,
  ) {}

  get isPending(): boolean {
    return Atomics.load(this.flag, 0) !== 0 || performance.now() >= this.alarm.at;
  }

  /** How long a wait may last before it looks for a signal. */
  get patience(): number {
    return this.areTrapped ? LOOK_EVERY_MS : LONGEST_TIMER_MS;
  }

  trap(numbers: number[]): void {
    void this.kernel.trap(numbers.map(nameOfSignal), this.flag);
    this.areTrapped = numbers.length > 0;
    const buffer = Object.defineProperty({}, 0, { get: () => this.take(), set() {} });
    this.pyodide.setInterruptBuffer((this.areTrapped ? buffer : undefined) as Int32Array);
  }

  /** In seconds. Returns what was left of the last alarm, and its interval. */
  setAlarm(seconds: number, every: number): number[] {
    const last = this.alarm;
    this.alarm = { at: seconds ? performance.now() + seconds * 1000 : Infinity, every };
    return [last.at === Infinity ? 0 : Math.max(0, last.at - performance.now()) / 1000, last.every];
  }

  /** The number of the signal that has come, or 0. */
  take(): number {
    if (this.alarm.at === Infinity || performance.now() < this.alarm.at)
      return Atomics.exchange(this.flag, 0, 0);
    this.setAlarm(this.alarm.every, this.alarm.every);
    return SIGALRM;
  }
}
