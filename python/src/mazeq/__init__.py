"""Solve, grade and generate key-and-door mazes.

    >>> import mazeq
    >>> mazeq.solve("a.0.A1").steps
    7
    >>> mazeq.grade("a.0.A1", "So: <answer>LLRRRRR</answer>", extract="tag").correct
    True

The mazeq binary does all the work. Each function runs one of its commands, and takes
that command's flags as keywords: `time_limit="5s"` is `--time-limit=5s`.
"""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing

from . import _calls
from ._child import Child, Error
from ._encode import Job, Maze, Rules, as_job, as_line, as_lines, command, stamps
from ._results import Result, Row, Summary, rows

__all__ = ["Error", "Job", "Maze", "Result", "Summary", "generate", "grade", "query", "run", "solve", "solve_all"]

_PLACE_IN_INPUT = re.compile(r"^stdin, line \d+, column \d+: ")  # which would only count the calls


def solve(maze: Maze | Job, *, rules: Rules | None = None, **options: object) -> Result:
    """Find the fewest moves through a maze, or why there is no route.

    The maze is text, rows, nested lists, an array or a whole job. If it is invalid, the result says so.
    """
    given = as_job(maze)
    job: dict[str, object] = {"id": "maze", **given}
    if isinstance(rules, Mapping):  # these may differ in each call, and flags would take a child each
        job["rules"] = given.get("rules") or rules
    else:
        options["rules"] = rules

    arguments = command("solve", options, "--json")
    if options.get("output") or options.get("field"):  # with these, a line need not get one answer at once
        answer = b"".join(_calls.stream(arguments, [as_line(job)]))
    else:
        answer = _calls.ask(arguments, stamps(options), as_line(job))

    result, *others = map(Result, rows([answer]))
    if others:
        raise Error(f"the job has {len(others) + 1} results; solve_all gives them all")
    if result.reason:
        result["reason"] = _PLACE_IN_INPUT.sub("", result.reason)
    if result.reason_code == "bad_rules" and not given.get("rules"):
        if isinstance(rules, Mapping):  # as a flag, they are refused without advice that is meant for files
            return solve(maze, rules=as_line(rules).decode(), **options)
        raise Error(result.reason)
    return result


def grade(maze: Maze | Job, reply: object, *, rules: Rules | None = None, **options: object) -> Result:
    """Solve a maze and judge a reply to it, of which None is a missing one. `correct` can serve as a reward.

    `extract="tag"` cuts the answer out of a longer text, and `expect="route"` and its like say how to grade.
    """
    return solve({**as_job(maze), "answer": reply}, rules=rules, **options)


def solve_all(jobs: Iterable[Maze | Job], **options: object) -> Iterator[Result]:
    """Solve jobs or mazes on all CPUs, and yield their results in order. Those with an `answer` are graded.

    The jobs are read in this thread, a little ahead of the results, so they may be endless.
    """
    answers = _calls.stream(command("solve", options, "--json"), as_lines(jobs))
    return (Result(row) for row in rows(answers))


def generate(
    family: str,
    *,
    size: int | tuple[int, int] | None = None,
    steps: int | tuple[int | None, int | None] | None = None,
    **options: object,
) -> list[Row]:
    """Make seeded mazes, as jobs. `size` may be (rows, columns), and `steps` (low, high) with None for an open end.

    If fewer than `count` can be found, the Error says what was.
    """
    options.update(family=family, size=_joined(size, "x"), steps=_joined(steps, "-"))
    with closing(Child(command("gen", options, "--json"), loud=True)) as child:
        return list(rows(child.finish()))


def run(jobs: Iterable[Maze | Job], *, batch: str | None = None, **options: object) -> Summary:
    """Solve jobs or mazes through the queue, and store their results under the name of a batch."""
    arguments = command("run", {**options, "batch": batch}, "-")
    with tempfile.TemporaryFile() as whole:  # so that jobs which break off never pass for all, and replace a batch
        whole.writelines(as_lines(jobs))
        whole.seek(0)
        with closing(Child(arguments, stdin=whole, loud=True)) as child:
            text = b"".join(child.finish()).decode().rstrip()
            return Summary(text, passed=child.status == 0)


def query(sql: str, **options: object) -> list[Row]:
    """Run a read-only statement on the stored results. `pandas.DataFrame` takes the rows as they are."""
    with closing(Child(command("query", options, "--format=json", "-"), loud=True)) as child:
        return [*rows(child.send(sql.encode())), *rows(child.finish())]


def _joined(value: object, mark: str) -> object:
    if isinstance(value, tuple | list):
        return mark.join("" if part is None else str(part) for part in value)
    return value
