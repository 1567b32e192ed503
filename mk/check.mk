# Tests, static checks, and the reference, which a test compares with the headers.

.PHONY: run test lint reference
reference:
	$(call say,GEN,docs/reference) $(PYTHON) tools/generate_reference.py

run: $(O)/testing/testing_csymv
	$< -c

RUN_TESTS = $(PYTHON) tools/run_tests.py --times $(B)/test-times.json $(TEST_FLAGS) \
            $(TESTERS) $(UNIT_TESTS) $(TILE_TESTERS)
ifneq ($(strip $(FAMILY)),)
test: $(TESTERS) $(UNIT_TESTS) $(TILE_TESTERS)
	@$(RUN_TESTS) $(if $(filter tile,$(FAMILY)),$(TILE_SKIP))
else
# The Python tests build programs of their own against this build.
test: all
	@MAGMABLAS_BUILD=$(call quote,$(O)) MAGMABLAS_CC=$(call quote,$(CC) $(CFLAGS) $(CUDA_INC)) \
	    MAGMABLAS_LIBS=$(call quote,$(LDFLAGS) $(ALL_LIBS)) $(RUN_TESTS) $(EXAMPLES) $(TILE_EXAMPLES) \
	    --python tools/tests $(LAYER_TESTS) $(TILE_SKIP) $(FORTRAN_SKIP) $(PACKAGE_TESTS)
endif

# clang-tidy reads masters as they are, and CUDA files as C++ with the built-ins declared.
OWN_CODE := $(HANDWRITTEN) $(MASTERS) $(call find,tools)
# A master without a z form is read as its dz or c variant.
MIXED_ONLY := $(shell grep -l '@precisions only z -> dz' $(MASTERS))
MIXED_CODE := $(subst /z,/dz,$(subst testing_z,testing_dz,$(addprefix generated/,$(MIXED_ONLY:templates/%=%))))
FLOAT_ONLY := $(shell grep -l '@precisions only z -> s c' $(filter templates/%,$(MASTERS)))
FLOAT_CODE := $(subst /z,/c,$(FLOAT_ONLY:templates/%=generated/%))
TIDY := $(addprefix tidy/,$(filter %.c %.cu %.cpp,$(filter-out $(MIXED_ONLY) $(FLOAT_ONLY),$(OWN_CODE)) $(MIXED_CODE) $(FLOAT_CODE)))
TIDY_FLAGS = $(call lean,$*) -Itemplates/include -Itemplates $(INCLUDES) $(CUDA_INC) $(TILE_CFLAGS)
# The analyzer follows a sixth of its usual number of paths in each function. Two checks that look for
# costly C++ objects, which kernels do not have, would take half the time of a CUDA file.
TIDY_FLAGS += -Xclang -analyzer-config -Xclang max-nodes=37500
NOT_FOR_KERNELS := --checks=-performance-unnecessary-value-param,-bugprone-stringview-nullptr
.PHONY: $(TIDY)
$(filter %.c,$(TIDY)): tidy/%:
	$(call say,TIDY,$*) clang-tidy --quiet $* -- -std=c11 -D_DEFAULT_SOURCE -fopenmp $(TIDY_FLAGS) 2>/dev/null
$(filter %.cu %.cpp,$(TIDY)): tidy/%:
	$(call say,TIDY,$*) clang-tidy --quiet $(if $(filter %.cu,$*),$(NOT_FOR_KERNELS)) $* \
	    -- -x c++ -std=c++17 -include testing/emulation/builtins.h $(TIDY_FLAGS) 2>/dev/null

# Only a leaf knows its back end.
ALGORITHMS := $(filter-out $(foreach end,cuda host,$(wildcard templates/*/$(end)/*)),$(filter templates/%,$(MASTERS)))

lint: $(TIDY)
	@! grep -nE 'MAGMA_HAVE_CUDA|mb_on_host|MB_SELECT' $(ALGORITHMS) || \
	    { echo 'An algorithm asks for its back end. Give it a leaf that may decline: see src/call.h.'; false; }
	@clang-format --dry-run --Werror $(OWN_CODE)
	shellcheck .ci/run tools/*/*.sh
	ruff check .
	ruff format --check .
	mypy
