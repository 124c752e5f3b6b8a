.PHONY: bench-packs

bench-packs: all
	@deploy/install-packages python3-numpy python3-pil
	bench/packs --binary $(BUILD)/voxshot $(PACKS)
