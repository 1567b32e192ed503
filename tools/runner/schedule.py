"""Running jobs side by side, within the cores and the GPU's memory."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from runner.jobs import Job, Outcome, Tally, run

Seconds = dict[str, float]  # of each job's last run, by its command line


def longest_first(jobs: Sequence[Job], seconds: Seconds) -> list[Job]:
    """Large jobs go before all others, as few run at once. One that has no time yet may be long."""

    def place(job: Job) -> tuple[int, float]:
        return -job.large_mib, -seconds.get(str(job), math.inf)

    return sorted(jobs, key=place)


def side_by_side(
    jobs: Sequence[Job], work: Callable[[Job], Outcome], slots: int, gpu_mib: float
) -> Iterator[tuple[Job, Outcome]]:
    """A free slot takes the first job that fits. One too large for the GPU gets it to itself."""
    waiting = list(jobs)
    running: dict[Future[Outcome], Job] = {}

    def fits(job: Job) -> bool:
        taken = sum(other.gpu_mib for other in running.values())
        # A large job leaves room for ordinary ones in the other free slots.
        ordinary = [other.gpu_mib for other in waiting if not other.large_mib and job.large_mib]
        kept = sum(ordinary[: slots - len(running) - 1])
        return not job.gpu_mib or not taken or taken + job.gpu_mib + kept <= gpu_mib

    with ThreadPoolExecutor(slots) as pool:
        while waiting or running:
            while len(running) < slots and (job := next(filter(fits, waiting), None)):
                waiting.remove(job)
                running[pool.submit(work, job)] = job
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def run_all(
    jobs: Sequence[Job], slots: int, timeout: float, gpu_mib: float, seconds: Seconds
) -> Tally:
    """Prints a line for each job, and the output of one that fails. Updates `seconds`."""
    total = Tally()
    ordered = longest_first(jobs, seconds) if slots > 1 else jobs
    outcomes = side_by_side(ordered, lambda job: run(job, timeout), slots, gpu_mib)
    for number, (job, outcome) in enumerate(outcomes, 1):
        total.add(outcome.tally)
        seconds[str(job)] = round(outcome.seconds, 1)
        result = f"{outcome.tally}; {outcome.seconds:.1f} s"
        print(f"[{number}/{len(jobs)}] {job.title or job} ({result})", flush=True)
        if outcome.tally.failed:
            print(textwrap.indent(f"{job}\n{outcome.output}", "    "), flush=True)
    return total
