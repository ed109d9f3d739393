import pytest
from streamlit.testing.v1 import AppTest

from scd_core.project import Project
from scd_core.text.document import Document
from scd_core.ui import site


@pytest.mark.parametrize("layer", ["sentences", "topics"])
@pytest.mark.parametrize("texts", [[], [""], ["அகர"]])
def test_the_page_works_with_next_to_nothing(tmp_path, monkeypatch, layer, texts):
    monkeypatch.setenv("URAI_HOME", str(tmp_path))
    monkeypatch.setenv("URAI_PROJECT", str(tmp_path / "test.urai"))
    with Project(tmp_path / "test.urai") as project:
        project.change("Add", [Document("d", text) for text in texts])
        project.settings.set("structure layer", layer)
    app = AppTest.from_file(site.pages()["Structure"], default_timeout=60).run()
    if texts:
        next(button for button in app.button if button.label == f"Suggest {layer}").click().run()
    else:
        assert "nothing to divide" in app.markdown[0].value
    assert not app.exception
    assert not app.error
