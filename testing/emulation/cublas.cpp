// The part of cuBLAS that the library calls, on CBLAS. ASan cannot see into that, so each routine
// names its operands, which are checked against the device's allocations.
//
// To add a routine, write its template, and its line in one of the macros at the end.
#include <algorithm>
#include <cblas.h>
#include <cublas_v2.h>
#include <initializer_list>
#include <type_traits>
#include <vector>

#include "emulation/faults.h"
#include "emulation/memory.h"
#include "emulation/streams.h"

struct cublasContext {
    cudaStream_t stream = nullptr;
    cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST;
    cublasAtomicsMode_t atomics = CUBLAS_ATOMICS_NOT_ALLOWED;
    cublasMath_t math = CUBLAS_DEFAULT_MATH;
};

cublasStatus_t cublasCreate(cublasHandle_t *handle)
{
    if (emulator::unsafe_call())
        return CUBLAS_STATUS_NOT_INITIALIZED;
    *handle = new cublasContext;
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasDestroy(cublasHandle_t handle)
{
    delete handle;
    return cudaDeviceSynchronize() ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetSmCountTarget(cublasHandle_t, int)
{
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t, void *, size_t)
{
    return CUBLAS_STATUS_SUCCESS;
}

// NOLINTBEGIN(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
#define SETTING(get, set, field)                                                                   \
    cublasStatus_t get(cublasHandle_t handle, decltype(cublasContext::field) *value)               \
    {                                                                                              \
        *value = handle->field;                                                                    \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t set(cublasHandle_t handle, decltype(cublasContext::field) value)                \
    {                                                                                              \
        handle->field = value;                                                                     \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }
SETTING(cublasGetStream, cublasSetStream, stream)
SETTING(cublasGetPointerMode, cublasSetPointerMode, pointers)
SETTING(cublasGetAtomicsMode, cublasSetAtomicsMode, atomics)
SETTING(cublasGetMathMode, cublasSetMathMode, math)

namespace
{

using Handle = cublasHandle_t;
using Trans = cublasOperation_t;
using Uplo = cublasFillMode_t;
using Side = cublasSideMode_t;
using Diag = cublasDiagType_t;
using Int = int64_t;

// Arguments as CBLAS takes them.

CBLAS_TRANSPOSE pass(Trans trans)
{
    return trans == CUBLAS_OP_N ? CblasNoTrans : trans == CUBLAS_OP_T ? CblasTrans : CblasConjTrans;
}

CBLAS_UPLO pass(Uplo uplo)
{
    return uplo == CUBLAS_FILL_MODE_LOWER ? CblasLower : CblasUpper;
}

CBLAS_SIDE pass(Side side)
{
    return side == CUBLAS_SIDE_LEFT ? CblasLeft : CblasRight;
}

CBLAS_DIAG pass(Diag diag)
{
    return diag == CUBLAS_DIAG_UNIT ? CblasUnit : CblasNonUnit;
}

// One on the host is read at the call, and one on the device when the work runs.
template <class T>
struct Scalar {
    const T *on_device;
    T value;

    Scalar(Handle handle, const T *address)
        : on_device(handle->pointers == CUBLAS_POINTER_MODE_DEVICE ? address : nullptr),
          value(handle->pointers == CUBLAS_POINTER_MODE_DEVICE ? T{} : *address)
    {
    }
};

template <class T>
auto pass(const Scalar<T> &scalar)
{
    if (scalar.on_device)
        emulator::require_on_device("a cuBLAS scalar", scalar.on_device, sizeof(T));
    const T *address = scalar.on_device ? scalar.on_device : &scalar.value;
    if constexpr (std::is_class_v<T>)
        return address;
    else
        return *address;
}

template <class T>
T pass(T other)
{
    return other;
}

struct Operand {
    const char *name;
    const void *first;
    size_t bytes;
    bool is_legal;
};

// op(A) is rows x cols.
template <class T>
Operand matrix(const char *name, const T *A, Int ld, Int rows, Int cols, Trans trans = CUBLAS_OP_N)
{
    if (trans != CUBLAS_OP_N)
        std::swap(rows, cols);
    return {.name = name,
            .first = A,
            .bytes = rows && cols ? ((cols - 1) * ld + rows) * sizeof(T) : 0,
            .is_legal = rows >= 0 && cols >= 0 && ld >= std::max(rows, Int(1))};
}

template <class T>
Operand vector(const char *name, const T *x, Int inc, Int n)
{
    return {.name = name,
            .first = x,
            // NOLINTNEXTLINE(bugprone-sizeof-expression): a stack's table is a vector of pointers
            .bytes = n > 0 ? ((n - 1) * std::abs(inc) + 1) * sizeof(T) : 0,
            .is_legal = true};
}

template <class Routine, class... Arguments>
cublasStatus_t call(Handle handle, std::initializer_list<Operand> operands, Routine routine,
                    Arguments... arguments)
{
    for (const Operand &operand : operands) {
        if (!operand.is_legal)
            return CUBLAS_STATUS_INVALID_VALUE;
        emulator::require_on_device(operand.name, operand.first, operand.bytes);
    }
    emulator::enqueue(handle->stream, [=] { routine(pass(arguments)...); });
    return CUBLAS_STATUS_SUCCESS;
}

// The host waits for a result, unless that stays on the device.
cublasStatus_t await_result(Handle handle, cublasStatus_t status)
{
    const bool waits = handle->pointers == CUBLAS_POINTER_MODE_HOST;
    return waits && cudaStreamSynchronize(handle->stream) ? CUBLAS_STATUS_EXECUTION_FAILED : status;
}

template <auto CBLAS, class T>
cublasStatus_t axpy(Handle h, Int n, const T *alpha, const T *x, Int incx, T *y, Int incy)
{
    return call(h, {vector("axpy's x", x, incx, n), vector("axpy's y", y, incy, n)}, CBLAS, n,
                Scalar(h, alpha), x, incx, y, incy);
}

template <auto CBLAS, class T>
cublasStatus_t scal(Handle h, Int n, const T *alpha, T *x, Int incx)
{
    return call(h, {vector("scal's x", x, incx, n)}, CBLAS, n, Scalar(h, alpha), x, incx);
}

// Also swap.
template <auto CBLAS, class X, class T>
cublasStatus_t copy(Handle h, Int n, X *x, Int incx, T *y, Int incy)
{
    return call(h, {vector("x", x, incx, n), vector("y", y, incy, n)}, CBLAS, n, x, incx, y, incy);
}

template <auto CBLAS, class T>
cublasStatus_t dot(Handle h, Int n, const T *x, Int incx, const T *y, Int incy, T *result)
{
    const auto routine = [=](auto... arguments) {
        if constexpr (std::is_class_v<T>)
            CBLAS(arguments..., result);
        else
            *result = CBLAS(arguments...);
    };
    return await_result(h, call(h, {vector("dot's x", x, incx, n), vector("dot's y", y, incy, n)},
                                routine, n, x, incx, y, incy));
}

template <auto CBLAS, class T, class Real>
cublasStatus_t nrm2(Handle h, Int n, const T *x, Int incx, Real *result)
{
    const auto routine = [=] { *result = incx > 0 ? CBLAS(n, x, incx) : 0; };
    return await_result(h, call(h, {vector("nrm2's x", x, incx, n)}, routine));
}

template <auto CBLAS, class T>
cublasStatus_t amax(Handle h, Int n, const T *x, Int incx, Int *result)
{
    const auto routine = [=] { *result = n > 0 && incx > 0 ? Int(CBLAS(n, x, incx)) + 1 : 0; };
    return await_result(h, call(h, {vector("amax's x", x, incx, n)}, routine));
}

template <auto CBLAS, class T>
cublasStatus_t gemm(Handle h, Trans ta, Trans tb, Int m, Int n, Int k, const T *alpha, const T *A,
                    Int lda, const T *B, Int ldb, const T *beta, T *C, Int ldc)
{
    return call(h,
                {matrix("gemm's A", A, lda, m, k, ta), matrix("gemm's B", B, ldb, k, n, tb),
                 matrix("gemm's C", C, ldc, m, n)},
                CBLAS, CblasColMajor, ta, tb, m, n, k, Scalar(h, alpha), A, lda, B, ldb,
                Scalar(h, beta), C, ldc);
}

// The pointers are read when the work runs.
template <class T, class Member>
cublasStatus_t pointed(Handle h, const T *const *A, const T *const *B, T *const *C, Int count,
                       Member member)
{
    return call(h,
                {vector("the pointers to A", A, 1, count), vector("the pointers to B", B, 1, count),
                 vector("the pointers to C", C, 1, count)},
                [=] {
                    for (Int i = 0; i < count; i++)
                        member(A[i], B[i], C[i]);
                });
}

void require(std::initializer_list<Operand> operands)
{
    for (const Operand &operand : operands)
        emulator::require_on_device(operand.name, operand.first, operand.bytes);
}

// One member of a stack. cuBLAS chooses its kernel by the count, so here, too, the order of the sum
// depends on that.
template <auto CBLAS, class T>
auto gemm_member(Handle h, Trans ta, Trans tb, Int m, Int n, Int k, const T *alpha, Int lda,
                 Int ldb, const T *beta, Int ldc, Int count)
{
    const T one = {1};
    cublasContext on_host;
    const Scalar a(h, alpha), b(h, beta), keep(&on_host, &one);
    const Int half = count % 2 ? 0 : k / 2, skip_a = ta == CUBLAS_OP_N ? half * lda : half,
              skip_b = tb == CUBLAS_OP_N ? half : half * ldb;
    return [=](const T *A, const T *B, T *C) {
        require({matrix("gemm's A", A, lda, m, k, ta), matrix("gemm's B", B, ldb, k, n, tb),
                 matrix("gemm's C", C, ldc, m, n)});
        CBLAS(CblasColMajor, pass(ta), pass(tb), m, n, k - half, pass(a), A + skip_a, lda,
              B + skip_b, ldb, pass(b), C, ldc);
        if (half)
            CBLAS(CblasColMajor, pass(ta), pass(tb), m, n, half, pass(a), A, lda, B, ldb,
                  pass(keep), C, ldc);
    };
}

template <auto CBLAS, class T>
cublasStatus_t gemm_stack(Handle h, Trans ta, Trans tb, Int m, Int n, Int k, const T *alpha,
                          const T *A, Int lda, long long step_a, const T *B, Int ldb,
                          long long step_b, const T *beta, T *C, Int ldc, long long step_c,
                          Int count)
{
    if (count <= 0)
        return count ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_SUCCESS;
    const auto member = gemm_member<CBLAS>(h, ta, tb, m, n, k, alpha, lda, ldb, beta, ldc, count);
    return call(h,
                {matrix("gemm's A", A, lda, m, k, ta), matrix("gemm's B", B, ldb, k, n, tb),
                 matrix("gemm's C", C, ldc, m, n)},
                [=] {
                    for (Int i = 0; i < count; i++)
                        member(A + i * step_a, B + i * step_b, C + i * step_c);
                });
}

template <auto CBLAS, class T>
cublasStatus_t gemm_pointed(Handle h, Trans ta, Trans tb, Int m, Int n, Int k, const T *alpha,
                            const T *const *As, Int lda, const T *const *Bs, Int ldb, const T *beta,
                            T *const *Cs, Int ldc, Int count)
{
    return pointed(h, As, Bs, Cs, count,
                   gemm_member<CBLAS>(h, ta, tb, m, n, k, alpha, lda, ldb, beta, ldc, count));
}

// One member of a stack. OpenBLAS's complex gemv reads past the end of x, so it gets a longer copy.
template <auto CBLAS, class T>
auto gemv_member(Handle h, Trans trans, Int m, Int n, const T *alpha, Int lda, Int incx,
                 const T *beta, Int incy)
{
    const Scalar a(h, alpha), b(h, beta);
    const Int inner = trans == CUBLAS_OP_N ? n : m, outer = m + n - inner;
    return [=](const T *A, const T *x, T *y) {
        require({matrix("gemv's A", A, lda, m, n), vector("gemv's x", x, incx, inner),
                 vector("gemv's y", y, incy, outer)});
        std::vector<T> longer(x, x + (inner - 1) * std::abs(incx) + 1);
        longer.resize(longer.size() + std::abs(incx));
        CBLAS(CblasColMajor, pass(trans), m, n, pass(a), A, lda, longer.data(), incx, pass(b), y,
              incy);
    };
}

template <auto CBLAS, class T>
cublasStatus_t gemv_stack(Handle h, Trans trans, Int m, Int n, const T *alpha, const T *A, Int lda,
                          long long step_a, const T *x, Int incx, long long step_x, const T *beta,
                          T *y, Int incy, long long step_y, Int count)
{
    const auto member = gemv_member<CBLAS>(h, trans, m, n, alpha, lda, incx, beta, incy);
    return call(h, {}, [=] {
        for (Int i = 0; i < count; i++)
            member(A + i * step_a, x + i * step_x, y + i * step_y);
    });
}

template <auto CBLAS, class T>
cublasStatus_t gemv_pointed(Handle h, Trans trans, Int m, Int n, const T *alpha, const T *const *As,
                            Int lda, const T *const *xs, Int incx, const T *beta, T *const *ys,
                            Int incy, Int count)
{
    return pointed(h, As, xs, ys, count,
                   gemv_member<CBLAS>(h, trans, m, n, alpha, lda, incx, beta, incy));
}

// Also hemm.
template <auto CBLAS, class T>
cublasStatus_t symm(Handle h, Side side, Uplo uplo, Int m, Int n, const T *alpha, const T *A,
                    Int lda, const T *B, Int ldb, const T *beta, T *C, Int ldc)
{
    const Int order = side == CUBLAS_SIDE_LEFT ? m : n;
    return call(h,
                {matrix("symm's A", A, lda, order, order), matrix("symm's B", B, ldb, m, n),
                 matrix("symm's C", C, ldc, m, n)},
                CBLAS, CblasColMajor, side, uplo, m, n, Scalar(h, alpha), A, lda, B, ldb,
                Scalar(h, beta), C, ldc);
}

// Also herk.
template <auto CBLAS, class T, class S>
cublasStatus_t syrk(Handle h, Uplo uplo, Trans trans, Int n, Int k, const S *alpha, const T *A,
                    Int lda, const S *beta, T *C, Int ldc)
{
    return call(h, {matrix("syrk's A", A, lda, n, k, trans), matrix("syrk's C", C, ldc, n, n)},
                CBLAS, CblasColMajor, uplo, trans, n, k, Scalar(h, alpha), A, lda, Scalar(h, beta),
                C, ldc);
}

// Also her2k.
template <auto CBLAS, class T, class S>
cublasStatus_t syr2k(Handle h, Uplo uplo, Trans trans, Int n, Int k, const T *alpha, const T *A,
                     Int lda, const T *B, Int ldb, const S *beta, T *C, Int ldc)
{
    return call(h,
                {matrix("syr2k's A", A, lda, n, k, trans), matrix("syr2k's B", B, ldb, n, k, trans),
                 matrix("syr2k's C", C, ldc, n, n)},
                CBLAS, CblasColMajor, uplo, trans, n, k, Scalar(h, alpha), A, lda, B, ldb,
                Scalar(h, beta), C, ldc);
}

// cuBLAS writes to C, which may be B. CBLAS works in place.
template <auto CBLAS, class T>
cublasStatus_t trmm(Handle h, Side side, Uplo uplo, Trans trans, Diag diag, Int m, Int n,
                    const T *alpha, const T *A, Int lda, const T *B, Int ldb, T *C, Int ldc)
{
    const auto copy_columns = [=] {
        for (Int j = 0; j < n && B != C; j++)
            std::copy_n(B + j * ldb, m, C + j * ldc);
    };
    const cublasStatus_t status =
        call(h, {matrix("trmm's B", B, ldb, m, n), matrix("trmm's C", C, ldc, m, n)}, copy_columns);
    const Int order = side == CUBLAS_SIDE_LEFT ? m : n;
    return status ? status
                  : call(h, {matrix("the triangle", A, lda, order, order)}, CBLAS, CblasColMajor,
                         side, uplo, trans, diag, m, n, Scalar(h, alpha), A, lda, C, ldc);
}

} // namespace

// The loader makes `name` the instance of the template that has its prototype.
#define STRING(name) #name
#define ROUTINE_NAMED(name, routine, cblas)                                                        \
    extern "C" decltype(&name) choose_##name()                                                     \
    {                                                                                              \
        return routine<cblas>;                                                                     \
    }                                                                                              \
    decltype(name) name __attribute__((ifunc(STRING(choose_##name))));
#define ROUTINE(name, routine, cblas) ROUTINE_NAMED(name, routine, cblas)

#define EVERY_PRECISION(X, x)                                                                      \
    ROUTINE(cublas##X##axpy_64, axpy, cblas_##x##axpy)                                             \
    ROUTINE(cublas##X##scal_64, scal, cblas_##x##scal)                                             \
    ROUTINE(cublas##X##copy_64, copy, cblas_##x##copy)                                             \
    ROUTINE(cublas##X##swap_64, copy, cblas_##x##swap)                                             \
    ROUTINE(cublas##X##gemvStridedBatched_64, gemv_stack, cblas_##x##gemv)                         \
    ROUTINE(cublas##X##gemvBatched_64, gemv_pointed, cblas_##x##gemv)                              \
    ROUTINE(cublas##X##gemm_64, gemm, cblas_##x##gemm)                                             \
    ROUTINE(cublas##X##gemmStridedBatched_64, gemm_stack, cblas_##x##gemm)                         \
    ROUTINE(cublas##X##gemmBatched_64, gemm_pointed, cblas_##x##gemm)                              \
    ROUTINE(cublasI##x##amax_64, amax, cblas_i##x##amax)                                           \
    ROUTINE(cublas##X##symm_64, symm, cblas_##x##symm)                                             \
    ROUTINE(cublas##X##syrk_64, syrk, cblas_##x##syrk)                                             \
    ROUTINE(cublas##X##syr2k_64, syr2k, cblas_##x##syr2k)                                          \
    ROUTINE(cublas##X##trmm_64, trmm, cblas_##x##trmm)
#define REAL(X, x)                                                                                 \
    EVERY_PRECISION(X, x)                                                                          \
    ROUTINE(cublas##X##dot_64, dot, cblas_##x##dot)                                                \
    ROUTINE(cublas##X##nrm2_64, nrm2, cblas_##x##nrm2)
#define COMPLEX(X, x, R, r)                                                                        \
    EVERY_PRECISION(X, x)                                                                          \
    ROUTINE(cublas##X##dotc_64, dot, cblas_##x##dotc_sub)                                          \
    ROUTINE(cublas##X##dotu_64, dot, cblas_##x##dotu_sub)                                          \
    ROUTINE(cublas##R##x##nrm2_64, nrm2, cblas_##r##x##nrm2)                                       \
    ROUTINE(cublas##X##hemm_64, symm, cblas_##x##hemm)                                             \
    ROUTINE(cublas##X##herk_64, syrk, cblas_##x##herk)                                             \
    ROUTINE(cublas##X##her2k_64, syr2k, cblas_##x##her2k)

COMPLEX(Z, z, D, d)
#ifndef __clang_analyzer__ // which would take four times as long over the same templates
COMPLEX(C, c, S, s)
REAL(D, d)
REAL(S, s)
#endif
// NOLINTEND(bugprone-macro-parentheses,readability-inconsistent-declaration-parameter-name)
