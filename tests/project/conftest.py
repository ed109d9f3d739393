import pytest

from scd_core.project import Project


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "என் பதிப்பு 1.urai") as project:
        yield project
