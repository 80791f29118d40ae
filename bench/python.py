"""The Python side of python.go: it runs the function that its arguments name, and prints the figures."""

import itertools
import json
import os
import re
import sys
import time
from pathlib import Path

import mazeq


def grade() -> None:
    """The mean seconds of a call, for replies of 1 KB of which half are correct."""
    jobs = mazeq.generate("quest", size=10, keys=2, count=1000)
    routes = [result["route"][: None if n % 2 else -2] for n, result in enumerate(mazeq.solve_all(jobs))]
    replies = ["Let me think. " * 70 + f"<answer>{route}</answer>" for route in routes]
    calls = [(job["maze"], reply) for job, reply in zip(jobs, replies, strict=True)] * 10
    start = time.perf_counter()
    correct = sum(bool(mazeq.grade(maze, reply, extract="tag", expect="route").correct) for maze, reply in calls)
    print((time.perf_counter() - start) / len(calls))
    assert correct == len(calls) / 2


def rate(path: str) -> None:
    """The jobs a second, for those in a file."""
    jobs = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    start = time.perf_counter()
    answered = sum(result.status in ("solved", "unsolvable") for result in mazeq.solve_all(jobs))
    print(len(jobs) / (time.perf_counter() - start))
    assert answered == len(jobs)


def memory(count: str) -> None:
    """The peak MiB of this process and of its child, after so many jobs."""
    results = mazeq.solve_all(itertools.cycle(mazeq.generate("mixed", count=1000)))
    next(itertools.islice(results, int(count), None))
    me = str(os.getpid())
    for pid in me, *Path(f"/proc/{me}/task/{me}/children").read_text().split():
        print(int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024)


globals()[sys.argv[1]](*sys.argv[2:])
