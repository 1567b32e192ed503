/* Types, constants and error codes. */
#pragma once

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "magma_config.h"
#include "magmablas_base.h"

#ifdef MAGMABLAS_HAVE_CUDA
#include <cuda.h> /* programs count on CUDA_VERSION */
#endif

typedef struct cusparseContext *cusparseHandle_t;

#define MAGMA_EXTERN MAGMABLAS_EXTERN

/* Another name of a routine. The file that defines the routine defines this name too, by defining
 * MB_DEFINES_SPELLINGS before it includes the routine's header. */
#ifdef MB_DEFINES_SPELLINGS
#define MAGMA_SPELLING(name, routine) __typeof__(routine)(name) __attribute__((alias(#routine)))
#else
#define MAGMA_SPELLING(name, routine) MAGMA_EXTERN __typeof__(routine) name
#endif

#ifdef __CUDACC__
#define MAGMA_INLINE __host__ __device__ static inline
#else
#define MAGMA_INLINE static inline
#endif

/* The level of the MAGMA interface. MAGMABLAS_VERSION is this library's own release. */
#define MAGMA_VERSION_MAJOR 2
#define MAGMA_VERSION_MINOR 10
#define MAGMA_VERSION_MICRO 0

#define MagmaMaxGPUs 8

#ifdef MAGMA_ILP64
typedef long long magma_int_t;
#else
typedef int magma_int_t;
#endif

typedef magma_int_t magma_device_t;
typedef double real_Double_t;
typedef struct magma_queue *magma_queue_t;
typedef cudaEvent_t magma_event_t;

typedef cuFloatComplex magmaFloatComplex;
typedef cuDoubleComplex magmaDoubleComplex;

/* Pointers to the memory of a queue's device. */
typedef void *magma_ptr;
typedef magma_int_t *magmaInt_ptr;
typedef float *magmaFloat_ptr;
typedef double *magmaDouble_ptr;
typedef magmaFloatComplex *magmaFloatComplex_ptr;
typedef magmaDoubleComplex *magmaDoubleComplex_ptr;
typedef const void *magma_const_ptr;
typedef const magma_int_t *magmaInt_const_ptr;
typedef const float *magmaFloat_const_ptr;
typedef const double *magmaDouble_const_ptr;
typedef const magmaFloatComplex *magmaFloatComplex_const_ptr;
typedef const magmaDoubleComplex *magmaDoubleComplex_const_ptr;

/* For masters: the generator replaces these by each variant's type for the role. */
typedef magmaDoubleComplex magma_zmatrix_t;
typedef magmaDoubleComplex magma_zscalar_t;
typedef double magma_zreal_t;

/* For masters: the generator renames the Z forms, so that #if can ask about the variant. */
#define MAGMA_S_IS_COMPLEX 0
#define MAGMA_D_IS_COMPLEX 0
#define MAGMA_C_IS_COMPLEX 1
#define MAGMA_Z_IS_COMPLEX 1
#define MAGMA_Z_MATRIX_IS_COMPLEX 1
#define MAGMA_S_IS_MIXED 0
#define MAGMA_D_IS_MIXED 0
#define MAGMA_C_IS_MIXED 0
#define MAGMA_Z_IS_MIXED 0
#define MAGMA_SC_IS_MIXED 1
#define MAGMA_DZ_IS_MIXED 1

typedef enum {
    MagmaNoTrans = 111,
    MagmaTrans = 112,
    MagmaConjTrans = 113,
    Magma_ConjTrans = MagmaConjTrans,
    MagmaConjNoTrans = 114
} magma_trans_t;
typedef enum { MagmaUpper = 121, MagmaLower = 122, MagmaFull = 123 } magma_uplo_t;
typedef enum { MagmaNonUnit = 131, MagmaUnit = 132 } magma_diag_t;
typedef enum { MagmaLeft = 141, MagmaRight = 142 } magma_side_t;
typedef enum { MagmaForward = 391, MagmaBackward = 392 } magma_direct_t;
typedef enum { MagmaColumnwise = 401, MagmaRowwise = 402 } magma_storev_t;
typedef enum {
    MagmaNoVec = 301,
    MagmaVec = 302,
    MagmaIVec = 303,
    MagmaAllVec = 304,
    MagmaSomeVec = 305,
    MagmaOverwriteVec = 306,
    MagmaBacktransVec = 307
} magma_vec_t;
typedef enum { MagmaRangeAll = 311, MagmaRangeV = 312, MagmaRangeI = 313 } magma_range_t;
typedef enum {
    MagmaOneNorm = 171,
    MagmaTwoNorm = 173,
    MagmaFrobeniusNorm = 174,
    MagmaInfNorm = 175,
    MagmaMaxNorm = 177
} magma_norm_t;
typedef enum { MagmaHybrid = 701, MagmaNative = 702 } magma_mode_t;

/* For calls of BLAS and LAPACK, which read the first letter. */
#define MagmaNoTransStr "NoTrans"
#define MagmaTransStr "Trans"
#define MagmaConjTransStr "ConjTrans"
#define Magma_ConjTransStr "ConjTrans"
#define MagmaUpperStr "Upper"
#define MagmaLowerStr "Lower"
#define MagmaFullStr "Full"
#define MagmaNonUnitStr "NonUnit"
#define MagmaUnitStr "Unit"
#define MagmaLeftStr "Left"
#define MagmaRightStr "Right"
#define MagmaForwardStr "Forward"
#define MagmaBackwardStr "Backward"
#define MagmaColumnwiseStr "Columnwise"
#define MagmaRowwiseStr "Rowwise"
#define MagmaNoVecStr "NoVec"
#define MagmaVecStr "Vec"
#define MagmaIVecStr "IVec"
#define MagmaAllVecStr "All"
#define MagmaSomeVecStr "Some"
#define MagmaOverwriteVecStr "Overwrite"
#define MagmaOneNormStr "1"
#define MagmaTwoNormStr "2"
#define MagmaFrobeniusNormStr "Fro"
#define MagmaInfNormStr "Inf"
#define MagmaMaxNormStr "Max"

/* Routines return one of these, or -i if argument i is bad. */
#define MAGMA_SUCCESS 0
#define MAGMA_ERR (-100)
#define MAGMA_ERR_NOT_INITIALIZED (-101)
#define MAGMA_ERR_NOT_SUPPORTED (-103)
#define MAGMA_ERR_ILLEGAL_VALUE (-104)
#define MAGMA_ERR_HOST_ALLOC (-112)
#define MAGMA_ERR_DEVICE_ALLOC (-113)
#define MAGMA_ERR_CUDASTREAM (-114)
#define MAGMA_ERR_INVALID_PTR (-115)
#define MAGMA_ERR_UNKNOWN (-116)
#define MAGMA_ERR_NOT_IMPLEMENTED (-117)

#include "magmablas/cscalar.h"
#include "magmablas/dscalar.h"
#include "magmablas/sscalar.h"
#include "magmablas/zscalar.h"
