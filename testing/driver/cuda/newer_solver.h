/* The types of cuSOLVER's routines that some of its versions lack. They are looked up by name. */
#pragma once

#include <cusolverDn.h>

#define X_START cusolverDnHandle_t, cusolverDnParams_t
#define X_VECTOR cudaDataType, void *
#define X_MATRIX X_VECTOR, int64_t
#define X_PROBLEM X_START, cusolverEigType_t, cusolverEigMode_t
#define X_PENCIL cublasFillMode_t, int64_t, X_MATRIX, X_MATRIX
#define X_LIMITS void *, void *, int64_t, int64_t, int64_t *
#define X_BYTES size_t *, size_t *
#define X_WORK void *, size_t, void *, size_t

#define X_SYGVD X_PROBLEM, X_PENCIL, X_VECTOR, cudaDataType
typedef cusolverStatus_t Xsygvd_bufferSize(X_SYGVD, X_BYTES);
typedef cusolverStatus_t Xsygvd(X_SYGVD, X_WORK, int *);

/* The query has no range. */
typedef cusolverStatus_t Xsygvdx_bufferSize(X_PROBLEM, X_PENCIL, X_LIMITS, X_VECTOR, cudaDataType,
                                            X_BYTES);
typedef cusolverStatus_t Xsygvdx(X_PROBLEM, cusolverEigRange_t, X_PENCIL, X_LIMITS, X_VECTOR,
                                 cudaDataType, X_WORK, int *);

#define X_SYGV_STACK                                                                               \
    X_PROBLEM, cublasFillMode_t, int64_t, X_MATRIX, int64_t, X_MATRIX, int64_t, X_VECTOR, int64_t, \
        cudaDataType, int64_t
typedef cusolverStatus_t XsygvStridedBatched_bufferSize(X_SYGV_STACK, X_BYTES);
typedef cusolverStatus_t XsygvStridedBatched(X_SYGV_STACK, X_WORK, int *);

/* The values of cusolverEigComp_t. */
enum { STEDC_VALUES = 10, STEDC_VECTORS = 11 };
#define X_STEDC X_START, int, int64_t, X_VECTOR, void *, X_MATRIX, cudaDataType
typedef cusolverStatus_t Xstedc_bufferSize(X_STEDC, X_BYTES);
typedef cusolverStatus_t Xstedc(X_STEDC, X_WORK, int *);

#define X_LARFT                                                                                    \
    X_START, cusolverDirectMode_t, cusolverStorevMode_t, int64_t, int64_t, X_MATRIX, X_VECTOR,     \
        X_MATRIX, cudaDataType
typedef cusolverStatus_t Xlarft_bufferSize(X_LARFT, X_BYTES);
typedef cusolverStatus_t Xlarft(X_LARFT, X_WORK);

/* The three numbers are norms and the condition's inverse, on the device. */
#define X_POLAR X_START, cublasFillMode_t, int64_t, int64_t, X_MATRIX, X_MATRIX, cudaDataType
typedef cusolverStatus_t Xpolar_bufferSize(X_POLAR, X_BYTES);
typedef cusolverStatus_t Xpolar(X_POLAR, X_WORK, double *, double *, double *, int *);
