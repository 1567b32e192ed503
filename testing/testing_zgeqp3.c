/* @precisions normal z -> s d c */
#include <stdlib.h>

#include "driver/tester.h"
#include "host/lapack.h"
#include "reference/pivoted_qr.h"
#include "zreflector_case.h"

enum { A, JPVT, TAU };

static void prepare(test_case *c)
{
    add_matrix(c, "A", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    add_vector(c, "jpvt", integer_type, c->n, 1, WRITTEN);
    add_vector(c, "tau", element, mb_min(c->m, c->n), 1, WRITTEN);
    c->operands[A].leeway = c->operands[TAU].leeway = growth(c->m);
    c->scratch_bound = 0x1p20 + 192 * (double)(c->m + c->n) * sizeof(magmaDoubleComplex);
    /* Each step reads the rest of the matrix once. */
    const double k = (double)mb_min(c->m, c->n), longer = (double)mb_max(c->m, c->n),
                 products = k * k * (longer - k / 3);
    set_cost(c, products, products / 2);
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 2)
        return magmablas_zgeqp3_batched_strided(c->m, c->n, STRIDED(A), PTR(JPVT), STRIDE(JPVT),
                                                PTR(TAU), STRIDE(TAU), c->members, c->queue);
    return magmablas_zgeqp3(c->m, c->n, MATRIX(A), PTR(JPVT), PTR(TAU), c->queue);
}

static double error(const test_case *c)
{
    return geqp3_error(&c->operands[A], &c->operands[JPVT], &c->operands[TAU]);
}

static void openblas(const test_case *c)
{
    lapack_int *jpvt = calloc((size_t)c->n + 1, sizeof *jpvt);
    REQUIRE(jpvt);
    LAPACKE_zgeqp3(LAPACK_COL_MAJOR, (int)c->m, (int)c->n, MATRIX32(A), jpvt, PTR(TAU));
    free(jpvt);
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgeqp3",
        .type = ELEMENT_TYPE(magmaDoubleComplex),
        .dimensions = 2,
        .versions = {{"magmablas_zgeqp3", "m n A ldA jpvt tau queue"},
                     {"magmablas_zgeqp3_batched_strided",
                      "m n A ldA strideA jpvt stridejpvt tau stridetau count queue"}},
        .default_version = 1,
        .peers = {{"OpenBLAS", openblas, OPENBLAS}},
        .rereads = true,
        .refills = true,
        .prepare = prepare,
        .call = call,
        .error = error,
        .edges = "0,5 5,0 1,300 300,1 15:17:1 31:33:1 48:49:1 80:81:1 255:257:1,100 1000,31:33:1 "
                 "31:33:1,1000 "
                 "2047:2049:1,30",
        .tunings = "geqp3_shared_rows=0:2048,geqp3_kept_kb=0:16:192",
        .paths = "37,20 300,260 5000,40 2100,2000",
        .short_paths = "37,20 900,35 2100,35",
        .brief = "40,330 300,45 2100,6 860,34 7,40 0,5 5,7@3 2100,4@2",
        .stacks = "0,5@2 1@3 2:17:5@11 3,16@5 16,3@5 33@5 900,35@3 2100,35@2 2@70001",
        .matrices = "rank3 dependent zeros triangular graded tiny huge",
        .random_limit = 200,
    };
    return tester_main(&t, argc, argv);
}
