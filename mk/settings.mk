# Defaults for the settings of make.inc.example, and the flags that follow from them.

VERSION := 0.2.0
SOVERSION := 0

say = $(if $(V),,@printf '  %-5s %s\n' $1 $(patsubst ./%,%,$2);)

# CUDA
GIVEN_TARGET := $(strip $(GPU_TARGET))
is_recent = $(shell $1 --version 2>/dev/null | grep -E 'release (1[2-9]|[2-9][0-9])\.')
ifeq ($(origin NVCC),undefined)
ifneq ($(CUDADIR),)
NVCC := $(CUDADIR)/bin/nvcc
else
FOUND_NVCC := $(shell command -v nvcc) $(wildcard $(CUDA_HOME)/bin/nvcc /usr/local/cuda/bin/nvcc)
NVCC := $(firstword $(foreach nvcc,$(FOUND_NVCC),$(if $(call is_recent,$(nvcc)),$(nvcc))))
ifneq ($(if $(NVCC),,$(strip $(FOUND_NVCC))),)
$(warning building without CUDA: $(firstword $(FOUND_NVCC)) is older than CUDA 12)
endif
endif
endif
HAVE_CUDA := $(if $(strip $(NVCC)),1)

ifdef HAVE_CUDA
NVCC_TARGETS := $(shell $(NVCC) --list-gpu-code 2>/dev/null)
ifeq ($(NVCC_TARGETS),)
$(error cannot run nvcc as '$(NVCC)': correct CUDADIR or NVCC, or set NVCC= to build without CUDA)
endif
ifeq ($(call is_recent,$(NVCC)),)
$(error '$(NVCC)' is older than CUDA 12: set CUDADIR to a newer one, or NVCC= to build without CUDA)
endif
ifeq ($(CUDADIR),)
override CUDADIR := $(abspath $(dir $(realpath $(shell command -v $(lastword $(filter-out -%,$(NVCC))))))..)
endif

USABLE_TARGETS := $(filter-out sm_5% sm_6% sm_70 sm_72,$(NVCC_TARGETS))
ifeq ($(strip $(GPU_TARGET)),)
CARDS := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d .)
override GPU_TARGET := $(or $(filter $(USABLE_TARGETS),$(CARDS:%=sm_%)),sm_80 sm_90)
endif
family_Turing := sm_75
family_Ampere := sm_80
family_Ada := sm_89
family_Hopper := sm_90
family_Blackwell := sm_100 sm_120
TARGETS := $(foreach target,$(subst $(comma), ,$(GPU_TARGET)),$(or $(family_$(target)),$(target)))
# Files named *_sm90a.cu get that in place of sm_90. No other needs the instructions of sm_90a or sm_100f.
TARGETS := $(patsubst sm_%a,sm_%,$(patsubst sm_%f,sm_%,$(TARGETS)))
ifneq ($(filter-out $(USABLE_TARGETS),$(TARGETS)),)
$(error GPU_TARGET: unknown target '$(filter-out $(USABLE_TARGETS),$(TARGETS))'; this nvcc has \
        $(USABLE_TARGETS), or name Turing, Ampere, Ada, Hopper or Blackwell)
endif
ARCHS := $(shell printf '%s\n' $(TARGETS:sm_%=%) | sort -nu)
GENCODE := $(foreach arch,$(ARCHS),-gencode arch=compute_$(arch),code=sm_$(arch)) \
           -gencode arch=compute_$(lastword $(ARCHS)),code=compute_$(lastword $(ARCHS))
# CUDA 13, which has no sm_70, can pack a fifth tighter. Before it, that needed a newer driver.
# NVCCFLAGS may name another mode.
COMPRESSION := -Xfatbin=-compress-all $(if $(filter sm_70 --compress-mode%,$(NVCC_TARGETS) $(NVCCFLAGS)),,--compress-mode=size)
holding = $(patsubst %/,%,$(firstword $(dir $(wildcard $(addsuffix /$1,$(addprefix $(CUDADIR)/,$2))))))
CUDA_INC := $(addprefix -isystem ,$(filter-out /usr/include,$(call holding,cuda_runtime.h,include targets/*/include)))
CUDA_LIBDIR := $(call holding,libcudart.so,lib64 lib targets/*/lib)
CUDA_LIBS := $(foreach dir,$(CUDA_LIBDIR),-L$(dir) -Wl,-rpath,$(dir)) -lcublas -lcudart -lstdc++
# cuSOLVER is a peer in the testers, and never a dependency of the library.
PEER_LIBS := -Wl,--push-state,--as-needed -lcusolver -Wl,--pop-state
endif

# BLAS and LAPACK
ifneq ($(OPENBLASDIR),)
ifeq ($(wildcard $(OPENBLASDIR)/include/cblas.h $(OPENBLASDIR)/include/openblas/cblas.h),)
$(error OPENBLASDIR: there is no include/cblas.h below '$(OPENBLASDIR)')
endif
BLAS_INC := -isystem $(OPENBLASDIR)/include -isystem $(OPENBLASDIR)/include/openblas
BLAS_LIBS := -L$(OPENBLASDIR)/lib -Wl,-rpath,$(OPENBLASDIR)/lib -lopenblas
else
BLAS_INC := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I openblas 2>/dev/null))
BLAS_LIBS := $(or $(shell pkg-config --libs openblas 2>/dev/null),-lopenblas)
# For tests and examples. A distribution packages LAPACKE apart; OpenBLAS's own build includes it.
LAPACKE_LIBS := -llapacke
endif
BLAS_LIBS := $(or $(strip $(BLASLIB)),$(BLAS_LIBS))

USE_ILP64 := $(if $(filter 1,$(ILP64))$(filter -DMAGMA_ILP64%,$(CFLAGS) $(NVCCFLAGS)),1)

WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)
INCLUDES := -I$(B)/include -Iinclude -Igenerated/include -Isrc -Igenerated -Itesting \
            -Igenerated/testing $(INC) $(BLAS_INC)
ALL_CFLAGS := -std=c11 -D_DEFAULT_SOURCE -fPIC -fopenmp -ffp-contract=fast \
              -fno-semantic-interposition $(WARNINGS) -Wundef $(INCLUDES) $(CUDA_INC) $(CFLAGS)
ALL_NVCCFLAGS := -std=c++17 $(GENCODE) $(COMPRESSION) $(addprefix -Xcompiler ,-fPIC $(WARNINGS)) \
                 $(if $(WERROR),-Werror all-warnings) $(INCLUDES) $(NVCCFLAGS)
ALL_LIBS := $(LIBDIR) $(LIB) $(CUDA_LIBS) $(BLAS_LIBS) -fopenmp -pthread -ldl -lm
