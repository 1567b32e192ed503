// @precisions normal z -> s d c
#include "qr/zgeqr2.h"

#include "blas/zblas.h"
#include "blas/zheadroom.h"
#include "cuda/cluster_reduce.cuh"
#include "cuda/reflector.cuh"
#include "cuda/team_reduce.cuh"
#include "tuning.h"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int WARPS = 8, THREADS = WARPS * WARP, PARTS = sizeof(T) / sizeof(Real);
constexpr int WIDE_PANEL = 32, NARROW_PANEL = 8;
// The elements that a thread keeps in registers.
constexpr int HELD = sizeof(T) == 16 ? 32 : 64;
// One to scale the columns, and up to three for each column.
constexpr int MOST_ROUNDS = 1 + 3 * WIDE_PANEL;

using InCluster = ClusterReduction<Real, WIDE_PANEL * PARTS>;

struct Arguments : mb_zgeqr2_args {
    Real shrink;         // for column_scale()
    const int *is_found; // NULL, or whether the Gram matrix has given the factors
};

// A block's rows of the panel, in registers. Warp w has the columns w, w + 8, ..., one in each of
// its SLOTS, and a lane has every 32nd row. So a product of two columns needs only shuffles, and
// the column that is being eliminated goes from its warp to the others through shared memory.
//
// One sum over the team does for a whole step: the products of x with every column give its norm,
// the update of the columns to its right, and V^H V to its left. Where these could overflow or
// underflow, x is brought to size 1, which takes two more sums.
//
// A panel too tall for all the card's registers is not RESIDENT: it is taken in chunks, which are
// reloaded in each pass.
template <int SLOTS, int ROWS, bool RESIDENT>
class Panel
{
  public:
    static constexpr int WIDTH = SLOTS * WARPS, HEIGHT = ROWS * WARP;

    struct Shared {
        T x[2][HEIGHT];
        // The team's sums, then block 0's row.
        alignas(uint4) T products[WIDTH];
        T pivot_row[WIDTH];
        Real sizes[WIDTH];
        Real noise[WIDTH]; // a scaled column with no more squares than this counts as zero
        Real safe[WIDTH];  // safe_squares() of the largest column, since x meets them all
    };

    __device__ Panel(const Arguments &args, Team team, bool is_cluster, Shared &shared)
        : p(args), team(team), is_cluster(is_cluster), shared(shared)
    {
    }

    __device__ void factor()
    {
        scale_columns();
        factor_from<0>();
        write_results();
    }

  private:
    const Arguments &p;
    Team team;
    const bool is_cluster;
    Shared &shared;
    const int n = int(p.A.n);
    const int lane = int(threadIdx.x) % WARP, warp = shuffle(int(threadIdx.x) / WARP, 0);
    int turn = 0; // which x is in use
    T a[SLOTS][ROWS];

    __device__ int column(int slot) const
    {
        return slot * WARPS + warp;
    }

    template <bool FROM_FIRST = false, class Combine>
    __device__ void combine(Real *values, int count, Combine how)
    {
        if (WIDTH == WIDE_PANEL && is_cluster)
            InCluster::combine<THREADS, FROM_FIRST>(team, values, count, how);
        else
            combine_in_team<THREADS, FROM_FIRST>(team, int(blockIdx.x), values, count, how);
    }

    // Calls visit(element, slot, row within the chunk, whether it is in the panel).
    template <class Visit>
    __device__ void each_element(int64_t top, Visit visit)
    {
        const int rows = int(mb_min(p.A.m - top, HEIGHT));
#pragma unroll
        for (int s = 0; s < SLOTS; s++)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                visit(a[s][r], s, r * WARP + lane, column(s) < n && r * WARP + lane < rows);
    }

    __device__ void load(int64_t top)
    {
        each_element(top, [&](T &element, int s, int i, bool exists) {
            element = exists ? (p.A.data + top + column(s) * p.A.ld)[i] : T{};
        });
    }

    // Runs body(top) on each of the block's chunks. The body changes the columns from
    // `first_changed`.
    template <class Body>
    __device__ void each_chunk(int first_changed, Body body)
    {
        const int64_t first = int64_t(blockIdx.x) * HEIGHT;
        if constexpr (RESIDENT)
            body(first);
        else
            for (int64_t top = first; top < p.A.m; top += int64_t(team.size) * HEIGHT) {
                load(top);
                body(top);
                each_element(top, [&](const T &element, int s, int i, bool exists) {
                    if (exists && column(s) >= first_changed)
                        (p.A.data + top + column(s) * p.A.ld)[i] = element;
                });
            }
    }

    __device__ void scale_columns()
    {
        if (RESIDENT)
            load(int64_t(blockIdx.x) * HEIGHT);
        Real sizes[SLOTS] = {};
        each_chunk(WIDTH, [&](int64_t top) {
            each_element(top, [&](const T &element, int s, int, bool) {
                sizes[s] = fmax(sizes[s], largest_part(element));
            });
        });
#pragma unroll
        for (int s = 0; s < SLOTS; s++)
            if (const Real size = combine_lanes(WARP, sizes[s], Larger{}); lane == 0)
                shared.sizes[column(s)] = size;
        combine(shared.sizes, WIDTH, Larger{});
        const Real safe = safe_squares(combine_lanes(WARP, shared.sizes[lane % WIDTH], Larger{}));
#pragma unroll
        for (int s = 0; s < SLOTS; s++) {
            sizes[s] = column_scale(shared.sizes[column(s)], p.shrink);
            if (lane == 0) {
                shared.noise[column(s)] = p.negligible ? *p.negligible * sizes[s] * sizes[s] : -1;
                shared.safe[column(s)] = safe;
            }
        }
        each_chunk(0, [&](int64_t top) {
            each_element(top, [&](T &element, int s, int, bool) { element = element * sizes[s]; });
        });
    }

    // Hands the part of column j below the diagonal to every warp.
    template <int SLOT>
    __device__ void share_x(int64_t top, int j)
    {
        turn ^= 1;
        if (column(SLOT) == j)
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                shared.x[turn][r * WARP + lane] = r > 0 || top > 0 || lane > j ? a[SLOT][r] : T{};
        __syncthreads();
    }

    // Leaves x^H times each column, and row j, in shared memory.
    template <int SLOT>
    __device__ void form_products(int j)
    {
        // With one column per warp, a single chain of additions would set the pace.
        constexpr int CHAINS = SLOTS == 1 ? 4 : 1;
        T sums[CHAINS][SLOTS] = {};
        each_chunk(WIDTH, [&](int64_t top) {
            share_x<SLOT>(top, j);
#pragma unroll
            for (int r = 0; r < ROWS; r++) {
                const T x = conj(shared.x[turn][r * WARP + lane]);
#pragma unroll
                for (int s = 0; s < SLOTS; s++)
                    sums[r % CHAINS][s] = multiply_add(x, a[s][r], sums[r % CHAINS][s]);
            }
#pragma unroll
            for (int s = 0; s < SLOTS; s++)
                if (top == 0 && lane == j)
                    shared.pivot_row[column(s)] = a[s][0];
        });
#pragma unroll
        for (int chain = 1; chain < CHAINS; chain++)
            sums[0][0] = sums[0][0] + sums[chain][0];
        const T sum = sum_lanes_transposed(sums[0]);
        if (lane % (WARP / SLOTS) == 0)
            shared.products[column(lane / (WARP / SLOTS))] = sum;
        combine<true>(reinterpret_cast<Real *>(shared.products), WIDTH * PARTS, Add{});
    }

    // Brings column j, below the diagonal, to size 1, and returns the factor.
    template <int SLOT>
    __device__ Real scale_x(int j)
    {
        Real size = 0;
        each_chunk(WIDTH, [&](int64_t top) {
            each_element(top, [&](const T &element, int s, int i, bool) {
                if (s == SLOT && (i > j || top > 0))
                    size = fmax(size, largest_part(element));
            });
        });
        size = combine_lanes(WARP, size, Larger{});
        __syncthreads();
        Real *sizes = reinterpret_cast<Real *>(shared.products);
        if (lane == 0 && column(SLOT) == j)
            sizes[0] = size;
        combine(sizes, 1, Larger{});
        const Real scale = unit_scale(sizes[0]);
        each_chunk(j, [&](int64_t top) {
            each_element(top, [&](T &element, int s, int i, bool) {
                if (s == SLOT && column(s) == j && (i > j || top > 0))
                    element = element * scale;
            });
        });
        return scale;
    }

    template <int SLOT>
    __device__ void eliminate(int j)
    {
        Real scale = 1;
        bool is_scaled = false, is_noise = false;
        for (;;) {
            form_products<SLOT>(j);
            if (is_scaled) {
                // A subnormal x stays below size 1, and would make a large column overflow.
                is_noise = shared.safe[j] > 1 && real(shared.products[j]) < 1;
                break;
            }
            is_noise = real(shared.products[j]) <= shared.noise[j];
            if (is_noise || real(shared.products[j]) > shared.safe[j])
                break;
            is_scaled = true;
            scale = scale_x<SLOT>(j);
        }
        const T alpha = shared.pivot_row[j];
        const Real squares = real(shared.products[j]);
        const Reflector<T> h = is_noise    ? neglecting_reflector(alpha)
                               : is_scaled ? scaled_reflector_out_of_line(alpha, squares, scale)
                                           : plain_reflector(alpha, squares);
        const bool reports = blockIdx.x == 0 && lane == 0;
        if (reports && warp == 0)
            p.tau.data[j] = h.tau;

        // A column c to the right has conj(tau) (v^H c) v subtracted, where v = (1, factor x).
        T losses[SLOTS];
#pragma unroll
        for (int s = 0; s < SLOTS; s++) {
            const T product = multiply_add(conj(h.factor), shared.products[column(s)],
                                           shared.pivot_row[column(s)]);
            if (reports && p.V.data && column(s) < j)
                p.G.data[j + column(s) * p.G.ld] = product;
            losses[s] = conj(h.tau) * product;
        }
        each_chunk(j, [&](int64_t top) {
            if (!RESIDENT)
                share_x<SLOT>(top, j);
            const T *x = shared.x[turn] + lane;
            const bool on_diagonal = top == 0 && lane == j, above = top == 0 && lane < j;
            if (column(SLOT) == j) {
#pragma unroll
                for (int r = 1; r < ROWS; r++)
                    a[SLOT][r] = x[r * WARP] * h.factor;
                a[SLOT][0] = on_diagonal ? MAGMA_Z_MAKE(h.beta, 0)
                             : above     ? a[SLOT][0]
                                         : x[0] * h.factor;
            } else if (column(SLOT) > j) {
                subtract<SLOT, SLOT + 1>(x, on_diagonal, losses, h.factor);
            }
            subtract<SLOT + 1, SLOTS>(x, on_diagonal, losses, h.factor);
        });
    }

    template <int BEGIN, int END>
    __device__ void subtract(const T *x, bool on_diagonal, const T (&losses)[SLOTS], T factor)
    {
#pragma unroll
        for (int s = BEGIN; s < END; s++) {
            const T per_x = -(losses[s] * factor);
#pragma unroll
            for (int r = 0; r < ROWS; r++)
                a[s][r] = multiply_add(x[r * WARP], per_x, a[s][r]);
            if (on_diagonal)
                a[s][0] = a[s][0] - losses[s];
        }
    }

    // Registers can only be named by constants, so each slot has a loop of its own.
    template <int SLOT>
    __device__ void factor_from()
    {
#pragma unroll 1
        for (int j = SLOT * WARPS; j < min(n, (SLOT + 1) * WARPS); j++)
            eliminate<SLOT>(j);
        if constexpr (SLOT + 1 < SLOTS)
            factor_from<SLOT + 1>();
    }

    __device__ void write_results()
    {
        const int above = int(p.V.m - p.A.m);
        each_chunk(WIDTH, [&](int64_t top) {
            each_element(top, [&](const T &element, int s, int i, bool exists) {
                const int j = column(s);
                const bool in_r = i < WARP && top == 0 && i <= j;
                if (exists && (in_r || RESIDENT))
                    (p.A.data + top + j * p.A.ld)[i] =
                        in_r ? element * (1 / column_scale(shared.sizes[j], p.shrink)) : element;
                if (exists && p.V.data)
                    (p.V.data + above + top + j * p.V.ld)[i] =
                        in_r ? MAGMA_Z_MAKE(i == j, 0) : element;
            });
        });
        for (int j = warp; p.V.data && blockIdx.x == 0 && j < n; j += WARPS)
            for (int i = lane; i < above; i += WARP)
                p.V.data[i + j * p.V.ld] = T{};
    }
};

// The most messages that a team of this size uses.
__host__ __device__ int64_t messages_of(int size)
{
    return Team::message_count(size, 2 * WIDE_PANEL * PARTS);
}

// blockIdx.y counts the members from `first` on.
template <class P>
__global__ __launch_bounds__(THREADS, 1) void zgeqr2_kernel(Arguments args, int64_t first,
                                                            Team team, bool is_cluster)
{
    __shared__ typename P::Shared shared;
    if (is_cluster)
        InCluster::open(team);
    else if (team.size > 1)
        team.messages += blockIdx.y * messages_of(team.size);
    await_inputs_for_both();
    if (args.is_found && *args.is_found)
        return;
    const int64_t member = first + blockIdx.y;
    args.A.data = mb_zmatrix_member(args.A, member);
    args.tau.data = mb_zvector_member(args.tau, member);
    if (args.V.data) {
        args.V.data = mb_zmatrix_member(args.V, member);
        args.G.data = mb_zmatrix_member(args.G, member);
    }
    P(args, team, is_cluster, shared).factor();
}

constexpr int WIDE_SLOTS = WIDE_PANEL / WARPS;
using Wide = Panel<WIDE_SLOTS, HELD / WIDE_SLOTS, true>;
using Short = Panel<WIDE_SLOTS, HELD / WIDE_SLOTS / 2, true>;
using WideAndTall = Panel<WIDE_SLOTS, HELD / WIDE_SLOTS, false>;
using Narrow = Panel<NARROW_PANEL / WARPS, HELD, true>;
using Tall = Panel<NARROW_PANEL / WARPS, HELD, false>;

template <class P>
void run(mb_call *call, const Arguments *args, mb_sync_buffer *sync)
{
    // Every block gets as many chunks as the fullest.
    const int64_t chunks = mb_ceildiv(args->A.m, P::HEIGHT);
    const int blocks =
        int(mb_ceildiv(chunks, mb_ceildiv(chunks, device_of(call)->multiprocessors)));
    const bool is_cluster = P::WIDTH == WIDE_PANEL && blocks > 1 && blocks <= largest_cluster(call);
    launch_panels(zgeqr2_kernel<P>, call, *args,
                  {.blocks = unsigned(blocks),
                   .threads = THREADS,
                   .shared_bytes = is_cluster ? sizeof(InCluster) : 0,
                   .in_clusters = is_cluster},
                  sync, MOST_ROUNDS);
}

int64_t resident_rows(const mb_device *device)
{
    return Wide::HEIGHT *
           mb_min(device->multiprocessors, mb_tuned(MB_PANEL_WIDE_BLOCKS, device->arch));
}

// A few columns are faster one by one.
bool takes_gram(const mb_call *call, mb_zmatrix A)
{
    return A.n > NARROW_PANEL && A.m >= mb_tuned(MB_QR_GRAM_ROWS, mb_call_arch(call)) &&
           mb_has_fast_fp64(call);
}

void catch_up(mb_call *call, mb_zgeqr2_plan *plan)
{
    if (plan->lagging.C.n > 0)
        mb_zmatmul_subtract_beside_cuda(call, plan->lagging.V, plan->lagging.W, plan->lagging.C);
    plan->lagging.C.n = 0;
}

} // namespace

void mb_zgeqr2_plan_cuda(mb_call *call, mb_zmatrix A, mb_zgeqr2_plan *plan)
{
    const mb_device *device = device_of(call);
    // An outer block costs two more steps of its own, and pays once the rest of the matrix is
    // large.
    const int64_t widest = mb_roundup(mb_tuned(MB_QR_BLOCK, device->arch), WIDE_PANEL);
    const bool pays =
        A.n >= 2 * widest &&
        A.m * A.n * int64_t(sizeof(T)) >= int64_t(mb_tuned(MB_QR_BLOCK_MB, device->arch)) << 20;
    plan->inner = WIDE_PANEL;
    // A stack's products fill the card at any width.
    plan->outer = A.stack.count > 1 ? mb_min(widest, mb_roundup(mb_ceildiv(A.n, 8), WIDE_PANEL))
                  : pays            ? widest
                                    : WIDE_PANEL;
    // One matrix only gains if that saves it the launches for a narrow second panel.
    const bool saves_launches =
        plan->may_take_gram && A.n > WIDE_PANEL && mb_max(A.m, A.n) <= 3 * WIDE_PANEL / 2;
    plan->is_whole = (A.stack.count > 1 || saves_launches) && mb_zgeqr2_is_small(call, A);
    plan->scales_panel = true;
    plan->narrow = NARROW_PANEL;
    // A very tall or wide matrix has none.
    plan->has_small_updates = mb_is_single(A.stack) && mb_abs(A.m - A.n) <= MB_QR_SMALL_SIDE &&
                              mb_tuned(MB_QR_SMALL_UPDATE, device->arch) > 0;
    plan->gram =
        plan->may_take_gram && takes_gram(call, A) ? mb_zgeqr2_gram_work(call, A.m) : nullptr;
    plan->wide_rows = plan->gram ? INT64_MAX : resident_rows(device);
    const int64_t blocks = mb_ceildiv(A.m, Short::HEIGHT);
    if (blocks > 1 && !plan->is_whole)
        plan->sync = sync_scratch(
            call, messages_of(int(mb_min(blocks * A.stack.count, device->multiprocessors))));
}

void mb_zgeqr2_cuda(mb_call *call, const mb_zgeqr2_args *args, mb_zgeqr2_plan *plan)
{
    const mb_device *device = device_of(call);
    const int64_t m = args->A.m, short_blocks = mb_ceildiv(m, Short::HEIGHT);
    const bool is_stack = args->A.stack.count > 1;
    // Half the rows make a step shorter, unless they need two blocks instead of one, or no longer
    // fit a cluster.
    const bool leaves_cluster = short_blocks > largest_cluster(call) &&
                                mb_ceildiv(m, Wide::HEIGHT) <= largest_cluster(call);
    const bool is_short = !is_stack && short_blocks != 2 && !leaves_cluster &&
                          short_blocks <= mb_min(device->multiprocessors,
                                                 mb_tuned(MB_PANEL_SHORT_BLOCKS, device->arch));
    const bool tries_gram = plan->gram && takes_gram(call, args->A);
    const Arguments all = {*args, mb_zheadroom_shrink(m),
                           static_cast<int *>(tries_gram ? plan->gram : nullptr)};
    if (tries_gram) {
        mb_zgeqr2_gram_pass(call, args, 1, plan->gram);
        catch_up(call, plan);
        mb_zgeqr2_gram_pass(call, args, 2, plan->gram);
    }
    if (plan->is_whole || (is_stack && mb_zgeqr2_is_small(call, args->A)))
        mb_zgeqr2_small(call, args);
    else if (m <= resident_rows(device))
        (is_short ? run<Short> : run<Wide>)(call, &all, &plan->sync);
    else if (args->A.n > NARROW_PANEL)
        run<WideAndTall>(call, &all, &plan->sync);
    else
        (m <= int64_t(device->multiprocessors) * Narrow::HEIGHT
             ? run<Narrow>
             : run<Tall>)(call, &all, &plan->sync);
    if (tries_gram)
        mb_zgeqr2_gram_finish(call, args, plan->gram);
    catch_up(call, plan);
}
