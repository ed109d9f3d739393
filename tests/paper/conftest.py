import pytest

from scd_core.formats import read_documents
from scd_core.ui.site import ASSETS


@pytest.fixture(scope="session")
def reviewed():
    documents = read_documents([ASSETS / "examples" / "tamil.jsonl"])
    return [document for document in documents if document.is_reviewed]
