/* The SVD of a bidiagonal matrix that is nearly diagonal. Almost all items of its merges deflate,
 * so the GPU skips the zeros in their products.
 * @precisions only z -> s c */
#include "tuning.h"
#include "unit/zgraded.h"

enum { N = 200, AREA = N * N };

static magmaDoubleComplex A[AREA], U[AREA], VT[AREA];
static magma_zreal_t values[N];

static magma_int_t decompose(magma_queue_t queue)
{
    magmaDoubleComplex *dA = upload(queue, AREA, A), *dU = upload(queue, AREA, U),
                       *dVT = upload(queue, AREA, VT), *ds = upload(queue, N, U);
    magma_int_t *dinfo = integers(1, queue), info = -1;
    EXPECT(magmablas_zgesvd(MagmaSomeVec, N, N, dA, N, (magma_zreal_t *)ds, dU, N, dVT, N, dinfo,
                            queue) == 0);
    magma_igetvector(1, dinfo, 1, &info, 1, queue);
    magma_getvector(N, sizeof *values, ds, 1, values, 1, queue);
    download(queue, AREA, dU, U);
    download(queue, AREA, dVT, VT);
    magma_free(dA);
    magma_free(ds);
    magma_free(dinfo);
    return info;
}

/* Of an element of U S V^H, or of U^H U. */
static long double largest_error(void)
{
    long double largest = 0;
    for (int at = 0; at < AREA; at++) {
        const int i = at % N, j = at / N;
        wide product = -widened(A[at]), gram = -(i == j);
        for (int l = 0; l < N; l++) {
            product += widened(U[i + l * N]) * values[l] * widened(VT[l + j * N]);
            gram += conjl(widened(U[l + i * N])) * widened(U[l + j * N]);
        }
        largest = worse(largest, worse(cabsl(product), cabsl(gram)));
    }
    return largest;
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    mb_knob_set(MB_CONQUER_COLUMNS, 20);
    mb_knob_set(MB_PACKED_M, 0);
    mb_knob_set(MB_SVD_IN_DOUBLE_N, 0);
    for (int i = 0; i < N; i++) {
        A[i + i * N] = rounded(draw_element());
        if (i > 0)
            A[i - 1 + i * N] = rounded(draw_element() / 256);
    }
    EXPECT(decompose(queue) == 0 && largest_error() <= 32 * DBL_EPSILON);

    A[0] = MAGMA_Z_INF;
    EXPECT(decompose(queue) == 1);
    bool is_nan = true;
    for (int at = 0; at < AREA; at++)
        is_nan = is_nan && isnan(MAGMA_Z_REAL(U[at])) && isnan(MAGMA_Z_REAL(VT[at]));
    EXPECT(is_nan);
    return report_finish(queue);
}
