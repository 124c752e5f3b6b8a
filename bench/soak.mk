SOAK_SECONDS ?= 600

.PHONY: bench-soak

bench-soak: all
	@deploy/install-packages wrk python3
	bench/soak --binary $(BUILD)/voxshot --seconds $(SOAK_SECONDS)
