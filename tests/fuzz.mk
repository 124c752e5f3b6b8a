# Every tests/fuzz/fuzz_NAME.c is a libFuzzer program. It lists its targets when given --targets,
# runs the one that FUZZ_TARGET names, and starts from the folder $(FUZZ_SEEDS_NAME).
#   make fuzz FUZZ_SECONDS=600 FUZZ_ONLY=vox    that long for each target whose name holds the word
#   make check-fuzz                             a short run with a fixed seed

FUZZ_SECONDS ?= 120
FUZZ_RUNS ?= 20000
FUZZ_CC ?= clang
FUZZ_BUILD := build/fuzz
FUZZ_PACKAGES := clang libclang-rt-dev check
FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))

# Its inputs are changes to a world of its own, so this folder stays empty.
FUZZ_SEEDS_bedrock := $(FUZZ_BUILD)/changes
FUZZ_SEEDS_import := $(FUZZ_BUILD)/fixtures
FUZZ_SEEDS_pack := tests/fuzz/pack
FUZZ_SEEDS_request := $(FUZZ_BUILD)/requests

# $(1): the folder for the inputs that are kept; $(2): libFuzzer's options.
run_fuzzers = $(foreach name,$(FUZZERS),tests/fuzz/run $(FUZZ_BUILD)/fuzz_$(name) \
	$(FUZZ_SEEDS_$(name)) $(1) '$(FUZZ_ONLY)' $(2) &&) true

.PHONY: fuzz check-fuzz fuzzers

fuzz: fuzzers
	@$(call run_fuzzers,$(FUZZ_BUILD)/kept,-max_total_time=$(FUZZ_SECONDS))

check-fuzz: fuzzers
	@rm -rf $(FUZZ_BUILD)/checked
	@$(call run_fuzzers,$(FUZZ_BUILD)/checked,-seed=1 -runs=$(FUZZ_RUNS))

fuzzers: build-packages
	@deploy/install-packages $(FUZZ_PACKAGES)
	@mkdir -p $(FUZZ_SEEDS_bedrock) $(FUZZ_SEEDS_import) $(FUZZ_SEEDS_request)
	@cp tests/fuzz/requests/* $(wildcard scenes/*.json) $(FUZZ_SEEDS_request)
	FUZZ_SEEDS=$(FUZZ_SEEDS_import) $(MAKE) check-units ONLY=render/import/
	$(MAKE) $(FUZZERS:%=$(FUZZ_BUILD)/fuzz_%) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' \
		SANITIZE=fuzzer-no-link,address,undefined CFLAGS='-O1 -g1' $(BASELINE_ONLY)

$(FUZZERS:%=$(BUILD)/fuzz_%): $(BUILD)/%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/no_pause.o \
		$(BUILD)/libvoxshot.a
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

-include $(FUZZERS:%=$(BUILD)/tests/fuzz/fuzz_%.d)
