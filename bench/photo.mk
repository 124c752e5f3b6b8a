# `make bench-photo` times traced light beside Blender's Cycles; docs/speed.md has the method.

.PHONY: bench-photo

bench-photo: all
	@deploy/install-packages blender python3-numpy
	bench/photo --binary $(BUILD)/voxshot --truth $(BUILD)/photo-truth --seed $(SEED) $(BENCH)
