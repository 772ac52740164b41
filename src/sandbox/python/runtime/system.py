"""Calls to the kernel, and all waiting. The other side is system.ts."""

import errno
import operator
import os
import select
import selectors
import signal
import time
from json import JSONDecoder, JSONEncoder
from time import monotonic

bridge = None
encode, decode = JSONEncoder().encode, JSONDecoder().decode
set_handler = signal.signal


def call(*request):
    answer = decode(bridge.call(encode(request)))
    if "errno" in answer:
        raise OSError(answer["errno"], os.strerror(answer["errno"]))
    return answer["value"]


# A clock that a test freezes replaces the names in every module, but not the values of defaults.
def wait(reading=(), writing=(), pids=(), seconds=None, now=monotonic):
    """Returns those of the descriptors and processes that are ready, once one is or the time is up."""
    deadline = None if seconds is None else now() + seconds
    while True:
        left = None if deadline is None else max(0, min(deadline - now(), 1e9))
        *ready, number = call("wait", list(reading), list(writing), list(pids), left)
        if number:
            signal.raise_signal(number)
        if any(ready) or left == 0 or (number and wakes_on_signal):
            return ready


#: Set while an event loop waits, since a signal's handler may have given it work.
wakes_on_signal = False


def descriptor_of(file):
    return file if isinstance(file, int) else file.fileno()


def select_among(reading, writing, _exceptional, timeout=None, /):
    if timeout is not None and timeout < 0:
        raise ValueError("timeout must be non-negative")
    groups = [{descriptor_of(file): file for file in files} for files in (reading, writing)]
    ready = wait(*groups, seconds=timeout)
    return *([group[fd] for fd in fds] for group, fds in zip(groups, ready)), []


class Poll:
    def __init__(self):
        self.masks = {}

    def register(self, file, mask=select.POLLIN | select.POLLPRI | select.POLLOUT):
        self.masks[descriptor_of(file)] = mask

    modify = register

    def unregister(self, file):
        del self.masks[descriptor_of(file)]

    def poll(self, timeout=None):
        kinds = (select.POLLIN, select.POLLOUT)
        groups = [[fd for fd, mask in self.masks.items() if mask & kind] for kind in kinds]
        events = {}
        for kind, fds in zip(kinds, wait(*groups, seconds=None if timeout is None or timeout < 0 else timeout / 1000)):
            for fd in fds:
                events[fd] = events.get(fd, 0) | kind
        return list(events.items())


class Sleep:
    """Not a function, so that it is not bound as a method where a class holds it, as the original is not."""

    __name__ = __qualname__ = "sleep"

    def __call__(self, seconds, /):
        if not (seconds if isinstance(seconds, float) else operator.index(seconds)) >= 0:
            raise ValueError("sleep length must be non-negative")
        wait(seconds=seconds)


def trap(number, handler):
    previous = set_handler(number, handler)
    untouched = (signal.SIG_DFL, signal.default_int_handler, None)
    call("trap", [one for one in range(1, 32) if one != signal.SIGPIPE and signal.getsignal(one) not in untouched])
    return previous


def setitimer(which, seconds, interval=0.0, /):
    if which != signal.ITIMER_REAL:
        raise OSError(errno.ENOSYS, "Only ITIMER_REAL exists in the browser")
    if seconds and signal.getsignal(signal.SIGALRM) == signal.SIG_DFL:
        trap(signal.SIGALRM, lambda number, _: (trap(number, signal.SIG_DFL), os.kill(os.getpid(), number)))
    return tuple(call("alarm", seconds, interval))


def pause():
    while not (number := call("wait", [], [], [], None)[-1]):
        continue
    signal.raise_signal(number)


def install():
    select.select, select.poll = select_among, Poll
    selectors.SelectSelector._select = staticmethod(select_among)
    selectors.PollSelector._selector_cls = Poll
    time.sleep = Sleep()
    os.set_blocking = lambda fd, blocking, /: call("set_blocking", fd, bool(blocking))
    signal.signal, signal.setitimer, signal.pause, signal.ITIMER_REAL = trap, setitimer, pause, 0
    signal.alarm = lambda seconds, /: round(setitimer(signal.ITIMER_REAL, seconds)[0])
