.PHONY: bench-snapshots

bench-snapshots: all
	@deploy/install-packages time python3-numpy
	bench/snapshots --binary $(BUILD)/voxshot
