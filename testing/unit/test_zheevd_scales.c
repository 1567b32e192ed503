/* Eigenproblems that are padded or graded, or whose A and B are far apart, on every path. Each
 * diagonal block must be solved to its own rounding.
 * @precisions normal z -> s d c */
#include "unit/zeigen_blocks.h"

enum { N = LARGEST_ORDER, LEAST = DBL_MIN_EXP, MOST = DBL_MAX_EXP };

/* With G = diag(2^grade), B is G S G, and A is G H G for itype 1, or else G^-1 H G^-1, with each
 * block times 2^scale. So the eigenvalues are those of H and S, times 2^scale. */
typedef struct {
    int n, itype; /* 0 without a B */
    int block[N], scale[N], grade[N];
    wide H[N * N], S[N * N];
    long double values[N], tolerances[N]; /* from the solution that was checked in full */
} problem;

static problem problems[MOST_MEMBERS];

typedef struct {
    magma_vec_t jobz;
    magma_uplo_t uplo;
    bool is_tridiagonal;
    magma_range_t range;
    int first, count;
} request;

static int exponent_of_A(const problem *p, int i, int j)
{
    return p->scale[i] + (p->itype == 1 ? 1 : -1) * (p->grade[i] + p->grade[j]);
}

/* A block of one row is a pad, and may be the largest number. */
static void choose_scales(problem *p, uint64_t *seed)
{
    const int n = p->n, pads[] = {DBL_MANT_DIG + 8, MOST / 2, MOST, MOST},
              others[] = {0, 0, LEAST + 8, LEAST / 2, MOST / 2, MOST - 8};
    for (int i = 0; i < n; i++) {
        const bool is_pad = p->block[i] == i && (i == n - 1 || p->block[i + 1] > i);
        const int scale = is_pad ? pads[draw(seed, 0, 3)] : others[draw(seed, 0, 5)];
        p->scale[i] = p->block[i] == i ? scale : p->scale[i - 1];
        if (is_pad && scale == MOST)
            p->H[i + i * n] = times_power(DBL_MAX, -MOST);
    }
}

/* Either H itself is graded, or the rows of A and B are, around scales that are far apart. */
static void choose_grades(problem *p, uint64_t *seed)
{
    const int n = p->n, reach = MOST / 16, of_B = draw(seed, -1, 1) * (MOST * 25 / 64),
              of_A = draw(seed, -MOST / 8, MOST / 8);
    int grade[N] = {0};
    for (int i = 0; i < n; i++) {
        grade[i] = draw(seed, -reach, reach);
        p->grade[i] = p->itype ? of_B + grade[i] : 0;
        p->scale[i] = of_A + (p->itype == 1 ? -2 : p->itype ? 2 : 0) * of_B;
    }
    for (int i = 0; i < n * n && !p->itype; i++)
        p->H[i] = times_power(p->H[i], 3 * (grade[i % n] + grade[i / n]));
}

static void make(problem *p, int n, int itype, int layout, bool is_tridiagonal, uint64_t seed)
{
    p->n = n;
    p->itype = itype;
    memset(p->grade, 0, sizeof p->grade);
    lay_out(layout, n, &seed, p->block);
    fill_blocks(n, p->block, is_tridiagonal ? 1 : n, &seed, p->H);
    fill_definite(n, p->block, &seed, p->S);
    for (int i = 0; i < n * n && !itype; i++)
        p->S[i] = i % (n + 1) == 0;
    (layout == ONE_BLOCK ? choose_grades : choose_scales)(p, &seed);
}

static void multiply(int n, const wide *M, const wide *x, wide *y)
{
    for (int i = 0; i < n; i++) {
        y[i] = 0;
        for (int j = 0; j < n; j++)
            y[i] += x[j] != 0 ? M[i + j * n] * x[j] : 0;
    }
}

/* That of its longest column, which is at most the 2-norm. */
static long double norm_of_block(const problem *p, int block)
{
    long double longest = 0;
    for (int j = block; j < p->n && p->block[j] == block; j++) {
        long double squares = 0;
        for (int i = 0; i < p->n; i++)
            squares += creall(p->H[i + j * p->n] * conjl(p->H[i + j * p->n]));
        longest = fmaxl(longest, squares);
    }
    return sqrtl(longest);
}

static long double tolerance(int n)
{
    return 15 * DBL_EPSILON * (1 + sqrtl(n) / 8);
}

/* Checks the residual of a pair of H and S, which must lie in one block. Returns what its
 * eigenvalue may be off by, or NaN. */
static long double check_pair(const problem *p, long double value, const wide *y)
{
    const int n = p->n;
    int block = -1;
    for (int i = 0; i < n; i++) {
        if (y[i] != 0 && block >= 0 && p->block[i] != block)
            return NAN;
        block = y[i] != 0 ? p->block[i] : block;
    }
    if (block < 0)
        return NAN;
    wide first[N], second[N];
    multiply(n, p->itype == 2 ? p->S : p->H, y, first);
    multiply(n, p->itype == 2 ? p->H : p->S, p->itype < 2 ? y : first, second);
    const long double w = ldexpl(value, -p->scale[block]),
                      allowed = tolerance(n) * fmaxl(norm_of_block(p, block), fabsl(w));
    long double residual = 0;
    for (int i = 0; i < n; i++)
        residual =
            hypotl(residual, cabsl(p->itype < 2 ? first[i] - w * second[i] : second[i] - w * y[i]));
    return residual <= allowed ? ldexpl(allowed, p->scale[block]) : NAN;
}

/* Y^H S Y = I, which for itype 3 is Y Y^H = S. */
static bool is_orthonormal(const problem *p, const wide *Y)
{
    const int n = p->n;
    bool holds = true;
    for (int j = 0; j < n; j++) {
        wide x[N];
        multiply(n, p->S, Y + j * n, x);
        for (int i = 0; i <= j; i++) {
            wide error = p->itype == 3 ? -p->S[i + j * n] : -(i == j);
            for (int k = 0; k < n; k++)
                error +=
                    p->itype == 3 ? Y[i + k * n] * conjl(Y[j + k * n]) : conjl(Y[k + i * n]) * x[k];
            holds = holds && cabsl(error) <= tolerance(n);
        }
    }
    return holds;
}

static const char *fault_of(problem *p, request r, const magma_zreal_t *w,
                            const magmaDoubleComplex *X)
{
    static wide Y[N * N];
    const int n = p->n;
    const bool is_full = r.jobz == MagmaVec && r.count == n;
    for (int j = 0; j < r.count; j++) {
        for (int i = 0; i < n; i++)
            Y[i + j * n] = times_power(widen(X[i + j * n]), (p->itype == 3 ? -1 : 1) * p->grade[i]);
        const long double allowed = r.jobz == MagmaVec ? check_pair(p, w[j], Y + j * n) : 0;
        if (is_full) {
            p->values[j] = w[j];
            p->tolerances[j] = allowed;
        }
        if (isnan(allowed))
            return "a pair is not its block's";
        if (j > 0 && !(w[j - 1] <= w[j]))
            return "the values do not ascend";
        if (!(fabsl(w[j] - p->values[r.first + j]) <= 2 * p->tolerances[r.first + j]))
            return "a value differs from that of the full solution";
    }
    return is_full && !is_orthonormal(p, Y) ? "the vectors are not orthonormal" : NULL;
}

typedef struct {
    magmaDoubleComplex *A, *B;
    magma_zreal_t *w;
    magma_int_t *info; /* and after those the number found */
} arrays;

static magma_int_t solve_tridiagonal(const problem *p, request r, arrays a, magma_queue_t queue)
{
    magma_zreal_t T[2 * N] = {0};
    for (int i = 0; i < 2 * p->n - 1; i++) {
        const int j = i % p->n;
        T[i] = (magma_zreal_t)ldexpl(creall(p->H[j + i / p->n + j * p->n]), p->scale[j]);
    }
    magma_setvector(2 * p->n, sizeof *T, T, 1, a.w, 1, queue);
    return magmablas_dstedc(p->n, a.w, a.w + p->n, r.jobz == MagmaVec ? (void *)a.A : NULL, p->n,
                            a.info, queue);
}

static magma_int_t solve(int members, request r, arrays a, magma_queue_t queue)
{
    const problem *p = problems;
    const int n = p->n, last = r.first + r.count;
    if (r.is_tridiagonal)
        return solve_tridiagonal(p, r, a, queue);
    if (members > 1)
        return p->itype
                   ? magmablas_zhegvd_batched_strided(p->itype, r.jobz, r.uplo, n, a.A, n, n * n,
                                                      a.B, n, n * n, a.w, n, a.info, members, queue)
                   : magmablas_zheevd_batched_strided(r.jobz, r.uplo, n, a.A, n, n * n, a.w, n,
                                                      a.info, members, queue);
    const magma_zreal_t vl = r.first ? (magma_zreal_t)p->values[r.first - 1] : -INFINITY,
                        vu = (magma_zreal_t)p->values[last - 1];
    return p->itype ? magmablas_zhegvdx(p->itype, r.jobz, r.range, r.uplo, n, a.A, n, a.B, n, vl,
                                        vu, r.first + 1, last, a.info + 1, a.w, a.info, queue)
                    : magmablas_zheevdx(r.jobz, r.range, r.uplo, n, a.A, n, vl, vu, r.first + 1,
                                        last, a.info + 1, a.w, a.info, queue);
}

static void run(const path *way, int layout, request r, magma_queue_t queue)
{
    static magmaDoubleComplex A[MOST_MEMBERS * N * N], B[MOST_MEMBERS * N * N];
    const int n = way->n, size = n * n, members = way->members;
    for (int k = 0; k < members * size; k++) {
        const problem *p = &problems[k / size];
        const int i = k % n, j = k % size / n;
        A[k] = narrow(times_power(p->H[k % size], exponent_of_A(p, i, j)));
        B[k] = narrow(times_power(p->S[k % size], p->grade[i] + p->grade[j]));
    }
    const arrays a = {upload(queue, members * size, A), upload(queue, members * size, B),
                      (magma_zreal_t *)upload(queue, members * size, B),
                      integers(members + 1, queue)};
    REQUIRE(solve(members, r, a, queue) == MAGMA_SUCCESS);
    magma_zgetvector(members * size, a.A, 1, A, 1, queue);
    for (int k = 0; k < members; k++) {
        magma_zreal_t w[N];
        magma_getvector(n, sizeof *w, a.w + k * n, 1, w, 1, queue);
        const char *fault = integer_at(a.info + k, queue)
                                ? "info is not 0"
                                : fault_of(&problems[k], r, w, A + k * size);
        report(!fault, "%s%s, layout %d, itype %d, %s, %s, %d values, member %d: %s", way->name,
               r.is_tridiagonal ? " of stedc" : "", layout, problems[k].itype,
               lapack_uplo_const(r.uplo), lapack_vec_const(r.jobz), r.count, k, fault);
    }
    magma_free(a.A);
    magma_free(a.B);
    magma_free(a.w);
    magma_free(a.info);
}

/* The first value from `first` on that is clearly above the one before it, or else 0. */
static int after_gap(const problem *p, int first)
{
    for (int i = first; i < p->n; i++)
        if (p->values[i - 1] < p->values[i])
            return i;
    return 0;
}

/* The full solution, and then one of the others in turn. */
static void test(const path *way, int itype, int layout, bool is_tridiagonal, uint64_t seed,
                 magma_queue_t queue)
{
    const int n = way->n;
    for (int k = 0; k < way->members; k++)
        make(&problems[k], n, itype, (layout + k) % LAYOUTS, is_tridiagonal, scramble(++seed));
    request r = {
        MagmaVec, draw(&seed, 0, 1) ? MagmaLower : MagmaUpper, is_tridiagonal, MagmaRangeAll, 0, n};
    run(way, layout, r, queue);
    const bool has_ranges = way->members == 1 && way->stages > 0 && !is_tridiagonal;
    const int turn = has_ranges ? draw(&seed, 0, 2) : 0;
    r.jobz = turn ? MagmaVec : MagmaNoVec;
    r.range = turn == 0 ? MagmaRangeAll : turn == 1 ? MagmaRangeI : MagmaRangeV;
    r.first = turn ? after_gap(problems, n / 3) : 0;
    r.count = turn == 1 ? n / 3 : n - r.first;
    run(way, layout, r, queue);
}

/* An argument gives the number of rounds, each with other seeds. */
int main(int argc, char **argv)
{
    magma_queue_t queue = report_start(0);
    const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    for (long i = 0; i < rounds * PATHS * LAYOUTS; i++) {
        const path *way = &paths[i / LAYOUTS % PATHS];
        const int layout = (int)(i % LAYOUTS), turn = (int)((i + i / LAYOUTS) % 3);
        const uint64_t seed = (uint64_t)i << 32;
        const bool is_slow = is_emulated() ? way->n > 10 : way->n == N;
        if (!take_path(way, queue))
            continue;
        if (!is_slow || turn == 0)
            test(way, 0, layout, false, seed, queue);
        if (!is_slow || turn == 1)
            test(way, 1 + (int)(scramble(seed) % 3), layout, false, seed + 100, queue);
        if (!MAGMA_Z_IS_COMPLEX && way->members == 1 && way->stages == 1 && (!is_slow || turn == 2))
            test(way, 0, layout, true, seed + 200, queue);
    }
    return report_finish(queue);
}
