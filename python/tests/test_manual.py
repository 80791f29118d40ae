import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


@pytest.mark.usefixtures("servers")
def test_the_manual_runs(capsys):
    """Runs each block of Python in turn. A block of text right under one is what that prints."""
    blocks = re.findall(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    for code, printed in blocks:
        exec(code, names)
        assert capsys.readouterr().out.split() == printed.split()
    assert len(names["scores"]) > 0
