"""What becomes of the child processes, among threads, forks and signals."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import psutil
import pytest
from conftest import corridor, eventually

import mazeq
from mazeq import _calls

FORK = multiprocessing.get_context("fork")

# With this much memory, its search lasts far longer than a test waits.
HARD, AMPLE = "mazeq.generate('picnic', size=500, count=1)[0]", "memory_limit='16GiB', time_limit='1h'"


@pytest.fixture(autouse=True)
def _no_children_from_earlier():
    _calls._close_idle()


def solvers(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.NoSuchProcess):
            if "solve" in child.cmdline():
                found.append(child)
    return found


def searching(parent=None):
    def busy():
        return [child for child in solvers(parent) if child.cpu_times().user > 0.3]

    return eventually("a search is under way", busy)[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def ask_many(first):
    return [mazeq.solve(corridor(steps)).steps for steps in range(first, first + 50)] == list(range(first, first + 50))


@contextmanager
def program(text):
    """Runs Python in a group of processes of its own, as a terminal or a notebook does."""
    source = "import os, signal, sys, time, mazeq\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = [sys.executable, "-u", "-c", source + textwrap.dedent(text)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_one_child_serves_many_calls_and_rules():
    mazeq.solve("01")
    before = solvers()
    assert ask_many(1)
    for column in range(1, 30):
        assert (
            mazeq.solve(["." * 30] * 2, rules={"floor": ".", "start_at": "0,0", "exit_at": [0, column]}).steps == column
        )
    assert len(before) == 1
    assert solvers() == before


def test_few_children_are_kept_for_many_options():
    for seconds in range(100, 120):
        mazeq.solve("01", time_limit=f"{seconds}s")
    assert len(solvers()) == 16


def test_each_thread_gets_its_own_answers():
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(ask_many, range(1, 2000, 50)))
    assert 1 <= len(solvers()) <= 8


def test_forks_get_their_own_answers_while_threads_start_children():
    assert ask_many(1)
    kept, done = solvers(), threading.Event()

    def stream():
        while not done.is_set():
            assert [result.steps for result in mazeq.solve_all(["01"])] == [1]

    with ThreadPoolExecutor(1) as threads:
        streaming = threads.submit(stream)
        try:
            with FORK.Pool(3, maxtasksperchild=1) as forks:
                assert all(forks.map_async(ask_many, range(1, 600, 50), chunksize=1).get(60))
        finally:
            done.set()
        streaming.result()
    assert ask_many(1)
    assert solvers() == kept


def test_a_stream_ends_although_its_source_has_forked():
    fork = FORK.Process(target=signal.pause)

    def loader():
        yield from ["01"] * 10_000
        fork.start()

    assert sum(result.steps for result in mazeq.solve_all(loader())) == 10_000
    assert fork.is_alive()
    fork.kill()
    fork.join()


def test_a_stream_that_is_dropped_ends_its_child():
    results = mazeq.solve_all(iter(lambda: "01", None))
    next(results)
    assert len(solvers()) == 1
    del results
    assert solvers() == []


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM])
def test_a_child_that_died_is_replaced(blow):
    mazeq.solve("01")
    [child] = solvers()
    child.send_signal(blow)
    eventually("it ends", lambda: has_ended(child))
    assert mazeq.solve("0.1").steps == 2


def test_a_call_is_tried_again_once_if_its_child_dies():
    with program(f"try: mazeq.solve({HARD}, {AMPLE})\nexcept mazeq.Error as error: print(error)") as parent:
        for _ in range(2):
            child = searching(parent.pid)
            child.kill()
            eventually("it is reaped", lambda child=child: not child.is_running())
        assert parent.stdout.readline() == "mazeq was ended by signal 9\n"


def test_a_stream_does_not_end_quietly_if_its_child_dies():
    results = mazeq.solve_all(["01"] * 100_000)
    next(results)
    solvers()[0].kill()
    with pytest.raises(mazeq.Error, match="signal 9"):
        list(results)


@pytest.mark.parametrize(
    "call", [f"mazeq.solve({HARD}, {AMPLE})", f"list(mazeq.solve_all([{HARD}], {AMPLE}))"], ids=["one", "all"]
)
def test_ctrl_c_ends_a_search_and_leaves_the_other_children(call):
    with program(f"""
        mazeq.solve("01")
        try:
            {call}
        except KeyboardInterrupt:
            print(mazeq.solve("0..1", {AMPLE}).steps)
            time.sleep(60)
    """) as parent:
        busy = searching(parent.pid)
        [idle] = set(solvers(parent.pid)) - {busy}
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.stdout.readline() == "3\n"
        assert has_ended(busy)
        assert not has_ended(idle)


def test_no_call_gets_the_answer_to_an_interrupted_one():
    with program("""
        import random
        random.seed(1)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        wrong = 0
        for _ in range(100):
            wrong += mazeq.solve("01").steps != 1
            try:
                signal.setitimer(signal.ITIMER_REAL, random.uniform(0.0001, 0.002))
                for steps in range(2, 1000):
                    wrong += mazeq.solve(["0" + "." * (steps - 1) + "1", "#" * (steps + 1)]).steps != steps
            except KeyboardInterrupt:
                pass
        print(wrong)
    """) as parent:
        assert parent.stdout.readline() == "0\n"


def test_no_child_outlives_a_killed_parent_even_beside_a_fork():
    with program(f"""
        mazeq.solve("01")
        if os.fork() == 0:
            time.sleep(60)
        mazeq.solve({HARD}, {AMPLE})
    """) as parent:
        searching(parent.pid)
        children = solvers(parent.pid)
        parent.kill()
        try:
            assert len(children) == 2
            eventually("they end", lambda: all(map(has_ended, children)), seconds=10)
        finally:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()


def test_a_default_timeout_of_sockets_changes_nothing():
    socket.setdefaulttimeout(0.001)
    try:
        assert sum(result.steps for result in mazeq.solve_all(["01"] * 20_000)) == 20_000
    finally:
        socket.setdefaulttimeout(None)


def test_another_binary(monkeypatch):
    mazeq.solve("01")
    monkeypatch.setenv("MAZEQ_BIN", "./absent")
    with pytest.raises(mazeq.Error, match=r"cannot start mazeq: .*absent"):
        mazeq.solve("01")
