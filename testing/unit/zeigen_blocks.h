/* Seeded Hermitian matrices that are block diagonal, with blocks and rows at very different scales,
 * and the paths that the eigensolvers can take.
 * @precisions normal z -> s d c */
#pragma once

#include "driver/case.h"
#include "driver/harness.h"
#include "tuning.h"
#include "unit/zsolved.h"

enum { LARGEST_ORDER = 140, MOST_MEMBERS = 3 };

typedef struct {
    const char *name;
    int n, members;
    int stages;      /* 0 for Jacobi's method */
    bool has_panels; /* of hetrd, and halves of hegst */
    bool is_for_host;
} path;

static const path paths[] = {
    {"one base", 19, 1, 1, .is_for_host = true},
    {"one stage", 70, 1, 1, .is_for_host = true},
    {"panels", 37, 1, 1, .has_panels = true, .is_for_host = true},
    {"several levels", LARGEST_ORDER, 1, 1, .is_for_host = true},
    {"two stages", 75, 1, 2, .has_panels = false},
    {"Jacobi", 31, 1, 0, .has_panels = false},
    {"Jacobi on a stack", 10, MOST_MEMBERS, 0, .has_panels = false},
    {"a small stack", 7, MOST_MEMBERS, 1, .is_for_host = true},
    {"a stack", 37, 2, 1, .has_panels = true},
};
enum { PATHS = sizeof paths / sizeof *paths };

/* Sets the knobs. Returns whether the path is one of this back end's. */
static inline bool take_path(const path *p, magma_queue_t queue)
{
    mb_knob_set(MB_STAGES, p->stages);
    mb_knob_set(MB_JACOBI_COUNT, 999);
    mb_knob_set(MB_HETRD_TAIL_N, p->has_panels ? 9 : -1);
    mb_knob_set(MB_HETRD_PANEL, p->has_panels ? 8 : -1);
    mb_knob_set(MB_HEGST_BLOCK, p->has_panels ? 12 : -1);
    return on_gpu(queue) ? !is_emulated() || p->n < LARGEST_ORDER : p->is_for_host;
}

static inline wide widen(magmaDoubleComplex a)
{
    return WIDE(MAGMA_Z_REAL(a), MAGMA_Z_IMAG(a));
}

static inline wide times_power(wide a, int exponent)
{
    return a * ldexpl(1, exponent);
}

static inline magmaDoubleComplex narrow(wide a)
{
    return V(creall(a), cimagl(a));
}

/* From `low` to `high`. */
static inline int draw(uint64_t *seed, int low, int high)
{
    return low + (int)(scramble(++*seed) % (uint64_t)(high - low + 1));
}

/* Gives each row the first row of its block: a pad first, last or in the middle, a run of pads,
 * several blocks, or one. */
enum { LAYOUTS = 6, ONE_BLOCK = LAYOUTS - 1 };
static inline void lay_out(int layout, int n, uint64_t *seed, int *block)
{
    const int middle = draw(seed, 2, n - 3);
    for (int i = 0; i < n; i++) {
        const bool starts[LAYOUTS] = {i == 1,
                                      i == n - 1,
                                      i == middle || i == middle + 1,
                                      i >= middle,
                                      draw(seed, 0, n / 5) == 0,
                                      false};
        block[i] = i == 0 || starts[layout] ? i : block[i - 1];
    }
}

/* Its elements are below 1, and have so few bits that they are exact far below the normal range.
 * Some are zero, so that a block's columns do not all reach its end. */
static inline void fill_blocks(int n, const int *block, int diagonals, uint64_t *seed, wide *H)
{
    for (int j = 0; j < n; j++)
        for (int i = j; i < n; i++) {
            const bool exists =
                block[i] == block[j] && i - j <= diagonals && (i - j <= 1 || draw(seed, 0, 3) > 0);
            const int re = 2 * draw(seed, -128, 127) + 1,
                      im = MAGMA_Z_IS_COMPLEX && i > j ? draw(seed, -255, 255) : 0;
            H[i + j * n] = exists ? WIDE(re, im) / 256 : 0;
            H[j + i * n] = conjl(H[i + j * n]);
        }
}

/* A positive definite matrix of the same blocks, whose eigenvalues are near 1. */
static inline void fill_definite(int n, const int *block, uint64_t *seed, wide *S)
{
    fill_blocks(n, block, n, seed, S);
    for (int i = 0; i < n * n; i++)
        S[i] = i % (n + 1) ? times_power(S[i], -2 + unit_norm_exponent(n)) : 1;
}
