import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "packaging" / "bootstrap.py"


@pytest.fixture
def bootstrap():
    spec = importlib.util.spec_from_file_location("bootstrap", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_usage_needs_only_the_standard_library():
    result = subprocess.run([sys.executable, "-S", SCRIPT], capture_output=True, text=True, check=False)
    assert result.returncode == 2 and "bootstrap.py run" in result.stderr


@pytest.mark.parametrize(
    ("platform", "card", "requirement"),
    [
        ("linux", "", "torch=={}"),
        ("linux", "580.65.06, 8.9", "torch==={}"),
        ("linux", "550.54, 8.9", "torch=={}+cu126"),
        ("linux", "580.65.06, 6.1", "torch=={}+cu126"),
        ("win32", "581.15, 12.0", "torch=={}+cu130"),
    ],
)
def test_a_card_gets_a_cuda_build_that_suits_it(bootstrap, platform, card, requirement):
    assert bootstrap.torch_requirement(platform, card)[0] == requirement.format(bootstrap.TORCH)


def test_without_apt_it_prints_the_line_to_run(bootstrap, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match=r"(apt|brew|winget) install .*(?i:ffmpeg)"):
        bootstrap.install_system(with_qt=False)


def test_with_no_display_it_captions_the_sample(bootstrap, monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(bootstrap, "has_display", lambda: False)
    monkeypatch.setattr(bootstrap, "install_project", lambda extras: None)
    monkeypatch.setattr(subprocess, "call", commands.append)
    bootstrap.run([])
    assert commands[0][3] == "caption" and all(Path(name).is_file() for name in commands[0][4:6])
    assert "no display" in capsys.readouterr().err
