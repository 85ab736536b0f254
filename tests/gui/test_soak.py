from pathlib import Path


def test_a_short_soak_finds_no_fault(launch, tiny, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from soak import Soak

    soak = Soak(launch(tiny).window, tmp_path, seed=0)
    soak.open()
    soak.rest()
    soak.run(120)
    assert not soak.faults, "\n".join(soak.faults)
