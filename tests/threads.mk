# `make check-threads` runs the pool, a map, the store and a loaded service with ThreadSanitizer.

THREADS_BUILD := BUILD=build/tsan SANITIZE=thread CFLAGS='-O1 -g1' $(BASELINE_ONLY)

.PHONY: check-threads

check-threads: build-packages
	@deploy/install-packages $(TEST_PACKAGES)
	$(MAKE) check-units ONLY=server/pool/test_pool $(THREADS_BUILD)
	$(MAKE) check-units ONLY=server/store/ $(THREADS_BUILD)
	$(MAKE) check-end-to-end ONLY='test_mixed_load or test_a_rerun_draws_what' $(THREADS_BUILD)
