"""Headless Chromium for the tests of pages. It resolves no name, so a page that needs the network
fails; it reaches files and 127.0.0.1. Tests ask for the fixture `browser`."""
import os
import pathlib
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--disable-dev-shm-usage",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--no-proxy-server", "--window-size=1280,900",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):  # root may not have one
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        super().__init__(service=Service(shutil.which("chromedriver")), options=options)

    def visit(self, place):
        """Opens a path or an address, and forgets the errors of earlier pages."""
        self.get("about:blank")
        self.get_log("browser")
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

    def errors(self):
        """Exceptions and failed loads, since the last call."""
        return [entry["message"] for entry in self.get_log("browser")]
