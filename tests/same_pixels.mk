# `make check-same-pixels` builds voxshot in other ways, and holds every value of every scene
# against the release build's. docs/internals/testing.md says what that proves.

ARM64_ROOT := $(abspath build/arm64-root)
ARM64_LIBRARIES := $(ARM64_ROOT)/usr/lib/aarch64-linux-gnu
ARM64_HEADERS := $(ARM64_ROOT)/usr/include
OTHER_BUILDS := build-clang build-unoptimised build-arm64

.PHONY: check-same-pixels same-pixels-packages $(OTHER_BUILDS)

check-same-pixels: all $(OTHER_BUILDS)
	$(MAKE) check-end-to-end ONLY=same_pixels PYTEST_ADDOPTS='-rs -o python_files=same_pixels.py'

same-pixels-packages:
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) clang gcc-aarch64-linux-gnu \
		libc6-dev-arm64-cross qemu-user mmdebstrap

build-clang: same-pixels-packages
	@$(MAKE) all BUILD=build/clang CC=clang CFLAGS=-O2

build-unoptimised: same-pixels-packages
	@$(MAKE) all BUILD=build/unoptimised CFLAGS=-O0 WARNINGS=

build-arm64: $(ARM64_ROOT)
	@PKG_CONFIG_SYSROOT_DIR=$(ARM64_ROOT) \
		PKG_CONFIG_LIBDIR=$(ARM64_LIBRARIES)/pkgconfig:$(ARM64_ROOT)/usr/share/pkgconfig \
		$(MAKE) all BUILD=build/arm64 CC='aarch64-linux-gnu-gcc --sysroot=$(ARM64_ROOT)' \
		CFLAGS='-O2 -isystem $(ARM64_HEADERS) -isystem $(ARM64_HEADERS)/aarch64-linux-gnu'

# Debian's arm64 libraries are unpacked, not installed, so the system gains no architecture.
$(ARM64_ROOT): | same-pixels-packages
	rm -rf $@.partial
	mkdir -p $@.partial
	mmdebstrap --quiet --variant=extract --arch=arm64 --format=tar \
		--include='$(filter %-dev,$(BUILD_PACKAGES))' \
		"$$(. /etc/os-release && echo "$$VERSION_CODENAME")" | tar -x -C $@.partial --exclude=./dev
	find $@.partial -lname '/*' -execdir sh -c 'ln -sfnr "$$0$$(readlink "$$1")" "$$1"' $@.partial {} ';'
	mv $@.partial $@
