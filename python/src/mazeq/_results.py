"""What the functions return."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]


def rows(blocks: Iterable[bytes]) -> Iterator[Row]:
    """Read JSON Lines a block at a time, which is quicker and lets the rows share their names."""
    for block in blocks:
        yield from json.loads(b"[" + block[:-1].replace(b"\n", b",") + b"]")


class Result(Row):
    """The columns of `mazeq solve --json`, as attributes and as a dict. One that does not apply is None.

    The most used are declared, for type checkers. All the others are there too.
    """

    __slots__ = ()

    id: str
    status: str
    steps: int | None
    shortest: bool | None
    route: str | None
    reason: str | None
    verdict: str | None
    correct: bool | None
    repair_edits: int | None
    repaired_maze: str | None

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"a result has no column {name!r}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        columns = (f"{name}={value!r}" for name, value in self.items() if value is not None)
        return f"Result({', '.join(columns)})"


@dataclass(frozen=True)
class Summary:
    """What `mazeq run` prints, and whether every maze was answered and every `fail_…` gate passed."""

    text: str
    passed: bool

    def __repr__(self) -> str:
        return self.text
