import os
import shutil
import subprocess
import tempfile
import time

import pytest

from mazeq import _child


def eventually(what, holds, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, f"not in {seconds} s: {what}"
        time.sleep(0.01)
    return found


def corridor(steps):
    return ["0" + "." * (steps - 1) + "1", "#" * (steps + 1)]


@pytest.fixture(scope="session", autouse=True)
def _no_settings_from_outside():
    for name in list(os.environ):
        is_setting = name.startswith(("NATS_", "DATABASE_URL", "PG", "MAZEQ_"))
        if is_setting and not name.startswith(("MAZEQ_BIN", "MAZEQ_POSTGRES_")):
            del os.environ[name]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def servers():
    """Keeps a real NATS and Postgres running, in a folder that the account of Postgres can enter."""
    os.environ["MAZEQ_DATA_DIR"] = folder = tempfile.mkdtemp()
    with subprocess.Popen([_child.binary(), "local"], stdout=subprocess.PIPE) as local:
        assert local.stdout.readline(), "the local servers did not start"
        yield
        local.terminate()
    shutil.rmtree(folder)
