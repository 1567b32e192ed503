// The SVD of a tall matrix of floats, from the eigenvectors V of A^H A in double. Squaring halves
// the digits, which leaves those of a float. U is the Q of A V's QR factorization, and comes from
// the Cholesky factor of its Gram matrix. For that, a column that is only rounding gets a random
// one added, below an ulp of the largest value. So A V has full rank whatever A is.
//
// A wide matrix takes the adjoints of these steps.
// @precisions normal z -> d
#include "svd/zgesvd_in_double.h"

#include "blas/zblas3.h"
#include "cholesky/zcholesky.h"
#include "cuda/elements.cuh"
#include "cuda/wide.cuh"
#include "eigen/zeigen.h"
#include "random.h"
#include "svd/zsvd.h"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Floats = decltype(mb_cgesvd_args::A);
using Float = std::remove_pointer_t<decltype(Floats::data)>;

// As shares of the largest value: the norm of a random column, and the values that get one.
constexpr double NOISE = 0x1p-25, WEAK = 0x1p-19;
// A V is written where A was, this many elements at a time, or half a square's.
constexpr int64_t LEAST_PART = 1 << 19;

// The eigenvalues are those of -A^H A, which ascend as the singular values descend.
__device__ double value_of(const double *eigenvalues, int64_t j)
{
    return eigenvalues[j] < 0 ? sqrt(-eigenvalues[j]) : 0;
}

__global__ void zgesvd_widen_kernel(Floats A, mb_zmatrix D)
{
    await_inputs();
    each_element(MagmaFull, A, [&](int64_t i, int64_t j, int64_t) {
        D.data[i + j * D.ld] = widened(A.data[i + j * A.ld]);
    });
}

__global__ void zgesvd_perturb_kernel(mb_zmatrix W, bool is_wide, const double *eigenvalues)
{
    await_inputs();
    const double largest = value_of(eigenvalues, 0),
                 size = (largest > 0 ? largest * NOISE : 1) * rsqrt(double(mb_max(W.m, W.n)));
    if (value_of(eigenvalues, mb_min(W.m, W.n) - 1) > largest * WEAK)
        return;
    each_element(MagmaFull, W, [&](int64_t i, int64_t j, int64_t) {
        T &element = W.data[i + j * W.ld];
        if (value_of(eigenvalues, is_wide ? i : j) <= largest * WEAK)
            element = element + MAGMA_Z_MAKE(size * mb_random_element(i, j), 0);
    });
}

// `infos` are those of heevd and potrf.
__global__ void zgesvd_narrow_kernel(mb_zmatrix from, bool as_adjoint, Floats to,
                                     const magma_int_t *infos)
{
    await_inputs();
    const bool has_failed = infos[0] || infos[1];
    each_element(MagmaFull, to, [&](int64_t i, int64_t j, int64_t) {
        const T element =
            as_adjoint ? conj(from.data[j + i * from.ld]) : from.data[i + j * from.ld];
        to.data[i + j * to.ld] = converted<Float>(has_failed ? MAGMA_Z_MAKE(NAN, NAN) : element);
    });
}

__global__ void zgesvd_values_kernel(const double *eigenvalues, mb_svector s,
                                     const magma_int_t *infos, magma_int_t *info)
{
    await_inputs();
    const bool has_failed = infos[0] || infos[1];
    for (int64_t j = grid_thread(); j < s.n; j += grid_threads())
        s.data[j * s.inc] = has_failed ? NAN : float(value_of(eigenvalues, j));
    if (grid_thread() == 0)
        *info = has_failed;
}

// `count` of a tall matrix's rows, or of a wide one's columns, with their first `width` elements.
mb_zmatrix lines(mb_zmatrix X, bool is_wide, int64_t first, int64_t count, int64_t width)
{
    return is_wide ? mb_zmatrix_block(X, 0, first, width, count)
                   : mb_zmatrix_block(X, first, 0, count, width);
}

// Replaces the long side's vectors by orthonormal ones.
void orthonormalize(mb_call *call, mb_zmatrix W, bool is_wide, magma_int_t *info)
{
    MB_SCOPE(call);
    const int64_t k = mb_min(W.m, W.n);
    const mb_zmatrix L = mb_zmatrix_scratch(call, k, k);
    mb_zsvd_gram(call, !is_wide, MAGMA_Z_ONE, W, L);
    mb_zpotrf(call, MagmaLower, L, info);
    mb_ztrsm(call, is_wide ? MagmaLeft : MagmaRight, MagmaLower,
             is_wide ? MagmaNoTrans : MagmaConjTrans, MagmaNonUnit, MAGMA_Z_ONE, L, W);
}

} // namespace

bool mb_zgesvd_in_double_cuda(mb_call *call, const mb_cgesvd_args *a)
{
    const bool is_wide = a->A.m < a->A.n;
    const int64_t m = mb_max(a->A.m, a->A.n), n = mb_min(a->A.m, a->A.n), k = a->s.n;
    // Random columns could be nearly dependent in a squarer U. A square matrix gains only if few
    // vectors are wanted.
    if (!mb_is_single(a->A.stack) || (2 * m < 3 * n && 4 * k > n) || m < k + 16 || k == 0 ||
        mb_max(a->U.n, a->VT.m) > k || n < mb_tuned(MB_SVD_IN_DOUBLE_N, mb_call_arch(call)) ||
        !mb_has_fast_fp64(call))
        return false;
    MB_SCOPE(call);
    const Floats long_side = is_wide ? a->VT : a->U, short_side = is_wide ? a->U : a->VT;
    const bool has_long = long_side.m * long_side.n > 0,
               has_short = short_side.m * short_side.n > 0;
    const int64_t part = has_long ? mb_roundup(mb_min(m, mb_max(n / 2, LEAST_PART / n)), 4) : 0;
    const mb_zmatrix all = is_wide ? mb_zmatrix_of(scratch<T>(call, n * (m + part)), n, m + part, n)
                                   : mb_zmatrix_scratch(call, m + part, n),
                     D = lines(all, is_wide, part, m, n), W = lines(all, is_wide, 0, m, k),
                     Z = mb_zmatrix_scratch(call, n, n), V = mb_zmatrix_columns(Z, 0, k);
    const mb_dvector w = mb_dvector_scratch(call, n);
    auto *const infos = static_cast<magma_int_t *>(mb_scratch_zeroed(call, 2, sizeof(magma_int_t)));
    launch(zgesvd_widen_kernel, element_grid(a->A), call, a->A, D);
    mb_zsvd_gram(call, !is_wide, MAGMA_Z_NEG_ONE, D, Z);
    const mb_zheevd_args problem = {has_long || has_short ? MagmaVec : MagmaNoVec,
                                    MagmaLower,
                                    Z,
                                    {0, k, false, 0, 0},
                                    w,
                                    infos,
                                    nullptr};
    mb_zheevd(call, &problem);
    for (int64_t first = 0; has_long && first < m; first += part) {
        const mb_zmatrix from = lines(D, is_wide, first, mb_min(part, m - first), n);
        mb_zmatmul(call, is_wide ? MagmaConjTrans : MagmaNoTrans, MagmaNoTrans, MAGMA_Z_ONE,
                   is_wide ? V : from, is_wide ? from : V, MAGMA_Z_ZERO,
                   lines(W, is_wide, first, mb_min(part, m - first), k));
    }
    if (has_long) {
        // It rarely has anything to do, so its blocks are few.
        Grid grid = element_grid(W);
        grid.blocks = dim3(min(grid.blocks.x, 64U), min(grid.blocks.y, is_wide ? 1024U : 64U));
        launch(zgesvd_perturb_kernel, grid, call, W, is_wide, w.data);
        orthonormalize(call, W, is_wide, infos + 1);
        launch(zgesvd_narrow_kernel, element_grid(long_side), call, W, false, long_side, infos);
    }
    if (has_short)
        launch(zgesvd_narrow_kernel, element_grid(short_side, !is_wide), call, V, !is_wide,
               short_side, infos);
    launch(zgesvd_values_kernel, flat_grid(k), call, w.data, a->s, infos, a->info);
    return true;
}
