# Time and memory for maps of 16, 40 and 160 Minecraft regions. LARGE_WORLDS holds options.

.PHONY: bench-large-worlds

bench-large-worlds: all
	@deploy/install-packages python3-numpy time
	bench/large_worlds.py $(BUILD)/voxshot $(LARGE_WORLDS)
