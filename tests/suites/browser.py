"""Drives headless Chromium with real key and mouse events, over its debugging pipe."""

import json
import os
import select
import shutil
import signal
import subprocess
from pathlib import Path

from cases import Failure

PROGRAM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run",
         "--disable-dev-shm-usage", "--disable-background-networking", "--disable-component-update",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1440,1000"]
KEY_CODES = {"Tab": 9, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
PATIENCE_SECONDS = 120


class Browser:
    """One tab. A script's uncaught exception fails whatever is being asked at the time."""

    def __init__(self, profile: Path) -> None:
        # Chromium reads from descriptor 3 and writes to 4. Its sandbox does not start as root.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", PROGRAM, *FLAGS,
             *["--no-sandbox"] * (os.geteuid() == 0), f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0,
            start_new_session=True)
        self.unread, self.session, self.asked = b"", {}, 0
        self.events: list = []
        tab = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Network"):
            self.ask(f"{domain}.enable")
        self.ask("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def receive(self) -> dict:
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]
            more = self.process.stdout.read(1 << 20) if is_ready else b""
            if not more:
                raise Failure("the browser does not answer")
            self.unread += more
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if message.get("method") == "Runtime.exceptionThrown":
            raise Failure(f"the page threw {message['params']['exceptionDetails']}")
        if "method" in message:
            self.events.append(message)
        return message

    def ask(self, method: str, **parameters: object) -> dict:
        self.asked += 1
        request = {"id": self.asked, "method": method, "params": parameters, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.asked:
            pass
        if "error" in answer:
            raise Failure(f"{method}: {answer['error']}")
        return answer["result"]

    def seen(self, method: str) -> list:
        """The events of one kind since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path) -> None:
        self.point_at_spot(0, 0)
        self.events.clear()
        self.ask("Page.navigate", url=page.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def evaluate(self, expression: str) -> object:
        answer = self.ask("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in answer:
            raise Failure(f"{expression}: {answer['result']['description']}")
        return answer["result"].get("value")

    def texts(self, selector: str) -> list:
        """What can be read in each visible element that matches."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             ".filter(e => e.checkVisibility())"
                             ".map(e => e.innerText ?? e.textContent)")

    def style(self, selector: str, name: str) -> str:
        return self.evaluate(
            f"getComputedStyle(document.querySelector({json.dumps(selector)})).{name}")

    def press(self, *keys: str) -> None:
        for key in keys:
            for kind in ("keyDown", "keyUp"):
                self.ask("Input.dispatchKeyEvent", type=kind, key=key,
                         windowsVirtualKeyCode=KEY_CODES.get(key, 0))

    def point_at_spot(self, x: float, y: float) -> None:
        self.ask("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def point_at(self, selector: str, text: str = "") -> tuple:
        """Moves the mouse to the first element that matches and holds the text."""
        box = self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                            f".find(e => e.textContent.includes({json.dumps(text)}))"
                            ".getBoundingClientRect().toJSON()")
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.point_at_spot(*spot)
        return spot

    def click(self, selector: str, text: str = "") -> None:
        x, y = self.point_at(selector, text)
        for kind in ("mousePressed", "mouseReleased"):
            self.ask("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
