#include "xla.h"

#if __has_include("xla/ffi/api/ffi.h")

#include <map>
#include <memory>
#include <mutex>

#include "schur.h"
#include "svd.h"
#include "xla/ffi/api/ffi.h"

namespace
{

namespace ffi = xla::ffi;

// The results are packed stacks in column-major order. The first has the argument's own memory.
// jax.py says what the others are.
class Results
{
  public:
    explicit Results(ffi::RemainingRets all) : all(all) {}

    void solve(const Queue &queue, std::string_view routine, bool lower) const
    {
        const ffi::DataType type = at(0).element_type();
        const int dtype = type == ffi::F32 ? 0 : type == ffi::F64 ? 1 : type == ffi::C64 ? 2 : 3;
        const Size m = size(0, 2), n = size(0, 1), count = Size(at(0).element_count() / area(m, n));
        const uintptr_t A = address(0), last = address(all.size() - 1);
        const char uplo = lower ? 'L' : 'U';
        if (routine == "eigh")
            heevd(queue, dtype, 0, true, uplo, n, A, 0, address(1), last, count);
        else if (routine == "eig" || routine == "schur")
            geev(queue, dtype, routine == "schur", n, A, address(1), address(2),
                 size(3, 1) ? address(3) : 0, size(4, 1) ? address(4) : 0, last, count);
        else if (routine == "svd")
            gesvd(queue, dtype, m, n, size(1, 1), size(2, 1), size(3, 2), A, address(1), address(2),
                  address(3), last, count);
        else if (routine == "qr")
            qr(queue, dtype, m, n, size(1, 2), A, all.size() > 2 ? last : A, address(1), 0, count);
        else if (routine == "pivoted qr")
            qr(queue, dtype, m, n, size(1, 2), A, all.size() > 3 ? last : A, address(1), address(2),
               count);
        else if (routine == "cholesky")
            potrf(queue, dtype, uplo, n, A, last, count);
        else if (routine == "lu")
            getrf(queue, dtype, m, n, A, address(1), last, count);
        else
            throw std::runtime_error("magmablas has no routine " + std::string(routine));
    }

  private:
    ffi::AnyBuffer at(size_t place) const
    {
        return *all.get<ffi::AnyBuffer>(place).value();
    }

    uintptr_t address(size_t place) const
    {
        return reinterpret_cast<uintptr_t>(at(place).untyped_data());
    }

    Size size(size_t place, size_t from_end) const
    {
        const auto sizes = at(place).dimensions();
        return Size(sizes[sizes.size() - from_end]);
    }

    ffi::RemainingRets all;
};

template <class Work>
ffi::Error reported(Work work)
{
    try {
        work();
        return ffi::Error::Success();
    } catch (const OutOfMemory &error) {
        return {ffi::ErrorCode::kResourceExhausted, error.what()};
    } catch (const std::exception &error) {
        return ffi::Error::Internal(error.what());
    }
}

ffi::Error on_cpu(std::string_view routine, bool lower, ffi::AnyBuffer, ffi::RemainingRets results)
{
    struct magma_queue own = {};
    own.backend = &mb_host_backend;
    return reported([&] { Results(results).solve(Queue{&own}, routine, lower); });
}

// A stream's queue is never destroyed, since XLA does not say when the stream ends. It keeps no
// memory but cuBLAS's: each call borrows from XLA, which frees that at the return.
struct StreamQueue {
    std::mutex in_use;
    Queue queue;
    mb_lender lender = {
        [](void *scratch, size_t bytes) {
            // XLA refuses to promise the library's alignment.
            constexpr size_t ALIGNMENT = 256;
            size_t room = bytes + ALIGNMENT;
            void *memory =
                static_cast<ffi::ScratchAllocator *>(scratch)->Allocate(room).value_or(nullptr);
            return memory ? std::align(ALIGNMENT, bytes, memory, room) : nullptr;
        },
        [](void *, void *) {}, nullptr};

    static StreamQueue &of(int device, cudaStream_t stream)
    {
        static std::mutex lock;
        static auto *const all = new std::map<std::pair<int, cudaStream_t>, StreamQueue>;
        const std::lock_guard<std::mutex> locked(lock);
        return (*all)[{device, stream}];
    }
};

ffi::Error on_cuda(int32_t device, cudaStream_t stream, ffi::ScratchAllocator scratch,
                   std::string_view routine, bool lower, ffi::AnyBuffer, ffi::RemainingRets results)
{
    return reported([&] {
        StreamQueue &own = StreamQueue::of(device, stream);
        const std::lock_guard<std::mutex> locked(own.in_use);
        if (!own.queue.queue) {
            own.queue.open_on_gpu(device, stream, &own.lender);
            mb_queue_borrow_all(own.queue);
        }
        own.lender.owner = &scratch;
        Results(results).solve(own.queue, routine, lower);
    });
}

template <class Binding>
auto with_arguments(Binding binding)
{
    return std::move(binding)
        .template Attr<std::string_view>("routine")
        .template Attr<bool>("lower")
        .template Arg<ffi::AnyBuffer>()
        .RemainingRets();
}

XLA_FFI_DEFINE_HANDLER(cpu_handler, on_cpu, with_arguments(ffi::Ffi::Bind()));
XLA_FFI_DEFINE_HANDLER(cuda_handler, on_cuda,
                       with_arguments(ffi::Ffi::Bind()
                                          .Ctx<ffi::DeviceOrdinal>()
                                          .Ctx<ffi::PlatformStream<cudaStream_t>>()
                                          .Ctx<ffi::ScratchAllocator>()));

} // namespace

nanobind::dict xla_handlers()
{
    nanobind::dict handlers;
    handlers["cpu"] = nanobind::capsule(reinterpret_cast<void *>(cpu_handler));
    handlers["cuda"] = nanobind::capsule(reinterpret_cast<void *>(cuda_handler));
    return handlers;
}

#else

nanobind::dict xla_handlers()
{
    return {};
}

#endif
