# Tests, lint, benchmarks and fuzzing: included by the Makefile.

.PHONY: test-programs check lint format bench fuzz

REFERENCES := $(BUILD)/tests/references.a
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c tests/bench/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
SCRIPTS := $(wildcard .ci/* tests/run tests/structure tests/fuzz/run) $(call find,tests,*.bats) \
	$(call find,tests,*.bash) $(call find,tests,*.sh) $(call find,data,*.bash)
RUN_FROM := $(BUILD)$(if $(EMULATOR),/emulated)
TEST_ENVIRONMENT := BOARDTOOLS_BIN="$(CURDIR)/$(if $(VARIANT),$(RUN_FROM)/)bin" \
	BOARDTOOLS_BUILD="$(CURDIR)/$(RUN_FROM)" BOARDTOOLS_VARIANT=$(VARIANT)

$(REFERENCES): $(call objects,$(wildcard tests/reference/*.c) tests/replay.c)
	@rm -f $@
	$(AR) qcs $@ $^

$(TEST_PROGRAMS): %: %.o $(REFERENCES) $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBS)

# Outside the fuzz variant, a fuzzer takes its main from replay.c and only replays files.
$(FUZZERS): %: %.o $(REFERENCES) $(LIBRARY)
	$(LINK) $(if $(filter fuzz,$(VARIANT)),-fsanitize=fuzzer) -o $@ $^ $(LIBS)

$(BUILD)/tests/scarce_memory.so: tests/scarce_memory.c $(BUILD)/commands
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) $(CFLAGS) -shared -fPIC $(LDFLAGS) -o $@ $<

test-programs: all $(TEST_PROGRAMS) $(FUZZERS) $(BUILD)/tests/scarce_memory.so

# For another processor, the tests find scripts in place of the programs.
$(BUILD)/emulated/%: $(BUILD)/%
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec %s %s "%s" "$$@"\n' "$$(command -v $(firstword $(EMULATOR)))" \
		'$(wordlist 2,99,$(EMULATOR))' '$(abspath $<)' > $@ && chmod +x $@

# make check TESTS="tests/lifestep.bats"
check: test-programs $(if $(EMULATOR),$(patsubst $(BUILD)/%,$(RUN_FROM)/%,$(TOOLS) $(TEST_PROGRAMS) $(FUZZERS)))
	@$(TEST_ENVIRONMENT) tests/run $(TESTS)

# make bench BENCH="life-engines ttt"; the names are those of tests/bench/*.sh.
BENCH ?= $(filter-out long-%,$(basename $(notdir $(wildcard tests/bench/*.sh))))
bench: all $(TEST_PROGRAMS)
	@for name in $(BENCH); do $(TEST_ENVIRONMENT) bash tests/bench/$$name.sh || exit; done

# make fuzz FUZZ="rule" FUZZ_SECONDS=600
FUZZ ?= $(notdir $(FUZZERS))
FUZZ_SECONDS ?= 120
fuzz: | $(filter deps,$(MAKECMDGOALS))
	$(MAKE) VARIANT=fuzz CC=clang $(FUZZ:%=.build/fuzz/tests/fuzz/%)
	tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ)

# Each file has a stamp, so that lint looks again only at what changed.
lint: $(patsubst %,$(BUILD)/lint/%.ok,$(SOURCES) $(HEADERS) $(SCRIPTS) $(PAGES))
	tests/structure

stamp = @mkdir -p $(@D) && touch $@

$(BUILD)/lint/%.c.ok: %.c $(BUILD)/%.o .clang-format .clang-tidy
	clang-format --dry-run -Werror $<
	@$(CC) $(SOURCE_FLAGS) -Werror -fsyntax-only $<
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -Werror -fno-caret-diagnostics
	$(stamp)

$(BUILD)/lint/%.h.ok: %.h .clang-format | $(BUILD)/commands
	clang-format --dry-run -Werror $<
	$(stamp)

# shellcheck does not know that Bats's `run` sets $stderr.
$(SCRIPTS:%=$(BUILD)/lint/%.ok): $(BUILD)/lint/%.ok: % | $(BUILD)/commands
	shellcheck -x -P SCRIPTDIR $(if $(filter %.bats,$<),--exclude SC2154) $<
	$(stamp)

$(PAGES:%=$(BUILD)/lint/%.ok): $(BUILD)/lint/%.ok: % | $(BUILD)/commands
	mandoc -Tlint -Wwarning $<
	$(stamp)

format:
	clang-format -i $(SOURCES) $(HEADERS)
