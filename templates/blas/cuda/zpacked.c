/* When a product is packed, and how it is cut into launches.
 * @precisions normal z -> s d c */
#include "blas/cuda/zpacked.h"

#include "cuda/context.h"
#include "tuning.h"

enum { PARTS = MAGMA_Z_IS_COMPLEX ? 2 : 1, IS_DOUBLE = DBL_MANT_DIG > 32 };
static const mb_zpacked_shape shape = MB_PACKED_SHAPE(PARTS);

/* In real terms. With fewer, the truncation on the FP16 tensor cores would outweigh float's own
 * error. */
enum { LEAST_TERMS = 256 };
/* Packing a real number takes as long as is saved on this many real terms. */
enum { TERMS_PER_PACKING = IS_DOUBLE ? 600 : 100 };

static int64_t terms_of(const mb_zmatmul_args *p)
{
    return mb_transposes(p->transa) ? p->A.m : p->A.n;
}

static int64_t tiles_of(mb_zmatrix C)
{
    return mb_ceildiv(C.m, shape.rows) * mb_ceildiv(C.n, shape.columns);
}

static int64_t members_of(const mb_call *call, const mb_zmatmul_args *p)
{
    return mb_max(p->C.stack.count, call->chunk_members);
}

bool mb_zpacked_fits(const mb_call *call)
{
    const mb_device *device = mb_cuda_device(call->queue->device);
    return device->arch == 900 && device->code_arch == 900;
}

/* Whether it pays for the launches, given enough tiles. */
static bool saves_time(const mb_call *call, const mb_zmatmul_args *p)
{
    if ((IS_DOUBLE && !call->packs_doubles) || !mb_zpacked_fits(call))
        return false;
    const double m = (double)p->C.m, n = (double)(PARTS * p->C.n),
                 k = (double)(PARTS * terms_of(p)),
                 saved = (double)members_of(call, p) * k * (m * n - TERMS_PER_PACKING * (m + n));
    const int least = mb_tuned(MB_PACKED_M, mb_call_arch(call));
    return least == 0 || (k >= LEAST_TERMS && saved >= 1e6 * least);
}

static int64_t least_tiles(const mb_call *call)
{
    return mb_tuned(MB_PACKED_M, mb_call_arch(call)) == 0
               ? 0
               : mb_cuda_queue_device(call->queue)->multiprocessors * (IS_DOUBLE ? 6 : 1) / 3;
}

/* The parts' sums take at most half as much memory as the larger factor. */
int64_t mb_zpacked_parts(const mb_call *call, const mb_zmatmul_args *p)
{
    const int64_t tiles = tiles_of(p->C), room = mb_cuda_queue_device(call->queue)->multiprocessors,
                  parts = mb_min(room / tiles, terms_of(p) / mb_max(LEAST_TERMS / PARTS,
                                                                    2 * mb_min(p->C.m, p->C.n)));
    return tiles * parts >= least_tiles(call) && !IS_DOUBLE && members_of(call, p) == 1 &&
                   saves_time(call, p)
               ? mb_max(1, parts)
               : 1;
}

/* The product for `count` rows of C from `first` on, or else for those columns. */
static mb_zpacked_args part_of(mb_zpacked_args p, bool of_rows, int64_t first, int64_t count)
{
    mb_zmatrix *const factor = of_rows ? &p.of.A : &p.of.B;
    const bool transposed = mb_transposes(of_rows ? p.of.transa : p.of.transb);
    *factor = mb_zmatrix_lines(*factor, of_rows != transposed, first, count);
    p.of.C = mb_zmatrix_lines(p.of.C, of_rows, first, count);
    p.diagonal += of_rows ? -first : first;
    return p;
}

static mb_zpacked_args members_from(mb_zpacked_args p, int64_t first, int64_t count)
{
    const mb_chunk chunk = {first, count, false};
    p.of.A = mb_zmatrix_chunk(p.of.A, chunk);
    p.of.B = mb_zmatrix_chunk(p.of.B, chunk);
    p.of.C = mb_zmatrix_chunk(p.of.C, chunk);
    return p;
}

/* The elements of scratch memory for each term. */
static int64_t packed_lines(mb_zmatrix C)
{
    return IS_DOUBLE ? (C.m + C.n) * (PARTS + 1) / 2 : C.m + PARTS * C.n;
}

/* Halves C until the packed factors have about so many elements at `most`. That does not change the
 * bits. */
static void run_within_memory(mb_call *call, mb_zpacked_args p, int64_t most)
{
    const mb_zmatrix C = p.of.C;
    const int64_t members = C.stack.count;
    const bool of_rows = C.m >= PARTS * C.n;
    const int64_t tile = of_rows ? shape.rows : shape.columns, all = of_rows ? C.m : C.n,
                  half = mb_roundup(all / 2, tile);
    if (members * packed_lines(C) * terms_of(&p.of) <= most || (members == 1 && all <= tile)) {
        mb_zpacked_run(call, &p);
    } else if (members > 1) {
        run_within_memory(call, members_from(p, 0, (members + 1) / 2), most);
        run_within_memory(call, members_from(p, (members + 1) / 2, members / 2), most);
    } else {
        run_within_memory(call, part_of(p, of_rows, 0, half), most);
        run_within_memory(call, part_of(p, of_rows, half, all - half), most);
    }
}

/* What a launch may pack. */
typedef struct {
    int64_t terms, elements;
} launch_size;

/* Scratch memory stays a third of the largest operand, so that solvers keep their bounds, unless
 * the launches would then be too short. */
static launch_size launch_size_of(const mb_call *call, const mb_zmatmul_args *p, int64_t members)
{
    enum { SHORTEST = 512 / (IS_DOUBLE ? 1 : PARTS), SMALLEST_KB = 4096 };
    const mb_zmatrix C = p->C;
    const int64_t k = terms_of(p), third = mb_max(C.m * C.n, k * mb_max(C.m, C.n)) / 3,
                  longest = mb_min(mb_max(third / packed_lines(C), SHORTEST), MB_PACKED_MOST_TERMS),
                  steps = mb_ceildiv(k, shape.terms),
                  length =
                      shape.terms * mb_ceildiv(steps, mb_ceildiv(steps, longest / shape.terms));
    const int64_t in_kb = 1024 / sizeof *C.data,
                  wanted = mb_max(mb_max(members * third, packed_lines(C) * length),
                                  SMALLEST_KB * in_kb);
    return (launch_size){length,
                         mb_min(wanted, mb_tuned(MB_PACKED_KB, mb_call_arch(call)) * in_kb)};
}

static void run(mb_call *call, const mb_zpacked_args *all)
{
    const launch_size size = launch_size_of(call, &all->of, all->of.C.stack.count);
    for (int64_t first = 0, k = terms_of(&all->of); first < k; first += size.terms) {
        const int64_t count = mb_min(size.terms, k - first);
        mb_zpacked_args p = *all;
        p.of.A = mb_zmatrix_lines(p.of.A, mb_transposes(p.of.transa), first, count);
        p.of.B = mb_zmatrix_lines(p.of.B, !mb_transposes(p.of.transb), first, count);
        p.of.beta = first == 0 ? p.of.beta : MAGMA_Z_ONE;
        run_within_memory(call, p, size.elements);
    }
}

/* Of as many members as a launch has room for. */
static int64_t tiles_at_once(const mb_call *call, const mb_zmatmul_args *p)
{
    const int64_t members = members_of(call, p);
    const launch_size size = launch_size_of(call, p, members);
    return tiles_of(p->C) *
           mb_min(members, mb_max(1, size.elements / (packed_lines(p->C) * size.terms)));
}

bool mb_zpacked_try(mb_call *call, const mb_zpacked_args *p)
{
    const bool is_half = p->uplo != MagmaFull && p->of.C.m == p->of.C.n;
    if (!saves_time(call, &p->of) ||
        tiles_at_once(call, &p->of) / (is_half ? 2 : 1) < least_tiles(call))
        return false;
    run(call, p);
    return true;
}
