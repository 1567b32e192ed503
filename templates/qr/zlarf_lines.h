/* Reflectors applied to one line of C at a time, for the rare line in which the usual way comes
 * near overflow. The line's products with the reflectors are formed times a power of two. A line is
 * a column of C from the left, and a row from the right. `lanes` threads can share it.
 * @precisions normal z -> s d c */
#pragma once

#include "blas/zheadroom.h"
#include "qr/zqr.h"

/* A matrix or its transpose, perhaps conjugated. */
typedef struct {
    const mb_zelement *data;
    int64_t down, across;
    bool conjugate;
} mb_zlarf_factor;

/* Each line c becomes c - U S U^H c, for an S of order k. */
typedef struct {
    mb_zelement *data;
    int64_t length, count, inc, ld; /* element i of line j is at i * inc + j * ld */
    mb_zlarf_factor U, S;
    int64_t k;
    bool unit_first;      /* as in mb_zlarf_args */
    magma_zreal_t shrink; /* mb_zheadroom_shrink of the length */
} mb_zlarf_lines;

/* For I - V S V^H. From the right, the transposes of the rows meet its transpose. */
static inline mb_zlarf_lines mb_zlarf_lines_of(magma_side_t side, mb_zlarf_factor V,
                                               mb_zlarf_factor S, int64_t k, mb_zmatrix C)
{
    const mb_zlarf_factor conjugated = {V.data, V.down, V.across, !V.conjugate},
                          transposed = {S.data, S.across, S.down, S.conjugate};
    const mb_zlarf_lines columns = {C.data, C.m, C.n, 1, C.ld, V, S, k, false, 0},
                         rows = {C.data, C.n, C.m, C.ld, 1, conjugated, transposed, k, false, 0};
    mb_zlarf_lines lines = side == MagmaLeft ? columns : rows;
    lines.shrink = mb_zheadroom_shrink(lines.length);
    return lines;
}

static inline mb_zlarf_lines mb_zlarf_lines_of_one(const mb_zlarf_args *a)
{
    const mb_zlarf_factor v = {a->v.data, a->v.inc, 0, false},
                          tau = {a->tau.data, 0, 0, a->conjugate_tau};
    mb_zlarf_lines lines = mb_zlarf_lines_of(a->side, v, tau, 1, a->C);
    lines.unit_first = a->unit_first;
    return lines;
}

/* For an element of S U^H c. It holds for NaN, which an overflow can leave. */
MAGMA_INLINE bool mb_zlarf_is_large(magmaDoubleComplex weight)
{
    return !(MAGMA_Z_ABS1(weight) <= mb_zheadroom_large());
}

MAGMA_INLINE magmaDoubleComplex mb_zlarf_factor_at(mb_zlarf_factor F, int64_t i, int64_t j)
{
    const magmaDoubleComplex a = F.data[i * F.down + j * F.across];
    return F.conjugate ? MAGMA_Z_CONJ(a) : a;
}

MAGMA_INLINE magmaDoubleComplex mb_zlarf_lines_u(const mb_zlarf_lines *p, int64_t i, int64_t l)
{
    return i == 0 && p->unit_first ? MAGMA_Z_ONE : mb_zlarf_factor_at(p->U, i, l);
}

/* A reflector's tau is about 1 / |v|^2, and a v that is far from length 1 needs more room. */
MAGMA_INLINE magma_zreal_t mb_zlarf_lines_scale(const mb_zlarf_lines *p)
{
    magma_zreal_t spread = 1, scale = p->shrink;
    MB_RARE_LOOP
    for (int64_t l = 0; l < p->k; l++) {
        const magma_zreal_t size = MAGMA_Z_ABS1(mb_zlarf_factor_at(p->S, l, l));
        if (size > spread || (size > 0 && size * spread < 1))
            spread = size > 1 ? size : 1 / size;
    }
    for (; spread > 4 && scale > DBL_MIN; spread /= 4)
        scale /= 2;
    return scale;
}

/* The lane's share of element l of U^H c scale. Summing in runs keeps the rounding low. */
MAGMA_INLINE magmaDoubleComplex mb_zlarf_lines_dot(const mb_zlarf_lines *p, int64_t line, int64_t l,
                                                   magma_zreal_t scale, int lane, int lanes)
{
    const mb_zelement *c = p->data + line * p->ld;
    magmaDoubleComplex total = MAGMA_Z_ZERO;
    for (int64_t i = lane; i < p->length;) {
        magmaDoubleComplex sum = MAGMA_Z_ZERO;
        MB_RARE_LOOP
        for (int run = 0; run < 128 && i < p->length; run++, i += lanes)
            sum = MAGMA_Z_ADD(sum, MAGMA_Z_MUL(MAGMA_Z_CONJ(mb_zlarf_lines_u(p, i, l)),
                                               mb_zheadroom_times(c[i * p->inc], scale)));
        total = MAGMA_Z_ADD(total, sum);
    }
    return total;
}

/* Element l of S times those products. */
MAGMA_INLINE magmaDoubleComplex mb_zlarf_lines_weight(const mb_zlarf_lines *p, int64_t l,
                                                      const mb_zelement *dots, int64_t inc)
{
    magmaDoubleComplex sum = MAGMA_Z_ZERO;
    for (int64_t j = 0; j < p->k; j++)
        sum = MAGMA_Z_ADD(sum, MAGMA_Z_MUL(mb_zlarf_factor_at(p->S, l, j), dots[j * inc]));
    return sum;
}

/* c -= U weights / scale. An element is scaled only if what it loses does not fit. */
MAGMA_INLINE void mb_zlarf_lines_subtract(const mb_zlarf_lines *p, int64_t line,
                                          const mb_zelement *weights, int64_t inc,
                                          magma_zreal_t scale, int lane, int lanes)
{
    const magma_zreal_t inverse = 1 / scale;
    MB_RARE_LOOP
    for (int64_t i = lane; i < p->length; i += lanes) {
        mb_zelement *c = p->data + line * p->ld + i * p->inc;
        magmaDoubleComplex loss = MAGMA_Z_ZERO;
        for (int64_t l = 0; l < p->k; l++)
            loss = MAGMA_Z_ADD(loss, MAGMA_Z_MUL(mb_zlarf_lines_u(p, i, l), weights[l * inc]));
        *c = MAGMA_Z_ABS1(loss) <= DBL_MAX * scale
                 ? MAGMA_Z_SUB(*c, mb_zheadroom_times(loss, inverse))
                 : mb_zheadroom_times(MAGMA_Z_SUB(mb_zheadroom_times(*c, scale), loss), inverse);
    }
}

/* All of that for k = 1, by one thread. */
MAGMA_INLINE void mb_zlarf_lines_reflect(const mb_zlarf_lines *p, int64_t line)
{
    const magma_zreal_t scale = mb_zlarf_lines_scale(p);
    const magmaDoubleComplex dot = mb_zlarf_lines_dot(p, line, 0, scale, 0, 1),
                             weight = mb_zlarf_lines_weight(p, 0, &dot, 0);
    mb_zlarf_lines_subtract(p, line, &weight, 0, scale, 0, 1);
}

/* X has a row of weights for each line. This finishes the lines that have a large one, and sets
 * their rows to zero. W is like X, and is overwritten. */
typedef void mb_zlarfb_large_t(mb_call *call, const mb_zlarf_lines *lines, mb_zmatrix W,
                               mb_zmatrix X);
MAGMA_EXTERN mb_zlarfb_large_t mb_zlarfb_large_cuda;
MAGMA_EXTERN mb_zlarfb_large_t mb_zlarfb_large_host;
