/* hetrd and hegst on matrices whose blocks and rows are scaled by powers of two, up to the largest
 * with which the matrix and the result fit. That must scale the result, and do nothing else.
 * @precisions normal z -> s d c */
#include "unit/zeigen_blocks.h"

enum { N = LARGEST_ORDER };

/* As in test_zheevd_scales.c, but L is G times S's lower triangle. itype is 0 for hetrd. */
typedef struct {
    int n, itype;
    magma_uplo_t uplo;
    int block[N], scale[N], grade[N];
    wide H[N * N], S[N * N];
} problem;

static int grade_of_A(const problem *p, int i, int j)
{
    return (p->itype == 1 ? 1 : -1) * (p->grade[i] + p->grade[j]);
}

/* Leaves the triangle, and after it tau. */
static void reduce(const problem *p, magmaDoubleComplex *A, magma_queue_t queue)
{
    static magmaDoubleComplex L[N * N];
    const int n = p->n;
    for (int k = 0; k < n * n; k++) {
        const int i = k % n, j = k / n;
        A[k] = narrow(times_power(p->H[k], p->scale[i] + grade_of_A(p, i, j)));
        L[k] = narrow(times_power(p->S[k], p->grade[mb_max(i, j)]));
    }
    magmaDoubleComplex *dA = upload(queue, n * (n + 1), A), *dL = upload(queue, n * n, L);
    magma_zreal_t *dT = (magma_zreal_t *)dL, T[2 * N];
    EXPECT((p->itype ? magmablas_zhegst(p->itype, p->uplo, n, dA, n, dL, n, queue)
                     : magmablas_zhetrd(p->uplo, n, dA, n, dT, dT + n, dA + n * n, queue)) == 0);
    magma_zgetvector(n * (n + 1), dA, 1, A, 1, queue);
    magma_getvector(2 * n, sizeof *T, dT, 1, T, 1, queue);
    const int beside = p->uplo == MagmaLower ? 1 : n;
    bool is_same = true;
    for (int i = 0; i < 2 * n - 1 && !p->itype; i++)
        is_same = is_same && T[i] == MAGMA_Z_REAL(A[i % n * (n + 1) + i / n * beside]);
    report(is_same, "d and e are those in A");
    magma_free(dA);
    magma_free(dL);
}

static bool is_stored(const problem *p, int i, int j)
{
    return p->uplo == MagmaLower ? i >= j : i <= j;
}

/* The other elements are reflectors. */
static bool is_scaled(const problem *p, int i, int j)
{
    return j < p->n && (p->itype || abs(i - j) <= 1);
}

static int size_of(wide a)
{
    return a != 0 ? ilogbl(fmaxl(fabsl(creall(a)), fabsl(cimagl(a)))) : DBL_MIN_EXP;
}

/* The largest with which this block fits, before and after. */
static int largest_scale(const problem *p, int block, const magmaDoubleComplex *result)
{
    int size = DBL_MIN_EXP;
    for (int k = 0; k < p->n * p->n; k++) {
        const int i = k % p->n, j = k / p->n;
        if (p->block[i] != block || !is_stored(p, i, j) || p->block[j] != block)
            continue;
        size = (int)mb_max(size, size_of(p->H[k]) + grade_of_A(p, i, j));
        size = (int)mb_max(size, is_scaled(p, i, j) ? size_of(widen(result[k])) : size);
    }
    return DBL_MAX_EXP - 1 - size;
}

static void test(const path *way, int itype, int layout, uint64_t seed, magma_queue_t queue)
{
    static problem p;
    static magmaDoubleComplex plain[N * (N + 1)], scaled[N * (N + 1)];
    const int n = way->n;
    p = (problem){.n = n, .itype = itype, .uplo = draw(&seed, 0, 1) ? MagmaLower : MagmaUpper};
    lay_out(layout, n, &seed, p.block);
    fill_blocks(n, p.block, n, &seed, p.H);
    fill_definite(n, p.block, &seed, p.S);
    reduce(&p, plain, queue);
    for (int i = 0; i < n && itype; i++)
        p.grade[i] = draw(&seed, -DBL_MAX_EXP / 8, DBL_MAX_EXP / 8);
    for (int i = 0; i < n; i++)
        p.scale[i] = p.block[i] < i                ? p.scale[i - 1]
                     : i == 0 || draw(&seed, 0, 1) ? largest_scale(&p, i, plain)
                     : itype                       ? DBL_MIN_EXP / 2
                                                   : DBL_MIN_EXP;
    reduce(&p, scaled, queue);
    bool is_close = true;
    for (int k = 0; k < n * (n + 1) - 1; k++) {
        const int i = k % n, j = k / n;
        const wide found = times_power(widen(scaled[k]), is_scaled(&p, i, j) ? -p.scale[i] : 0);
        if (j < n ? is_stored(&p, i, j) : !itype)
            is_close = is_close && cabsl(found - widen(plain[k])) <= 4 * DBL_EPSILON;
    }
    report(is_close, "%s, itype %d, layout %d, %s", way->name, itype, layout,
           lapack_uplo_const(p.uplo));
}

/* Here A v overflows, and the first of hegst's two solves. */
static void test_known(magma_queue_t queue)
{
    const magmaDoubleComplex zero = V(0, 0), big = V(0.75 * DBL_MAX, 0), one = V(1, 0);
    magmaDoubleComplex *A = upload(queue, VALUES(zero, zero, one, zero, big, big, one, big, big)),
                       *C = upload(queue, VALUES(zero, big, big, zero)),
                       *L = upload(queue, VALUES(V(0x1p-20, 0), zero, zero, V(0x1p20, 0), zero));
    EXPECT(magmablas_zhegst(1, MagmaLower, 2, C, 2, L, 2, queue) == 0);
    EXPECT(holds(queue, C, VALUES(zero, big, big, zero)));
    magma_zreal_t *T = (magma_zreal_t *)L;
    EXPECT(magmablas_zhetrd(MagmaLower, 3, A, 3, T, T + 3, C, queue) == 0);
    EXPECT(holds_within(4, queue, A + 4, VALUES(big, big, one, big, big)));
    magma_free(A);
    magma_free(C);
    magma_free(L);
}

/* A column is reduced however small it is beside the matrix, even if its squares underflow. */
static void test_tiny_column(magma_queue_t queue)
{
    const magma_zreal_t t = (magma_zreal_t)ldexp(1, -DBL_MAX_EXP / 4 * 3);
    const magmaDoubleComplex zero = V(0, 0), one = V(1, 0);
    magmaDoubleComplex *A = upload(queue, VALUES(one, V(3 * t, 0), V(4 * t, 0), zero, one, zero,
                                                 zero, zero, one)),
                       *rest = upload(queue, VALUES(zero, zero, zero, zero, zero, zero, zero));
    magma_zreal_t *T = (magma_zreal_t *)rest, e = 0;
    EXPECT(magmablas_zhetrd(MagmaLower, 3, A, 3, T, T + 3, rest + 5, queue) == 0);
    magma_getvector(1, sizeof e, T + 3, 1, &e, 1, queue);
    EXPECT(fabs(e / t + 5) <= 16 * DBL_EPSILON);
    magma_free(A);
    magma_free(rest);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    test_known(queue);
    test_tiny_column(queue);
    for (int i = 0; i < PATHS * LAYOUTS; i++) {
        const path *way = &paths[i / LAYOUTS];
        if (way->members > 1 || way->stages != 1 || !take_path(way, queue) ||
            (is_emulated() && (i + i / LAYOUTS) % 2))
            continue;
        test(way, 0, i % LAYOUTS, (uint64_t)i << 32, queue);
        test(way, 1 + i % 3, i % LAYOUTS, (uint64_t)i << 32, queue);
    }
    return report_finish(queue);
}
