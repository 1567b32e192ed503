// Jacobi's method for a few small matrices, in one launch, where divide and conquer takes several.
// A block has a member. It computes in double, and sweeps until nothing is left off the diagonal.
//
// The columns stand in pairs, and so do the rows. A step rotates every pair, and then all but one
// column move on by a place, as in a round-robin tournament. A sweep brings them back. An odd order
// gets a last column of zeros, which no rotation touches.
// @precisions normal z -> s d c
#include "eigen/zheevd.h"

#include "cuda/rotation.cuh"
#include "cuda/thread_group.cuh"
#include "cuda/wide.cuh"
#include "spectral/zscaling.h"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Wide = Widened<T>;

// About ten are enough. This only keeps a fault from hanging the card.
constexpr int MOST_SWEEPS = 200;

// Kahan's summation: `lost` carries what rounding has taken from the earlier sums.
__device__ inline double add_compensated(double sum, double term, double &lost)
{
    const double corrected = term + lost, result = sum + corrected;
    lost = corrected - (result - sum);
    return result;
}

// A thread has the 2 x 2 elements of a pair of rows and a pair of columns, of A and of the vectors
// Z. A moves through shared memory. Z's rows stay, so its columns move between neighbouring lanes.
template <int PLACES>
class Jacobi
{
  public:
    // A pair p has the places p and PAIRS + p.
    static constexpr int PAIRS = PLACES / 2, THREADS = PAIRS * PAIRS;
    using Square = Wide[PLACES][PLACES];

    __device__ Jacobi(int n, Square (&squares)[2]) : n(n), A(squares[0]), next(squares[1]) {}

    // Scales A, as spectral/zscaling.h does. Returns the size of its largest element.
    __device__ int load(const mb_zscaling &s)
    {
        __shared__ int of_warps[THREADS / WARP];
        const int thread = int(threadIdx.x);
        const bool has_corner = mb_zscaling_has_corner(&s);
        T own[2][2];
        int largest = MB_SIZE_OF_ZERO;
        each_element([&](int r, int c, int i, int j) {
            const bool is_stored = s.uplo == MagmaLower ? i >= j : i <= j;
            const T stored =
                i < n && j < n ? s.A.data[is_stored ? i + j * s.A.ld : j + i * s.A.ld] : T{};
            own[r][c] = conj_if(!is_stored, stored);
            largest = max(largest, mb_zscaling_size(own[r][c], i == j));
        });
        largest = mb_group_largest({thread % WARP, WARP}, largest);
        if (thread % WARP == 0)
            of_warps[thread / WARP] = largest;
        __syncthreads();
        for (unsigned warp = 0; warp < blockDim.x / WARP; warp++)
            largest = max(largest, of_warps[warp]);
        exponents[0] = exponents[1] = mb_zscaling_exponent(0, largest, largest);
        if (!has_corner) {
            if (thread < n)
                mb_zscaling_keep(&s, thread, mb_zscaling_measure(&s, thread, {0, 1}));
            __syncthreads();
            if (thread == 0)
                mb_zscaling_find_blocks(&s, largest, {0, 1});
            __syncthreads();
            each_element(
                [&](int, int c, int, int j) { exponents[c] = s.exponents[min(j, n - 1)]; });
        }
        each_element([&](int r, int c, int i, int j) {
            A[r * PAIRS + down][c * PAIRS + across] = widened(
                mb_zscaling_times(own[r][c], mb_zscaling_factor_for(exponents[c], -1), i == j));
            Z[r][c] = widened(i == j ? MAGMA_Z_ONE : MAGMA_Z_ZERO);
        });
        __syncthreads();
        return largest;
    }

    // Returns whether it has converged. An element whose square is `negligible` counts as zero.
    __device__ bool diagonalize(double negligible)
    {
        for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
            bool has_work = false;
            each_element([&](int r, int c, int i, int j) {
                has_work |= i != j && i < n && j < n &&
                            add_square(A[r * PAIRS + down][c * PAIRS + across], 0) > negligible;
            });
            if (!__syncthreads_or(has_work))
                return true;
            for (int step = 1; step < 2 * pairs; step++)
                rotate(negligible);
        }
        return false;
    }

    // In ascending order, or all NaN. `vectors` may be NULL.
    __device__ void store(bool is_solved, magma_zreal_t *values, T *vectors, int64_t ld) const
    {
        __shared__ double unscaled[PLACES];
        each_element([&](int r, int c, int i, int j) {
            const mb_zscaling_factor factor = mb_zscaling_factor_for(exponents[c], 1);
            const double value = real(A[r * PAIRS + down][c * PAIRS + across]);
            if (i == j && i < n)
                unscaled[j] = is_solved ? value * factor.half * factor.rest : NAN;
        });
        __syncthreads();
        int ranks[2] = {};
        each_element([&](int r, int c, int i, int j) {
            if (i >= n || j >= n)
                return;
            for (int other = 0; other < n && r == 0; other++)
                ranks[c] +=
                    other < j ? !(unscaled[other] > unscaled[j]) : unscaled[other] < unscaled[j];
            if (i == 0)
                values[ranks[c]] = magma_zreal_t(unscaled[j]);
            if (vectors)
                vectors[i + ranks[c] * ld] = converted<T>(Z[r][c]);
        });
    }

  private:
    const int n, pairs = (n + 1) / 2;
    const int down = int(threadIdx.x) / PAIRS, across = int(threadIdx.x) % PAIRS;
    const bool has_elements = down < pairs && across < pairs;
    Wide (*A)[PLACES], (*next)[PLACES];
    Wide Z[2][2] = {};
    double lost[2] = {};   // by the diagonal elements of its columns
    int exponents[2] = {}; // of their units, between sweeps

    // Calls visit(row of the 2 x 2, its column, row of the matrix, its column), between sweeps.
    template <class Visit>
    __device__ void each_element(Visit visit) const
    {
#pragma unroll
        for (int r = 0; r < 2; r++)
#pragma unroll
            for (int c = 0; c < 2; c++)
                visit(r, c, down < pairs ? r * pairs + down : n,
                      across < pairs ? c * pairs + across : n);
    }

    // The first indices of the pairs move up and the second down, and they turn at the ends.
    __device__ int next_place(int pair, int side) const
    {
        if (pairs == 1 || (pair == 0 && side == 0))
            return side * PAIRS;
        if (side == 0)
            return pair + 1 < pairs ? pair + 1 : PAIRS + pair;
        return pair == 0 ? 1 : PAIRS + pair - 1;
    }

    template <class Number>
    __device__ void move_columns(Number &first, Number &second) const
    {
        const int lane = int(threadIdx.x) % WARP;
        const Number from_below = shuffle(across == 0 ? second : first, max(lane - 1, 0)),
                     from_above = shuffle(second, min(lane + 1, WARP - 1));
        if (pairs == 1)
            return;
        second = across + 1 < pairs ? from_above : first;
        first = across == 0 ? first : from_below;
    }

    __device__ void rotate(double negligible)
    {
        const double a = real(A[across][across]), d = real(A[PAIRS + across][PAIRS + across]);
        double shift = 0;
        const Rotation<Wide> right =
            across < pairs ? rotation_for(a, A[across][PAIRS + across], d, negligible, shift)
                           : Rotation<Wide>{};
        const Rotation<Wide> left = {shuffle(right.versine, down), conj(shuffle(right.sine, down))};
        const double diagonal[2] = {add_compensated(a, -shift, lost[0]),
                                    add_compensated(d, shift, lost[1])};
        if (has_elements) {
            Wide own[2][2];
            each_element([&](int r, int c, int, int) {
                own[r][c] = A[r * PAIRS + down][c * PAIRS + across];
            });
            right.apply(own[0][0], own[0][1]);
            right.apply(own[1][0], own[1][1]);
            left.apply(own[0][0], own[1][0]);
            left.apply(own[0][1], own[1][1]);
            each_element([&](int r, int c, int, int) {
                next[next_place(down, r)][next_place(across, c)] =
                    down == across ? from_real<Wide>(r == c ? diagonal[r] : 0) : own[r][c];
            });
        }
        move_columns(lost[0], lost[1]);
#pragma unroll
        for (auto &row : Z) {
            right.apply(row[0], row[1]);
            move_columns(row[0], row[1]);
        }
        Wide(*const done)[PLACES] = A;
        A = next;
        next = done;
        __syncthreads();
    }
};

template <int PLACES>
__global__ __launch_bounds__(Jacobi<PLACES>::THREADS) void zheevd_jacobi_kernel(mb_zheevd_args a)
{
    __shared__ typename Jacobi<PLACES>::Square squares[2];
    __shared__ int exponents[PLACES], ends[PLACES];
    const int64_t member = blockIdx.x;
    Jacobi<PLACES> jacobi(int(a.A.n), squares);
    await_inputs();
    const mb_zmatrix A = mb_zmatrix_alone(a.A, member);
    const int largest = jacobi.load({a.uplo, A, 0, {}, exponents, ends, nullptr});
    // A quarter of an ulp, since a column can neglect that in each element.
    const bool is_solved =
        largest < MB_NOT_FINITE && jacobi.diagonalize(mb_zscaling_negligible(largest) / 16);
    jacobi.store(is_solved, mb_dvector_member(a.w, member), a.jobz == MagmaVec ? A.data : nullptr,
                 A.ld);
    if (threadIdx.x == 0)
        a.info[member] = !is_solved;
    if (threadIdx.x == 0 && a.found)
        a.found[member] = magma_int_t(a.A.n);
}

template <int PLACES>
void run(mb_call *call, const mb_zheevd_args *a)
{
    const int64_t threads = mb_roundup(mb_ceildiv(a->A.n, 2) * Jacobi<PLACES>::PAIRS, WARP);
    launch(zheevd_jacobi_kernel<PLACES>, {unsigned(a->A.stack.count), unsigned(threads)}, call, *a);
}

constexpr int MANY_PLACES = MB_JACOBI_ORDER, FEW_PLACES = MANY_PLACES / 2;

// Jacobi's method does more work, which counts once the members fill the card. With half the
// places, a member takes about a third as long.
bool pays(const mb_call *call, int64_t n, int64_t members)
{
    const int64_t work = n * (n <= FEW_PLACES ? MANY_PLACES / 3 : MANY_PLACES) *
                         (is_complex<T> ? 3 : 1),
                  count = int64_t(mb_tuned(MB_JACOBI_COUNT, mb_call_arch(call))) *
                          mb_cuda_device(call->queue->device)->multiprocessors;
    return n > 0 && n <= MB_JACOBI_ORDER && mb_has_fast_fp64(call) &&
           members <= count * MANY_PLACES * MANY_PLACES / (132 * work);
}

} // namespace

bool mb_zheevd_jacobi_cuda(mb_call *call, const mb_zheevd_args *a)
{
    if (a->range.by_value || a->range.count < a->A.n ||
        mb_tuned(MB_STAGES, mb_call_arch(call)) != 0 ||
        !pays(call, a->A.n, mb_max(a->A.stack.count, call->chunk_members)))
        return false;
    (a->A.n <= FEW_PLACES ? run<FEW_PLACES> : run<MANY_PLACES>)(call, a);
    return true;
}
