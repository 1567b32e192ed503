// The QR factorization of small matrices, or of short panels, with a group for each.
// @precisions normal z -> s d c
#include "qr/zgeqr2.h"

#include "blas/zheadroom.h"
#include "cuda/reflector.cuh"
#include "qr/cuda/zcolumn.cuh"

namespace
{

using Real = magma_zreal_t;

constexpr int MOST_THREADS = 512, MOST_ROWS = 256, ROWS = MANY_ROWS;

// Every column stays in registers, times its scale. When its turn comes it goes to shared memory,
// where the group's first lanes stride over its rows: they make the reflector, and store the
// finished column, which coalesces. The column's own lanes then keep v, so that the products of
// later steps also give V^H V.
class Factorization
{
  public:
    __device__ Factorization(const mb_zgeqr2_args &args, ThreadGroups groups, int lanes)
        : p(args), group(groups), own(lanes)
    {
    }

    static size_t shared_bytes(ThreadGroups groups, int lanes)
    {
        return sizeof(T) * 2 * lanes * Column<ROWS>::PITCH * groups.in_block();
    }

    __device__ void factor(Real shrink)
    {
        own.load(A + column * p.A.ld, column < n ? m : 0);
        Real size = 0;
#pragma unroll
        for (const T &element : own.a)
            size = fmax(size, largest_part(element));
        size = combine_lanes(own.lanes, size, Larger{});
        const Real scale = column_scale(size, shrink), unit = 1 / scale, safe = safe_squares(size);
        multiply(scale);
        for (int j = 0; j < mb_min(p.A.m, n); j++) {
            if (column == j) {
                own.share(x);
                if (own.lane == 0)
                    sizes() = {unit, safe};
            }
            group.sync();
            if (group.thread < WARP)
                finish_column(j);
            group.sync();
            if (__any_sync(ALL_LANES, column > j || V))
                apply(j);
        }
        multiply(unit);
        own.store(A + column * p.A.ld, column >= m && column < n ? m : 0);
    }

  private:
    const mb_zgeqr2_args &p;
    const ThreadGroup group;
    Column<ROWS> own;
    const int m = group.exists ? int(p.A.m) : 0, n = int(p.A.n), column = group.thread >> own.shift;
    T *const A = mb_zmatrix_member(p.A, group.index);
    T *const taus = mb_zvector_member(p.tau, group.index);
    T *const V = p.V.data ? mb_zmatrix_member(p.V, group.index) : nullptr;
    T *const G = V ? mb_zmatrix_member(p.G, group.index) : nullptr;
    // The padding of x holds the column's sizes(), and that of v holds tau.
    T *const x = dynamic_shared<T>() + 2 * group.place * own.lanes * own.PITCH;
    T *const v = x + own.lanes * own.PITCH;

    struct alignas(2 * sizeof(Real)) Sizes {
        Real unit, safe_squares;
    };

    __device__ Sizes &sizes() const
    {
        return *reinterpret_cast<Sizes *>(x + ROWS);
    }

    __device__ void multiply(Real factor)
    {
#pragma unroll
        for (T &element : own.a)
            element = element * factor;
    }

    template <class Visit>
    __device__ void each_row(Visit visit) const
    {
#pragma unroll 1
        for (int i = group.thread; i < ROWS * own.lanes; i += group.lanes)
            visit(i, x[own.place(i)]);
    }

    __device__ Real squares_below(int j, Real scale) const
    {
        Real sum = 0;
        each_row([&](int i, T element) { sum = i > j ? add_square(element * scale, sum) : sum; });
        return combine_lanes(group.lanes, sum, Add{});
    }

    __device__ void finish_column(int j)
    {
        const Real unit = sizes().unit;
        const auto largest = [&] {
            Real size = 0;
            each_row(
                [&](int i, T element) { size = fmax(size, i > j ? largest_part(element) : 0); });
            return combine_lanes(group.lanes, size, Larger{});
        };
        Real scale;
        const Reflector<T> h = safe_reflector(
            x[own.place(j)], sizes().safe_squares, scale,
            [](bool wanted) { return __any_sync(ALL_LANES, wanted); }, largest,
            [&](Real factor) { return squares_below(j, factor); });
        const int above = int(p.V.m - p.A.m);
        each_row([&](int i, T element) {
            const T v_i = i > j && i < m ? element * scale * h.factor : MAGMA_Z_MAKE(i == j, 0);
            v[own.place(i)] = v_i;
            if (i < m)
                A[i + j * p.A.ld] =
                    i > j ? v_i : (i < j ? element : MAGMA_Z_MAKE(h.beta, 0)) * unit;
            if (i < m && V)
                V[above + i + j * p.V.ld] = v_i;
        });
#pragma unroll 1
        for (int i = group.thread; V && group.exists && i < above; i += group.lanes)
            V[i + j * p.V.ld] = T{};
        if (group.thread == 0)
            v[ROWS] = h.tau;
        if (group.thread == 0 && group.exists)
            taus[j] = h.tau;
    }

    __device__ void apply(int j)
    {
        const T product = own.product(v);
        if (V && group.exists && column < j && own.lane == 0)
            G[j + column * p.G.ld] = product;
        if (V && column == j)
#pragma unroll
            for (T &element : own.a)
                element = T{};
        if (column >= j)
            own.add(v, column == j ? MAGMA_Z_ONE : -conj(v[ROWS]) * product);
    }
};

__global__ __launch_bounds__(MOST_THREADS) void zgeqr2_small_kernel(const mb_zgeqr2_args args,
                                                                    ThreadGroups groups, int lanes,
                                                                    Real shrink)
{
    await_inputs_for_both();
    Factorization(args, groups, lanes).factor(shrink);
}

} // namespace

bool mb_zgeqr2_is_small(int64_t m, int64_t n)
{
    return m <= MOST_ROWS && lanes_of_column(m) * n <= MOST_THREADS;
}

void mb_zgeqr2_small(mb_call *call, const mb_zgeqr2_args *args)
{
    const int lanes = lanes_of_column(args->A.m);
    const ThreadGroups groups = Column<ROWS>::groups(lanes, args->A.n, args->A.stack.count);
    if (!args->V.data && mb_max(args->A.m, args->A.n) <= MB_QR_TINY)
        mb_zgeqr2_tiny(call, false, args->A, args->tau);
    else
        launch(zgeqr2_small_kernel, groups.grid(Factorization::shared_bytes(groups, lanes)), call,
               *args, groups, lanes, mb_zheadroom_shrink(args->A.m));
}
