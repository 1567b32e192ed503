// The end of the tridiagonal reduction, with each matrix in one group's shared memory.
// @precisions normal z -> s d c
#include "cuda/load.cuh"
#include "eigen/cuda/zhetrd_step.cuh"
#include "tuning.h"

namespace
{

constexpr int BATCH = 4;           // columns that are updated together
constexpr int STATIC_BYTES = 1024; // of shared memory, at most

// A block's matrices are one above the other. An odd pitch lets rows be written as fast as columns.
struct Layout {
    int order, columns, rows, pitch;

    Layout(int64_t order, ThreadGroups groups)
        : order(int(order)), columns(int(mb_roundup(order, BATCH))),
          rows(groups.size <= WARP ? groups.size : columns), pitch(rows * groups.in_block() + 1)
    {
    }

    size_t bytes() const
    {
        return sizeof(T) * (3 + columns) * pitch;
    }
};

// A thread has a whole row, of both triangles. So an element of A v is a sum within one thread, and
// one pass along the row updates it and multiplies it by the next v.
class Rows
{
  public:
    __device__ Rows(const mb_zhetrd_args &stack, ThreadGroups groups, Layout layout)
        : group(groups), layout(layout), a(mb_zhetrd_member(stack, group.index))
    {
    }

    template <bool NEGLECTS>
    __device__ void reduce()
    {
        load();
        const Real least = least_sum(a);
        T tau = {}, v = {}, product = {};
        for (int k = 0;; k++) {
            CorrectionBy<GroupSum<Rows>> correction(tau);
            const T p = correction.add_row(v, product, i == k);
            correction.share(group);
            const bool is_left = i > k && i < order;
            const T w = correction.w(v, p),
                    x = i >= k && i < order ? correction.updated(row[k * layout.pitch], v, w) : T{};
            if (i == k && group.exists)
                store_diagonal(a, first + k, x);
            if (k == order - 1)
                return;
            const Step step(first + k, least, NEGLECTS, group, [&](auto visit) {
                if (is_left)
                    visit(first + i, x);
            });
            const T next = is_left ? step.v(first + i, x) : T{};
            if (is_left && group.exists)
                step.store(a, first + i, next);
            if (i < layout.columns) {
                vectors[i] = is_left ? -conj(v) : T{};
                vectors[layout.rows + i] = is_left ? -conj(w) : T{};
                vectors[2 * layout.rows + i] = next;
            }
            group.sync();
            product = is_left ? update(k + 1, v, w) : T{};
            v = next;
            tau = step.tau();
        }
    }

  private:
    const ThreadGroup group;
    const Layout layout;
    const mb_zhetrd_args a;
    const int order = layout.order, i = group.thread;
    const int64_t first = a.n - order;
    T *const vectors = dynamic_shared<T>() + 3 * layout.rows * group.place;
    T *const matrix = dynamic_shared<T>() + 3 * (layout.pitch - 1) + layout.rows * group.place;
    T *const row = matrix + i;

    __device__ void load()
    {
        constexpr int LOADS = 8;
        for (int left = 0; left <= i && i < order; left += LOADS) {
            T elements[LOADS];
#pragma unroll
            for (int b = 0; b < LOADS; b++)
                if (left + b <= i)
                    elements[b] =
                        group.exists ? *mb_zhetrd_element(&a, first + i, first + left + b) : T{};
#pragma unroll
            for (int b = 0; b < LOADS; b++)
                if (const int j = left + b; j <= i) {
                    row[j * layout.pitch] = real_if(j == i, elements[b]);
                    matrix[j + i * layout.pitch] = real_if(j == i, conj(elements[b]));
                }
        }
        for (int j = order; j < layout.columns && i < order; j++)
            row[j * layout.pitch] = T{};
    }

    // The row loses v w^H + w v^H. Returns its product with the next v.
    __device__ T update(int left, T v, T w) const
    {
        struct alignas(16) Batch {
            T element[BATCH];
        };
        T sums[BATCH] = {};
#pragma unroll 2
        for (int j = left / BATCH * BATCH; j < order; j += BATCH) {
            const auto batch_of = [&](int vector) {
                return *reinterpret_cast<const Batch *>(vectors + vector * layout.rows + j);
            };
            const Batch v_j = batch_of(0), w_j = batch_of(1), next = batch_of(2);
            T elements[BATCH];
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                elements[b] = row[(j + b) * layout.pitch];
#pragma unroll
            for (int b = 0; b < BATCH; b++) {
                const T element =
                    multiply_add(w, v_j.element[b], multiply_add(v, w_j.element[b], elements[b]));
                sums[b] = multiply_add(element, next.element[b], sums[b]);
                row[(j + b) * layout.pitch] = element;
            }
        }
        return (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
};

template <bool NEGLECTS>
__global__ __launch_bounds__(THREADS) void zhetrd_stack_tail_kernel(const mb_zhetrd_args a,
                                                                    ThreadGroups groups,
                                                                    Layout layout)
{
    await_inputs();
    Rows(a, groups, layout).reduce<NEGLECTS>();
}

} // namespace

int64_t mb_zhetrd_stack_tail_limit(const mb_call *call)
{
    const mb_device *card = device_of(call);
    int64_t order = mb_min(mb_tuned(MB_HETRD_TAIL_N, card->arch), THREADS);
    while (int64_t(Layout(order, ThreadGroups(order, 1)).bytes()) >
           card->shared_bytes - STATIC_BYTES)
        order--;
    return order;
}

void mb_zhetrd_stack_tail_cuda(mb_call *call, const mb_zhetrd_args *args, mb_zhetrd_plan *plan)
{
    const ThreadGroups groups(args->negligible ? plan->tail : mb_max(plan->tail, WARP + 1),
                              args->count);
    const Layout layout(plan->tail, groups);
    Grid grid = groups.grid(layout.bytes());
    grid.most_shared_bytes = device_of(call)->shared_bytes - STATIC_BYTES;
    launch(args->negligible ? zhetrd_stack_tail_kernel<true> : zhetrd_stack_tail_kernel<false>,
           grid, call, *args, groups, layout);
}
