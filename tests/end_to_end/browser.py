"""Headless browsers for the tests of pages. They reach only files and 127.0.0.1, so a page that
needs the network fails. Tests ask for the fixture `browser`."""
import os
import pathlib
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--no-proxy-server", "--window-size=1280,900",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Browser:
    """What the tests use of either browser. Downloads go to the folder `downloads`."""

    def visit(self, place):
        """Opens a path or an address, and forgets the errors of earlier pages."""
        self.get("about:blank")
        self.errors()
        self.get(place.as_uri() if isinstance(place, pathlib.Path) else place)

    def one(self, selector):
        return self.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="element.textContent"):
        """A JavaScript expression of `element`, for every match that is not hidden."""
        return self.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            f".filter(element => !element.closest('[hidden]')).map(element => {expression})",
            selector)

    def until(self, condition):
        """Waits for a function to give something true, and returns that."""
        return WebDriverWait(self, 30, poll_frequency=0.05).until(lambda _: condition())


class Chromium(Browser, webdriver.Chrome):
    def __init__(self, folder):
        self.downloads = folder
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):  # Root may not have a sandbox.
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(service=ChromiumService(shutil.which("chromedriver")), options=options)
        self.execute_cdp_cmd("Browser.setDownloadBehavior",
                             {"behavior": "allow", "downloadPath": str(folder)})

    def errors(self):
        """Exceptions and failed loads, since the last call."""
        return [entry["message"] for entry in self.get_log("browser")]


class Firefox(Browser, webdriver.Firefox):
    def __init__(self, folder, driver):
        self.downloads, self.log, self.log_read = folder, folder / "firefox.log", 0
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        for flag in "--headless", "--width=1280", "--height=900":
            options.add_argument(flag)
        for key, value in {"network.dns.disabled": True, "network.proxy.type": 0,
                           "browser.download.folderList": 2, "browser.download.dir": str(folder),
                           "browser.download.alwaysOpenPanel": False,
                           # A downloaded WebP would open in a tab, and take the focus.
                           "browser.download.viewableInternally.enabledTypes": ""}.items():
            options.set_preference(key, value)
        super().__init__(service=FirefoxService(driver, log_path=str(self.log)), options=options)

    def errors(self):
        """Exceptions, since the last call."""
        lines = self.log.read_text(errors="replace").splitlines()
        fresh, self.log_read = lines[self.log_read:], len(lines)
        return [line for line in fresh
                if line.startswith(("JavaScript error: http:", "JavaScript error: file:"))]
