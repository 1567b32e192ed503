! Each kind of argument and result that the module has. Every check prints a line.
program conventions
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_int, c_null_ptr
  use, intrinsic :: iso_fortran_env, only: int32, int64, sp => real32, dp => real64
  use magma
  implicit none
  integer, parameter :: ik = magma_int_kind
  integer(ik), parameter :: one = 1, two = 2
  integer(magma_ptr_kind) :: queue, d

  call magmaf_init()
  call magmaf_queue_create(0_ik, queue)
  call check("allocation", magmaf_malloc(d, 256_int32) == MAGMA_SUCCESS)
  call complex_numbers()
  call single_precision()
  call pivoted_qr()
  call integers_on_the_device()
  call sizes()
  call failures()
  call outputs()
  call singular_values()
  call offsets()
  call indefinite()
  call check("free", magmaf_free(d) == MAGMA_SUCCESS)
  call magmaf_queue_destroy(queue)
  call magmaf_finalize()

contains

  subroutine check(what, holds)
    character(*), intent(in) :: what
    logical, intent(in) :: holds
    print '(a, 1x, a)', what, trim(merge("ok    ", "failed", holds))
  end subroutine

  subroutine offsets()
    integer(magma_ptr_kind) :: a(5), b(5), far
    integer(ik), parameter :: three = 3, ld = 10, large = 2**20
    integer, parameter :: bytes(5) = [sizeof_real, sizeof_double, sizeof_complex, sizeof_complex_16, sizeof_integer]

    call check("sizes of types", all(bytes == [4, 8, 8, 16, storage_size(one) / 8]))
    call magmaf_soff1d(a(1), d, two, three)
    call magmaf_doff1d(a(2), d, two, three)
    call magmaf_coff1d(a(3), d, two, three)
    call magmaf_zoff1d(a(4), d, two, three)
    call magmaf_ioff1d(a(5), d, two, three)
    call magmaf_soff2d(b(1), d, ld, two, three)
    call magmaf_doff2d(b(2), d, ld, two, three)
    call magmaf_coff2d(b(3), d, ld, two, three)
    call magmaf_zoff2d(b(4), d, ld, two, three)
    call magmaf_ioff2d(b(5), d, ld, two, three)
    call magmaf_zoff2d(far, d, large, one, large + one)
    call check("offsets", all(a - d == 4 * bytes) .and. all(b - d == 21 * bytes) .and. far - d == 2_int64**44)
    call magmaf_dsetvector(three, [1.0_dp, -5.0_dp, 2.0_dp], one, d, one, queue)
    call check("place", magmaf_idamax(three, d, one, queue) == 2)
    call check("norm", nint(magmablasf_dlange('1', three, one, d, three, d, one, queue)) == 8)
    call check("kind of address", magmaf_is_devptr(d) /= 0)
  end subroutine

  ! The solve has a queue, and yet its pivots are on the host.
  subroutine indefinite()
    integer(magma_ptr_kind) :: db
    integer(ik) :: pivots(2), info
    real(dp) :: x(2)

    call check("room for a system", magmaf_dmalloc(db, two) == MAGMA_SUCCESS)
    call magmaf_dsetvector(two * two, [0.0_dp, 2.0_dp, 2.0_dp, 0.0_dp], one, d, one, queue)
    call magmaf_dsetvector(two, [6.0_dp, 8.0_dp], one, db, one, queue)
    call magmaf_dsytrf_gpu('L', two, d, two, pivots, info)
    call magmaf_dsytrs_gpu('L', two, one, d, two, pivots, db, two, info, queue)
    call magmaf_dgetvector(two, db, one, x, one, queue)
    call check("indefinite system", info == 0 .and. all(pivots == -2) .and. all(nint(x) == [4, 3]))
    call check("free the system", magmaf_free(db) == MAGMA_SUCCESS)
  end subroutine

  ! The jobs of the SVD have letters of their own.
  subroutine singular_values()
    real(dp) :: a(2, 1), s(1), u(2, 2), vt(1, 1), work(1)
    integer(ik) :: iwork(1), info

    a(:, 1) = [3, 4]
    call magmaf_dgesvd('O', 's', two, one, a, two, s, u, one, vt, one, work, one, info)
    call check("gesvd", info == 0 .and. all(abs(a(:, 1) * s(1) * vt(1, 1) - [3, 4]) < 1e-14_dp))
    call magmaf_dgesdd('A', two, one, a, two, s, u, two, vt, one, work, one, iwork, info)
    call check("gesdd", info == 0 .and. abs(abs(u(1, 2)) - 0.8_dp) < 1e-14_dp)
  end subroutine

  ! One of the two factors lies off a 16-byte boundary.
  subroutine complex_numbers()
    type :: shifted
      complex(dp) :: alpha
      real(dp) :: gap
      complex(dp) :: beta
    end type
    type(shifted) :: factors = shifted((0, 1), 0, (2, 0))
    complex(dp) :: x(2) = [(1, 2), (3, 4)], y(2)

    call magmaf_dsetvector(4_ik, [1.0_dp, 0.0_dp, 2.0_dp, 1.0_dp], one, d, one, queue)
    call magmaf_zsetvector(two, x, one, d + 32, one, queue)
    call magmaf_zcopyvector(two, d + 32, one, d + 64, one, queue)
    call magmablasf_dzgemv('t', two, two, factors%alpha, d, two, d + 32, one, factors%beta, d + 64, one, queue)
    call magmaf_zgetvector(two, d + 64, one, y, one, queue)
    call check("complex factors", all(abs(y - [(0, 5), (-2, 13)]) < 1e-14_dp))
    call check("complex result", abs(magmaf_zdotc(two, d + 32, one, d + 64, one, queue) - dot_product(x, y)) < 1e-13_dp)
  end subroutine

  ! The expert form takes a queue, and yet has arrays on the host. There the first column is fixed.
  subroutine pivoted_qr()
    real(dp), parameter :: given(2) = [1, 3]
    real(dp) :: a(2), tau(1), work(1)
    integer(ik) :: jpvt(2), info, host_bytes, device_bytes

    a = given
    jpvt = 0
    call magmaf_dgeqp3(one, two, a, one, jpvt, tau, work, magmaf_get_dgeqp3_nb(one, two), info)
    call check("geqp3", info == 0 .and. all(jpvt == [2, 1]) .and. all(nint(a) == [3, 1]))
    call magmaf_dsetvector(two, given, one, d, one, queue)
    jpvt = 0
    call magmaf_dgeqp3_gpu(one, two, d, one, jpvt, tau, d, one, info)
    call check("geqp3_gpu", info == 0 .and. all(jpvt == [2, 1]))
    call magmaf_dsetvector(two, given, one, d, one, queue)
    jpvt = [one, 0_ik]
    host_bytes = -1
    device_bytes = -1
    call magmaf_dgeqp3_expert_gpu_work(one, two, d, one, jpvt, tau, work, host_bytes, d, device_bytes, info, queue)
    call magmaf_dgeqp3_expert_gpu_work(one, two, d, one, jpvt, tau, work, host_bytes, d, device_bytes, info, queue)
    call check("geqp3 on a queue", info == 0 .and. host_bytes > 0 .and. all(jpvt == [1, 2]))
  end subroutine

  subroutine single_precision()
    call magmaf_csetvector(one, [(3.0_sp, 4.0_sp)], one, d, one, queue)
    call magmaf_cscal(one, (0.0_sp, 2.0_sp), d, one, queue)
    call check("real result", abs(magmaf_scnrm2(one, d, one, queue) - 10) < 1e-5)
    call kblasf_scscal(1_c_int, 0.5_sp, d)
    call check("kblas", abs(magmaf_cdotu(one, d, one, d, one, queue) - (7, -24)) < 1e-4)
  end subroutine

  ! The second pivot of [1 2; 2 4] is zero.
  subroutine integers_on_the_device()
    integer(ik) :: pivots(2), info

    call magmaf_dsetmatrix(two, two, reshape([1.0_dp, 2.0_dp, 2.0_dp, 4.0_dp], [2, 2]), two, d, two, queue)
    call magmablasf_dgetrf(two, two, d, two, d + 32, d + 48, queue)
    call magmaf_igetvector(two, d + 32, one, pivots, one, queue)
    call magmaf_getvector(one, storage_size(info, ik) / 8, d + 48, one, info, one, queue)
    call check("pivots and info", all(pivots == 2) .and. info == 2 .and. magmaf_status() == MAGMA_SUCCESS)
  end subroutine

  ! Cut to 32 bits, the large count would be 3.
  subroutine sizes()
    integer(magma_ptr_kind) :: address
    real(dp), pointer :: pinned(:)

    call check("64-bit count", magmaf_zmalloc(address, 2_int64**62 + 3) == MAGMA_ERR_DEVICE_ALLOC)
    call check("negative count", magmaf_dmalloc(address, -1_int32) == MAGMA_ERR_DEVICE_ALLOC)
    call check("pinned memory", magmaf_dmalloc_pinned(address, 3_int64) == MAGMA_SUCCESS)
    call c_f_pointer(transfer(address, c_null_ptr), pinned, [3])
    pinned = 1
    call magmaf_memset_async(d, 0_c_int, 16, queue)
    call magmaf_dgetvector(two, d, one, pinned, one, queue)
    call check("its contents", all(nint(pinned) == [0, 0, 1]))
    call check("its end", magmaf_free_pinned(address) == MAGMA_SUCCESS)
  end subroutine

  subroutine failures()
    real(dp) :: A(1) = 1
    integer(ik) :: info

    call magmablasf_dsyevd('X', 'L', one, d, one, d + 8, d + 16, queue)
    call check("status", magmaf_status() == -1)
    call magmaf_dpotrf('?', one, A, one, info)
    call check("info", info == -1)
  end subroutine

  subroutine outputs()
    character(len=30) :: long
    character(len=3) :: short
    real(dp) :: start, finish
    integer(ik) :: major, minor, micro

    call magmaf_wtime(start)
    call magmaf_strerror(MAGMA_ERR_DEVICE_ALLOC, long)
    call magmaf_strerror(MAGMA_SUCCESS, short)
    call check("texts", long == "out of device memory" .and. short == "suc")
    call magmaf_version(major, minor, micro)
    call check("numbers", all([major, minor, micro] == [2, 10, 0]) .and. magmaf_roundup(33_ik, 32_ik) == 64)
    call magmaf_sync_wtime(queue, finish)
    call check("times", start > 0 .and. finish >= start)
  end subroutine

end program
