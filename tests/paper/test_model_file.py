import io
import json
import pickle
import zipfile

import numpy as np
import pytest

from scd_core.detectors import model_file
from scd_core.detectors.methods import METHODS, detect, train
from scd_core.errors import UraiError


@pytest.fixture(scope="module")
def saved(reviewed):
    return model_file.dumps(train(reviewed, "hmm"))


def rewritten(data, changes):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for member, content in ({m: old.read(m) for m in old.namelist()} | changes).items():
            new.writestr(member, content)
    return packed.getvalue()


def with_index(data, **changes):
    index = json.loads(zipfile.ZipFile(io.BytesIO(data)).read("model.json"))
    return rewritten(data, {"model.json": json.dumps(index | changes)})


@pytest.mark.parametrize("method", METHODS)
def test_a_loaded_model_judges_as_the_trained_one(reviewed, method, tmp_path):
    detector, new = train(reviewed[2:8], method), [each.unlabelled() for each in reviewed[:2]]
    model_file.dump(detector, tmp_path / "model")
    loaded = model_file.load(tmp_path / "model")
    assert loaded.method == method
    for before, after in zip(detect(new, detector), detect(new, loaded), strict=True):
        assert np.array_equal(before.probability, after.probability)
    assert model_file.dumps(loaded) == (tmp_path / "model").read_bytes()


@pytest.mark.parametrize("data", [b"", b'{"id": "1"}', pickle.dumps({})])
def test_another_kind_of_file_is_called_that(data):
    with pytest.raises(UraiError, match="notes is not an Urai model"):
        model_file.loads(data, "notes")


def test_another_programs_archive_is_no_model(saved):
    with pytest.raises(UraiError, match="not an Urai model"):
        model_file.loads(with_index(saved, format="keras"))


@pytest.mark.parametrize("change", [{"version": model_file.VERSION + 1}, {"method": "future"}])
def test_a_newer_model_asks_for_an_update(saved, change):
    with pytest.raises(UraiError, match="newer Urai"):
        model_file.loads(with_index(saved, **change))


def test_damage_anywhere_is_reported_or_harmless(saved):
    with pytest.raises(UraiError, match="damaged"):
        model_file.loads(saved[: len(saved) // 2])
    for at in range(2, len(saved), 37):
        try:
            loaded = model_file.loads(saved[:at] + bytes([saved[at] ^ 0xFF]) + saved[at + 1 :])
        except UraiError:
            continue
        assert model_file.dumps(loaded) == saved


def test_a_pickled_array_is_refused(saved):
    array = io.BytesIO()
    np.save(array, np.array([{}], object), allow_pickle=True)
    with pytest.raises(UraiError, match="damaged"):
        model_file.loads(rewritten(saved, {"0.npy": array.getvalue()}))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UraiError, match="gone: No such file"):
        model_file.load(tmp_path / "gone")
