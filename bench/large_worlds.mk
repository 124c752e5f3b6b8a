# Time and memory for a map of 16 Minecraft regions and one of 160. LARGE_WORLDS holds options.

.PHONY: bench-large-worlds

bench-large-worlds: all
	@deploy/install-packages python3-numpy time
	bench/large_worlds.py $(BUILD)/voxshot $(LARGE_WORLDS)
