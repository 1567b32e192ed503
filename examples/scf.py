"""A self-consistent loop: electrons on a ring, in a basis whose neighbours overlap.

Each step builds the Fock matrix F from the sites' charges, and asks for the occupied solutions of
F c = e S c. With --cupy, every array stays on the GPU.
"""

import argparse
import importlib
import sys

import magmablas

REPULSION, MIXING, MOST_STEPS = 1.5, 0.4, 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cupy", action="store_true", help="run on the GPU")
    xp = importlib.import_module("cupy" if parser.parse_args().cupy else "numpy")

    sites, occupied = 300, 100
    identity = xp.eye(sites)
    neighbours = xp.roll(identity, 1, 0) + xp.roll(identity, -1, 0)
    S = identity + 0.1 * neighbours
    core = xp.diag(xp.where(xp.arange(sites) % 3 == 0, -2.0, 0.0)) - neighbours

    charges = xp.full(sites, occupied / sites)
    for step in range(MOST_STEPS):
        F = core + REPULSION * xp.diag(charges)
        energies, C = magmablas.eigh(F, b=S, subset_by_index=(0, occupied - 1))
        P = C @ C.T
        change = (P @ S).diagonal() - charges
        charges += MIXING * change
        if abs(change).max() < 1e-11:
            print(f"{step + 1} steps; the occupied levels add up to {float(energies.sum()):.8f}")
            break
    else:
        sys.exit("the charges do not converge")

    # At self-consistency, the density commutes with the Fock matrix that its own charges give.
    F = core + REPULSION * xp.diag((P @ S).diagonal())
    errors = abs(F @ P @ S - S @ P @ F).max(), abs(charges.sum() - occupied)
    if not all(error < 1e-8 for error in errors):
        sys.exit(f"the commutator and the number of electrons are off by {errors}")
    print("ok")


if __name__ == "__main__":
    main()
