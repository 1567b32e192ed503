# The Python package, in $(B)/python/magmablas. pip builds it with the same goal.

VENV := external/venv
PACKAGE_PYTHON ?= $(or $(wildcard $(VENV)/bin/python),$(PYTHON))

.PHONY: venv wheel python test-python bench-python lint-python
venv:
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install -q --no-compile -r python/requirements.txt

# Only these goals ask the interpreter anything.
ifneq ($(filter test lint wheel python %-python,$(MAKECMDGOALS)),)

ask_python = $(shell $(PACKAGE_PYTHON) -c '$1' 2>/dev/null)
lacking = $(call ask_python,import importlib.util as u; print(*(n for n in "$1".split() if not u.find_spec(n))))
PYTHON_INCLUDE := $(call ask_python,import sys$(comma) sysconfig; \
                      sys.version_info >= (3$(comma) 11) and print(sysconfig.get_path("include")))
BUILD_LACKS := $(if $(shell test -f $(call quote,$(PYTHON_INCLUDE)/Python.h) && echo found),\
                   $(call lacking,nanobind),the headers of Python 3.11 or later$(comma) as in python3-dev)
TEST_LACKS := $(strip $(BUILD_LACKS) $(call lacking,numpy scipy pytest hypothesis))
package_obstacle = $(PACKAGE_PYTHON) lacks $(strip $1); run make venv, or set PACKAGE_PYTHON

ifneq ($(strip $(BUILD_LACKS)),)
python lint-python wheel:
	$(error $(call package_obstacle,$(BUILD_LACKS)))
else

PACKAGE := $(B)/python/magmablas
PACKAGE_FILES := $(wildcard $(addprefix python/magmablas/,*.py *.pyi py.typed))
# From Python 3.12 on, one extension serves all later versions too, except those without the GIL.
IS_STABLE := $(call ask_python,import sys$(comma) sysconfig; \
                 sys.version_info >= (3$(comma) 12) and not sysconfig.get_config_var("Py_GIL_DISABLED") and print(1))
EXTENSION := $(PACKAGE)/_core$(if $(IS_STABLE),.abi3.so,$(call ask_python,import sysconfig; print(sysconfig.get_config_var("EXT_SUFFIX"))))
# XLA's headers, if jaxlib is there.
JAXLIB := $(call ask_python,import importlib.util as u; print(*u.find_spec("jaxlib").submodule_search_locations))
JAXLIB_VERSION := $(call ask_python,import importlib.metadata as m; print(m.version("jaxlib")))
EXTENSION_CODE := $(wildcard python/core/*.cpp python/core/*.h)
EXTENSION_OBJECTS := $(call objects,$(filter %.cpp,$(EXTENSION_CODE))) $(B)/python/nanobind.o
NANOBIND := $(call ask_python,import nanobind; print(nanobind.__path__[0]))
NANOBIND_VERSION := $(call ask_python,import nanobind; print(nanobind.__version__))
NANOBIND_FLAGS := -std=c++17 -DNDEBUG -isystem $(call quote,$(PYTHON_INCLUDE)) \
                  -isystem $(call quote,$(NANOBIND)/include) -isystem $(call quote,$(NANOBIND)/ext/robin_map/include) \
                  $(if $(IS_STABLE),-DPy_LIMITED_API=0x030C0000) $(if $(JAXLIB),-isystem $(call quote,$(JAXLIB)/include)) \
                  -DMAGMABLAS_ARCHITECTURES='"$(ARCHS)"'
CXXFLAGS ?= -O2
CXX_COMMAND := $(CXX) $(NANOBIND_FLAGS) -fPIC -fvisibility=hidden -fno-strict-aliasing -fopenmp $(CXXFLAGS)
PYTHON_SETTINGS := $(CXX_COMMAND) $(NANOBIND_VERSION) $(JAXLIB_VERSION)
$(eval $(call record,$(B)/python.flags,PYTHON_SETTINGS))

python: $(EXTENSION) $(PACKAGE)/_core.needs $(PACKAGE_FILES:%=$(B)/%)

$(PACKAGE_FILES:%=$(B)/%): $(B)/%: %
	@mkdir -p $(@D) && cp $< $@

$(B)/python/nanobind.o: $(B)/python.flags
	@mkdir -p $(@D)
	$(call say,CXX,nanobind) $(CXX_COMMAND) -c $(call quote,$(NANOBIND)/src/nb_combined.cpp) -o $@

$(B)/python/%.cpp.o: python/%.cpp $(B)/python.flags $(B)/c.flags $(CONFIG)
	@mkdir -p $(@D)
	$(call say,CXX,$<) $(CXX_COMMAND) $(WARNINGS) $(INCLUDES) $(CUDA_INC) -MMD -MP -c $< -o $@

# The archive's symbols are hidden, since PyTorch brings the real MAGMA into the same process. The
# CUDA runtime is hidden too, so that neither side gets the other's version of it.
$(EXTENSION): $(EXTENSION_OBJECTS) $(O)/lib/libmagmablas.a $(B)/link.flags
	@mkdir -p $(@D) && rm -f $(@D)/_core.*.so
	$(call say,LINK,$@) $(CXX) $(LDFLAGS) -o $@ -shared -Wl,--exclude-libs,ALL -Wl,--as-needed \
	    $(filter %.o %.a,$^) $(ALL_LIBS:-lcudart=-lcudart_static -lrt)

# The names of its shared libraries, for _loading.py.
$(PACKAGE)/_core.needs: $(EXTENSION)
	@LC_ALL=C readelf -d $< | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' >$@ && test -s $@

# Unless GPU_TARGET narrows it, a wheel is for all the usual cards, and has a build of its own.
WHEEL_TARGET := $(or $(GIVEN_TARGET),$(filter $(NVCC_TARGETS),sm_80 sm_89 sm_90 sm_100 sm_120))
wheel:
	$(if $(IS_STABLE),,$(error a wheel needs Python 3.12 or later: set PACKAGE_PYTHON))
	$(if $(call lacking,auditwheel wheel scikit_build_core jaxlib),\
	    $(error $(call package_obstacle,$(call lacking,auditwheel wheel scikit_build_core jaxlib))))
	@CC=$(call quote,$(CC)) CXX=$(call quote,$(CXX)) \
	    MAKEFLAGS=$(call quote,$(MAKEOVERRIDES) GPU_TARGET=$(subst $() ,$(comma),$(strip $(WHEEL_TARGET)))) \
	    $(PACKAGE_PYTHON) tools/make_wheel.py $(if $(GIVEN_TARGET),$(O),$(B)/wheel) $(O)/dist

lint-python:
	$(call say,TIDY,python/core) clang-tidy --quiet --header-filter=python/core/ $(filter %.cpp,$(EXTENSION_CODE)) \
	    -- $(NANOBIND_FLAGS) -fopenmp $(INCLUDES) $(CUDA_INC) 2>/dev/null
	@clang-format --dry-run --Werror $(EXTENSION_CODE)

-include $(wildcard $(EXTENSION_OBJECTS:.o=.d))

endif

WITH_PACKAGE := env PYTHONPATH=$(call quote,$(abspath $(B)/python))
# NumPy, SciPy and the library each bring a pool of threads, which would spin against the others.
PYTEST := $(WITH_PACKAGE) OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive \
          HYPOTHESIS_STORAGE_DIRECTORY=$(B)/hypothesis $(PACKAGE_PYTHON) -m pytest

ifneq ($(findstring -fsanitize,$(CFLAGS)),)
PACKAGE_TESTS := --skipped 'the Python package: the interpreter is not built with the sanitizers'
else ifneq ($(TEST_LACKS),)
PACKAGE_TESTS := --skipped $(call quote,the Python package: $(call package_obstacle,$(TEST_LACKS)))
else
PACKAGE_TESTS := --command $(call quote,$(PYTEST))
test: $(if $(strip $(FAMILY)),,python)
endif

test-python: python
	$(if $(TEST_LACKS),$(error $(call package_obstacle,$(TEST_LACKS))))
	@$(PYTEST) --alone $(PYTEST_FLAGS)

PYTHON_BENCHMARKS ?= gemv overhead operators programs
bench-python: python
	@$(foreach name,$(PYTHON_BENCHMARKS),\
	    $(WITH_PACKAGE) $(PACKAGE_PYTHON) python/bench/$(name).py $(BENCHMARK_FLAGS) &&) true

lint: lint-python

endif
