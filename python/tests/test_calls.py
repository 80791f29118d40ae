import doctest
import itertools
import pickle
import sqlite3
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import corridor

import mazeq

GRID = [[0, 1], [0, 0]]


def test_the_docstring_holds():
    assert doctest.testmod(mazeq) == (0, 3)


@pytest.mark.parametrize(
    "maze",
    [
        "01\n00",
        "01\r\n00\r\n",
        ["01", "00"],
        GRID,
        ((0, 1), (0, 0)),
        [np.array(row) for row in GRID],
        {"maze": np.array(GRID)},
        *(np.array(GRID).astype(kind) for kind in ("uint8", "float32", bool, str, "S1")),
    ],
)
def test_a_maze_in_any_form(maze):
    assert mazeq.solve(maze, rules="binary").route == "DR"
    assert [result.route for result in mazeq.solve_all([maze], rules="binary")] == ["DR"]


def test_one_call_drops_no_result():
    with pytest.raises(mazeq.Error, match="2 results"):
        mazeq.solve({"maze": "01", "replies": ["R", "L"]}, field={"answer": "replies.*"})


def test_any_route_is_passed_on():
    [picnic] = mazeq.generate("picnic", size=300, count=1)
    for result in mazeq.solve(picnic, any_route=True), mazeq.solve({**picnic, "any_route": True}):
        assert (result.status, result.shortest) == ("solved", False)


def test_a_broken_level_is_mended():
    result = mazeq.solve("0#1", repair="winnable")
    assert (result.status, result.repaired_maze) == ("unsolvable", "0.1")
    assert result.repair == [{"row": 1, "column": 2, "from": "#", "to": "."}]
    jobs = [{"maze": ".K0kK1", "repair": "safe"}, {"maze": ".K0kK1"}]
    assert [each.repair_edits for each in mazeq.solve_all(jobs, rules="dungeon")] == [1, None]
    with pytest.raises(mazeq.Error, match="winnable"):
        mazeq.solve("0#1", repair="yes")


def test_a_result_has_every_column():
    result = mazeq.solve("a.0.A1", analyze=True)
    assert (result.steps, result.needed_keys, result["open_steps"], result.reason) == (7, "a", 3, None)
    assert "needed_keys" in dir(result)
    assert not hasattr(result, "stepz")
    assert repr(result).startswith("Result(id='maze', status='solved', steps=7, ")
    assert pickle.loads(pickle.dumps(result)).steps == 7
    assert pd.DataFrame([result, result]).steps.tolist() == [7, 7]


@pytest.mark.parametrize("maze", ["0?1", "", [], "[[0, 1", ["0.1", "."], "01\n\n01", "\0\ud800"])
def test_an_invalid_maze_is_a_result_and_always_the_same(maze):
    result = mazeq.solve(maze)
    assert result.status == "invalid"
    assert mazeq.solve(maze) == result
    assert mazeq.solve("01").steps == 1


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: mazeq.solve("01", rules="chess"), mazeq.Error, 'unknown rules "chess"'),
        (lambda: mazeq.solve("01", rules={"wal": "#"}), mazeq.Error, 'unknown field "wal"; the fields are [^;]*$'),
        (lambda: mazeq.solve("01", anlyze=True), mazeq.Error, "unknown flag: --anlyze"),
        (lambda: mazeq.grade("01", "R", expect="poem"), mazeq.Error, "poem"),
        (lambda: mazeq.grade("01", "R", extract="("), mazeq.Error, "--extract"),
        (lambda: list(mazeq.solve_all(["01"] * 100_000, rules="chess")), mazeq.Error, "chess"),
        (lambda: mazeq.generate("quest", size=3, keys=3), mazeq.Error, "^found 0 of the 10.*\n.*no room"),
        (lambda: mazeq.solve(None), TypeError, "not NoneType"),
        (lambda: mazeq.solve([object()]), TypeError, "no object"),
        (lambda: mazeq.solve_all("01"), TypeError, "not in a str"),
        (lambda: mazeq.solve_all(pd.DataFrame({"maze": ["01"]})), TypeError, "records"),
    ],
)
def test_a_wrong_argument_raises(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_options_are_flags():
    assert mazeq.solve([[5, 6, 7]], tiles={5: "0", 6: ".", 7: "1"}).steps == 2
    assert mazeq.solve(GRID, rules="binary", with_={"exit_at": (1, 0)}).steps == 1
    assert mazeq.solve("S-E", rules={"start": "S", "floor": "-", "exit": "E"}).steps == 2
    assert mazeq.solve({"maze": GRID, "rules": "binary"}, rules={"start": "S", "exit": "E"}).steps == 2
    assert mazeq.solve("01", analyze=False, time_limit=None).open_steps is None
    assert mazeq.solve("01", output="one.svg").steps == 1
    assert Path("one.svg").exists()
    [result] = mazeq.solve_all([{"id": "x", "maze": "01"}], output="pictures/", draw="none")
    assert Path(result.picture).read_bytes().startswith(b"\x89PNG")


def test_a_file_of_rules_is_read_again_once_it_has_changed():
    rules = Path("rules.json")
    rules.write_text('{"start": "S", "exit": "E", "floor": "x"}')
    assert mazeq.solve("SxE", rules=rules).status == "solved"
    rules.write_text('{"start": "S", "exit": "E", "wall": "x"}')
    assert mazeq.solve("SxE", rules=rules).status == "unsolvable"


@pytest.mark.parametrize(
    ("reply", "options", "verdict", "correct"),
    [
        ("RR", {}, "optimal", True),
        (["right", "right"], {}, "optimal", True),
        (2, {}, "right", True),
        (2, {"expect": "route"}, "unreadable", False),
        (None, {}, "missing", False),
        (float("nan"), {}, "missing", False),
        ("<answer>L</answer>, no:\n<answer>RR</answer>", {"extract": "tag"}, "optimal", True),
        ("I give up", {"extract": "tag"}, "missing", False),
        (None, {"extract": "tag"}, "missing", False),
        ("x" * 500_000 + "moves=RR", {"extract": r"moves=(\w+)"}, "optimal", True),
        ("RLRR", {"accept": ["longer", "overshoot"]}, "longer", True),
        ("22", {"grade": {"actions": "LDRU"}}, "optimal", True),
    ],
    ids=lambda value: str(value)[:20],
)
def test_grade(reply, options, verdict, correct):
    [streamed] = mazeq.solve_all([{"maze": "0.1", "answer": reply}], **options)
    for result in mazeq.grade("0.1", reply, **options), streamed:
        assert (result.verdict, result.correct) == (verdict, correct)


def test_solve_all_keeps_the_order_and_reads_only_a_little_ahead():
    read = itertools.count()
    results = mazeq.solve_all(corridor(1 + n % 500) if n % 7 else "?" * 200 for n in read)
    steps = [result.steps for result in itertools.islice(results, 50_000)]
    assert steps == [1 + n % 500 if n % 7 else None for n in range(50_000)]
    assert next(read) < 100_000


def test_solve_all_does_not_hold_back_the_results_of_a_slow_source():
    def jobs():
        for _ in range(100):
            time.sleep(0.1)
            yield "01"
        pytest.fail("no result came")

    assert next(mazeq.solve_all(jobs())).steps == 1


def test_solve_all_reads_jobs_in_the_callers_thread():
    database = sqlite3.connect(":memory:")  # which no other thread may use
    assert [result.steps for result in mazeq.solve_all(database.execute("SELECT '0.1'"))] == [2]
    database.close()


def test_solve_all_of_nothing():
    assert list(mazeq.solve_all([])) == []


def breaking_off(jobs):
    yield from jobs
    raise LookupError


def test_solve_all_answers_the_jobs_before_a_failure():
    results = mazeq.solve_all(breaking_off(["01", "0.1"]))
    assert [next(results).steps, next(results).steps] == [1, 2]
    with pytest.raises(LookupError):
        next(results)


def test_generated_jobs_carry_their_rules_and_steps():
    quests = mazeq.generate("quest", size=(5, 7), keys=2, steps=(20, None), count=5)
    levels = mazeq.generate("dungeon", size=3, only="losable", count=5)
    assert [(r.height, r.width, r.steps >= 20) for r in mazeq.solve_all(quests)] == [(5, 7, True)] * 5
    assert [mazeq.grade(job, job["meta"]["steps"]).verdict for job in quests + levels] == ["right"] * 10


@pytest.mark.usefixtures("servers")
def test_run_and_query(capsys):
    summary = mazeq.run([{"id": "a", "maze": "0.1", "meta": {"n": 1}}, {"id": "b", "maze": "0#1"}], batch="-two")
    assert summary.passed
    assert "2 results: 1 solved, 1 unsolvable" in summary.text
    assert "2 jobs done" in capsys.readouterr().err
    assert not mazeq.run(["0#1"], fail_unsolvable=True).passed

    with pytest.raises(LookupError):
        mazeq.run(breaking_off(["01"]), batch="-two", replace=True)
    rows = mazeq.query("-- both\nSELECT id, steps, meta FROM latest WHERE batch = '-two' ORDER BY id")
    assert rows == [{"id": "a", "steps": 2, "meta": {"n": 1}}, {"id": "b", "steps": None, "meta": None}]
    with pytest.raises(mazeq.Error, match='"stepz" does not exist'):
        mazeq.query("SELECT stepz FROM latest")
