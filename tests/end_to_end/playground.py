"""The playground, as its user sees and handles it."""
import base64
import io
import json
import os
import subprocess

from selenium.webdriver import ActionChains

from harness import decode


class Playground:
    def __init__(self, browser, server, request=None):
        """Without a request, the page opens its first example."""
        self.browser, self.server = browser, server
        address = f"http://127.0.0.1:{server.port}/"
        # The request is stored as if it had been there before a reload.
        browser.get(address + "playground/icon.svg")
        browser.execute_script(
            "sessionStorage.clear(); sessionStorage.setItem('voxshot-request', arguments[0])",
            json.dumps(request and {"text": json.dumps(request)}))
        browser.get(address)
        if request:  # The examples' thumbnails would take most of a test's time.
            browser.execute_script("document.querySelector('#examples').style.width = 0")

    def settle(self):
        """Waits until the page shows what its text asks for, or why it cannot."""
        self.browser.until(lambda: self.browser.execute_script(
            "return !document.querySelector('#editor[aria-busy], #stage[aria-busy=true]')"))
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
        self.browser.execute_script("""
            const editor = document.querySelector("#editor");
            editor.focus();
            editor.select();
            document.execCommand("insertText", false, arguments[0]);""", text)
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
        """Firefox cannot be made to drop files, so there they are chosen with the button."""
        if self.browser.name == "firefox":
            self.browser.one("#chooser").send_keys("\n".join(map(str, paths)))
            return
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

    def download(self, name):
        path = self.browser.downloads / name
        self.click(f"#downloads [value='{name}']")
        self.browser.until(lambda: path.exists() and path.stat().st_size)
        content = io.BytesIO(path.read_bytes())
        path.unlink()
        return content

    def curl(self, folder, name="color.png", **variables):
        """Runs the curl line, and reads a file that it leaves."""
        (folder / name).unlink(missing_ok=True)
        subprocess.run(["sh", "-e"], input=self.settle().words("#curl").encode(), cwd=folder,
                       env={**os.environ, **variables}, check=True, timeout=60)
        return decode(name, (folder / name).read_bytes())
