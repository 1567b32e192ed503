/* The real products are OpenBLAS's. The complex ones are ours: its symmetric one runs on one
 * thread, and its Hermitian one (0.3.21) reads past the end of a vector.
 * @precisions normal z -> s d c dz sc */
#include "api/zsymv.h"

#include <string.h>

#include "api/zrescale.h"
#include "host/blas.h"

#if MAGMA_Z_IS_COMPLEX
#include "host/zpanel.h"
#include "host/zscalar.h"

enum { MOST_PARTS = 64 };

/* The parts hold equal shares of the triangle. Their number depends on n alone, so the bits do not
 * depend on the number of threads. */
static int64_t first_column(const mb_zsymv_args *a, int64_t part, int64_t parts)
{
    const double share = (double)part / (double)parts;
    const double place = a->uplo == MagmaUpper ? sqrt(share) : 1 - sqrt(1 - share);
    return mb_min(a->n, mb_roundup((int64_t)(place * (double)a->n), MB_PANEL_WIDTH));
}

static void add_columns(const mb_zsymv_args *a, int64_t begin, int64_t end,
                        const magmaDoubleComplex *x, magmaDoubleComplex *sums)
{
    for (int64_t left = begin; left < end; left += MB_PANEL_WIDTH) {
        const int64_t right = mb_min(left + MB_PANEL_WIDTH, end);
        for (int64_t j = left; j < right; j++)
            for (int64_t i = left; i < right; i++) {
                const bool stored = (i >= j) == (a->uplo == MagmaLower);
                magma_zmatrix_t element = a->A[stored ? i + j * a->lda : j + i * a->lda];
#if MAGMA_Z_MATRIX_IS_COMPLEX
                if (a->hermitian)
                    element.y = i == j ? 0 : stored ? element.y : -element.y;
#endif
                sums[i] = mb_zpanel_multiply_add(element, x[j], sums[i]);
            }
        const int64_t top = a->uplo == MagmaLower ? right : 0;
        const int64_t bottom = a->uplo == MagmaLower ? a->n : left;
        mb_zpanel(bottom - top, right - left, a->A + top + left * a->lda, a->lda, x + left,
                  sums + top, x + top, sums + left, a->hermitian);
    }
}

magma_int_t mb_zsymv_host(const mb_zsymv_args *a, magmaDoubleComplex *work, magma_queue_t queue)
{
    (void)work;
    const int64_t n = a->n, parts = mb_min(mb_ceildiv(n, 64), MOST_PARTS);
    void *scratch = NULL;
    const magma_int_t status =
        mb_scratch_acquire(queue, (size_t)((parts + 1) * n) * sizeof *a->x, &scratch);
    if (status)
        return status;
    magmaDoubleComplex *x = scratch, *sums = x + n, *y = a->y + mb_origin(n, a->incy);
    mb_zrescale_host(n, MAGMA_Z_ONE, a->x, a->incx, x, 1, queue);
#pragma omp parallel if (n * n / 2 >= MB_PARALLEL_ELEMENTS)
    {
#pragma omp for schedule(dynamic)
        for (int64_t p = 0; p < parts; p++) {
            memset(sums + p * n, 0, (size_t)n * sizeof *sums);
            add_columns(a, first_column(a, p, parts), first_column(a, p + 1, parts), x,
                        sums + p * n);
        }
#pragma omp for
        for (int64_t i = 0; i < n; i++) {
            magmaDoubleComplex sum = sums[i];
            for (int64_t p = 1; p < parts; p++)
                sum = MAGMA_Z_ADD(sum, sums[i + p * n]);
            y[i * a->incy] = mb_zscalar_update(a->alpha, sum, a->beta, y, i * a->incy);
        }
    }
    mb_scratch_release(queue, scratch);
    return MAGMA_SUCCESS;
}

#else

magma_int_t mb_zsymv_host(const mb_zsymv_args *a, magmaDoubleComplex *work, magma_queue_t queue)
{
    (void)work;
    if (!mb_blas_holds(a->lda) || !mb_blas_holds_vector(a->n, a->incx) ||
        !mb_blas_holds_vector(a->n, a->incy))
        return MAGMA_ERR_NOT_SUPPORTED;
    /* Some versions of OpenBLAS let a NaN in y through at beta = 0. */
    mb_zrescale(a->n, a->beta, a->y, a->incy, a->y, a->incy, queue);
    cblas_zsymv(CblasColMajor, a->uplo == MagmaLower ? CblasLower : CblasUpper, (blasint)a->n,
                a->alpha, a->A, (blasint)a->lda, a->x, (blasint)a->incx, 1, a->y, (blasint)a->incy);
    return MAGMA_SUCCESS;
}

#endif
