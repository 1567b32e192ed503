# Tests and static checks.

.PHONY: run test lint
run: $(O)/testing/testing_csymv
	$< -c

# The Python tests build programs of their own against this build.
test: all
	@MAGMABLAS_BUILD=$(call quote,$(O)) MAGMABLAS_CC=$(call quote,$(CC) $(CFLAGS) $(CUDA_INC)) \
	    MAGMABLAS_LIBS=$(call quote,$(LDFLAGS) $(ALL_LIBS)) $(PYTHON) tools/run_tests.py \
	    --python tools/tests $(TEST_FLAGS) $(TILE_SKIP) $(PACKAGE_TESTS) \
	    $(TESTERS) $(UNIT_TESTS) $(EXAMPLES) $(TILE_TESTERS)

# clang-tidy reads masters as they are, and CUDA files as C++ with the built-ins declared.
OWN_CODE := $(HANDWRITTEN) $(MASTERS) $(call find,tools)
# A master without a z form is read as its dz variant.
MIXED_ONLY := $(shell grep -l '@precisions only' $(MASTERS))
MIXED_CODE := $(subst /z,/dz,$(subst testing_z,testing_dz,$(addprefix generated/,$(MIXED_ONLY:templates/%=%))))
TIDY := $(addprefix tidy/,$(filter %.c %.cu %.cpp,$(filter-out $(MIXED_ONLY),$(OWN_CODE)) $(MIXED_CODE)))
TIDY_FLAGS := -Itemplates/include -Itemplates $(INCLUDES) $(CUDA_INC) $(TILE_CFLAGS)
.PHONY: $(TIDY)
$(filter %.c,$(TIDY)): tidy/%:
	$(call say,TIDY,$*) clang-tidy --quiet $* -- -std=c11 -D_DEFAULT_SOURCE -fopenmp $(TIDY_FLAGS) 2>/dev/null
$(filter %.cu %.cpp,$(TIDY)): tidy/%:
	$(call say,TIDY,$*) clang-tidy --quiet $* -- -x c++ -std=c++17 -include tools/lint/cuda_builtins.h $(TIDY_FLAGS) 2>/dev/null

lint: $(TIDY)
	@clang-format --dry-run --Werror $(OWN_CODE)
	shellcheck .ci/run tools/*/*.sh
	ruff check .
	ruff format --check .
	mypy
