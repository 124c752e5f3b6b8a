# What a Minecraft world costs against unpacking it, at two sizes. WORLD holds options.

.PHONY: bench-world

bench-world: all
	@deploy/install-packages python3-numpy time
	bench/large_worlds.py $(BUILD)/voxshot $(WORLD)
