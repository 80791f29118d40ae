"""One process of the binary.

It has a session of its own, so Ctrl-C reaches it only through the call that is using it.
It talks over a socket, since the end of a pipe would not be seen while a fork held a copy.
It ends with this process, which alone holds the other end of its lifeline.
"""

import fcntl
import functools
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

BLOCK = 1 << 16
_GRACE = 10  # seconds for an interrupted run to cancel its jobs
_LAST_WORDS = "mazeq: "


class Error(Exception):
    """mazeq refused an argument, or could not do the work."""


def binary() -> str:
    return os.environ.get("MAZEQ_BIN") or _installed_binary()


@functools.cache
def _installed_binary() -> str:
    from importlib import metadata  # slow to import

    for wheel in metadata.distributions(name="mazeq"):
        listed = [str(file) for file in wheel.files or [] if file.name == "mazeq"]
        for file in (*listed, "bin/mazeq"):  # the last is where pip's --target moves it
            if os.path.isfile(path := str(wheel.locate_file(file))):
                return os.path.normpath(path)
    raise Error("the mazeq binary was not installed with this package; name one in MAZEQ_BIN")


def _new_lifeline() -> list[int]:
    """Return a pipe's ends, above the standard streams even where those are closed."""
    reading, writing = os.pipe()
    with open(reading, "rb"), open(writing, "wb"):
        return [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 3) for end in (reading, writing)]


_lifeline = _new_lifeline()
_starting = threading.Lock()  # holds forks back, which would keep a new child's descriptors open


def _after_fork() -> None:
    _starting.release()
    for end in _lifeline:
        os.close(end)
    _lifeline[:] = _new_lifeline()


os.register_at_fork(before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork)


class Child:
    """A running command, for one thread at a time. A loud one passes its progress on to sys.stderr.

    Its output comes in blocks of whole lines, which may be empty.
    """

    def __init__(self, arguments: list[str], *, stdin: IO[bytes] | None = None, loud: bool = False) -> None:
        with _starting:
            self._socket, theirs = socket.socketpair()
            with theirs:
                theirs.setblocking(True)  # whatever the default timeout
                try:
                    self._process = subprocess.Popen(
                        [binary(), *arguments],
                        stdin=stdin or theirs.fileno(),
                        stdout=theirs.fileno(),
                        stderr=subprocess.PIPE,
                        env={**os.environ, "MAZEQ_LIFELINE": str(_lifeline[0])},
                        pass_fds=_lifeline[:1],
                        start_new_session=True,
                        bufsize=0,
                    )
                except OSError as error:
                    self._socket.close()
                    raise Error(f"cannot start mazeq: {error}") from error
        assert self._process.stderr
        self.status: int | None = None  # once it has ended, and all its output is read
        self._parent, self._loud, self._stderr = os.getpid(), loud, self._process.stderr
        self._results, self._notes = _Lines(), _Lines()
        self._last_notes: deque[str] = deque(maxlen=20)
        self._socket.setblocking(False)
        self._poll = select.poll()
        self._poll.register(self._stderr, select.POLLIN)

    def send(self, data: bytes) -> Iterator[bytes]:
        """Write some input, and yield the lines that must be read to make room for it."""
        rest = memoryview(data)
        while self.status is None:
            with suppress(BlockingIOError, ConnectionError):  # if it has ended, reading tells why
                rest = rest[self._socket.send(rest, getattr(socket, "MSG_NOSIGNAL", 0)) :]
            if not rest:
                return
            yield self.receive(until=select.POLLIN | select.POLLOUT)

    def receive(self, seconds: float | None = None, until: int = select.POLLIN) -> bytes:
        """Wait for output, and return the lines that it completes. Raise Error if the command has failed."""
        self._poll.register(self._socket, until)
        ready = dict(self._poll.poll(None if seconds is None else seconds * 1000))
        if self._stderr.fileno() in ready and not self._read_notes():
            self._poll.unregister(self._stderr)
        try:
            data = self._socket.recv(BLOCK)
        except BlockingIOError:
            return b""
        except ConnectionError:  # it ended with input unread
            data = b""
        if not data:
            self._conclude()
        return self._results.feed(data)

    def finish(self) -> Iterator[bytes]:
        """End the input, and yield the lines that are still to come."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_WR)
        while self.status is None:
            yield self.receive()

    def close(self) -> None:
        """Stop the command as Ctrl-C would. In a fork, only let go of it."""
        with self._socket, self._stderr:
            if self._parent != os.getpid():
                self._process.returncode = 0  # not this process's to wait for
            elif self._process.poll() is None:
                try:
                    self._process.send_signal(signal.SIGINT)
                    with suppress(OSError, subprocess.TimeoutExpired):
                        self._socket.shutdown(socket.SHUT_RDWR)
                        self._process.communicate(timeout=_GRACE)
                finally:
                    self._process.kill()
                    self._process.wait()

    def _read_notes(self) -> bool:
        data = self._stderr.read(BLOCK)
        for note in self._notes.feed(data).decode(errors="replace").splitlines():
            if note.startswith(_LAST_WORDS):
                self._last_notes.clear()
                self._loud = False
            self._last_notes.append(note)
            if self._loud:
                print(note, file=sys.stderr)
        return bool(data)

    def _conclude(self) -> None:
        while self._read_notes():
            pass
        self.status = self._process.wait()
        if self.status < 0:
            raise Error(f"mazeq was ended by signal {-self.status}")
        if self.status > 1:  # 1 only says that some result is a bad one
            raise Error("\n".join(self._last_notes).removeprefix(_LAST_WORDS))


class _Lines:
    """Holds back the start of a line until its end has come."""

    def __init__(self) -> None:
        self._held: list[bytes] = []

    def feed(self, data: bytes) -> bytes:
        lines, end, rest = data.rpartition(b"\n")
        if end:
            lines, self._held = b"".join([*self._held, lines, end]), []
        self._held.append(rest)
        return lines
