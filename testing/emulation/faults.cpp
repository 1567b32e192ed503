#include "emulation/faults.h"

#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/time.h>
#include <unistd.h>

#include "emulation/scheduler.h"

// These make the sanitizers end in SIGABRT, and let an allocation fail as it does without them.
extern "C" const char *__asan_default_options()
{
    return "abort_on_error=1:allocator_may_return_null=1:detect_stack_use_after_return=0";
}

extern "C" const char *__ubsan_default_options()
{
    return "abort_on_error=1:print_stacktrace=1";
}

namespace emulator
{
namespace
{

constexpr int PATIENCE_SECONDS = 30;

std::string state_of(const Block &block, const Warp &warp)
{
    const struct {
        unsigned lanes;
        std::string what;
    } states[] = {{warp.at_barrier, "at the barrier of " + std::string(block.file) + ":" +
                                        std::to_string(block.line)},
                  {warp.meeting, "at a shuffle, vote or __syncwarp"},
                  {warp.polling, "polling memory"}};
    std::string text;
    for (const auto &state : states) {
        char lanes[32];
        snprintf(lanes, sizeof lanes, " lanes %08x ", state.lanes);
        if (state.lanes)
            text += lanes + state.what + ";";
    }
    return text;
}

// A warp in the same state as the one before it is left out.
void print_waiting_threads()
{
    for (const Block &block : grid.resident) {
        std::string last;
        for (const Warp &warp : block.warps) {
            const std::string state = state_of(block, warp);
            if (state != last && !state.empty())
                fprintf(stderr, "  block (%u, %u, %u), from warp %d:%s\n", block.index.x,
                        block.index.y, block.index.z, __builtin_ctz(warp.bit), state.c_str());
            last = state;
        }
    }
}

void print_place()
{
    fprintf(stderr, "emulator: in block (%u, %u, %u) of (%u, %u, %u), thread (%u, %u, %u) of ",
            block_index.x, block_index.y, block_index.z, grid_size.x, grid_size.y, grid_size.z,
            thread_index.x, thread_index.y, thread_index.z);
    char command[80];
    snprintf(command, sizeof command, "addr2line -Cfpse /proc/%d/exe %p >&2", getpid(),
             grid.kernel);
    if (system(command) != 0)
        fprintf(stderr, "the kernel at %p\n", grid.kernel);
}

// The process is about to end, so it does not matter that printing is unsafe here.
void on_crash(int number)
{
    if (grid.kernel)
        print_place();
    _exit(128 + number);
}

void on_tick(int)
{
    static uint64_t seen;
    static int idle_seconds;
    idle_seconds = grid.kernel && grid.progress == seen ? idle_seconds + 1 : 0;
    seen = grid.progress;
    if (idle_seconds == PATIENCE_SECONDS)
        fault("no thread has ended for %d s: an endless loop, or a wait on a volatile variable",
              PATIENCE_SECONDS);
}

void handle(int number, void (*handler)(int))
{
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_DFL) // ASan's
        return;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(number, &action, nullptr);
}

} // namespace

void fault(const char *format, ...)
{
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "emulator: %s\n", message);
    if (grid.kernel)
        print_waiting_threads();
    on_crash(SIGABRT);
    abort();
}

void watch_kernels()
{
    for (const int number : {SIGABRT, SIGSEGV, SIGFPE})
        handle(number, on_crash);
    handle(SIGVTALRM, on_tick);
    const itimerval each_second = {.it_interval = {.tv_sec = 1}, .it_value = {.tv_sec = 1}};
    setitimer(ITIMER_VIRTUAL, &each_second, nullptr);
}

} // namespace emulator
