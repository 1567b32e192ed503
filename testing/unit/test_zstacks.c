/* Stacks in which some members fail, and one of millions.
 * @family drivers
 * @precisions normal z -> s d c */
#include "driver/harness.h"
#include "tuning.h"
#include "unit/zsolved.h"

typedef enum { GETRF, GETRI, POTRF, GEQRF, HEEVD, HEGVD, ROUTINES } routine;
static const char *const names[] = {"getrf", "getri", "potrf", "geqrf", "heevd", "hegvd"};

enum { COUNT = 5, WITH_NAN = 1, SINGULAR = 3 };

/* Copies of a dominant matrix. If `spoiled`, one has a NaN in the middle of its diagonal, and one
 * has zeros in that row and column. */
static magmaDoubleComplex *stack_of(int n, bool spoiled, magma_queue_t queue)
{
    magmaDoubleComplex *A = random_matrix(n, n * COUNT);
    for (int column = 0; column < n * COUNT; column++)
        A[column % n + column * n] = V(2 * n, 0);
    for (int i = n * n; i < n * n * COUNT; i++)
        A[i] = A[i - n * n];
    if (spoiled) {
        A[WITH_NAN * n * n + n / 2 * (n + 1)] = MAGMA_Z_NAN;
        for (int i = 0; i < n; i++)
            A[SINGULAR * n * n + i + n / 2 * n] = A[SINGULAR * n * n + n / 2 + i * n] = V(0, 0);
    }
    magmaDoubleComplex *dA = upload(queue, n * n * COUNT, A);
    free(A);
    return dA;
}

static magma_int_t invert(int n, magmaDoubleComplex *A, magma_int_t *pivots, magmaDoubleComplex *B,
                          magma_int_t *info, magma_queue_t queue)
{
    struct {
        magmaDoubleComplex *A[COUNT], *B[COUNT];
        magma_int_t *pivots[COUNT];
    } *pointers = NULL;
    REQUIRE(magma_malloc((magma_ptr *)&pointers, sizeof *pointers) == MAGMA_SUCCESS);
    magma_zset_pointer(pointers->A, A, n, 0, 0, n * n, COUNT, queue);
    magma_zset_pointer(pointers->B, B, n, 0, 0, n * n, COUNT, queue);
    magma_iset_pointer(pointers->pivots, pivots, 1, 0, 0, n, COUNT, queue);
    REQUIRE(magma_zgetrf_batched(n, n, pointers->A, n, pointers->pivots, info, COUNT, queue) == 0);
    magma_memset_async(info, -1, COUNT * sizeof *info, queue);
    const magma_int_t status = magma_zgetri_outofplace_batched(n, pointers->A, n, pointers->pivots,
                                                               pointers->B, n, info, COUNT, queue);
    magma_queue_sync(queue);
    magma_free(pointers);
    return status;
}

/* Returns the resulting matrices. hegvd has the spoiled members in B. */
static magmaDoubleComplex *run(routine which, int n, bool spoiled, magma_int_t info[COUNT],
                               magma_queue_t queue)
{
    magmaDoubleComplex *A = stack_of(n, spoiled && which != HEGVD, queue),
                       *B = stack_of(n, spoiled, queue), *x = stack_of(n, false, queue);
    magma_int_t *pivots = integers((n + 1) * COUNT, queue), *dinfo = pivots + n * COUNT, status = 0;
    const int size = n * n;
    if (which == GETRF)
        status = magmablas_zgetrf_batched_strided(n, n, A, n, size, pivots, n, dinfo, COUNT, queue);
    else if (which == GETRI)
        status = invert(n, B, pivots, A, dinfo, queue);
    else if (which == POTRF)
        status = magmablas_zpotrf_batched_strided(MagmaLower, n, A, n, size, dinfo, COUNT, queue);
    else if (which == GEQRF)
        status = magmablas_zgeqrf_batched_strided(n, n, A, n, size, x, n, COUNT, queue);
    else if (which == HEEVD)
        status = magmablas_zheevd_batched_strided(MagmaVec, MagmaLower, n, A, n, size,
                                                  (magma_zreal_t *)x, n, dinfo, COUNT, queue);
    else
        status = magmablas_zhegvd_batched_strided(1, MagmaVec, MagmaUpper, n, A, n, size, B, n,
                                                  size, (magma_zreal_t *)x, n, dinfo, COUNT, queue);
    EXPECT(status == MAGMA_SUCCESS);
    magmaDoubleComplex *result = random_matrix(n, n * COUNT);
    magma_zgetvector(size * COUNT, A, 1, result, 1, queue);
    magma_getvector(COUNT, sizeof *info, dinfo, 1, info, 1, queue);
    magma_free(A);
    magma_free(B);
    magma_free(x);
    magma_free(pivots);
    return result;
}

/* The two chunks differ in size. */
static void test_places(routine which, int n, magma_queue_t queue)
{
    magma_int_t info[COUNT];
    mb_knob_set(MB_STACK_CHUNK, 3);
    magmaDoubleComplex *A = run(which, n, false, info, queue);
    mb_knob_set(MB_STACK_CHUNK, -1);
    const size_t size = (size_t)n * (size_t)n;
    report(memcmp((char *)A, (char *)(A + size), (COUNT - 1) * size * sizeof *A) == 0,
           "%s, order %d: a member's bits depend on its place", names[which], n);
    free(A);
}

static void test_neighbours(routine which, int n, magma_queue_t queue)
{
    const int middle = n / 2 + 1;
    const magma_int_t expected[ROUTINES][COUNT] = {
        [GETRF] = {[SINGULAR] = middle},
        [GETRI] = {[SINGULAR] = middle},
        [POTRF] = {[WITH_NAN] = middle, [SINGULAR] = middle},
        [HEEVD] = {[WITH_NAN] = 1},
        [HEGVD] = {[WITH_NAN] = n + middle, [SINGULAR] = n + middle}};
    magma_int_t info[COUNT];
    magmaDoubleComplex *clean = run(which, n, false, info, queue),
                       *spoiled = run(which, n, true, info, queue);
    const size_t size = (size_t)n * (size_t)n;
    for (size_t k = 0; k < COUNT; k++) {
        if (which != GEQRF)
            report(info[k] == expected[which][k], "%s, order %d: member %zu has info %d",
                   names[which], n, k, (int)info[k]);
        if (k != WITH_NAN && k != SINGULAR)
            report(memcmp((char *)(clean + k * size), (char *)(spoiled + k * size),
                          size * sizeof *clean) == 0,
                   "%s, order %d: a neighbour changes member %zu", names[which], n, k);
    }
    free(clean);
    free(spoiled);
}

/* A subnormal pivot, between two singular matrices of twos. */
static void test_hard_lu(magma_queue_t queue)
{
    const magmaDoubleComplex zero = V(0, 0), one = V(1, 0), two = V(2, 0),
                             tiny = V(DBL_MIN / 512, 0), twice = V(DBL_MIN / 256, 0);
    magmaDoubleComplex *A =
        upload(queue, VALUES(two, two, two, two, tiny, twice, zero, one, two, two, two, two));
    magma_int_t *dfound = integers(9, queue), found[9];
    EXPECT(magmablas_zgetrf_batched_strided(2, 2, A, 2, 4, dfound, 2, dfound + 6, 3, queue) == 0);
    EXPECT(
        holds(queue, A,
              VALUES(two, one, two, zero, twice, V(0.5, 0), one, V(-0.5, 0), two, one, two, zero)));
    magma_getvector(9, sizeof *found, dfound, 1, found, 1, queue);
    EXPECT(memcmp(found, (magma_int_t[]){1, 2, 2, 2, 1, 2, 2, 0, 2}, sizeof found) == 0);
    magma_free(A);
    magma_free(dfound);
}

/* Member b is [b 1; 1 b]. */
static void test_many(magma_int_t count, magma_queue_t queue)
{
    magmaDoubleComplex *A = calloc(4 * (size_t)count, sizeof *A);
    REQUIRE(A);
    for (magma_int_t i = 0, b = 0; i < 4 * count; i++, b = i / 4)
        A[i] = V(i % 4 % 3 == 0 ? b : 1, 0);
    magmaDoubleComplex *dA = upload(queue, 4 * count, A), *dw = upload(queue, 2 * count, A);
    magma_int_t *dinfo = integers(count, queue), *info = malloc((size_t)count * sizeof *info);
    magma_zreal_t *w = malloc(2 * (size_t)count * sizeof *w);
    REQUIRE(info && w);
    EXPECT(magmablas_zheevd_batched_strided(MagmaVec, MagmaLower, 2, dA, 2, 4, (magma_zreal_t *)dw,
                                            2, dinfo, count, queue) == 0);
    magma_getvector(2 * count, sizeof *w, dw, 1, w, 1, queue);
    magma_getvector(count, sizeof *info, dinfo, 1, info, 1, queue);
    magma_int_t wrong = 0;
    for (magma_int_t b = 0; b < count; b++) {
        const double tolerance = 4 * DBL_EPSILON * (double)(b + 1);
        wrong += !(info[b] == 0 && fabs(w[2 * b] - (double)(b - 1)) <= tolerance &&
                   fabs(w[2 * b + 1] - (double)(b + 1)) <= tolerance);
    }
    report(wrong == 0, "%d of %d matrices [b 1; 1 b] are wrong", (int)wrong, (int)count);
    magma_free(dA);
    magma_free(dw);
    magma_free(dinfo);
    free(info);
    free(w);
    free(A);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    const int orders[] = {3, 12, 35, 70, 300};
    mb_knob_set(MB_JACOBI_COUNT, 0);
    for (int i = 0; i < (is_emulated() ? 3 : 5); i++)
        for (routine which = GETRF; which < ROUTINES; which++) {
            test_neighbours(which, orders[i], queue);
            test_places(which, orders[i], queue);
        }
    mb_knob_set(MB_JACOBI_COUNT, 999);
    test_neighbours(HEEVD, 7, queue);
    test_neighbours(HEGVD, 7, queue);
    test_places(HEEVD, 7, queue);
    mb_knob_set(MB_JACOBI_COUNT, -1);
    mb_knob_set(MB_GETRS_COLUMNS, 0);
    for (int n = 12; n <= 35; n += 23) {
        test_neighbours(GETRI, n, queue);
        test_places(GETRI, n, queue);
    }
    mb_knob_set(MB_GETRS_COLUMNS, -1);
    test_hard_lu(queue);
    test_many(is_emulated() ? 67 : (1 << 22) + 1, queue);
    return report_finish(queue);
}
