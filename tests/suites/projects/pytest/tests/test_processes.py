import asyncio
import concurrent.futures
import os
import shutil
import signal
import subprocess
import sys
import time
from subprocess import DEVNULL, PIPE, STDOUT, Popen

import pytest


def test_the_environment_and_the_directory(monkeypatch, tmp_path):
    monkeypatch.setenv("FRUIT", "pear")
    (tmp_path / "sub").mkdir()
    assert subprocess.check_output("echo $FRUIT; basename $(pwd)", shell=True, cwd="sub") == b"pear\nsub\n"
    with os.popen("echo $FRUIT") as output:
        assert output.read() == "pear\n"


def test_what_is_missing():
    with pytest.raises(FileNotFoundError, match="no-such-program"):
        subprocess.run(["no-such-program"])
    with pytest.raises(FileNotFoundError, match="nowhere"):
        subprocess.run(["ls"], cwd="nowhere")
    assert subprocess.run("no-such-program", shell=True, stderr=DEVNULL).returncode == 127
    assert shutil.which("grep") and not shutil.which("no-such-program")
    assert os.path.isfile(sys.executable)


def test_more_bytes_than_a_pipe_holds():
    data = bytes(range(256)) * 2000
    source = "import os\nwhile chunk := os.read(0, 9999): os.write(1, chunk); os.write(2, chunk)"
    ran = subprocess.run([sys.executable, "-c", source], input=data, capture_output=True)
    assert ran.stdout == ran.stderr == data


def test_a_conversation_that_a_signal_ends():
    source = "import signal, sys, time\nsignal.signal(15, lambda *_: sys.exit(7))\nprint(input().upper(), flush=True)\ntime.sleep(99)"
    with Popen([sys.executable, "-c", source], stdin=PIPE, stdout=PIPE, text=True, bufsize=1) as child:
        child.stdin.write("hello\n")
        assert child.stdout.readline() == "HELLO\n"
        assert child.poll() is None
        child.terminate()
        assert child.wait() == 7


def test_timeouts_and_kill():
    with pytest.raises(subprocess.TimeoutExpired):
        subprocess.run(["sleep", "99"], timeout=0.1, capture_output=True)
    child = Popen(["sleep", "99"])
    child.kill()
    assert child.wait() == -signal.SIGKILL


def test_a_pipeline_between_files(tmp_path):
    (tmp_path / "in").write_text("b\na\n")
    with open("in") as source, open("out", "w") as target:
        with Popen([sys.executable, "-c", "print(*sorted(open(0)), sep='', end='')"], stdin=source, stdout=PIPE) as first:
            subprocess.check_call(["node", "-e", "process.stdin.pipe(process.stdout)"], stdin=first.stdout, stdout=target, stderr=STDOUT)
    assert (tmp_path / "out").read_text() == "a\nb\n"


def test_an_alarm_interrupts_a_loop_and_a_sleep():
    previous = signal.signal(signal.SIGALRM, lambda *_: 1 / 0)
    for work in (lambda: all(one >= 0 for one in range(10**9)), lambda: time.sleep(99)):
        with pytest.raises(ZeroDivisionError):
            signal.setitimer(signal.ITIMER_REAL, 0.05)
            work()
    signal.signal(signal.SIGALRM, previous)


def test_asyncio():
    async def main():
        child = await asyncio.create_subprocess_exec(sys.executable, "-c", "print(input() * 2)", stdin=PIPE, stdout=PIPE)
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(asyncio.sleep(99), 0.01)
        return await asyncio.gather(child.communicate(b"a\n"), asyncio.to_thread(abs, -1), child.wait())

    assert asyncio.run(main()) == [(b"aa\n", None), 1, 0]
    with pytest.raises(RuntimeError):
        asyncio.get_running_loop()


def test_a_pool_of_threads():
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(divmod, 7, by) for by in (2, 0)]
        assert set(concurrent.futures.as_completed(futures)) == set(futures)
    assert futures[0].result() == (3, 1)
    assert isinstance(futures[1].exception(), ZeroDivisionError)
