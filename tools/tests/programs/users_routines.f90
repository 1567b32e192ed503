program users_routines
  use magma
  implicit none
  call magmablasf_zstack('u', 16_8, 32_8, 48_8, 2_8**40, 64_8, 80_8)
  if (magmaf_status() /= -7) error stop "no status"
  if (nint(magmaf_sspread([2.0, 3.0], 5.0, [0_8, 96_8], [0_8, 112_8])) /= 15) error stop "no result"
end program
