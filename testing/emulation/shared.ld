/* Gathers the kernels' __shared__ variables, so that the scheduler can poison and swap them. */
SECTIONS
{
    .emulated_shared (NOLOAD) : ALIGN(64)
    {
        emulated_shared_begin = .;
        *(.bss.*B6shared*)
        . = ALIGN(64);
        emulated_shared_end = .;
    }
}
INSERT AFTER .bss;
