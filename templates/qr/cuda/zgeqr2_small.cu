// The QR factorization and its Q, for stacks of matrices or panels that fit in shared memory. A
// group takes a member, and only the rows and columns that are left, so the time grows smoothly
// with the order.
// @precisions normal z -> s d c
#include "qr/zgeqr2.h"

#include "blas/zheadroom.h"
#include "cuda/load.cuh"
#include "cuda/reflector.cuh"
#include "cuda/thread_group.cuh"

namespace
{

using T = magmaDoubleComplex;
using Real = magma_zreal_t;

constexpr int MOST_THREADS = 512, PACK = 16 / sizeof(T);
constexpr int FEW_LANES = 2, MANY_LANES = 8; // share a column, and take its packets in turn
using Packed = Packet<T, PACK>;

// Of a column that is kept times its scale.
struct alignas(2 * sizeof(Real)) Sizes {
    Real unit, safe_squares;
};

// A group has its matrix in shared memory, and after that a reflector, its tau and the Sizes.
// Columns end with zeros, and their distance spreads them over the banks.
struct Layout {
    int lanes, rows, ld;
    int64_t bytes;

    explicit Layout(mb_zmatrix A)
        : lanes(A.m > mb_max(2 * int64_t(WARP), 2 * A.n) ? MANY_LANES : FEW_LANES),
          rows(int(mb_roundup(A.m, lanes * PACK))), ld(rows | FEW_LANES * PACK),
          // NOLINTNEXTLINE(bugprone-narrowing-conversions): these sizes are small
          bytes(sizeof(T) * (ld * A.n + rows + PACK) + mb_roundup(sizeof(Sizes) * A.n, 16))
    {
    }
};

template <int LANES>
class Member
{
  public:
    __device__ Member(const mb_zmatrix &A, const mb_zvector &taus, ThreadGroups groups, Layout at)
        : group(groups), at(at), m(int(A.m)), n(int(A.n)), stored(mb_zmatrix_alone(A, group.index)),
          tau(mb_zvector_member(taus, group.index))
    {
    }

    __device__ void factor(const mb_zgeqr2_args &p, Real shrink)
    {
        load([](int, int) { return true; });
        scale_columns(shrink);
        T *const G = p.V.data ? mb_zmatrix_member(p.G, group.index) : nullptr;
        for (int j = 0; j < min(m, n); j++) {
            group.sync();
            if (group.thread < WARP)
                make_reflector(j);
            group.sync();
            each_column(G ? 0 : j + 1, j, [&](int c, Rows own) {
                const T sum = product(own);
                if (c > j)
                    add(own, -conj(v[at.rows]) * sum);
                else if (c < j && group.exists && group.thread % LANES == 0)
                    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): c < j only with a G
                    G[j + c * p.G.ld] = sum;
            });
        }
        group.sync();
        store([&](int i, int j) { return i <= j ? column(j)[i] * sizes[j].unit : column(j)[i]; });
        if (p.V.data)
            expand(mb_zmatrix_alone(p.V, group.index));
    }

    // The k reflectors go last first. In its turn, each gives way to a column of the identity.
    __device__ void form_q(int k)
    {
        load([&](int i, int j) { return i > j && j < k; });
        for (int j = k + group.thread; j < n; j += group.size)
            column(j)[j] = MAGMA_Z_ONE;
        T next = tau[k - 1];
        for (int j = k - 1; j >= 0; j--) {
            const T own_tau = next;
            next = tau[max(j - 1, 0)];
            group.sync();
            for (int i = top_of(j) + group.thread; i < at.rows; i += group.size) {
                v[i] = i > j && own_tau != 0 ? column(j)[i] : from_real<T>(i == j);
                column(j)[i] = from_real<T>(i == j);
            }
            group.sync();
            each_column(j, j, [&](int, Rows own) { add(own, -own_tau * product(own)); });
        }
        group.sync();
        store([&](int i, int j) { return column(j)[i]; });
    }

  private:
    static constexpr int STEP = LANES * PACK;

    const ThreadGroup group;
    const Layout at;
    const int m, n, lane = group.thread % WARP;
    const mb_zmatrix stored;
    T *const tau;
    T *const a = reinterpret_cast<T *>(dynamic_shared<char>() + group.place * int(at.bytes));
    T *const v = a + at.ld * n;
    Sizes *const sizes = reinterpret_cast<Sizes *>(v + at.rows + PACK);

    // A lane's packets of a column and of v, which are LANES apart.
    struct Rows {
        Packed *a;
        const Packed *v;
        int count;
    };

    __device__ T *column(int j) const
    {
        return a + j * at.ld;
    }

    __device__ static int top_of(int j)
    {
        return j & -STEP;
    }

    template <class Visit>
    __device__ void each_element(int rows, Visit visit) const
    {
        const int warps = max(1, group.size / WARP);
        for (int i = lane; i < rows; i += group.lanes)
#pragma unroll 4
            for (int j = group.thread / WARP; j < n; j += warps)
                visit(i, j);
    }

    template <class Wanted>
    __device__ void load(Wanted wanted) const
    {
        each_element(at.rows, [&](int i, int j) {
            copy_async(column(j) + i, stored.data + i + j * stored.ld,
                       group.exists && i < m && wanted(i, j));
        });
        commit_copies();
        await_copies<0>();
        group.sync();
    }

    template <class Element>
    __device__ void store(Element element) const
    {
        each_element(group.exists ? m : 0,
                     [&](int i, int j) { stored.data[i + j * stored.ld] = element(i, j); });
    }

    __device__ void expand(mb_zmatrix V) const
    {
        const int above = int(V.m) - m;
        each_element(group.exists ? int(V.m) : 0, [&](int i, int j) {
            V.data[i + j * V.ld] =
                i - above > j ? column(j)[i - above] : from_real<T>(i - above == j);
        });
    }

    // Calls visit(c, rows) for the columns c from `first` on, with the rows that reflector j meets.
    // The lanes of a warp go together, and those past the last column have no rows.
    template <class Visit>
    __device__ void each_column(int first, int j, Visit visit) const
    {
        const int top = top_of(j) + lane % LANES * PACK, count = (at.rows - top_of(j)) / STEP;
#pragma unroll 1
        for (int left = first + (group.thread - lane) / LANES; left < n;
             left += group.size / LANES) {
            const int c = left + lane / LANES;
            visit(c, Rows{reinterpret_cast<Packed *>(column(c) + top),
                          reinterpret_cast<const Packed *>(v + top), c < n ? count : 0});
        }
    }

    // v^H a.
    __device__ static T product(Rows own)
    {
        T sums[PACK] = {};
#pragma unroll 4
        for (int r = 0; r < own.count; r++) {
            const Packed x = own.a[r * LANES], u = own.v[r * LANES];
#pragma unroll
            for (int e = 0; e < PACK; e++)
                sums[e] = multiply_add(conj(u.element[e]), x.element[e], sums[e]);
        }
#pragma unroll
        for (int half = PACK / 2; half > 0; half /= 2)
#pragma unroll
            for (int e = 0; e < half; e++)
                sums[e] = sums[e] + sums[e + half];
        return sum_lanes<1, LANES>(sums[0]);
    }

    // Adds v times the factor. A store holds up later loads, so they go in batches.
    __device__ static void add(Rows own, T factor)
    {
        const auto batches = [&](auto size) {
            constexpr int SIZE = decltype(size)::value;
#pragma unroll 1
            for (; own.count >= SIZE;
                 own = {own.a + SIZE * LANES, own.v + SIZE * LANES, own.count - SIZE}) {
                Packed x[SIZE], u[SIZE];
#pragma unroll
                for (int r = 0; r < SIZE; r++) {
                    x[r] = own.a[r * LANES];
                    u[r] = own.v[r * LANES];
                }
#pragma unroll
                for (int r = 0; r < SIZE; r++) {
#pragma unroll
                    for (int e = 0; e < PACK; e++)
                        x[r].element[e] = multiply_add(u[r].element[e], factor, x[r].element[e]);
                    own.a[r * LANES] = x[r];
                }
            }
        };
        batches(std::integral_constant<int, 4>{});
        batches(std::integral_constant<int, 1>{});
    }

    __device__ void scale_columns(Real shrink) const
    {
        each_column(0, 0, [&](int c, Rows own) {
            Real size = 0;
#pragma unroll 4
            for (int r = 0; r < own.count; r++) {
                const Packed x = own.a[r * LANES];
                for (const T &element : x.element)
                    size = fmax(size, largest_part(element));
            }
            size = combine_lanes(LANES, size, Larger{});
            const Real scale = column_scale(size, shrink);
#pragma unroll 1
            for (int r = 0; r < own.count && scale != 1; r++) {
                Packed x = own.a[r * LANES];
                for (T &element : x.element)
                    element = element * scale;
                own.a[r * LANES] = x;
            }
            if (c < n && lane % LANES == 0)
                sizes[c] = {1 / scale, safe_squares(size)};
        });
    }

    // The group's first lanes do this.
    __device__ void make_reflector(int j) const
    {
        T *const x = column(j);
        const auto combined_below = [&](auto add_element, auto combine) {
            Real result = 0;
#pragma unroll 2
            for (int i = j + 1 + lane; i < m; i += group.lanes)
                result = add_element(x[i], result);
            return combine_lanes(group.lanes, result, combine);
        };
        Real scale;
        const Reflector<T> h = safe_reflector(
            x[j], sizes[j].safe_squares, scale,
            [](bool wanted) { return __any_sync(ALL_LANES, wanted); },
            [&] {
                return combined_below([](T y, Real size) { return fmax(size, largest_part(y)); },
                                      Larger{});
            },
            [&](Real factor) {
                return combined_below([&](T y, Real sum) { return add_square(y * factor, sum); },
                                      Add{});
            });
        __syncwarp();
#pragma unroll 2
        for (int i = top_of(j) + lane; i < at.rows; i += group.lanes) {
            const T v_i = i > j && i < m ? x[i] * scale * h.factor : from_real<T>(i == j);
            v[i] = v_i;
            if (i >= j)
                x[i] = i == j ? from_real<T>(h.beta) : v_i;
        }
        if (lane == 0)
            v[at.rows] = h.tau;
        if (lane == 0 && group.exists)
            tau[j] = h.tau;
    }
};

template <int LANES>
__global__ __launch_bounds__(MOST_THREADS, 2) void zgeqr2_small_kernel(const mb_zgeqr2_args args,
                                                                       ThreadGroups groups,
                                                                       Layout at, Real shrink)
{
    await_inputs_for_both();
    Member<LANES>(args.A, args.tau, groups, at).factor(args, shrink);
}

template <int LANES>
__global__ __launch_bounds__(MOST_THREADS, 2) void zungqr_small_kernel(mb_zmatrix A, mb_zvector tau,
                                                                       ThreadGroups groups,
                                                                       Layout at)
{
    await_inputs();
    Member<LANES>(A, tau, groups, at).form_q(int(tau.n));
}

ThreadGroups groups_for(const mb_call *call, mb_zmatrix A, Layout at)
{
    const int64_t threads = threads_to_fill(call, at.lanes == FEW_LANES ? 640 : 1024, at.bytes,
                                            mb_max(A.stack.count, call->chunk_members));
    return {mb_max(at.lanes, mb_min(mb_min(at.lanes * A.n, MOST_THREADS), threads)), A.stack.count};
}

Grid grid_for(const mb_call *call, ThreadGroups groups, Layout at)
{
    Grid grid = groups.grid(at.bytes * groups.in_block());
    grid.most_shared_bytes = device_of(call)->shared_bytes;
    return grid;
}

// Whether a multiprocessor has room for so many blocks.
bool fits(const mb_call *call, mb_zmatrix A, int blocks)
{
    constexpr int MOST_ROWS = 256, MOST_COLUMNS = 512;
    if (A.m > MOST_ROWS || A.n > MOST_COLUMNS)
        return false;
    const Layout at(A);
    const Grid grid = grid_for(call, groups_for(call, A, at), at);
    return blocks * grid.shared_bytes <= grid.most_shared_bytes;
}

} // namespace

// Panels and products are faster for many steps, or once few members would run at a time.
bool mb_zgeqr2_is_small(const mb_call *call, mb_zmatrix A)
{
    const int64_t steps = mb_min(A.m, A.n);
    return steps <= 120 && fits(call, A, steps <= WARP ? 1 : 3);
}

void mb_zgeqr2_small(mb_call *call, const mb_zgeqr2_args *args)
{
    if (!args->V.data && mb_max(args->A.m, args->A.n) <= MB_QR_TINY)
        return mb_zgeqr2_tiny(call, false, args->A, args->tau);
    const Layout at(args->A);
    const ThreadGroups groups = groups_for(call, args->A, at);
    launch(at.lanes == FEW_LANES ? zgeqr2_small_kernel<FEW_LANES> : zgeqr2_small_kernel<MANY_LANES>,
           grid_for(call, groups, at), call, *args, groups, at, mb_zheadroom_shrink(args->A.m));
}

bool mb_zgeqr2_form_q(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    constexpr int MOST_STEPS = 144;
    if (tau.n > MOST_STEPS || !fits(call, A, 1))
        return false;
    const Layout at(A);
    const ThreadGroups groups = groups_for(call, A, at);
    launch(at.lanes == FEW_LANES ? zungqr_small_kernel<FEW_LANES> : zungqr_small_kernel<MANY_LANES>,
           grid_for(call, groups, at), call, A, tau, groups, at);
    return true;
}
