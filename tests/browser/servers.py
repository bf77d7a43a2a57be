"""Start a Jupyter server of the test's own, on localhost."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
from nbformat import v4, write
from playwright.sync_api import expect

LAB_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # keep every cell in the page
    "apputils-extension/notification": {"fetchNews": "false"},
    # The default of JupyterLab 4.4 to 4.6, and the harder case: widgets get a second thread.
    "apputils-extension/kernels-settings": {"commsOverSubshells": "perCommTarget"},
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, home, **options):
    """Run ``command`` until the block ends, with its Jupyter settings kept in ``home``."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    env = os.environ | {name: str(home / name.lower()) for name in folders}
    log = home / "server.log"
    with log.open("w") as output:
        server = psutil.Popen(command, env=env, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        deadline = time.monotonic() + 180
        while not _is_listening(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        family = [server, *server.children(recursive=True)] if server.poll() is None else []
        for process in family:
            process.kill()
        server.wait()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def jupyterlab(folder, home):
    """Serve ``folder``, and yield JupyterLab's address."""
    for plugin, settings in LAB_SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    port, token = free_port(), os.urandom(16).hex()
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.user_settings_dir={home / 'settings'}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with serving(command, port, home) as address:
        yield f"{address}/lab?token={token}"


@contextmanager
def projector(browser):
    """A projector-sized page."""
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.set_default_timeout(60_000)
        expect.set_options(timeout=60_000)
        yield page


class Lab:
    """One JupyterLab page for many notebooks, since it takes seconds to load."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder

    def open(self, name):
        """Close what is open, and return this notebook's cells once its kernel is ready."""
        self.page.evaluate(
            """path => {
                for (const tab of [...jupyterapp.shell.widgets("main")]) tab.dispose();
                jupyterapp.commands.execute("docmanager:open", { path });
            }""",
            name,
        )
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        return self.page.locator(".jp-Cell")

    def run(self, sources, name="cells.ipynb"):
        """The cells of a new notebook, which have been told to run."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = v4.new_notebook(cells=[*map(v4.new_code_cell, sources)], metadata=kernel)
        write(notebook, self.folder / name)
        cells = self.open(name)
        self.run_all()
        return cells

    def run_all(self):
        self.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
