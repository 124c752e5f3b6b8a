# `make bench` times voxshot beside llvmpipe, Embree and minetestmapper; docs/speed.md has the method.
#   make bench BENCH='valley map'    only those parts
#   make bench SEED=2                other worlds and cameras

SEED ?= 1
PEER_HEADERS := libegl-dev libgl-dev libembree-dev
PEER_PACKAGES := $(PEER_HEADERS) libegl-mesa0 libgl1-mesa-dri minetestmapper minetest-data wrk \
	time python3-numpy python3-zstandard
PEER_LIBRARIES_opengl := -lEGL -lOpenGL
PEER_LIBRARIES_embree = -l$(notdir $(lastword $(sort $(wildcard /usr/include/embree[34]))))
PEER_SHARED := $(addprefix bench/peers/,peer.c peer.h mesh.c mesh.h)

.PHONY: bench peer-headers

bench: build-packages
	@deploy/install-packages $(PEER_PACKAGES)
	$(MAKE) -j$$(nproc) all $(BUILD)/peers/opengl $(BUILD)/peers/embree
	bench/speed --binary $(BUILD)/voxshot --peers $(BUILD)/peers --seed $(SEED) $(BENCH)

# The peers get every liberty that voxshot does without: this CPU's instructions, and fused floats.
$(BUILD)/peers/%: bench/peers/%.c $(PEER_SHARED)
	@mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE -I. -O3 -march=native -o $@ $(filter %.c,$^) -ldeflate -lm \
		$(PEER_LIBRARIES_$*)

lint-warnings lint-tidy: peer-headers

peer-headers:
	@deploy/install-packages $(PEER_HEADERS)
