from typing import NamedTuple

import pytest

from subtool.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def subtool(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return Result(main(list(map(str, arguments))), *capsys.readouterr())

    return run
