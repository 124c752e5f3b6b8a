.PHONY: bench-batch

bench-batch: all
	@deploy/install-packages time python3-numpy
	bench/batch --binary $(BUILD)/voxshot
