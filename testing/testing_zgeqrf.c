/* @precisions normal z -> s d c */
#include <stdlib.h>

#include "zgeqrf_case.h"

/* The host's tau goes to the operand, where the checks find it. */
static magma_int_t call_and_wait(const test_case *c)
{
    const magma_int_t k = c->operands[TAU].length;
    magmaDoubleComplex *tau = malloc(((size_t)k + 1) * sizeof *tau);
    REQUIRE(tau);
    magma_int_t info = 1;
    const magma_int_t status =
        magma_zgeqrf2_gpu(c->m, c->n, MATRIX(A), PTR(TAU) ? tau : NULL, &info);
    if (!status)
        magma_zsetvector(k, tau, 1, PTR(TAU), 1, c->queue);
    free(tau);
    return status == info ? status : MAGMA_ERR_UNKNOWN;
}

static magma_int_t call(const test_case *c)
{
    if (c->version == 3)
        return magmablas_zgeqrf_batched_strided(c->m, c->n, STRIDED(A), PTR(TAU), STRIDE(TAU),
                                                c->members, c->queue);
    if (c->version == 4)
        return magma_zgeqrf_batched(c->m, c->n, POINTED(A), POINTERS(TAU), PTR(INFO), c->members,
                                    c->queue);
    return c->version == 1 ? magmablas_zgeqrf(c->m, c->n, MATRIX(A), PTR(TAU), c->queue)
                           : call_and_wait(c);
}

/* The heights at which the panel changes on 132 multiprocessors: more blocks than take half the
 * rows, more than there are for 32 columns, and more than for 8. Then matrices with wide blocks. */
static void thresholds(shape_list *list, int device)
{
    (void)device;
    const int64_t rows = sizeof(magmaDoubleComplex) == 16 ? 256 : 512,
                  edges[] = {16 * rows, 132 * rows, 528 * rows};
    for (int i = 0; i < 3; i++)
        for (int64_t m = edges[i] - 1; m <= edges[i] + 1; m++)
            add_shape(list, m, i < 2 ? 35 : 11, 0);
    REQUIRE(add_range(list, "3700,3500") && add_range(list, "1500,5000") &&
            add_range(list, "1000003,9") && add_range(list, "9,100003"));
}

int main(int argc, char **argv)
{
    static const tester t = {
        .name = "zgeqrf",
        .call = call,
        .versions = {{"magmablas_zgeqrf", "m n A ldA tau queue"},
                     {"magma_zgeqrf2_gpu", "m n A ldA tau info"},
                     {"magmablas_zgeqrf_batched_strided",
                      "m n A ldA strideA tau stridetau count queue"},
                     {"magma_zgeqrf_batched", "m n *A ldA *tau dinfo count queue"}},
        .edges = "0,5 5,0 1,300 300,1 200,7:9:1 200,15:17:1 200,31:33:1 200,63:65:1 31:33:1,200 "
                 "127:129:1 255:257:1 300,127:129:1 511:513:1,20 80:81:1 192:193:1",
        .tunings = "panel_wide_blocks=0:999,panel_short_blocks=0:999,panel_cluster=0:8,"
                   "qr_small_update=0:99999,qr_block=64,qr_block_mb=0,qr_gram_rows=1000000",
        .brief_has_second = true,
        .second_method = "qr_gram_rows=64,qr_block=64,qr_block_mb=0,overlap_kept=1,overlap_n=1,"
                         "overlap_kb=64,packed_m=0",
        .thresholds = thresholds,
        .paths = "77,50 700,300 3000,200 40000,40",
        .short_paths = "77,50 260,140 5000,12",
        .brief = "2100,9 130,140 1100,10 1100,10 5,7@9 4,3@9 11,9@3 20,9@3 600,34@2 70,80@2 "
                 "9,520@3 70,9@2 400,40@2",
        .stacks = "0,5@2 1@3 2:17:3@11 3,16@5 16,3@5 3,8@5 8,3@5 4@9 31:33:1@5 20,70@4 100@7 "
                  "256:257:1,70@3 "
                  "1100,35@3 2100,40@40 2@70001",
        .huge = "1100,700",
        .matrices = "rank3 dependent zeros triangular graded tiny huge",
        .random_limit = 400,
        FACTOR_DESCRIPTION,
    };
    return tester_main(&t, argc, argv);
}
