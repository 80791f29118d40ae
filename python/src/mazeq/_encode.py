"""Turns keywords into flags, and mazes into lines of JSON. What is valid is for the binary to say."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol


class Array(Protocol):
    """An array of NumPy, PyTorch, JAX or their like."""

    def tolist(self) -> Any: ...


Maze = str | Sequence[str | Sequence[object] | Array] | Array
Job = Mapping[str, object]
Rules = str | os.PathLike[str] | Mapping[str, object]

_JSON_OR_FILE = ("rules", "tiles")  # any other flag takes a dict as NAME=VALUE pairs
_GRADING = ("expect", "accept", "bump", "cells", "count_from", "actions")  # short for grade={...}


def command(name: str, options: Mapping[str, object], *fixed: str) -> list[str]:
    """Return the arguments of a command. An option that is None is left out."""
    flags: list[str] = []
    for key, value in options.items():
        if value is None:
            continue
        if key in _GRADING:
            key, value = "grade", {key: value}
        elif key == "extract" and isinstance(value, str):
            value = {"answer": value}
        flag = key.rstrip("_").replace("_", "-")
        flags += (f"--{flag}={text}" for text in _texts(key, value))
    return [name, *flags, *fixed]


def _texts(key: str, value: object) -> list[str]:
    if not isinstance(value, Mapping):
        return [str(each) for each in _listed(value)]
    if key in _JSON_OR_FILE:
        return [_to_json(value)]
    return [f"{name}={','.join(map(str, _listed(each)))}" for name, each in value.items() if each is not None]


def _listed(value: object) -> Sequence[object]:
    return value if isinstance(value, list | tuple) else [value]


def stamps(options: Mapping[str, object]) -> list[object]:
    """Return something that changes with the files that options name, which a child reads only once."""
    paths = (options.get(key) for key in _JSON_OR_FILE)
    files = (os.stat(path) for path in paths if isinstance(path, str | os.PathLike) and os.path.isfile(path))
    return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in files]


def as_job(maze: Maze | Job) -> Job:
    if isinstance(maze, Mapping):
        return maze
    if isinstance(maze, Sequence) or hasattr(maze, "tolist"):
        return {"maze": maze}
    raise TypeError(f"a maze is text, rows, nested lists, an array or a job, not {type(maze).__name__}")


def as_line(job: Job) -> bytes:
    return (_to_json(job) + "\n").encode()


def as_lines(jobs: Iterable[Maze | Job]) -> Iterator[bytes]:
    if isinstance(jobs, str | bytes) or hasattr(jobs, "keys"):  # their letters or names would pass for mazes
        raise TypeError(
            f"jobs come in a list or the like, not in a {type(jobs).__name__}; of a table, give its records"
        )
    return (as_line(as_job(job)) for job in jobs)


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, bytes):  # the cells of a Gymnasium map
        return value.decode()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a job holds what JSON can, and arrays, but no {type(value).__name__}")


_to_json = json.JSONEncoder(separators=(",", ":"), default=_plain).encode
