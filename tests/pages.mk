# The pages are tested in a browser.
TEST_PACKAGES += chromium chromium-driver python3-selenium

# The recipes call these.
TEST_PACKAGES += jq nodejs
