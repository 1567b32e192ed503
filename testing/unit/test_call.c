/* What algorithms are made of: views, the first error, scratch memory and staging. */
#include "blas/dblas.h"
#include "common/dstaged.h"
#include "driver/report.h"

static void views(void)
{
    double a[100] = {0}, b[100] = {0};
    const mb_dmatrix A = mb_dmatrix_of(a, 4, 5, 6), B = mb_dmatrix_from(A, 1, 2);
    EXPECT(B.data == a + 13 && B.m == 3 && B.n == 3 && B.ld == 6);
    const mb_dvector column = mb_dvector_part(mb_dmatrix_column(B, 1), 1, 2);
    EXPECT(column.data == a + 20 && column.n == 2 && column.inc == 1);
    const mb_dvector backward = mb_dvector_of(a, 4, -3);
    EXPECT(backward.data == a + 9 && mb_dvector_lowest(backward) == a);
    EXPECT(mb_dvector_lowest(mb_dvector_part(backward, 1, 2)) == a + 3);

    mb_dmatrix strided = A, scattered = mb_dmatrix_of(NULL, 4, 5, 6);
    void *const pointers[] = {b, a};
    strided.stack = (mb_stack){.count = 3, .stride = 30};
    scattered.stack = (mb_stack){.count = 2, .pointers = pointers};
    EXPECT(mb_dmatrix_member(mb_dmatrix_from(strided, 1, 2), 2) == a + 73);
    EXPECT(mb_dmatrix_member(mb_dmatrix_from(scattered, 1, 2), 0) == b + 13);
    EXPECT(mb_dvector_member(mb_dmatrix_column(mb_dmatrix_from(scattered, 1, 2), 1), 1) == a + 19);
}

/* Two nested steps in a row. Returns where the outer one's memory is, and the inner one's. */
static void nest(magma_queue_t queue, char *places[2])
{
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    places[0] = mb_scratch(&call, 1000, 1);
    for (int step = 0; step < 2; step++) {
        MB_SCOPE(&call);
        char *inner = mb_scratch(&call, 5000 - step, 1);
        EXPECT(inner && (inner >= places[0] + 1000 || inner + 5000 <= places[0]));
        EXPECT(step == 0 || inner == places[1]);
        places[1] = inner;
    }
    EXPECT(mb_call_end(&call) == MAGMA_SUCCESS && !queue->scratch_busy);
}

static void scratch(magma_queue_t queue)
{
    char *places[2];
    nest(queue, places);
    nest(queue, places);
    if (!report_needs_gpu("the buffer that a queue keeps"))
        return;
    EXPECT(places[0] == queue->scratch && places[1] == places[0] + 1024);
    EXPECT(queue->scratch_bytes == 1024 + 5120);
}

typedef struct {
    void *memory;
    size_t room;
    int loans, returns;
} bank;

static void *lend(void *owner, size_t bytes)
{
    bank *b = owner;
    b->loans += bytes <= b->room;
    return bytes <= b->room ? b->memory : NULL;
}

static void take_back(void *owner, void *memory)
{
    bank *b = owner;
    b->returns += memory == b->memory;
}

static void borrowing(magma_queue_t queue)
{
    if (!report_needs_gpu("scratch memory from a lender"))
        return;
    bank b = {.room = 9 << 20};
    const mb_lender lender = {lend, take_back, &b};
    REQUIRE(magma_malloc(&b.memory, b.room) == MAGMA_SUCCESS);
    queue->lender = &lender;
    const size_t kept = queue->scratch_bytes;
    for (int round = 1; round <= 2; round++) {
        mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
        mb_scratch_reserve(&call, 10 << 20);
        EXPECT(call.status == MAGMA_ERR_DEVICE_ALLOC);
        call.status = MAGMA_SUCCESS;
        EXPECT(mb_scratch(&call, 1000, 1) == queue->scratch);
        EXPECT(mb_scratch(&call, 9 << 20, 1) == b.memory && b.returns == round - 1);
        EXPECT(mb_call_end(&call) == MAGMA_SUCCESS && b.loans == round && b.returns == round);
        EXPECT(queue->scratch_bytes == kept);
    }
    queue->lender = NULL;
    magma_free(b.memory);
}

static void first_error(magma_queue_t queue)
{
    double value = 7, *on_device = NULL;
    REQUIRE(magma_dmalloc(&on_device, 1) == MAGMA_SUCCESS);
    magma_dsetvector(1, &value, 1, on_device, 1, queue);
    mb_call call = mb_call_begin(queue, MAGMA_SUCCESS);
    EXPECT(!mb_scratch(&call, INT64_MAX / 4, sizeof value));
    mb_note(&call, MAGMA_ERR_UNKNOWN);
    EXPECT(!mb_dmatrix_scratch(&call, 2, 2).data);
    mb_dlaset(&call, MagmaFull, 0, 0, mb_dmatrix_of(on_device, 1, 1, 1));
    EXPECT(mb_call_end(&call) == MAGMA_ERR_DEVICE_ALLOC);
    magma_dgetvector(1, on_device, 1, &value, 1, queue);
    EXPECT(value == 7);
    magma_free(on_device);
}

/* C = A B + C on 2 x 2 matrices with a row of padding. A call that fails brings nothing back. */
static void staging(magma_int_t status)
{
    double a[] = {1, 2, -1, 3, 4, -1}, b[] = {0, 1, -1, 1, 0, -1}, c[] = {10, 20, -1, 30, 40, -1};
    const double results[2][6] = {{13, 24, -1, 31, 42, -1}, {10, 20, -1, 30, 40, -1}};
    mb_driver driver;
    mb_call *call = mb_driver_begin(&driver);
    const mb_dmatrix A =
        mb_dstaged_matrix(&driver, MagmaFull, mb_dmatrix_of(a, 2, 2, 3), MB_IN | MB_APART);
    const mb_dmatrix B =
        mb_dstaged_matrix(&driver, MagmaFull, mb_dmatrix_of(b, 2, 2, 3), MB_IN | MB_APART);
    const mb_dmatrix C =
        mb_dstaged_matrix(&driver, MagmaFull, mb_dmatrix_of(c, 2, 2, 3), MB_IN_OUT | MB_APART);
    mb_dmatmul(call, MagmaNoTrans, MagmaNoTrans, 1, A, B, 1, C);
    mb_dlaset(call, MagmaFull, 0, 0, A);
    mb_note(call, status);
    EXPECT(mb_driver_end(&driver) == status && a[0] == 1);
    for (int i = 0; i < 6; i++)
        EXPECT(c[i] == results[status != MAGMA_SUCCESS][i]);
}

int main(void)
{
    magma_queue_t queue = report_start(0);
    views();
    scratch(queue);
    borrowing(queue);
    first_error(queue);
    staging(MAGMA_SUCCESS);
    staging(MAGMA_ERR_UNKNOWN);
    return report_finish(queue);
}
