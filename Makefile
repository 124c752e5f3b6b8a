# `make` builds build/voxshot, `make run` serves and `make test` tests.
# BUILD names another folder, for another compiler or other flags:
#   make BUILD=build/asan SANITIZE=address,undefined
# V=1 prints the commands in full. The *.mk files, which the last line includes, have the rest.

BUILD ?= build
CFLAGS ?= -O2 -g
LIBRARIES := libmicrohttpd libcjson libpng zlib libdeflate libarchive sqlite3 libzstd \
	liblz4 nettle libutf8proc libjpeg libwebp libwebpmux libgif

BUILD_PACKAGES := gcc libc6-dev pkg-config libmicrohttpd-dev libcjson-dev libpng-dev \
	zlib1g-dev libdeflate-dev libarchive-dev libsqlite3-dev libzstd-dev liblz4-dev \
	nettle-dev libutf8proc-dev libjpeg-dev libwebp-dev libgif-dev libjs-leaflet

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla -Wwrite-strings
# The same pixels everywhere: no fused multiply-add, which GCC's vectoriser would bring back.
EXACT_FLOATS := -ffp-contract=off -fno-tree-vectorize -fno-math-errno
SANITIZER_FLAGS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)

LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null))
LANGUAGE_FLAGS := -std=c11 -D_GNU_SOURCE -I. $(LIBRARY_CFLAGS)
ALL_CPUS = $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$$(nproc))
brief = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $(1) $@';))
COMPILE = $(CC) $(LANGUAGE_FLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT_FLOATS) \
	$(SANITIZER_FLAGS) -pthread -MMD -MP
LINK = $(CC) $(CFLAGS) $(SANITIZER_FLAGS) -pthread -Wl,--as-needed $(LDFLAGS)
LDLIBS = $(shell pkg-config --libs $(LIBRARIES)) -lm

# Each kernel is one source, compiled once for every instruction set of the target.
ISAS := baseline $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)),avx2 avx512)
# For builds that check something else than the kernels, which take long to compile.
BASELINE_ONLY := ISAS=baseline CPPFLAGS=-DVX_BASELINE_ONLY
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq -mavx512vl

KERNEL_SOURCES := $(sort $(wildcard render/*/kernels/*.c))
SOURCES := $(filter-out $(KERNEL_SOURCES),$(sort $(shell find render server -name '*.c')))
OBJECTS := $(filter-out $(BUILD)/server/main.o,$(SOURCES:%.c=$(BUILD)/%.o)) \
	$(foreach isa,$(ISAS),$(KERNEL_SOURCES:%.c=$(BUILD)/%.$(isa).o))

.PHONY: all run build-packages libraries clean
.DELETE_ON_ERROR:
MAKEFLAGS += --no-print-directory

all: $(BUILD)/voxshot

# curl is for the README's next step.
run:
	@deploy/install-packages $(BUILD_PACKAGES) curl
	@$(MAKE) $(ALL_CPUS) all
	$(BUILD)/voxshot serve

build-packages:
	@deploy/install-packages $(BUILD_PACKAGES)

libraries:
	@pkg-config --print-errors --exists $(LIBRARIES) || \
		{ echo 'A library is missing: `make build-packages` installs them all.' >&2; exit 1; }

$(BUILD)/voxshot: $(BUILD)/server/main.o $(BUILD)/libvoxshot.a
	$(call brief,link)$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/libvoxshot.a: $(OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

$(BUILD)/%.o: %.c | libraries
	@mkdir -p $(@D)
	$(call brief,compile)$(COMPILE) -c -o $@ $<

define kernel_rule
$$(BUILD)/%.$(1).o: %.c
	@mkdir -p $$(@D)
	$$(call brief,compile)$$(COMPILE) $$(ISA_FLAGS_$(1)) -DVX_ISA=$(1) -c -o $$@ $$<
endef
$(foreach isa,$(ISAS),$(eval $(call kernel_rule,$(isa))))

clean:
	rm -rf build

-include $(OBJECTS:.o=.d) $(BUILD)/server/main.d
include $(sort $(wildcard server/*.mk tests/*.mk bench/*.mk deploy/*.mk docs/*.mk .ci/*.mk))
