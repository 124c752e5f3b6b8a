# The pages are tested in a browser.
TEST_PACKAGES += chromium chromium-driver python3-selenium
# For a user without namespaces, as in a container. Ubuntu has no such package.
TEST_PACKAGES += $(if $(shell grep -sx ID=debian /etc/os-release),chromium-sandbox)

# The recipes call these.
TEST_PACKAGES += jq nodejs

.PHONY: check-firefox pictures playground-picture

# Debian has Firefox but not its driver, so this is no part of `make test`.
GECKODRIVER := build/tools/geckodriver/bin/geckodriver

check-firefox: all test-packages $(GECKODRIVER)
	@deploy/install-packages firefox-esr
	$(MAKE) check-end-to-end PYTEST_ADDOPTS='--geckodriver=$(abspath $(GECKODRIVER))'

$(GECKODRIVER):
	micromamba create -q -y -p $(abspath build/tools/geckodriver) -c conda-forge geckodriver

pictures: playground-picture

playground-picture: all test-packages
	@mkdir -p docs/pictures
	VOXSHOT=$(BUILD)/voxshot /usr/bin/python3 -B tests/end_to_end/photograph_playground.py \
		docs/pictures/playground.jpg
