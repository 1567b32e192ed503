/* What the testers of the three forms of larf share.
 * @precisions normal z -> s d c */
#pragma once

#include "host/blas.h"
#include "zreflector_case.h"

enum { C, V, TAU };

static void prepare_reflection(test_case *c, bool step_of_qr)
{
    if (step_of_qr)
        c->side = MagmaLeft;
    const int64_t order = c->side == MagmaLeft ? c->m : c->n;
    add_matrix(c, "C", element, c->m, c->n, MagmaFull, READ | WRITTEN);
    add_vector(c, "v", element, order, step_of_qr ? 1 : c->incx, READ | FACTOR);
    /* Peers do read v[0]. */
    if (step_of_qr)
        c->operands[V].pattern.reflectors =
            (reflector_layout){MagmaForward, MagmaRowwise, 1, .is_explicit = c->timed};
    add_taus(c, &c->operands[V]);
    if (c->timed)
        add_vector(c, "peer work", element, mb_max(c->m, c->n) + 1, 1, WRITTEN | WORKSPACE);
    const double elements = (double)c->m * (double)c->n;
    set_cost(c, 2 * elements, 2 * elements);
}

static double reflection_error(const test_case *c)
{
    const operand *op = c->operands;
    return larf_error(c->side, op[V].pattern.reflectors.direct, &op[V], &op[TAU], &op[C]);
}

static magmaDoubleComplex minus_tau(const test_case *c)
{
    return SCALAR(MAGMA_Z_MAKE, -before(&c->operands[TAU], 0, 0));
}

/* The peers form w = C^H v or C v, and then add a matrix of rank one. */
#define V32 PTR(V), (int)c->operands[V].inc
#define W32 PTR(c->count - 1), 1
#define SIZES32 (int)c->m, (int)c->n

static void cublas(const test_case *c)
{
#ifdef MAGMA_HAVE_CUDA
    const magmaDoubleComplex one = MAGMA_Z_ONE, zero = MAGMA_Z_ZERO, scale = minus_tau(c);
    const bool left = c->side == MagmaLeft;
#endif
    CUBLAS_PEER(c, cublasZgemv(c->queue->cublas, left ? CUBLAS_OP_C : CUBLAS_OP_N, SIZES32, &one,
                               MATRIX32(C), V32, &zero, W32));
    CUBLAS_PEER(c, left ? cublasZgerc(c->queue->cublas, SIZES32, &scale, V32, W32, MATRIX32(C))
                        : cublasZgerc(c->queue->cublas, SIZES32, &scale, W32, V32, MATRIX32(C)));
}

static void openblas(const test_case *c)
{
    const magmaDoubleComplex one = MAGMA_Z_ONE, zero = MAGMA_Z_ZERO, scale = minus_tau(c);
    cblas_zgemv(CblasColMajor, c->side == MagmaLeft ? CblasConjTrans : CblasNoTrans, SIZES32,
                MB_BLAS_SCALAR(one), MATRIX32(C), V32, MB_BLAS_SCALAR(zero), W32);
    if (c->side == MagmaLeft)
        cblas_zgerc(CblasColMajor, SIZES32, MB_BLAS_SCALAR(scale), V32, W32, MATRIX32(C));
    else
        cblas_zgerc(CblasColMajor, SIZES32, MB_BLAS_SCALAR(scale), W32, V32, MATRIX32(C));
}

/* A kernel that keeps a column or row on chip changes at powers of two. */
static void reflection_thresholds(shape_list *list, int device)
{
    (void)device;
    for (int64_t edge = 2048; edge <= 32768; edge *= 2)
        for (int64_t size = edge - 1; size <= edge + 1; size++)
            add_shape(list, size, edge <= 8192 ? 140 : 40, 0);
    /* Around the longest columns that 132 multiprocessors keep on chip. */
    add_shape(list, 1081344, 3, 0);
    add_shape(list, 1081345, 3, 0);
    add_shape(list, 2162689, 2, 0);
    add_shape(list, 300000, 9, 0);
    add_shape(list, 64, 26214, 0);
    add_shape(list, 3, 100003, 0);
    add_shape(list, 4096, 1100, 0);
    add_shape(list, 30000, 700, 0);
}

#define REFLECTION_DESCRIPTION                                                                     \
    .type = ELEMENT_TYPE(magmaDoubleComplex), .dimensions = 2, .default_version = 1,               \
    .peers = {{"cuBLAS", cublas, CUBLAS},                                                          \
              {"cuBLAS atomics", cublas, CUBLAS_ATOMICS},                                          \
              {"OpenBLAS", openblas, OPENBLAS}},                                                   \
    .copy_limit = true, .error = reflection_error,                                                 \
    .edges =                                                                                       \
        "0,5 5,0 1,300 300,1 40,17:19:1 127:129:1,33 255:257:1,129 511:513:1,67 1023:1025:1,40 "   \
        "33,63:65:1 33,127:129:1 70,255:257:1 9,1023:1025:1",                                      \
    .tunings = "larf_ring_pieces=0:999,larf_row_length=0:9999999",                                 \
    .thresholds = reflection_thresholds, .paths = "77,50 20,3000 700,300 9000,24 70000,5",         \
    .short_paths = "77,50 20,2000 9000,5",                                                         \
    .brief = "9,300 77,50 9000,5 20,2000 700,20 9000,5 1 300,9", .matrices = "triangular",         \
    .random_limit = 700
