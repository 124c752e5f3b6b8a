# `make baselines` draws the baselines of scenes/ anew. Other pixels for a scene that is as it was
# need a higher VX_REVISION; UNRELEASED=1 says that no release has had today's.

# Baselines must pass after an optimiser has rewritten them.
TEST_PACKAGES += optipng

.PHONY: baselines

baselines: all
	@deploy/install-packages optipng python3-numpy python3-pil
	$(BUILD)/voxshot snapshot scenes --update --prune
	find scenes/__snapshots__ -name '*.png' -exec optipng -quiet {} +
	VOXSHOT=$(BUILD)/voxshot /usr/bin/python3 -B tests/end_to_end/our_scenes.py \
		$(if $(UNRELEASED),--unreleased)
