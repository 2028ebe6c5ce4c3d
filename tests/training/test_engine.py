"""Fitting the engine, on a tiny scale."""

import pytest

from solver.search.networks import network_file
from tests.support.provers import compiled_only

pytest.importorskip("torch")

from training.engine import network, samples

pytestmark = compiled_only


def test_a_stopped_run_resumes_to_the_same_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(samples, "BATCH", 32)
    monkeypatch.setattr(network, "CYCLES_A_STAGE", 1)

    def fitted(folder):
        folder.mkdir(exist_ok=True)
        network.fit_network(network.Fitting("advanced", 2, 1, folder, folder, is_response=False))
        return network_file("advanced", folder).read_bytes()

    whole = fitted(tmp_path / "whole")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(network, "print", lambda *_, **__: 1 / 0, raising=False)
        fitted(tmp_path / "stopped")
    capsys.readouterr()
    assert fitted(tmp_path / "stopped") == whole
    assert capsys.readouterr().out.startswith("advanced: stage 2 of 2")
