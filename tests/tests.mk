# `make test` runs TEST_STEPS. Every tests/**/test_*.c is a Check program of its own, and
# tests/end_to_end drives the built program. ONLY picks those whose name holds a word:
#   make check-units ONLY=world        make check-end-to-end ONLY=store

TEST_PACKAGES += check curl python3-pytest python3-pytest-xdist python3-numpy python3-pil

UNIT_SOURCES := $(sort $(shell find tests -name 'test_*.c' -path '*$(ONLY)*'))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))

SANITIZED := BUILD=build/asan SANITIZE=address,undefined CFLAGS='-O1 -g1'
SANITIZER_REPORTS := $(abspath build/asan/reports)
PYTEST_JOBS := --numprocesses=$$(nproc) --dist=loadfile
TEST_STEPS := check-units check-end-to-end check-sanitized check-threads

.PHONY: test quick test-packages $(TEST_STEPS)
.SECONDARY: $(UNIT_PROGRAMS:=.o)

test: test-packages
	+@tests/run $(TEST_STEPS)

# For the minute after a change: the unit tests of the folders that differ from SINCE, and the
# end-to-end tests that catch the most for their time.
SINCE ?= HEAD
changed_folders = $(shell git diff --name-only $(SINCE) -- render server tests/render tests/server | \
	sed 's,^tests/,,' | cut -d/ -f1-2 | sort -u)
QUICK_END_TO_END := test_baselines or test_render_command or test_openapi

quick:
	@$(MAKE) $(ALL_CPUS) all \
		$(filter $(foreach folder,$(changed_folders),$(BUILD)/tests/$(folder)/%),$(UNIT_PROGRAMS:=.run))
	@$(MAKE) check-end-to-end ONLY='$(QUICK_END_TO_END)'

test-packages:
	@deploy/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)

check-units: $(UNIT_PROGRAMS:=.run)

check-end-to-end: all
	VOXSHOT=$(BUILD)/voxshot PYTHONDONTWRITEBYTECODE=1 /usr/bin/python3 -m pytest -q \
		-p no:cacheprovider tests/end_to_end $(if $(ONLY),-k '$(ONLY)',$(PYTEST_JOBS))

# Reports go to files, so that one from a server that no test hears from again still fails the step.
check-sanitized:
	@$(MAKE) check-units $(SANITIZED)
	@rm -rf $(SANITIZER_REPORTS) && mkdir -p $(SANITIZER_REPORTS)
	@ASAN_OPTIONS=log_path=$(SANITIZER_REPORTS)/report PYTEST_ADDOPTS="$$PYTEST_ADDOPTS --program-only" \
		$(MAKE) check-end-to-end $(SANITIZED); tested=$$?; \
		! grep -rh '' $(SANITIZER_REPORTS) && exit $$tested

$(BUILD)/tests/%.run: $(BUILD)/tests/%
	@$<

$(BUILD)/tests/%.o: WARNINGS := -Wall -Wextra

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

$(UNIT_PROGRAMS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libvoxshot.a
	$(call brief,link)$(LINK) -o $@ $^ $(shell pkg-config --libs check) $(LDLIBS)

-include $(UNIT_PROGRAMS:=.d) $(SUPPORT_OBJECTS:.o=.d)
