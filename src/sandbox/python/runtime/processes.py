"""Gives `subprocess` and `os` the few calls from which they build the rest."""

import errno
import functools
import os
import re
import shlex
import shutil
import signal
import subprocess

from .system import call, wait

children = set()
find_on_path = shutil.which


def fail(number, *filename):
    raise OSError(number, os.strerror(number), *filename)


def is_command(name, directory, env):
    """Whether the shell would find it. That knows the commands of packages too, which are no files."""
    if re.fullmatch(r"(.*/)?python(3[.\d]*)?|(/usr)?(/bin/)?(ba)?sh", name):
        return True
    if "/" in name:
        return os.path.isfile(os.path.join(directory, name))
    if find_on_path(name, os.F_OK, env.get("PATH", os.defpath)):
        return True
    asking = {"argv": ["sh", "-c", f"type -P -- {shlex.quote(name)}"], "directory": directory, "env": env}
    with open(os.devnull, "r+b") as nowhere:
        return waitpid(start(asking, [nowhere.fileno()] * 3), 0)[1] == 0


@functools.wraps(find_on_path)
def which(cmd, *args, **kwargs):
    found = find_on_path(cmd, *args, **kwargs)
    # It only answers None, and a test then fails on something else.
    if found is None and re.fullmatch(r"[\w.+-]+", name := os.fsdecode(cmd)):
        call("hint", f"Python looked for the command {name}, which is not on the sandbox's PATH")
    return found


def start(command, fds):
    pid = call("spawn", command, fds)
    children.add(pid)
    return pid


def spawn(argv, fds=(0, 1, 2), directory=None, env=None):
    argv = [os.fsdecode(word) for word in argv]
    if any("\0" in word for word in argv):
        raise ValueError("embedded null byte")
    if directory is not None and not os.path.isdir(directory):
        fail(errno.ENOTDIR if os.path.exists(directory) else errno.ENOENT, directory)
    directory = os.path.abspath(os.fsdecode(directory or os.curdir))
    env = dict(os.environ) if env is None else env
    if not is_command(argv[0], directory, env):
        fail(errno.EACCES if "/" in argv[0] and os.path.isdir(argv[0]) else errno.ENOENT, argv[0])
    return start({"argv": argv, "directory": directory, "env": env}, list(fds))


def fork_exec(args, executables, _close_fds, kept, directory, pairs, *rest):
    stdin, _, _, stdout, _, stderr, _, error_pipe, _, _, _, group, groups, user, _, before_exec = rest
    if before_exec or (group, groups, user) != (None, None, None) or set(kept) - {error_pipe}:
        raise OSError(errno.ENOSYS, "preexec_fn, pass_fds, user and group need fork, which the browser lacks")
    first = os.fsdecode(executables[0]) if executables else ""
    # With several, `subprocess` has put the name after each directory of PATH.
    is_path = len(executables) == 1 and ("/" in os.fsdecode(args[0]) or not first.endswith(f"/{os.fsdecode(args[0])}"))
    env = None if pairs is None else dict(os.fsdecode(pair).split("=", 1) for pair in pairs)
    fds = [own if fd == -1 else fd for own, fd in enumerate((stdin, stdout, stderr))]
    return spawn([first if is_path else os.path.basename(first) or args[0], *args[1:]], fds, directory, env)


def waitpid(pid, options, /):
    among = children if pid <= 0 else children & {pid}
    if not among:
        fail(errno.ECHILD)
    ended = wait(pids=among, seconds=0 if options & os.WNOHANG else None)[2]
    if not ended:
        return 0, 0
    children.discard(ended[0])
    return ended[0], call("reap", ended[0])


def kill(pid, number, /):
    if pid == os.getpid() and number and signal.getsignal(number) != signal.SIG_DFL:
        return signal.raise_signal(number)
    call("kill", pid, number)


def system(command):
    return waitpid(spawn(["sh", "-c", command]), 0)[1]


def execve(path, args, env=None):
    """Nothing can replace a process here, so this one waits, and ends as the new one does."""
    if not os.path.isfile(path):
        fail(errno.ENOENT, path)
    env = env and {os.fsdecode(name): os.fsdecode(value) for name, value in env.items()}
    code = os.waitstatus_to_exitcode(waitpid(spawn([path, *args[1:]], env=env), 0)[1])
    call("exit", code if code >= 0 else 128 - code)


def install():
    subprocess._can_fork_exec, subprocess._fork_exec = True, fork_exec
    # A pipe that is writable takes this much at once.
    subprocess._PIPE_BUF = 32768
    os.waitpid, os.kill, os.killpg, os.system, os.execv, os.execve = waitpid, kill, kill, system, execve, execve
    shutil.which = which
    os.wait = lambda: waitpid(-1, 0)
    os.getpgid = lambda pid: pid or os.getpid()
    os._exit = lambda status: call("exit", status)
    os.abort = lambda: call("kill", os.getpid(), signal.SIGABRT)
    for name in ("waitpid", "waitstatus_to_exitcode", "WIFSTOPPED", "WSTOPSIG", "WNOHANG"):
        setattr(subprocess._del_safe, name, getattr(os, name))
