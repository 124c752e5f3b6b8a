.PHONY: bench-batch bench-maps

bench-batch: all
	@deploy/install-packages time python3-numpy
	bench/batch thumbnails --binary $(BUILD)/voxshot

bench-maps: all
	@deploy/install-packages time python3-numpy
	bench/batch maps --binary $(BUILD)/voxshot
