/* Batches whose members differ in size.
 * @precisions normal z -> s d c */
#include "unit/zvbatched_errors.h"

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define SIZES(array) COUNT(array), array

enum { TOLERANCE = 30 };

static const char *const names[] = {"gemm",  "gemv",  "trsm",  "syr2k",
                                    "her2k", "getrf", "nopiv", "potrf"};

/* Empty members, and the edges of warps, tiles and stages. */
static const int small[][3] = {{0, 0, 0}, {1, 1, 1},   {5, 0, 3},   {0, 4, 2},
                               {7, 3, 0}, {32, 17, 8}, {9, 32, 17}, {31, 31, 7}};
static const int edges[][3] = {{33, 34, 16}, {0, 40, 1},  {2, 3, 33}, {64, 5, 9},
                               {3, 65, 15},  {65, 33, 2}, {6, 2, 0}};

/* A routine's combination of options with this number. Returns false after the last. */
static bool choose(problem *p, routine r, int number)
{
    static const int counts[] = {[GEMM] = 9,  [GEMV] = 3,  [TRSM] = 24, [SYR2K] = 4,
                                 [HER2K] = 4, [GETRF] = 1, [NOPIV] = 1, [POTRF] = 2};
    static const magma_trans_t ops[] = {MagmaNoTrans, MagmaTrans, MagmaConjTrans};
    p->routine = r;
    p->uplo = number % 2 ? MagmaUpper : MagmaLower;
    p->trans = ops[is_rank_2k(p) ? number / 2 % 2 * (1 + (r == HER2K)) : number % 3];
    p->transb = ops[number / 3 % 3];
    p->side = number / 6 % 2 ? MagmaRight : MagmaLeft;
    p->diag = number / 12 % 2 ? MagmaUnit : MagmaNonUnit;
    p->alpha = MAGMA_Z_MAKE(0.75, -1.5);
    p->beta = MAGMA_Z_MAKE(-0.5, 1.25);
    p->exponent = 0;
    p->tolerance = 0;
    p->has_tolerances = false;
    return number < counts[r];
}

static magma_int_t run(problem *p, form f)
{
    each_mirror(p, send);
    const magma_int_t status = call(p, f);
    each_mirror(p, receive);
    return status;
}

static bool is_unchanged(const mirror *x)
{
    return !x->bytes || memcmp(x->before, x->after, x->bytes) == 0;
}

static void *copy_of(const void *from, size_t bytes)
{
    void *copy = malloc(bytes);
    REQUIRE(copy);
    return memcpy(copy, from, bytes);
}

static bool wrote_only_results(const problem *p)
{
    const batch *C = &p->C;
    magmaDoubleComplex *rest = copy_of(C->elements.after, C->elements.bytes);
    bool ok = is_unchanged(&p->A.elements) && is_unchanged(&p->B.elements) &&
              is_unchanged(p->sizes) && is_unchanged(&C->leading);
    for (int k = 0; k < p->count; k++) {
        for (int64_t j = 0; j < C->n[k]; j++)
            for (int64_t i = 0; i < C->m[k]; i++)
                if (is_result(p, k, i, j))
                    memcpy(rest + index_of(C, k, i, j), given(C, k, i, j), sizeof *rest);
        if (p->routine == GETRF)
            ok = ok && pivots_of(p, k)[mb_min(C->m[k], C->n[k])] == -1;
    }
    ok = ok && memcmp((void *)rest, C->elements.before, C->elements.bytes) == 0;
    free(rest);
    return ok && (p->routine < GETRF || info_of(p, (int)p->count) == -1);
}

static void expect(const problem *p, bool holds, const char *what, double number)
{
    report(holds, "%s with %c %c %c %c %c, %d members, exponent %d: %s %g", names[p->routine],
           *lapack_trans_const(p->trans), *lapack_trans_const(p->transb),
           *lapack_uplo_const(p->uplo), *lapack_side_const(p->side), *lapack_diag_const(p->diag),
           (int)p->count, p->exponent, what, number);
}

/* `infos` are the expected ones, or NULL for zeros. */
static void judge(const problem *p, const int *infos)
{
    double worst = 0;
    int wrong = -1;
    for (int k = 0; k < p->count; k++) {
        worst = worse(worst, member_error(p, k));
        if (p->routine >= GETRF && info_of(p, k) != (infos ? infos[k] : 0))
            wrong = k;
    }
    expect(p, worst <= TOLERANCE, "the error is", worst);
    expect(p, wrong < 0, "the info is wrong in member", wrong);
    expect(p, wrote_only_results(p), "it wrote outside its results", 0);
}

static void check(problem *p, form f, const int *infos)
{
    const magma_int_t status = run(p, f);
    expect(p, !status, "the status is", (double)status);
    judge(p, infos);
}

static void repeat(problem *p, form f)
{
    void *first = copy_of(p->C.elements.after, p->C.elements.bytes);
    expect(p, !run(p, f) && memcmp(first, p->C.elements.after, p->C.elements.bytes) == 0,
           "other bits came from form", f);
    free(first);
}

static void check_once(problem *p, form f, int count, const int (*sizes)[3])
{
    set_up(p, count, sizes);
    check(p, f, NULL);
    each_mirror(p, release);
}

static void test_options(problem *p, routine r)
{
    for (int number = 0; choose(p, r, number); number++) {
        check_once(p, number % FORMS, SIZES(edges));
        set_up(p, SIZES(small));
        check(p, (number + 1) % FORMS, NULL);
        for (form f = PLAIN; number == 0 && f < FORMS; f++)
            repeat(p, f);
        each_mirror(p, release);
    }
}

static void test_scalars(problem *p, routine r)
{
    static const int sizes[][3] = {{3, 4, 2}, {2, 0, 1}, {4, 2, 0}};
    const magmaDoubleComplex values[] = {MAGMA_Z_ZERO, MAGMA_Z_ONE, MAGMA_Z_MAKE(-2, 1)};
    for (int i = 0; i < 9; i++) {
        choose(p, r, i);
        p->alpha = values[i / 3];
        p->beta = values[i % 3];
        set_up(p, SIZES(sizes));
        /* her2k may then leave all of C alone. */
        for (int k = 0; r == HER2K && i % 3 == 1 && k < p->count; k++)
            for (int64_t j = 0; j < p->C.n[k]; j++)
                *given(&p->C, k, j, j) = MAGMA_Z_ONE;
        check(p, MAX_NOCHECK, NULL);
        each_mirror(p, release);
    }
}

/* Subnormal pivots, and elements near overflow. */
static void test_scales(problem *p, routine r)
{
    static const int sizes[][3] = {{5, 4, 3}, {35, 34, 2}};
    const int exponents[] = {r == TRSM || r >= GETRF ? DBL_MIN_EXP - 4 : DBL_MIN_EXP + 4,
                             DBL_MAX_EXP - (r == GETRF ? 6 : 3)};
    for (int i = 0; i < 2; i++) {
        choose(p, r, i);
        p->exponent = i && r < GETRF && r != TRSM ? -exponents[0] : exponents[i];
        check_once(p, MAX_NOCHECK, SIZES(sizes));
    }
}

/* The last element of U is -h + h + h in one order, but its terms alone add up to 2 h. */
static void test_overflow(problem *p)
{
    static const int sizes[][3] = {{3, 3}, {40, 40}, {34, 34}};
    const magma_zreal_t h = DBL_MAX / 4 * 3;
    choose(p, GETRF, 0);
    set_up(p, SIZES(sizes));
    for (int k = 0; k < p->count; k++) {
        const int64_t last = p->C.n[k] - 1;
        for (int64_t j = 0; j <= last; j++)
            for (int64_t i = 0; i <= last; i++)
                *given(&p->C, k, i, j) = MAGMA_Z_MAKE(
                    j == last ? (i < 2 || i == last ? h : 0) : i == j || (i == last && j < 2), 0);
    }
    check(p, MAX_NOCHECK, NULL);
    each_mirror(p, release);
}

/* Each height of LU's panels, several of Cholesky's panels, and more tiles than go without a list.
 */
static void test_large(problem *p, routine r)
{
    static const int tall[][3] = {{513, 33}, {512, 3}, {257, 9},  {256, 2},
                                  {129, 4},  {128, 5}, {97, 100}, {34, 290}},
                     orders[][3] = {{128}, {3}, {129}, {0}, {200}},
                     huge[][3] = {{300, 290, 70}, {256, 257, 129}},
                     others[][3] = {{130, 70, 3}, {1, 1, 1}, {3, 260, 2}},
                     narrow[][3] = {{161, 32, 40}, {2, 1, 70}, {33, 31, 9}};
    for (int number = 0; number < 2 && choose(p, r, number); number++) {
        if (r == GETRF || r == NOPIV)
            check_once(p, MAX_NOCHECK, SIZES(tall));
        else if (r == POTRF)
            check_once(p, MAX_NOCHECK, SIZES(orders));
        else
            check_once(p, MAX_NOCHECK, COUNT(others), number ? narrow : others);
        if ((r >= GETRF || r == GEMM) && number == 0 && sizeof(magmaDoubleComplex) == 8)
            check_once(p, PLAIN, SIZES(huge));
    }
}

/* Triangles that are halved twice, once and not at all, in each direction. */
static void test_halved_triangles(problem *p)
{
    static const int left[][3] = {{260, 2}, {129, 1}, {5, 3}},
                     right[][3] = {{2, 260}, {1, 129}, {3, 5}};
    for (int number = 0; number < 12 && choose(p, TRSM, number); number++)
        check_once(p, number % FORMS, COUNT(left), p->side == MagmaLeft ? left : right);
}

/* Enough members for three rounds of the search in a list. Most are empty in the emulator. */
static void test_many(problem *p, routine r)
{
    static int sizes[MOST_MEMBERS][3];
    for (int k = 0; k < MOST_MEMBERS; k++)
        for (int s = 0; s < 3; s++)
            sizes[k][s] = is_emulated() && k % 61 != 1
                              ? 0
                              : (int)(scramble(3 * (uint64_t)k + (uint64_t)s) % 7);
    sizes[700][0] = 70;
    choose(p, r, 0);
    check_once(p, NOCHECK, MOST_MEMBERS, (const int(*)[3])sizes);
}

/* A member gets the same bits alone, and between a larger one and one of NaN. */
static void test_neighbours(problem *p, routine r)
{
    static const int sizes[][3] = {{35, 34, 5}, {130, 67, 3}, {34, 33, 2}};
    choose(p, r, r == TRSM);
    set_up(p, 1, sizes);
    EXPECT(!run(p, MAX_NOCHECK));
    const size_t bytes = p->C.elements.bytes;
    void *alone = copy_of(p->C.elements.after, bytes);
    each_mirror(p, release);
    set_up(p, SIZES(sizes));
    for (int64_t j = 0; j < p->C.n[2]; j++)
        for (int64_t i = 0; i < p->C.m[2]; i++)
            *given(&p->C, 2, i, j) = MAGMA_Z_NAN;
    expect(p,
           !run(p, NOCHECK) && memcmp(alone, p->C.elements.after, bytes) == 0 &&
               wrote_only_results(p),
           "neighbours changed the bits of member", 0);
    EXPECT(r != POTRF || info_of(p, 2) == 1);
    free(alone);
    each_mirror(p, release);
}

/* Two columns of a member are zero, or have a negative diagonal. info names the first. */
static void test_failures(problem *p, routine r, int number)
{
    static const int sizes[][3] = {{6, 6}, {40, 40}, {9, 9}, {70, 70}, {40, 40}, {134, 3}},
                     infos[] = {1, 3, 0, 34, 35, 130};
    choose(p, r, number);
    set_up(p, COUNT(sizes) - (r != POTRF || number), sizes);
    for (int k = 0; k < p->count; k++)
        for (int64_t j = infos[k] - 1; infos[k] && j < p->C.n[k]; j += 33)
            for (int64_t i = 0; i < p->C.m[k]; i++)
                if (r != POTRF || i == j)
                    *given(&p->C, k, i, j) = r == POTRF ? MAGMA_Z_NEG_ONE : MAGMA_Z_ZERO;
    check(p, PLAIN, infos);
    each_mirror(p, release);
}

/* Rows 1 and 35 are zero up to the diagonal, which is just below and just above 0. */
static void test_tolerances(problem *p, bool has_tolerances)
{
    static const int sizes[][3] = {{4, 5}, {1, 1}, {40, 37}}, infos[] = {1, 0, 2};
    choose(p, NOPIV, 0);
    p->tolerance = has_tolerances ? 9 : (magma_zreal_t)0.125;
    p->has_tolerances = has_tolerances;
    set_up(p, SIZES(sizes));
    for (int k = 0; k < p->count; k++)
        for (int64_t i = 1; i < p->C.m[k]; i += 34)
            for (int64_t j = 0; j <= i; j++)
                *given(&p->C, k, i, j) = MAGMA_Z_MAKE(j < i ? 0 : i == 1 ? -0x1p-20F : 0x1p-20F, 0);
    check(p, PLAIN, infos);
    const wide least = has_tolerances ? 3.0 / 64 : 0.125;
    EXPECT(found(&p->C, 2, 1, 1) == -least && found(&p->C, 2, 35, 35) == least);
    each_mirror(p, release);
}

static void test_checker(problem *p, routine r)
{
    static const int sizes[][3] = {{4, 4, 1}};
    choose(p, r, 0);
    set_up(p, SIZES(sizes));
    EXPECT(!run(p, PLAIN));
    magmaDoubleComplex *all = p->C.elements.after, *first = all + index_of(&p->C, 0, 0, 0);
    *first = MAGMA_Z_ADD(*first, MAGMA_Z_MAKE(8 * TOLERANCE * DBL_EPSILON, 0));
    expect(p, member_error(p, 0) > TOLERANCE, "a planted error passes as", member_error(p, 0));
    *all = MAGMA_Z_ZERO;
    EXPECT(!wrote_only_results(p));
    each_mirror(p, release);
}

static void expect_refusal(problem *p, form f, int position)
{
    each_mirror(p, send);
    report_catch_xerbla();
    const magma_int_t status = call(p, f), told = report_xerbla();
    each_mirror(p, receive);
    expect(p,
           status == -position && told == status && is_unchanged(&p->C.elements) &&
               is_unchanged(&p->info),
           "it mishandles the bad argument", position);
}

/* The arrays of sizes, and their last elements. The tester has the other arguments. */
static void test_arguments(problem *p, routine r)
{
    static const int sizes[][3] = {{2, 2, 2}, {3, 4, 5}};
    /* Of the sizes, the leading dimensions of A, B and C, and the count, in the plain form. */
    static const int positions[][7] = {
        [GEMM] = {3, 4, 5, 8, 10, 13, 14}, [GEMV] = {2, 3, 0, 6, 8, 11, 12},
        [TRSM] = {5, 6, 0, 9, 0, 11, 12},  [SYR2K] = {3, 4, 0, 7, 9, 12, 13},
        [HER2K] = {3, 4, 0, 7, 9, 12, 13}, [GETRF] = {1, 2, 0, 0, 0, 4, 7},
        [NOPIV] = {1, 2, 0, 0, 0, 4, 8},   [POTRF] = {2, 0, 0, 0, 0, 4, 6}};
    choose(p, r, 1);
    set_up(p, SIZES(sizes));
    batch *const batches[] = {&p->A, &p->B, &p->C};
    for (form f = PLAIN; f < FORMS; f += MAX) {
        const int shift = r == TRSM && f == MAX ? 2 : 0;
        for (int a = 0; a < 6; a++) {
            if (!positions[r][a])
                continue;
            mirror *x = a < 3 ? p->sizes + a : &batches[a - 3]->leading;
            const magma_int_t good = integers(x)[1];
            integers(x)[1] = a < 3 ? -1 : batches[a - 3]->m[1] - 1;
            expect_refusal(p, f, positions[r][a] + shift);
            integers(x)[1] = good;
            const mirror array = *x;
            *x = (mirror){0};
            expect_refusal(p, f, positions[r][a] + shift);
            *x = array;
        }
        p->count = -1;
        expect_refusal(p, f, positions[r][6] + shift);
        p->count = 2;
    }
    if (r == TRSM) {
        p->diag = (magma_diag_t)MagmaLeft;
        expect_refusal(p, PLAIN, 4);
        p->diag = MagmaUnit;
    } else if (is_rank_2k(p) && MAGMA_Z_IS_COMPLEX) {
        p->trans = r == HER2K ? MagmaTrans : MagmaConjTrans;
        expect_refusal(p, PLAIN, 2);
        p->trans = MagmaNoTrans;
    }
    each_mirror(p, release);
    p->count = 0;
    for (form f = PLAIN; f < FORMS; f++)
        EXPECT(!call(p, f));
    magma_queue_t queue = p->queue;
    p->queue = NULL;
    EXPECT_XERBLA(-positions[r][6] - 1, call(p, PLAIN));
    p->queue = queue;
}

/* In the products and trsm, largest sizes that are too small only cost time. */
static void test_wrong_largest(problem *p, routine r)
{
    static const int sizes[][3] = {{66, 35, 2}, {2, 3, 1}};
    choose(p, r, 0);
    set_up(p, SIZES(sizes));
    p->largest[0] = p->largest[1] = 1;
    check(p, MAX_NOCHECK, NULL);
    each_mirror(p, release);
}

#ifdef MAGMA_HAVE_CUDA
/* The graph is captured with other sizes in the arrays than it is replayed with. */
static void test_graph(problem *p, routine r)
{
    static const int sizes[][3] = {{3, 2, 4}, {35, 34, 3}};
    cudaStream_t stream = magma_queue_get_cuda_stream(p->queue);
    cudaGraph_t graph = NULL;
    cudaGraphExec_t replay = NULL;
    choose(p, r, 0);
    set_up(p, SIZES(sizes));
    REQUIRE(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    if (r >= GETRF)
        EXPECT_XERBLA(MAGMA_ERR_NOT_SUPPORTED, call(p, PLAIN));
    EXPECT(r == NOPIV || !call(p, r == GEMV ? PLAIN : r == GEMM ? NOCHECK : MAX_NOCHECK));
    REQUIRE(!cudaStreamEndCapture(stream, &graph) && !cudaGraphInstantiate(&replay, graph, 0));
    for (int turn = 0; turn < 2 && r != NOPIV; turn++) {
        each_mirror(p, send);
        REQUIRE(!cudaGraphLaunch(replay, stream));
        each_mirror(p, receive);
        judge(p, NULL);
    }
    if (r != NOPIV)
        repeat(p, PLAIN);
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(graph);
    each_mirror(p, release);
}
#else
#define test_graph(p, r) (void)(p)
#endif

static void test_routine(problem *p, routine r, bool has_graphs)
{
    test_arguments(p, r);
    test_checker(p, r);
    test_options(p, r);
    test_scales(p, r);
    test_large(p, r);
    test_neighbours(p, r);
    test_many(p, r);
    if (r < GETRF) {
        test_scalars(p, r);
        test_wrong_largest(p, r);
    }
    for (int number = 0; r >= GETRF && number <= (r == POTRF); number++)
        test_failures(p, r, number);
    if (has_graphs)
        test_graph(p, r);
}

int main(void)
{
    static problem p;
    p.queue = report_start(0);
    const bool has_graphs = report_needs_gpu("graph capture and replay");
    for (routine r = GEMM; r < ROUTINES; r++)
        if (r != HER2K || MAGMA_Z_IS_COMPLEX)
            test_routine(&p, r, has_graphs);
    test_halved_triangles(&p);
    test_overflow(&p);
    test_tolerances(&p, false);
    test_tolerances(&p, true);
    magma_int_t lwork = -1;
    EXPECT(!magma_zgetrf_vbatched_max_nocheck_work(NULL, NULL, 9, 9, 9, 81, NULL, NULL, NULL, NULL,
                                                   NULL, &lwork, 5, p.queue) &&
           lwork > 0);
    EXPECT_XERBLA(-12, magma_zgetrf_vbatched_max_nocheck_work(NULL, NULL, 9, 9, 9, 81, NULL, NULL,
                                                              NULL, NULL, NULL, NULL, 0, p.queue));
    return report_finish(p.queue);
}
