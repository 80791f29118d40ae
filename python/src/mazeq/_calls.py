"""The two ways to have jobs solved: one at a time by a child that is kept, or as a stream by one of its own.

A call has its child to itself, and gives it back only with the answer read. So no thread waits
for another's search, and no call can be given the answer to one that was interrupted.
"""

import atexit
import itertools
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

from ._child import BLOCK, Child, Error, binary

_MAX_IDLE = 16
_LINGER = 0.05  # seconds that jobs wait for company, and that a slow source waits for their results

_idle: list[tuple[object, Child]] = []  # the last used last; each step on it is atomic, so it needs no lock


def ask(arguments: list[str], stamps: object, line: bytes) -> bytes:
    """Return the answer to a line. A child is reused while its binary, arguments and stamps are the same."""
    key = (binary(), arguments, stamps)
    with suppress(Error):  # the child may have died; a fault of the call comes again
        return _ask(_take_idle(key) or Child(arguments), key, line)
    return _ask(Child(arguments), key, line)


def _take_idle(key: object) -> Child | None:
    for entry in _idle[::-1]:
        if entry[0] == key:
            with suppress(ValueError):  # another thread was quicker
                _idle.remove(entry)
                return entry[1]
    return None


def _ask(child: Child, key: object, line: bytes) -> bytes:
    try:
        answer = b"".join(child.send(line))
        while not answer:
            if child.status is not None:
                raise Error("mazeq ended without an answer")
            answer = child.receive()
    except BaseException:
        child.close()
        raise
    _idle.append((key, child))
    _close_idle(keep=_MAX_IDLE)
    return answer


def _close_idle(keep: int = 0) -> None:
    while len(_idle) > keep:
        with suppress(IndexError):
            _idle.pop(0)[1].close()


atexit.register(_close_idle)
os.register_at_fork(after_in_child=_close_idle)


def stream(arguments: list[str], lines: Iterable[bytes]) -> Iterator[bytes]:
    """Yield blocks of answers to some lines. If making a line fails, that is raised after the answers before it."""
    failures: list[Exception] = []
    blocks = _gather(lines, failures)
    if first := next(blocks):
        with closing(Child(arguments)) as child:
            for block in itertools.chain([first], blocks):
                yield from child.send(block)
                if child.status is not None:
                    break
                yield child.receive(_LINGER if len(block) < BLOCK else 0)
            yield from child.finish()
    if failures:
        raise failures[0]


def _gather(lines: Iterable[bytes], failures: list[Exception]) -> Iterator[bytes]:
    """Join lines that come quickly, since a write for each would cost more than solving it."""
    block, due = bytearray(), time.monotonic() + _LINGER
    try:
        for line in lines:
            block += line
            if len(block) >= BLOCK or time.monotonic() > due:
                yield bytes(block)
                block, due = bytearray(), time.monotonic() + _LINGER
    except Exception as failure:
        failures.append(failure)
    yield bytes(block)
