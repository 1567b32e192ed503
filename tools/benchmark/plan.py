"""What `make bench` measures. A size is what a tester takes after -n."""

from __future__ import annotations

from dataclasses import dataclass

from runner import families

PLAIN = "s d c z"
MIXED = "sc dz"


@dataclass(frozen=True)
class Series:
    """One tester with one set of options."""

    family: str  # which plot it is in
    tester: str
    label: str
    options: tuple[str, ...]
    sizes: tuple[tuple[str, str], ...]  # each with the set in whose mean it counts

    @property
    def name(self) -> str:
        return f"{self.tester} {self.label}".strip()


def sweep(least: int, most: int, per_octave: int = 4, form: str = "{}") -> str:
    """Odd sizes in geometric steps, halfway between those that start from a power of two."""
    steps = (2 ** ((step + 0.5) / per_octave) for step in range(24 * per_octave))
    return " ".join(form.format(int(n) | 1) for n in steps if least <= n <= most)


SQUARES = "1024 2048 4096 8192 16384"
SYMV = {
    "listed": "1024 2048 3072 4096 6144 8192 16384 32768",
    "ragged": "1777 2999 4999 9001 17001",
}
GEMV = f"{SQUARES} 1777 4999 9001 17001 32,1048576 1048576,32"
LARF = "2048 4096,16384 8192 16384 65536,512 1048576,32 64,262144"
QR = {
    "listed": "512 2048 4096 8192 16384 65536,256 1048576,32",
    "tall": "16384,32 262144,32 262144,256",
}
SYR2K = {
    "thin": "4096,32 4096,64 16384,16 16384,32 16384,64",
    "wide": "1024,1024 4096,4096 16384,512",
    "small": "512,64",
}
EIGEN = {
    "listed": "128 256 512 1024 2048 4096",
    "sweep": sweep(150, 4000, 2),
    "large": "8192 16384",
    "small": "4 16 32 64 100",
}
PRODUCTS = sweep(512, 14000)
FACTORS = f"256 512 {SQUARES}"
SOLVES = "1024,1 1024 8192,1 8192"
TRIANGLES = " ".join(f"{n},1 {n},16 {n}" for n in (256, 1024, 4096, 8192))
COPIES = {"listed": "4096 8192", "sweep": "4999"}
FEW = {"listed": "1024 4096", "sweep": "1777 4999"}
STACKS = {
    "listed": "8@65536 16@16384 32@4096 64@2048 128@512 256@256 512@64 1024@32 2048@8",
    "sweep": "3@65536 6@65536 24@8192 45@2048 100@1024 181@256 700@32",
    "few": "6@2 24@10 100@2 100@10 256@2 700@2 700@10 2048@2",
}
SVD = {
    "listed": "128 512 1024 2048 4096 8192",
    "sweep": "127 181 511 725 1023 1449 2047 2897",
    "small": "4 16 32 64",
}
SVD_STACKS = "3@262144 8@65536 32@4096 64@2048 256@256 1024@32"
SMALL_STACKS = "8@65536 16@16384 32@4096 64@2048 128@512 256@256"
SOME_STACKS = "8@65536 32@4096 256@256"
ONE_COLUMN_STACKS = "8,1@65536 32,1@4096 256,1@256"

# The sizes on the host, by plot. The others take HOST_CUBIC.
HOST_PRODUCTS = {"listed": "256 512 1024", "sweep": "363 725"}
HOST_CUBIC = {"listed": "128 256", "sweep": "181"}
HOST = {
    "symv": HOST_PRODUCTS,
    "gemv": HOST_PRODUCTS,
    "gemv-forms": HOST_PRODUCTS,
    "mixed": HOST_PRODUCTS,
    "gemm": {"listed": "512,4,512 512,64,512", "sweep": "363,4,363"},
    "vectors": {"listed": "4096 262144", "sweep": "32771"},
    "larf": HOST_PRODUCTS,
    "syr2k": {"listed": "256,32 512,32", "sweep": "363,32"},
    "eigen": {"listed": "128 512 1024", "sweep": "301"},
    "svd": {"listed": "128 512 1024", "sweep": "301 1000,30"},
    "least-squares": {"listed": "256,128 1024,512", "sweep": "1000,30"},
    "stacks": {"listed": "8@4096 64@64", "sweep": "24@512"},
    "stack-solves": {"listed": "8@4096 64@64"},
    "vbatched": {"listed": "32@500 128@50"},
    "tile": {"listed": "1024,512"},
}


def each(variants: str, stem: str) -> str:
    return " ".join(variant + stem for variant in variants.split())


def plan(gpu: bool) -> list[Series]:
    found: list[Series] = []

    def add(family: str, testers: str, label: str = "", options: str = "", **sets: str) -> None:
        chosen = sets if gpu else HOST.get(family, HOST_CUBIC)
        sizes = tuple((size, name) for name, text in chosen.items() for size in text.split())
        found.extend(
            Series(family, tester, label, tuple(options.split()), sizes)
            for tester in testers.split()
        )

    symv = each(PLAIN, "symv") + " chemv zhemv"
    add("symv", symv, "Lower", "-L", **SYMV, sweep=PRODUCTS)
    add("symv", symv, "Upper", "-U", **SYMV)
    add("gemv", each(PLAIN, "gemv"), "N", listed=GEMV, sweep=PRODUCTS)
    add("gemv", each(PLAIN, "gemv"), "C", "-C", listed=GEMV, sweep=PRODUCTS)
    add("gemv-forms", each(PLAIN, "gemv_conj"), listed=GEMV)
    add("gemv-forms", each(PLAIN, "gemv_oop"), **FEW)
    add("gemv-forms", each(PLAIN, "gemv_pair"), **FEW)
    add("mixed", each(MIXED, "gemv"), "N", listed=SQUARES, sweep=PRODUCTS)
    add("mixed", each(MIXED, "gemv"), "T", "-T", listed=SQUARES, sweep=PRODUCTS)
    add("mixed", each(MIXED, "gemv_pair"), listed=SQUARES, sweep=PRODUCTS)
    add("mixed", each(MIXED, "symv"), "Lower", "-L", listed="4096 8192 16384 32768", sweep="4999")
    add("mixed", each(MIXED, "gemv_oop") + " " + each(MIXED, "gemv2"), **FEW)
    add(
        "gemm",
        each(MIXED, "gemm"),
        listed="8192,4,8192 8192,512,8192 1500,4,1500",
        sweep="4999,5,4999",
    )
    vectors = {"listed": "4096 65536 1048576", "sweep": "16411 262147"}
    add("vectors", each(MIXED, "scal") + " " + each(PLAIN, "larfg"), **vectors)
    add("larf", each(PLAIN, "larf_gpu"), listed=LARF, sweep=sweep(512, 14000, 2))
    add(
        "larf",
        each(PLAIN, "larf"),
        "Right",
        "-SR",
        listed="2048 8192 1048576,32 64,262144",
        sweep="777 4999 8191,385 32771,127 262147,45",
    )
    add("larf", each(PLAIN, "larf_sm"), listed="64 256", sweep="181")
    add("blocks", each(PLAIN, "larft"), listed="4096,32 4096,256", sweep="4999,61")
    add("blocks", each(PLAIN, "larfb_gpu"), listed="4096,4096,64", sweep="1777,1777,61")
    add("qr", each(PLAIN, "geqrf"), **QR, sweep=sweep(512, 4000, 2))
    add("qr", each(PLAIN, "geqp3"), listed="1024 4096 8192 65536,256", sweep="363 1449")
    add("qr", each(PLAIN, "geqr2_gpu"), listed="512 16384,32", sweep="4999,29")
    add(
        "qr",
        "sormqr dormqr cunmqr zunmqr sorgqr dorgqr cungqr zungqr",
        listed="512 2048",
        sweep="1449",
    )
    syr2k = each(PLAIN, "syr2k") + " cher2k zher2k"
    add("syr2k", syr2k, "", "--beta 1", **SYR2K, sweep=sweep(512, 12000, 2, "{},32"))
    add("tridiagonal", "ssytrd dsytrd chetrd zhetrd", listed=SQUARES, sweep="725 1449 2897")
    add("tridiagonal", "sormtr dormtr cunmtr zunmtr", listed="1024 4096 8192,256", sweep="1449")
    heevd = "ssyevd dsyevd cheevd zheevd"
    add("eigen", heevd, **EIGEN)
    add("eigen", "dsyevd", "huge", listed="32768")
    add("eigen", heevd, "values", "-JN", listed="512 2048", large="8192 16384", sweep="1449")
    ranged = "ssyevdx dsyevdx cheevdx zheevdx"
    add("eigen", ranged, "tenth", "--fraction 0.1", listed="2048 8192", sweep="1449")
    add("eigen", "sstedc dstedc", listed=SQUARES, sweep="1449")
    geev = each(PLAIN, "geev")
    add("schur", geev, listed="128 512 1024 2048 4096", sweep="181 725 1449")
    gesvd = each(PLAIN, "gesvd")
    add("svd", gesvd, **SVD)
    add("svd", gesvd, "values", "-JN", listed="512 2048 8192", sweep="1449")
    if gpu:
        add("svd", gesvd, "tall", listed="65536,256 1048576,32 11008,4096")
        add("svd", gesvd, "wide", listed="256,65536 32,1048576 4096,11008")
    add("svd", each(PLAIN, "gesvdx"), "tenth" if gpu else "", listed="2048,2048,205 8192,8192,820")
    add("svd", each(PLAIN, "polar"), listed="512 2048 4096 8192,2048", sweep="1449")
    add("least-squares", each(PLAIN, "gels"), listed="4096,2048,1 65536,256,1", sweep="2897,725,29")
    add("least-squares", each(PLAIN, "gelsd"), listed="4096,2048,1 65536,256,1")
    add("lu", each(PLAIN, "getrf"), listed=FACTORS, sweep=sweep(256, 6000, 1))
    add("lu", each(PLAIN, "getrs"), listed=SOLVES, sweep="1449,29")
    add("lu", each(PLAIN, "getri"), **FEW)
    add("lu", each(PLAIN, "getrf_nopiv"), **FEW)
    add("cholesky", each(PLAIN, "potrf"), "Lower", "-L", listed=FACTORS, sweep=sweep(256, 6000, 1))
    add("cholesky", each(PLAIN, "potrf"), "Upper", "-U", listed=FACTORS)
    add("cholesky", each(PLAIN, "potrs"), listed=TRIANGLES, sweep="1449,29")
    add("cholesky", each(PLAIN, "potri") + " " + each(PLAIN, "trtri"), **FEW)
    hetrf = "ssytrf dsytrf chetrf zhetrf"
    add("indefinite", hetrf, "Lower", "-L", listed="512 2048 8192", sweep="363 1449")
    add("indefinite", "dsytrf", "Upper", "-U", listed="512 2048 8192")
    add("indefinite", "ssytrs dsytrs chetrs zhetrs", listed=SOLVES, sweep="1449,29")
    add("indefinite", " ".join(f"{name}_nopiv" for name in hetrf.split()), **FEW)
    add("generalized", "ssygvd dsygvd chegvd zhegvd", listed="512 2048 8192", sweep="1449")
    add(
        "generalized",
        "ssygvdx dsygvdx chegvdx zhegvdx",
        "",
        "--fraction 0.1",
        listed="2048",
        sweep="1449",
    )
    add("generalized", "ssygst dsygst chegst zhegst", **FEW)
    add("copies", each(PLAIN, "geadd"), **COPIES)
    add("copies", each(PLAIN, "transpose"), **COPIES)
    add("copies", each(PLAIN, "transpose"), "in place", "--version 3", **COPIES)
    for stem in ("matmul", "symm", "syrk"):
        add("products", each(PLAIN, stem), listed="2048", sweep="1449")
    add("products", "smatmul cmatmul", "large", "--beta 1", listed="8192", thin="16384,16384,512")
    add("products", each(PLAIN, "trsm"), listed=TRIANGLES, sweep="1449")
    add(
        "products",
        "dsyrk zsyrk",
        "large",
        "--beta 1",
        listed="8192,512 16384,512",
        sweep="12001,256",
    )
    add("products", each(PLAIN, "symm"), "thin", listed="4096,32 16384,8 16384,32 16384,64")
    add("stacks", heevd, "stack", **STACKS)
    add("stacks", gesvd, "stack", listed=SVD_STACKS, sweep="5@65536 23@4096 100@512")
    add("stacks", geev, "stack", listed="3@65536 8@16384 32@4096 64@1024 256@128", sweep="23@4096")
    for stem in ("geqrf", "getrf", "potrf"):
        add("stacks", each(PLAIN, stem), "stack", **STACKS)
    add("stacks", hetrf, "stack", listed=SMALL_STACKS, sweep="24@8192 45@2048 100@1024 181@256")
    add("stacks", each(PLAIN, "geqp3"), "stack", listed=SOME_STACKS, sweep="100@1024")
    add("stacks", "sorgqr dorgqr cungqr zungqr", "stack", listed=STACKS["listed"])
    for stem in ("getrs", "potrs", "trsm"):
        add("stack-solves", each(PLAIN, stem), "stack", listed=SOME_STACKS, one=ONE_COLUMN_STACKS)
    spread = "32@2000 128@2000 512@2000"
    for version, stem in enumerate(("gemm", "gemv", "trsm", "syr2k", "getrf", "potrf"), 1):
        add("vbatched", each(PLAIN, "vbatched"), stem, f"--version {version}", listed=spread)
    odd = "13@8192 23@4096 45@2048 67@1024"
    add("stack-solves", each(PLAIN, "getri"), "stack", listed=SOME_STACKS, sweep=odd)
    for stem in ("gemv", "matmul"):
        add("stack-solves", each(PLAIN, stem), "stack", listed=SOME_STACKS)
    add("stack-solves", "ssygvd dsygvd chegvd zhegvd", "stack", listed=SOME_STACKS)
    add("tile", "dsyr2k_tile", listed="16384,8192")
    add("tile", "zher2k_tile", listed="4096,2048")
    if gpu:  # the second has room for a quarter of the triangle
        add("tile", "spotrf_tile dpotrf_tile", listed="110000")
        add("tile", "dpotrf_tile", "streamed", "--gpu-mib 1526", listed="40000")

    # A tester that has no line above gets a default sweep, in the plot of its family.
    planned = {series.tester for series in found}
    for program, family in families.of_programs().items():
        tester = program.removeprefix("testing_")
        if tester != program and tester not in planned and family != "tile":
            add(family or "other", tester, listed="512 1024 2048 4096", sweep="725 1449")
    return found
