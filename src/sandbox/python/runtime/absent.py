"""What a browser does not have fails at once, and names itself."""

import _thread
import concurrent.futures.thread
import contextvars
import errno
import multiprocessing.process
import os
import socket
import sys
import threading
import types

NO_THREADS = "Python has no threads in the browser"
NO_FORK = "Python has no fork, and so no multiprocessing, in the browser. subprocess works"
NO_SOCKETS = "Python has no sockets in the sandbox, which has no network"

#: How many calls that were given to a pool of threads are running now.
pooled = 0


def refusing(kind, *arguments):
    def refuse(*_, **__):
        raise kind(*arguments)

    return refuse


def submit(self, function, /, *args, **kwargs):
    """Runs the work at once. Work that would wait for other work fails instead: see `Condition.wait`."""
    global pooled
    if self._shutdown:
        raise RuntimeError("cannot schedule new futures after shutdown")
    if not hasattr(self, "_worker"):
        worker = self._create_worker_context()
        worker.initialize()
        self._worker = worker
    future = concurrent.futures.Future()
    work = concurrent.futures.thread._WorkItem(future, self._resolve_work_item_task(function, args, kwargs))
    # A thread starts with no context variables, and no event loop runs in it.
    events = sys.modules["asyncio"].events
    loop = events._get_running_loop()
    events._set_running_loop(None)
    pooled += 1
    try:
        contextvars.Context().run(work.run, self._worker)
    finally:
        pooled -= 1
        events._set_running_loop(loop)
    return future


def install_threads():
    refuse = refusing(RuntimeError, f"can't start new thread: {NO_THREADS}")
    threading._start_joinable_thread = _thread.start_new_thread = _thread.start_joinable_thread = refuse
    concurrent.futures.thread.ThreadPoolExecutor.submit = submit
    timed_wait = threading.Condition.wait

    def wait(self, timeout=None):
        if timeout is None or (pooled and timeout > 0):
            raise RuntimeError(f"This would wait for another thread, and {NO_THREADS}")
        return timed_wait(self, timeout)

    threading.Condition.wait = wait


def install_sockets():
    refuse = refusing(OSError, errno.ENOSYS, NO_SOCKETS)
    for name in ("connect", "connect_ex", "bind", "listen", "sendto"):
        setattr(socket.socket, name, refuse)
    socket.socketpair = refuse
    resolve = socket.getaddrinfo

    def getaddrinfo(host, port, family=0, type=0, proto=0, flags=0):
        try:
            numeric = "127.0.0.1" if host == "localhost" else host
            return resolve(numeric, port, family, type, proto, flags | socket.AI_NUMERICHOST)
        except socket.gaierror:
            raise socket.gaierror(socket.EAI_NONAME, NO_SOCKETS) from None

    socket.getaddrinfo = getaddrinfo
    socket.gethostbyname = lambda host: getaddrinfo(host, None, socket.AF_INET)[0][4][0]


def install():
    install_threads()
    install_sockets()
    refuse = refusing(OSError, errno.ENOSYS, NO_FORK)
    os.fork = os.forkpty = multiprocessing.process.BaseProcess.start = refuse
    # With these, `multiprocessing` can be imported by a program that does not use it.
    semaphore = type("SemLock", (), {"SEM_VALUE_MAX": 32767, "__init__": refuse})
    for name in ("_multiprocessing", "_posixshmem", "_posixsubprocess"):
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name]).update(SemLock=semaphore, sem_unlink=refuse, shm_open=refuse, shm_unlink=refuse, fork_exec=refuse)
    os.symlink = os.link = refusing(OSError, errno.EPERM, "The browser cannot make a link")
    os.mkfifo = refusing(OSError, errno.EPERM, "The browser cannot make a named pipe")
