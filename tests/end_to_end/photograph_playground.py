"""Saves a picture of the playground under the name given. Run by `make pictures`."""
import io
import sys
import tempfile

from PIL import Image

from browser import Chromium
from harness import Server
from playground import Playground

with tempfile.TemporaryDirectory() as data, Server(data) as server, Chromium(data) as browser:
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 1440, "height": 820, "deviceScaleFactor": 1, "mobile": False})
    page = Playground(browser, server).settle()
    browser.until(lambda: all(browser.each(".thumbnail", "element.style.backgroundImage")[:9]))
    page.pointer(0.5, 0.55).click().perform()
    browser.until(lambda: page.words("#picked"))
    shot = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
    shot.save(sys.argv[1], quality=85, subsampling=0, optimize=True)
