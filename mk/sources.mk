# Finds the sources. The generator runs as make starts, because its outputs are the list of
# what there is to build; it leaves unchanged files untouched.

find = $(sort $(shell find $1 -type f \( -name '*.c' -o -name '*.cu' -o -name '*.h' -o -name '*.cuh' -o -name '*.cpp' \) ! -name '.*'))

# Everything in templates/ is a master. In testing/, a master is a file with the directive.
TESTING_FILES := $(call find,testing)
MASTERS := $(call find,templates) $(shell grep -l @precisions $(TESTING_FILES) </dev/null)

# A release tarball has the outputs, and checksums that show whether they are still current.
GENERATOR := tools/generate.py $(sort $(wildcard tools/generator/*.py)) tools/precisions.txt
checksums = sha256sum $(GENERATOR) $(MASTERS) $(call find,generated)
# It takes seconds, so a build keeps what it last printed, then checksums of its inputs and outputs.
LAST_GENERATION := $(B)/generated.list
input_sum = $(firstword $(shell sha256sum $(GENERATOR) $(MASTERS) | sha256sum))
INPUT_SUM := $(input_sum)
both_sums = $(INPUT_SUM):$(firstword $(shell find generated -type f -exec sha256sum {} + 2>/dev/null | LC_ALL=C sort | sha256sum))
LAST_SUMS := $(lastword $(file <$(LAST_GENERATION)))
ifneq ($(and $(wildcard $(SHIPPED_SUMS)),$(shell $(checksums) | cmp -s - $(SHIPPED_SUMS) && echo same)),)
GENERATED := $(call find,generated)
else ifeq ($(LAST_SUMS),$(both_sums))
GENERATED := $(filter-out $(LAST_SUMS),$(file <$(LAST_GENERATION)))
else
GENERATED := $(shell $(PYTHON) tools/generate.py --prune --root templates -o generated $(MASTERS))
ifneq ($(.SHELLSTATUS),0)
ifneq ($(wildcard $(SHIPPED_SUMS)),)
CHANGED := $(sort $(shell $(checksums) | sort - $(SHIPPED_SUMS) | uniq -u | cut -c67-))
$(warning the generator, which needs Python 3, must run because these differ from the release: \
          $(wordlist 1,5,$(CHANGED))$(if $(word 6,$(CHANGED)), ...))
endif
$(error the generator failed; if Python 3 is missing, run 'make deps')
endif
$(shell mkdir -p $(B) && rm -f $(LAST_GENERATION))
# Not if a master was edited meanwhile.
$(if $(filter $(INPUT_SUM),$(input_sum)),$(file >$(LAST_GENERATION),$(GENERATED) $(both_sums)))
endif

HANDWRITTEN := $(call find,include src examples) $(filter-out $(MASTERS),$(TESTING_FILES))
CODE := $(filter %.c %.cu,$(HANDWRITTEN) $(GENERATED))
# A folder named cuda needs the toolkit.
in_folder = $(foreach file,$2,$(if $(findstring /$1/,$(file)),$(file)))
ifndef HAVE_CUDA
CODE := $(filter-out $(call in_folder,cuda,$(CODE)),$(CODE))
endif

# A folder named tile, and a tester or example whose name ends so, need StarPU: see tile.mk.
TILE_CODE := $(call in_folder,tile,$(CODE)) $(filter generated/testing/testing_%_tile.c examples/%_tile.c,$(CODE))
CODE := $(filter-out $(TILE_CODE),$(CODE))

# A folder named layers is for the libraries with the names of LAPACK and ScaLAPACK: see layers.mk.
LAYER_CODE := $(call in_folder,layers,$(CODE))
CODE := $(filter-out $(LAYER_CODE),$(CODE))

LIB_SOURCES := $(filter-out testing/% generated/testing/% examples/%,$(CODE))
# libmagmablas_kblas has no magma* symbol. Of its two families, it leaves out the folders named magma.
KBLAS_SOURCES := $(filter src/% generated/blas/% generated/matvec/%,$(LIB_SOURCES))
KBLAS_SOURCES := $(filter-out $(call in_folder,magma,$(KBLAS_SOURCES)),$(KBLAS_SOURCES))
TESTER_SOURCES := $(filter generated/testing/testing_%,$(CODE))
UNIT_SOURCES := $(filter testing/unit/test_% generated/testing/unit/test_%,$(CODE))
DRIVER_SOURCES := $(filter-out $(TESTER_SOURCES) $(UNIT_SOURCES) testing/soak/%,$(filter testing/% generated/testing/%,$(CODE)))
EXAMPLE_SOURCES := $(filter examples/%,$(CODE))
