// Scratch memory from an array library's allocator.
#pragma once

#include <nanobind/stl/pair.h>

#include <map>
#include <utility>

#include "failure.h"
#include "queue.h"

class Lender : public mb_lender
{
  public:
    // borrow(bytes) returns an address, or 0 if there is no room, and the object that owns it.
    explicit Lender(nanobind::object borrow)
        : mb_lender{lend_memory, take_memory_back, this}, borrow(std::move(borrow))
    {
    }

    Lender(const Lender &) = delete;
    Lender &operator=(const Lender &) = delete;

  private:
    static void *lend_memory(void *owner, size_t bytes)
    {
        Lender &self = *static_cast<Lender *>(owner);
        const nanobind::gil_scoped_acquire locked;
        try {
            auto [address, array] =
                nanobind::cast<std::pair<uintptr_t, nanobind::object>>(self.borrow(bytes));
            // NOLINTNEXTLINE(performance-no-int-to-ptr): array libraries give integers
            void *const memory = reinterpret_cast<void *>(address);
            if (memory)
                self.loans[memory] = std::move(array);
            return memory;
        } catch (...) {
            interruption = std::current_exception();
            return nullptr;
        }
    }

    static void take_memory_back(void *owner, void *memory)
    {
        const nanobind::gil_scoped_acquire locked;
        static_cast<Lender *>(owner)->loans.erase(memory);
    }

    nanobind::object borrow;
    std::map<void *, nanobind::object> loans;
};
