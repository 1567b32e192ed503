/* The real products are OpenBLAS's, where it reaches their vectors. The complex ones are ours: its
 * symmetric one runs on one thread, and its Hermitian one (0.3.21) reads past the end of a vector.
 * @precisions normal z -> s d c dz sc */
#include "matvec/zmatvec.h"

#include <string.h>

#include "blas/zblas.h"
#include "host/blas.h"
#include "matvec/host/zsweep.h"

enum { MOST_PARTS = 64 };

/* The parts hold equal shares of the triangle. Their number depends on n alone, so the bits do not
 * depend on the number of threads. */
static int64_t first_column(const mb_zsymv_args *a, int64_t part, int64_t parts)
{
    const double share = (double)part / (double)parts;
    const double place = a->uplo == MagmaUpper ? sqrt(share) : 1 - sqrt(1 - share);
    return mb_min(a->A.n, mb_roundup((int64_t)(place * (double)a->A.n), MB_SWEEP_WIDTH));
}

/* It is unrolled where the order is a constant. */
MB_ALWAYS_INLINE void add_diagonal_block(const mb_zsymv_args *a, int64_t first, int order,
                                         const magmaDoubleComplex *x, magmaDoubleComplex *sums)
{
    const mb_zoperator_element *corner = a->A.data + first * (a->A.ld + 1);
    const bool lower = a->uplo == MagmaLower;
    const int64_t down = lower ? 1 : a->A.ld, across = lower ? a->A.ld : 1;
#pragma GCC unroll 4
    for (int i = 0; i < order; i++) {
        magmaDoubleComplex sum = sums[first + i];
#pragma GCC unroll 4
        for (int j = 0; j < order; j++) {
            magma_zmatrix_t element = corner[mb_max(i, j) * down + mb_min(i, j) * across];
#if MAGMA_Z_MATRIX_IS_COMPLEX
            if (a->hermitian)
                element.y = i == j ? 0 : (i > j) == lower ? element.y : -element.y;
#endif
            sum = mb_zsweep_multiply_add(element, x[first + j], sum);
        }
        sums[first + i] = sum;
    }
}

MB_VECTORIZED_32 static void add_columns(const mb_zsymv_args *a, int64_t begin, int64_t end,
                                         const magmaDoubleComplex *x, magmaDoubleComplex *sums)
{
    for (int64_t left = begin; left < end; left += MB_SWEEP_WIDTH) {
        const int64_t right = mb_min(left + MB_SWEEP_WIDTH, end);
        if (right - left == MB_SWEEP_WIDTH)
            add_diagonal_block(a, left, MB_SWEEP_WIDTH, x, sums);
        else
            add_diagonal_block(a, left, (int)(right - left), x, sums);
        const int64_t top = a->uplo == MagmaLower ? right : 0;
        const int64_t bottom = a->uplo == MagmaLower ? a->A.n : left;
        mb_zsweep(bottom - top, right - left, a->A.data + top + left * a->A.ld, a->A.ld, x + left,
                  sums + top, x + top, sums + left, a->hermitian);
    }
}

static void multiply_by_sweeps(mb_call *call, const mb_zsymv_args *a)
{
    const int64_t n = a->A.n, parts = mb_min(mb_ceildiv(n, 64), MOST_PARTS);
    MB_SCOPE(call);
    magmaDoubleComplex *x = mb_scratch(call, (parts + 1) * n, sizeof *x);
    if (mb_is_idle(call))
        return;
    magmaDoubleComplex *sums = x + n;
    mb_zrescale(call, MAGMA_Z_ONE, a->x, mb_zvector_of(x, n, 1));
    MB_EACH(p, parts, n * n / 2 >= MB_PARALLEL_ELEMENTS,
            add_columns(a, first_column(a, p, parts), first_column(a, p + 1, parts), x,
                        memset(sums + p * n, 0, (size_t)n * sizeof *sums)));
    mb_zsweep_finish(&(mb_zsweep_result){sums, parts, false, a->alpha, a->beta, a->y, a->y});
}

void mb_zsymv_host(mb_call *call, const mb_zsymv_args *a)
{
    if (MAGMA_Z_IS_COMPLEX || a->A.n > mb_min(mb_blas_reach(a->x.inc), mb_blas_reach(a->y.inc))) {
        multiply_by_sweeps(call, a);
        return;
    }
#if !MAGMA_Z_IS_COMPLEX
    if (mb_is_idle(call) ||
        !mb_blas_takes(call, mb_blas_holds(a->A.ld) && mb_blas_holds_vector(a->A.n, a->x.inc) &&
                                 mb_blas_holds_vector(a->A.n, a->y.inc)))
        return;
    /* Some versions of OpenBLAS let a NaN in y through at beta = 0. */
    mb_zrescale(call, a->beta, a->y, a->y);
    cblas_zsymv(CblasColMajor, mb_blas_uplo(a->uplo), (blasint)a->A.n, a->alpha, a->A.data,
                (blasint)a->A.ld, mb_zvector_lowest(a->x), (blasint)a->x.inc, 1,
                mb_zvector_lowest(a->y), (blasint)a->y.inc);
#endif
}
