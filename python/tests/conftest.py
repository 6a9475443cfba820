import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def root(monkeypatch):
    monkeypatch.chdir(ROOT)
    return ROOT


@pytest.fixture
def assert_current():
    """With UPDATE_DOCS=1, this writes the file."""

    def check(file, content):
        if os.environ.get("UPDATE_DOCS"):
            (ROOT / file).write_text(content, "utf-8")
        assert (ROOT / file).read_text("utf-8") == content, (
            f"{file} is stale: run with UPDATE_DOCS=1"
        )

    return check
