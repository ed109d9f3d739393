"""Only the app's own pages get in, and they ask nothing of anyone else.

Every request here goes to the test's own server; a foreign name is only ever a header.
"""

import http.client
import json

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.driving import ROOT, Server
from scd_core.formats import read_documents
from scd_core.ui import site

# The look-ups are replaced before the app starts, so that not even a failing test makes one.
WITHOUT_LOOK_UPS = """
import pathlib, runpy, sys
from streamlit import net_util
def look_up():
    pathlib.Path({evidence!r}).touch()
net_util.get_external_ip = net_util.get_internal_ip = look_up
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module", params=["urai", "streamlit run"])
def server(browser, tmp_path_factory, request):
    with Server(tmp_path_factory.mktemp("privacy")) as server:
        server.project.change("Import", read_documents([ROOT / "assets/examples/tamil.jsonl"]))
        port = str(server.port)
        options = ["--server.port", port]
        command = {
            "urai": ["scd_core", "--no-browser", "--port", port],
            "streamlit run": ["streamlit", "run", ROOT / "app.py", *options],
        }[request.param]
        script = WITHOUT_LOOK_UPS.format(evidence=str(server.folder / "looked up"))
        server.start("-c", script, *command)
        yield server


def status(server, path, headers, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    code = connection.getresponse().status
    connection.close()
    return code


def test_it_listens_on_the_loopback_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {one.laddr.ip for one in sockets if one.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize(
    ("headers", "is_let_in"),
    [
        ({"Host": "localhost", "Origin": "http://localhost"}, True),
        ({"Host": "foreign.invalid"}, False),
        ({"Host": "foreign.invalid", "Origin": "http://foreign.invalid"}, False),
        ({"Origin": "http://foreign.invalid"}, False),
        ({"Origin": "http://127.0.0.1:1"}, False),
        ({"Origin": "null"}, False),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, is_let_in):
    place = {"project": str(server.project.path), "document": "ta-01"}
    codes = [
        status(server, "/", headers),
        status(server, "/api/review/open", headers, place),
        status(server, "/_stcore/stream", headers | WEBSOCKET),
    ]
    assert codes == ([200, 200, 101] if is_let_in else [403] * 3)
    assert not (server.folder / "looked up").exists()


def test_a_request_cannot_name_a_file_that_was_never_opened(server):
    elsewhere = server.folder / "elsewhere.urai"
    assert status(server, "/api/review/open", {}, {"project": str(elsewhere)}) == 409
    assert not elsewhere.exists()


def test_no_page_asks_another_host(server, page):
    """The `context` fixture checks the requests. A blocked attempt would show in the console."""
    blocked = []
    page.on("console", lambda line: "Security Policy" in line.text and blocked.append(line.text))
    response = page.goto(f"{server.url}/Review")
    assert "default-src 'self'" in response.headers["content-security-policy"]
    page.locator(".urai-chart[data-view]").wait_for()
    for name in [*site.pages(), "Project: Test"]:
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_url(f"**/{name.partition(':')[0]}*")
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        page.wait_for_load_state("networkidle")
        expect(page.get_by_test_id("stException")).to_have_count(0)
    assert blocked == []
    assert page.evaluate(
        "[...document.fonts].some((f) => /Tamil/.test(f.family) && f.status == 'loaded')"
    )
