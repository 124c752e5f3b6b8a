"""The playground, as its user sees and handles it."""
import base64
import json
import os
import subprocess

from selenium.webdriver import ActionChains, Keys

from harness import decode


class Playground:
    def __init__(self, browser, server, request=None):
        """Without a request, the page opens its first example. With one, it is spared the
        examples' thumbnails, which would take most of a test's time."""
        self.browser, self.server = browser, server
        # As if it had been there before a reload, which saves the time of loading another page.
        kept = json.dumps(request and {"text": json.dumps(request)})
        script = browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": f"""
            sessionStorage.clear();
            sessionStorage.setItem("voxshot-request", {json.dumps(kept)});
            if ({kept}) IntersectionObserver.prototype.observe = () => null;"""})
        browser.get(f"http://127.0.0.1:{server.port}/")
        browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)

    def settle(self):
        """Waits until the page shows what its text asks for, or why it cannot."""
        self.browser.until(lambda: self.browser.execute_script(
            "return import('./playground/state.js').then(({state}) => state.text !== '' &&"
            " state.text === document.querySelector('#editor').value &&"
            " document.querySelector('#stage').ariaBusy === 'false')"))
        return self

    def words(self, selector):
        return self.browser.one(selector).get_property("textContent")

    def text(self):
        return self.browser.one("#editor").get_property("value")

    def request(self):
        return json.loads(self.settle().text())

    def picture(self):
        assert self.settle().words("#problem") == ""
        source = self.browser.one("#image").get_attribute("src")
        return decode(".png", base64.b64decode(source.split(",")[1]))

    def click(self, selector):
        self.browser.one(selector).click()
        return self.settle()

    def paste(self, text):
        self.browser.one("#editor").send_keys(Keys.CONTROL, "a")
        self.browser.execute_cdp_cmd("Input.insertText", {"text": text})
        return self.settle()

    def press(self, *keys):
        """On whatever has the focus."""
        self.browser.switch_to.active_element.send_keys(*keys)
        return self.settle()

    def pointer(self, across=0.5, down=0.5):
        """Actions that start at a place given in shares of the picture."""
        picture = self.browser.one("#picture")
        return ActionChains(self.browser, duration=0).move_to_element_with_offset(
            picture, round((across - 0.5) * picture.size["width"]),
            round((down - 0.5) * picture.size["height"]))

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent",
                                         {"type": step, "x": 200, "y": 200, "data": data})

    def open(self, *paths):
        """Drops files that change the text or the problem."""
        before = self.text(), self.words("#problem")
        self.drop(*paths)
        self.browser.until(lambda: (self.text(), self.words("#problem")) != before)
        return self.settle()

    def curl(self, folder, name="color.png", **variables):
        """Runs the curl line, and reads a file that it leaves."""
        (folder / name).unlink(missing_ok=True)
        subprocess.run(["sh", "-e"], input=self.settle().words("#curl").encode(), cwd=folder,
                       env={**os.environ, **variables}, check=True, timeout=60)
        return decode(name, (folder / name).read_bytes())
