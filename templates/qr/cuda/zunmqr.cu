// @precisions normal z -> s d c
#include "blas/zblas.h"
#include "qr/zgeqr2.h"
#include "qr/zqr.h"

#include "qr/cuda/zcolumn.cuh"

namespace
{

constexpr int MOST_THREADS = 256, BATCH = 8;

struct Application {
    bool adjoint, to_identity;
    mb_zreflectors H;
    mb_zmatrix C;
    int lanes;
    magma_zreal_t shrink; // as in zheadroom.h, or 0 if no column is to be scaled
};

// A group keeps columns of C in registers, and applies the reflectors one by one. It fetches a few
// at a time, since each step is shorter than a load. blockIdx.y tells which columns, where they
// take several groups.
template <int ROWS>
__global__ __launch_bounds__(MOST_THREADS) void zunmqr_small_kernel(const Application p,
                                                                    ThreadGroups groups)
{
    const ThreadGroup group(groups);
    Column<ROWS> own(p.lanes);
    const int m = int(p.C.m), pitch = p.lanes * own.PITCH, width = group.size >> own.shift;
    const int left = int(blockIdx.y) * width, column = left + (group.thread >> own.shift);
    const int rows = group.exists && column < p.C.n ? m : 0;
    // A column of the identity is left alone by the reflectors after it.
    const int k = p.to_identity ? min(int(p.H.A.n), left + width) : int(p.H.A.n);
    const bool ascending = p.adjoint == (p.H.direct == MagmaForward);
    const auto number = [=](int step) { return ascending ? step : k - 1 - step; };
    // The padding after each reflector holds its tau.
    T *const batch = dynamic_shared<T>() + group.place * BATCH * pitch;
    await_inputs();
    const T *V = mb_zmatrix_member(p.H.A, group.index),
            *tau = mb_zvector_member(p.H.tau, group.index);
    T *const stored = mb_zmatrix_member(p.C, group.index) + column * p.C.ld;
    own.load(stored, p.to_identity ? 0 : rows);
#pragma unroll
    for (int r = 0; r < ROWS; r++)
        if (p.to_identity && own.row(r) == column)
            own.a[r] = MAGMA_Z_ONE;
    const magma_zreal_t scale = p.shrink != 0 ? mb_zheadroom_scale(own.largest(), p.shrink) : 1;
    own.multiply(scale);

    for (int first = 0; first < k; first += BATCH) {
        const int count = min(BATCH, k - first);
        group.sync();
#pragma unroll 1
        for (int i = group.thread; i < ROWS * p.lanes; i += group.size) {
            T elements[BATCH];
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                elements[b] = i < m && b < count
                                  ? mb_zlarft_element(p.H.direct, MagmaColumnwise, m, p.H.A.n, V,
                                                      p.H.A.ld, i, number(first + b))
                                  : T{};
#pragma unroll
            for (int b = 0; b < BATCH; b++)
                batch[b * pitch + own.place(i)] = elements[b];
        }
#pragma unroll 1
        for (int b = group.size - 1 - group.thread; b < count; b += group.size)
            batch[b * pitch + ROWS] = conj_if(p.adjoint, tau[number(first + b)]);
        group.sync();
#pragma unroll 1
        for (int b = 0; b < count; b++) {
            if (p.to_identity && __all_sync(ALL_LANES, column < number(first + b)))
                continue;
            const T *v = batch + b * pitch, product = own.product(v);
            if (v[ROWS] != 0)
                own.add(v, -v[ROWS] * product);
        }
    }
    own.multiply(1 / scale);
    own.store(stored, rows);
}

template <int ROWS>
void run(mb_call *call, const Application &p)
{
    const int64_t width = mb_min(p.C.n, MOST_THREADS / p.lanes);
    const ThreadGroups groups = Column<ROWS>::groups(p.lanes, width, p.C.stack.count);
    Grid grid = groups.grid(sizeof(T) * BATCH * p.lanes * Column<ROWS>::PITCH * groups.in_block());
    grid.blocks.y = unsigned(mb_ceildiv(p.C.n, width));
    launch(zunmqr_small_kernel<ROWS>, grid, call, p, groups);
}

void apply(mb_call *call, Application p)
{
    p.lanes = lanes_of_column(p.C.m);
    (p.C.m <= FEW_ROWS ? run<FEW_ROWS> : run<MANY_ROWS>)(call, p);
}

} // namespace

bool mb_zunmqr_small_cuda(mb_call *call, magma_trans_t trans, mb_zreflectors H, mb_zmatrix C,
                          const mb_zheadroom *room)
{
    // The launches for one matrix's block take as long as about a hundred reflectors.
    const bool is_alone = mb_max(C.stack.count, call->chunk_members) == 1 && H.A.n <= 96;
    const int64_t most_rows =
        is_alone ? MANY_ROWS * (sizeof(T) == 16 ? WARP / 2 : WARP) : MB_UNMQR_SMALL_ROWS;
    if (C.m > most_rows || C.n > MB_UNMQR_SMALL_COLUMNS)
        return false;
    apply(call, {.adjoint = trans != MagmaNoTrans,
                 .to_identity = false,
                 .H = H,
                 .C = C,
                 .lanes = 0,
                 .shrink = room->scales ? mb_zheadroom_shrink(C.m) : 0});
    return true;
}

bool mb_zungqr_small_cuda(mb_call *call, mb_zmatrix A, mb_zvector tau)
{
    if (A.stack.count > 1 && A.m <= MB_QR_TINY) {
        mb_zgeqr2_tiny(call, true, A, tau);
        return true;
    }
    // Columns in registers are faster if they have few spare rows, or members are few.
    const int64_t rows = int64_t(MANY_ROWS) * lanes_of_column(A.m);
    const bool suits_registers =
        A.m <= MB_UNMQR_SMALL_ROWS &&
        ((A.m > MANY_ROWS && 8 * A.m > 7 * rows) || !has_many_members(call, A.stack));
    if (A.stack.count > 1 && !suits_registers && mb_zgeqr2_form_q(call, A, tau))
        return true;
    if (A.m > MB_UNMQR_SMALL_ROWS)
        return false;
    MB_SCOPE(call);
    mb_zreflectors H = {MagmaForward, mb_zmatrix_columns(A, 0, tau.n), tau, false, false};
    // With several blocks for a member, one could overwrite reflectors that another has yet to
    // read.
    if (lanes_of_column(A.m) * A.n > MOST_THREADS) {
        const mb_zmatrix copy = mb_zmatrix_scratch_stack(call, A.m, tau.n, A.stack.count);
        mb_zlacpy(call, MagmaLower, H.A, copy);
        H.A = copy;
    }
    apply(call, {.adjoint = false, .to_identity = true, .H = H, .C = A, .lanes = 0, .shrink = 0});
    return true;
}
