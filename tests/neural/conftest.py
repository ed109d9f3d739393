import pytest

from scd_core.detectors.methods import train
from tests.neural.tiny import build_encoder, example


@pytest.fixture(autouse=True)
def no_hub(monkeypatch, tmp_path):
    """Nothing is downloaded, and no earlier download is found, here or in a worker."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    try:
        from huggingface_hub import constants
    except ImportError:
        return
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return build_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def verses():
    return [document for document in example() if document.is_reviewed]


@pytest.fixture(scope="session")
def model(verses, folder):
    return train(verses, "neural", encoder=str(folder))
