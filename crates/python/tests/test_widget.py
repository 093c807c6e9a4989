"""The widget, in JupyterLab in a real browser."""

import json
import shutil
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright
from window import eventually

CELL = {"cell_type": "code", "id": "a", "metadata": {}, "outputs": [], "execution_count": None}
KERNEL = {"name": "python3", "display_name": "Python 3"}


@pytest.fixture
def lab(desk):
    """A page that shows JupyterLab, and the address of its files."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root"]
    options += ["--IdentityProvider.token=test", "--LabApp.news_url=None"]
    options += ["--LabApp.extension_manager=readonly"]
    options += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    words, home = [sys.executable, "-m", "jupyterlab", *options], {"HOME": str(desk.folder)}

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with (
        subprocess.Popen(words, cwd=desk.folder, env=home) as server,
        sync_playwright() as browsers,
    ):
        try:
            eventually("JupyterLab", is_listening)
            browser = browsers.chromium.launch(executable_path=shutil.which("chromium"))
            expect.set_options(timeout=120_000)
            page = browser.new_page(viewport={"width": 1100, "height": 900})
            yield page, f"http://127.0.0.1:{port}/lab/tree/{{}}?token=test"
        finally:
            # A polite request can leave it waiting for good on a kernel that is still starting.
            server.kill()


def test_a_world_plays_scrubs_and_follows_its_sliders_and_leaves_a_picture(desk, ball, lab):
    page, address = lab
    cell = CELL | {"source": 'import ghostline\nghostline.open("ball.py")'}
    notebook = {"cells": [cell], "metadata": {"kernelspec": KERNEL}}
    path = desk.write("a.ipynb", json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5}))
    page.goto(address.format("a.ipynb"))
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-Cell .cm-content").click()
    page.keyboard.press("Control+Enter")

    measures, picture = page.locator(".ghostline-measures"), page.get_by_alt_text("The world")
    expect(measures).to_have_text("x 3 speed 1")
    expect(page.locator(".jp-RenderedHTML img")).to_be_hidden()
    page.get_by_role("slider", name="Step").fill("20")
    expect(measures).to_have_text("x 23 speed 1")
    page.get_by_role("slider", name="width").fill("20")
    expect(measures).to_have_text("x 17 speed -1")

    with_ghosts, source = picture.screenshot(), picture.get_attribute("src")
    page.get_by_label("Ghosts").uncheck()
    expect(picture).not_to_have_attribute("src", source)
    assert picture.screenshot() != with_ghosts

    page.get_by_role("button", name="Play").click()
    scrubber = page.get_by_role("slider", name="Step")
    eventually("play to move on", lambda: int(scrubber.input_value()) > 40)
    page.get_by_role("button", name="Pause").click()

    page.keyboard.press("Control+s")
    eventually("the notebook to be saved", lambda: "image/png" in path.read_text())
    shutil.copy(path, desk.folder / "saved.ipynb")
    page.goto(address.format("saved.ipynb") + "&reset")
    expect(page.locator(".jp-NotebookPanel:visible .jp-OutputArea img")).to_be_visible()
