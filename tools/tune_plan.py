"""What `make tune` tries. Every knob of src/tuning.c is in TRIALS or in NOT_TUNED."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Trial:
    values: tuple[int, ...]  # at most five, with the card's default
    loads: tuple[str, ...]  # each is "tester options: sizes", and should feel the knob


def trial(values: str, *loads: str) -> Trial:
    return Trial(tuple(map(int, values.split())), loads)


# In this order: each knob is tried with the winners before it.
TRIALS = {
    "keep_percent": trial("0 20 35 50", "dsymv: 1024 1536 2048 3072 4096", "dgemv: 1024 2048 3001"),
    "sweep_bands": trial("8 16 24 32 48", "csymv: 3072 4999 8192", "zhemv -U: 4096 6144"),
    "sweep_prefetch": trial("0 1 2 4", "csymv: 3072 4999 6144", "zsymv: 3072 4096"),
    "symv_direct_kb": trial(
        "512 2048 6144 18432 32768", "dsymv: 512 1024 1400 2048 2600", "zhemv: 400 777 1280 1792"
    ),
    "strips_small_k": trial(
        "256 512 1024 1100 2048", "dgemv: 640 900 1040 1400", "zgemv -C: 640 900 1040 1400"
    ),
    "strips_tiled_k": trial("0 4352 17408 40960", "zgemv: 1777 3001 4096", "dzgemv: 3001 6144"),
    "strips_least": trial("4 8 16 32 64", "cgemv: 4467 6144 1500,9001", "dzgemv: 4467 6144"),
    "strips_waves": trial("1 3 6 12", "zgemv: 4467 8192", "sgemv: 4999 8192"),
    "strips_span": trial("24 48 96 192", "zgemv: 4467 1500,9001", "dgemv: 4999 6144"),
    "larf_ring_pieces": trial("1 2 4 16", "dlarf_gpu: 6144,1024 12288,1024 32768,512"),
    "panel_short_blocks": trial("0 8 32 64 132", "dgeqrf: 2048,32 8192,32 16384,32 32768,32"),
    "panel_wide_blocks": trial("16 32 64 132 256", "dgeqrf: 12000,64 24000,64 48000,64"),
    "qr_block": trial("64 128 256 512", "sgeqrf: 4096", "dgeqrf: 8192,1024"),
    "qr_block_mb": trial("4 16 48 128", "dgeqrf: 1024 2048 8192,1024"),
    "syr2k_pass_k": trial(
        "0 32 64 128 256",
        "dsyr2k --beta 1: 4096,32 4096,64 4096,128 8192,192",
        "zher2k --beta 1: 2048,32 2048,64",
    ),
    "syr2k_single_k": trial("0 8 16 32", "ssyr2k --beta 1: 8192,8 8192,16 8192,32"),
    "syr2k_square_n": trial("0 768 1536 3072", "dsyr2k --beta 1: 512,256 1024,256 2048,256"),
    "hetrd_tail_cols": trial("2 4 8 16 32", "dsytrd: 256 512 1024", "zhetrd: 256 777"),
    "hetrd_tail_n": trial("256 512 1024 2048", "dsytrd: 1024 2048"),
    "hetrd_panel": trial("16 32 48 64", "dsytrd: 3072"),
    "hetrd_blocks": trial("8 16 32 132", "dsytrd: 3072"),
}

# Each with the reason.
NOT_TUNED: dict[str, str] = {}
