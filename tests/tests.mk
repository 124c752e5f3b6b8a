# Every tests/**/test_*.c is a Check program of its own; `make check-units ONLY=world` runs those
# whose path holds the word.

TEST_PACKAGES := check curl python3-pytest python3-numpy python3-pil python3-jsonschema python3-yaml

UNIT_SOURCES := $(sort $(shell find tests -name 'test_*.c' -path '*$(ONLY)*'))
UNIT_PROGRAMS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))

.PHONY: test check-units check-end-to-end
.SECONDARY: $(UNIT_PROGRAMS:=.o)

test: build-packages
	@deploy/install-packages $(TEST_PACKAGES)
	$(MAKE) -j$$(nproc) check-units
	$(MAKE) -j$$(nproc) check-units BUILD=build/asan SANITIZE=address,undefined CFLAGS='-O1 -g'

check-units: $(UNIT_PROGRAMS:=.run)

check-end-to-end: all
	VOXSHOT=$(BUILD)/voxshot PYTHONDONTWRITEBYTECODE=1 /usr/bin/python3 -m pytest -q \
		-p no:cacheprovider tests/end_to_end

$(BUILD)/tests/%.run: $(BUILD)/tests/%
	@$<

$(BUILD)/tests/%.o: WARNINGS := -Wall -Wextra

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

$(UNIT_PROGRAMS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libvoxshot.a
	$(LINK) -o $@ $^ $(shell pkg-config --libs check) $(LDLIBS)

-include $(UNIT_PROGRAMS:=.d) $(SUPPORT_OBJECTS:.o=.d)
