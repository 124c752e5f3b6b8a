# The pages are tested in a browser.
TEST_PACKAGES += chromium chromium-driver python3-selenium
# For a user without namespaces, as in a container. Ubuntu has no such package.
TEST_PACKAGES += $(if $(shell grep -sx ID=debian /etc/os-release),chromium-sandbox)

# The recipes call these.
TEST_PACKAGES += jq nodejs

.PHONY: pictures playground-picture
pictures: playground-picture

playground-picture: all test-packages
	@mkdir -p docs/pictures
	VOXSHOT=$(BUILD)/voxshot /usr/bin/python3 -B tests/end_to_end/photograph_playground.py \
		docs/pictures/playground.jpg
