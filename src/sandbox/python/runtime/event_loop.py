"""Gives `asyncio` its own event loop back, in place of Pyodide's, which cannot be run from a program."""

import asyncio
import os
import selectors
import signal

from pyodide import webloop

from . import system


class Selector(selectors.SelectSelector):
    """Waits for child processes too, which `asyncio` would give a thread each."""

    def __init__(self):
        super().__init__()
        self.children = {}

    def _select(self, reading, writing, _exceptional, timeout):
        system.wakes_on_signal = True
        try:
            readable, writable, ended = system.wait(reading, writing, self.children, timeout)
        finally:
            system.wakes_on_signal = False
        for pid in ended:
            callback, args = self.children.pop(pid)
            try:
                code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            except ChildProcessError:
                code = 255  # As asyncio reports a child that something else has waited for.
            callback(pid, code, *args)
        return readable, writable, []

    def add_child_handler(self, pid, callback, *args):
        self.children[pid] = callback, args


def install():
    Loop = asyncio.SelectorEventLoop
    construct = Loop.__init__

    def __init__(self, selector=None):
        construct(self, selector or Selector())
        self._watcher = self._selector

    def add_signal_handler(self, number, callback, *args):
        self._signal_handlers[number] = callback
        signal.signal(number, lambda *_: self.call_soon(callback, *args))

    async def shutdown_default_executor(self, timeout=None):
        self._executor_shutdown_called = True

    Loop.__init__, Loop.add_signal_handler = __init__, add_signal_handler
    Loop.shutdown_default_executor = shutdown_default_executor
    # A pair of sockets lets another thread wake the loop, and there is no other thread.
    Loop._make_self_pipe = Loop._close_self_pipe = Loop._write_to_self = lambda self: None


def leave_browser_loop():
    asyncio.run = webloop._orig_run
    asyncio._set_running_loop(None)
    asyncio.events._set_event_loop_policy(None)
