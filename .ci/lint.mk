# `make lint` holds the tree to its format, linters, types, warnings and order of folders.
#   make lint PATHS='server/cli tests/server/cli'    only the files below these
#   make lint-tidy, lint-python, ...                 one check; PATHS applies too
#   make format                                      rewrites the C files as lint-format wants them

PATHS ?= .
LINTS := lint-format lint-layout lint-names lint-python lint-shell lint-lua lint-javascript lint-warnings \
	lint-tidy
NODE_TOOLS := .ci/node_modules/.bin

lint_files = $(wildcard $(shell git ls-files --cached --others --exclude-standard -- $(PATHS)))
# The files that end in $(1), and the programs whose first line matches $(2).
lint_scripts = $(sort $(filter %$(1),$(lint_files)) \
	$(shell awk 'FNR == 1 && /^#!.*$(2)/ { print FILENAME } { nextfile }' /dev/null $(lint_files)))
lint_c = $(filter %.c %.h,$(lint_files))
lint_python = $(call lint_scripts,.py,python)
lint_javascript = $(filter %.js %.mjs,$(lint_files))
# Runs the command $(1) on the files $(2), unless there are none.
on_files = $(if $(strip $(2)),@echo '$@: $(words $(2)) files'; $(1) $(2))

.PHONY: lint format $(LINTS)

lint:
	@$(MAKE) --keep-going $(LINTS)

format:
	$(call on_files,clang-format -i,$(lint_c))

lint-format:
	@deploy/install-packages clang-format
	$(call on_files,clang-format --dry-run --Werror,$(lint_c))

lint-layout:
	$(call on_files,.ci/check-layout,$(lint_c))

# All headers in one unit, so that no name stands for two things. A kernel's need an instruction set.
lint-names: build-packages
	@find render server -name '*.h' ! -path '*/kernels/*' -printf '#include "%p"\n' | \
		$(CC) $(LANGUAGE_FLAGS) -Werror -fsyntax-only -xc -

lint-python:
	@deploy/install-packages flake8 mypy python3-numpy python3-typeshed python3-zstandard
	$(call on_files,flake8 --max-line-length=100,$(lint_python))
	$(call on_files,mypy --config-file=.ci/mypy.ini,$(filter-out tests/%,$(lint_python)))

lint-shell:
	@deploy/install-packages shellcheck
	$(call on_files,shellcheck --external-sources,$(call lint_scripts,.sh,sh$$))

lint-lua:
	@deploy/install-packages lua-check
	$(call on_files,luacheck --quiet --std luajit --read-globals minetest --max-line-length 100 \
		--,$(filter %.lua,$(lint_files)))

lint-javascript:
	$(if $(lint_javascript),@$(MAKE) --silent $(NODE_TOOLS))
	$(call on_files,$(NODE_TOOLS)/eslint --config .ci/eslint.config.mjs,$(lint_javascript))
	$(call on_files,$(NODE_TOOLS)/tsc --noEmit --checkJs --strict --skipLibCheck --target es2022 \
		--module preserve --moduleDetection force --allowUmdGlobalAccess \
		--typeRoots .ci/node_modules/@types,$(filter-out tests/% .ci/%,$(lint_javascript)))

$(NODE_TOOLS): .ci/package-lock.json
	cd .ci && npm ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

lint_sources = $(filter-out $(KERNEL_SOURCES),$(filter %.c,$(lint_files)))
lint_kernels = $(filter $(KERNEL_SOURCES),$(lint_files))
lint_objects = $(patsubst %.c,build/strict/%.o,$(filter-out tests/%,$(lint_sources))) \
	$(foreach isa,$(ISAS),$(lint_kernels:%.c=build/strict/%.$(isa).o))

lint-warnings: build-packages
	+$(call on_files,$(MAKE) --silent BUILD=build/strict CFLAGS='-O2 -Werror',$(lint_objects))

# The analyser gives up on a function after this many states. Its own default, 225000, takes five
# times as long.
TIDY_STATES ?= 20000
TIDY_BUILD := build/tidy-$(TIDY_STATES)
TIDY_FLAGS = $(LANGUAGE_FLAGS) $(if $(filter $<,$(KERNEL_SOURCES)),-DVX_ISA=baseline)
tidy_marks = $(patsubst %.c,$(TIDY_BUILD)/%.passed,$(lint_sources) $(lint_kernels))

lint-tidy: build-packages
	@deploy/install-packages clang-tidy check
	+$(call on_files,$(MAKE) --silent --keep-going,$(tidy_marks))

$(TIDY_BUILD)/%.passed: %.c .clang-tidy
	mkdir -p $(@D)
	$(CC) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $(@:.passed=.d) $<
	clang-tidy --quiet $< -- $(TIDY_FLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STATES)
	touch $@

-include $(shell find $(TIDY_BUILD) -name '*.d' 2>/dev/null)
