! The calls of ELSI, FLEUR, ABINIT, DFTB+ and Dynemol, each in its manner, with default integers.
! With -DEXTERNAL there is no module. Every check prints a line.
#ifdef EXTERNAL
#define USE_MAGMA
#else
#define USE_MAGMA use magma
#endif

! A = 2 T and B = 2 I, where T has the diagonal 2 and neighbours of size 1. Only one triangle is set.
module problem
  implicit none
  integer, parameter :: dp = kind(1.0d0), n = 37, wanted = 5
  real(dp) :: A(n, n), B(n, n), w(n)
  complex(dp) :: zA(n, n), zB(n, n)
  integer :: info
contains
  function whole(neighbour) result(T)
    complex(dp), intent(in) :: neighbour
    complex(dp) :: T(n, n)
    integer :: i
    T = 0
    do i = 1, n - 1
      T(i + 1, i) = neighbour
      T(i, i + 1) = conjg(neighbour)
    end do
    T = T + 2 * identity()
  end function

  function identity()
    real(dp) :: identity(n, n)
    identity = reshape([1.0_dp], [n, n], pad=[spread(0.0_dp, 1, n), 1.0_dp])
  end function

  subroutine set_up(upper)
    logical, intent(in) :: upper
    integer :: i
    A = 2 * real(whole((1.0_dp, 0.0_dp)))
    zA = 2 * whole((0.6_dp, 0.8_dp))
    B = 2 * identity()
    zB = B
    do i = 1, n - 1
      A(merge(i + 1, i, upper), merge(i, i + 1, upper)) = 99
      zA(merge(i + 1, i, upper), merge(i, i + 1, upper)) = 99
    end do
    w = 0
    info = -1
  end subroutine

  subroutine check(what, holds)
    character(*), intent(in) :: what
    logical, intent(in) :: holds
    print '(a, 1x, a)', what, trim(merge("ok    ", "failed", holds))
  end subroutine

  ! The first m pairs, of A alone (scale 2) or with B (scale 1).
  subroutine check_pairs(what, m, scale, is_complex)
    character(*), intent(in) :: what
    integer, intent(in) :: m, scale
    logical, intent(in) :: is_complex
    complex(dp) :: X(n, m), T(n, n)
    real(dp) :: exact(m)
    integer :: k
    X = merge(zA(:, :m), cmplx(A(:, :m), kind=dp), is_complex)
    T = whole(merge((0.6_dp, 0.8_dp), (1.0_dp, 0.0_dp), is_complex))
    exact = 2 - 2 * cos(acos(-1.0_dp) * [(k, k = 1, m)] / (n + 1))
    call check(what, info == 0 .and. all(abs(w(:m) - scale * exact) < 1e-13_dp) &
        .and. all(abs(matmul(T, X) - X * spread(exact, 1, n)) < 1e-13_dp) &
        .and. all(abs(sum(abs(X)**2, dim=1) - 0.5_dp * scale) < 1e-13_dp))
  end subroutine
end module

! Workspaces by formula, the count in an array, and the library's number of GPUs, which may be 0.
subroutine elsi()
  USE_MAGMA
  use problem
  implicit none
#ifdef EXTERNAL
  integer, external :: magmaf_num_gpus, magmaf_get_dsytrd_nb, magmaf_get_zhetrd_nb
#endif
  real(dp), allocatable :: work(:)
  complex(dp), allocatable :: zwork(:)
  integer :: iwork(3 + 5 * n), solved(1), gpus

  gpus = magmaf_num_gpus()
  allocate (work(max(2 * n + n * magmaf_get_dsytrd_nb(n), 1 + 6 * n + 2 * n * n)))
  allocate (zwork(max(n + n * magmaf_get_zhetrd_nb(n), 2 * n + n * n)))
  call set_up(upper=.true.)
  call magmaf_dsyevdx_m(gpus, "V", "I", "U", n, A, n, 0.0_dp, 0.0_dp, 1, wanted, solved, w, &
      work, size(work), iwork, size(iwork), info)
  call check_pairs("ELSI dsyevdx_m", wanted, 2, .false.)
  call magmaf_zheevdx_2stage_m(gpus, "V", "I", "U", n, zA, n, 0.0_dp, 0.0_dp, 1, wanted, solved, w, &
      zwork, size(zwork), work, size(work), iwork, size(iwork), info)
  call check_pairs("ELSI zheevdx_2stage_m", wanted, 2, .true.)
  call set_up(upper=.true.)
  solved = 0
  call magmaf_dsygvdx_2stage_m(gpus, 1, "V", "I", "U", n, A, n, B, n, 0.0_dp, 0.0_dp, 1, wanted, &
      solved, w, work, size(work), iwork, size(iwork), info)
  call check_pairs("ELSI dsygvdx_2stage_m", wanted, 1, .false.)
  call check("ELSI count", solved(1) == wanted)
end subroutine

! A query first, and letters in lower case.
subroutine fleur()
  USE_MAGMA
  use problem
  implicit none
  complex(dp), allocatable :: work(:)
  real(dp), allocatable :: rwork(:)
  integer, allocatable :: iwork(:)
  integer :: mout(1), lwork, lrwork, liwork

  call set_up(upper=.true.)
  allocate (work(1), rwork(1), iwork(1))
  call magmaf_zhegvdx_m(1, 1, 'v', 'i', 'u', n, zA, n, zB, n, 0.0_dp, 0.0_dp, 1, wanted, mout, w, &
      work, -1, rwork, -1, iwork, -1, info)
  lwork = int(work(1))
  lrwork = int(rwork(1))
  liwork = iwork(1)
  call check("FLEUR query", lwork >= 2 * n + n * n .and. lrwork >= 1 + 5 * n + 2 * n * n .and. &
      liwork >= 3 + 5 * n)
  deallocate (work, rwork, iwork)
  allocate (work(lwork), rwork(lrwork), iwork(liwork))
  call magmaf_zhegvdx_m(1, 1, 'v', 'i', 'u', n, zA, n, zB, n, 0.0_dp, 0.0_dp, 1, wanted, mout, w, &
      work, lwork, rwork, lrwork, iwork, liwork, info)
  call check_pairs("FLEUR zhegvdx_m", wanted, 1, .true.)
end subroutine

! The steps of a generalized problem, one by one. B's factor is sqrt(2) I.
subroutine fleur_by_steps()
  USE_MAGMA
  use problem
  implicit none
  complex(dp) :: reduced(n, n), Z(n, wanted), work(2 * n)
  real(dp) :: rwork(24 * n)
  integer :: mout(1), iwork(10 * n), support(2 * n)

  call set_up(upper=.true.)
  call magmaf_zpotrf('u', n, zB, n, info)
  call magmaf_zhegst(1, 'u', n, zA, n, zB, n, info)
  reduced = zA
  call magmaf_zheevr('v', 'i', 'u', n, zA, n, 0.0_dp, 0.0_dp, 1, wanted, 0.0_dp, mout, w, Z, n, &
      support, work, size(work), rwork, size(rwork), iwork, size(iwork), info)
  zA(:, :wanted) = Z / sqrt(2.0_dp)
  call check_pairs("FLEUR zheevr", wanted, 1, .true.)
  w = 0
  Z = 0
  call magmaf_zheevx('v', 'i', 'u', n, reduced, n, 0.0_dp, 0.0_dp, 1, wanted, 0.0_dp, mout, w, Z, n, &
      work, size(work), rwork, iwork, support, info)
  zA(:, :wanted) = Z / sqrt(2.0_dp)
  call check_pairs("FLEUR zheevx", wanted, 1, .true.)
end subroutine

! Complex arrays that are aligned only as real ones, since ABINIT keeps them in real arrays.
subroutine abinit()
  USE_MAGMA
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_loc
  use problem
  implicit none
  real(dp), allocatable, target :: reals(:)
  complex(dp), pointer, contiguous :: parts(:, :, :)
  real(dp) :: rwork(1 + 5 * n + 2 * n * n)
  integer :: iwork(3 + 5 * n)

  call set_up(upper=.true.)
  allocate (reals(1 + 8 * n * n))
  call c_f_pointer(c_loc(reals(2)), parts, [n, n, 4])
  parts(:, :, 1) = zA
  parts(:, :, 2) = zB
  call magmaf_zheevd('V', 'U', n, parts, n, w, parts(:, :, 3:), -1, rwork, -1, iwork, -1, info)
  call check("ABINIT query", info == 0 .and. real(parts(1, 1, 3)) >= 1)
  call magmaf_zhegvd(1, 'V', 'U', n, parts(:, :, 1), n, parts(:, :, 2), n, w, parts(:, :, 3:), &
      2 * n + n * n, rwork, size(rwork), iwork, size(iwork), info)
  zA = parts(:, :, 1)
  call check_pairs("ABINIT zhegvd", n, 1, .true.)
  call magmaf_dsyevd('V', 'U', n, A, n, w, reals, size(reals), iwork, size(iwork), info)
  call check_pairs("ABINIT dsyevd", n, 2, .false.)
end subroutine

! All pairs, and from them a density matrix on the device, which is B^-1 here.
subroutine dftb_plus()
  USE_MAGMA
  use problem
  implicit none
#ifdef EXTERNAL
  integer, external :: magmaf_zmalloc, magmaf_free
#endif
  complex(dp) :: work(2 * n + n * n)
  real(dp) :: rwork(1 + 6 * n + 2 * n * n)
  integer :: iwork(3 + 5 * n), device, statuses(4)
  integer(kind=8) :: queue, dX, dD

  call set_up(upper=.false.)
  call magmaf_dsyevd_m(1, 'V', 'L', n, A, n, w, rwork, size(rwork), iwork, size(iwork), info)
  call check_pairs("DFTB+ dsyevd_m", n, 2, .false.)
  call magmaf_zhegvd_m(1, 1, 'V', 'L', n, zA, n, zB, n, w, work, size(work), rwork, size(rwork), &
      iwork, size(iwork), info)
  call check_pairs("DFTB+ zhegvd_m", n, 1, .true.)

  call magmaf_getdevice(device)
  call magmaf_queue_create(device, queue)
  statuses(1) = magmaf_zmalloc(dX, n * n)
  statuses(2) = magmaf_zmalloc(dD, n * n)
  zB = 0
  call magmaf_zsetmatrix(n, n, zA, n, dX, n, queue)
  call magmaf_zsetmatrix(n, n, zB, n, dD, n, queue)
  call magmaf_zherk('l', 'n', n, n, 2.0_dp, dX, n, 0.0_dp, dD, n, queue)
  call magmaf_queue_sync(queue)
  call magmaf_zgetmatrix(n, n, dD, n, zB, n, queue)
  statuses(3) = magmaf_free(dX)
  statuses(4) = magmaf_free(dD)
  call magmaf_queue_destroy(queue)
  call check("DFTB+ zherk", all(statuses == 0) .and. all(abs(zB - identity()) < 1e-13_dp))
end subroutine

! Whole words for options, the count in a scalar, and an inverse on the device.
subroutine dynemol()
  USE_MAGMA
  use problem
  implicit none
#ifdef EXTERNAL
  integer, external :: magmaf_get_parallel_numthreads, magmaf_get_dbulge_lq2, magmaf_get_zgetri_nb
  integer, external :: magmaf_zmalloc, magmaf_free
#endif
  real(dp), allocatable :: work(:)
  integer :: iwork(3 + 5 * n), pivots(n), found, lwork, statuses(4)
  integer(kind=8) :: dA, dwork

  call set_up(upper=.false.)
  allocate (work(magmaf_get_dbulge_lq2(n, magmaf_get_parallel_numthreads(), 1) + 1 + 6 * n + 2 * n * n))
  call magmaf_dsygvdx_2stage(1, 'Vectors', 'All', 'Lower', n, A, n, B, n, 0.0_dp, 0.0_dp, 0, 0, found, &
      w, work, size(work), iwork, size(iwork), info)
  call check_pairs("Dynemol dsygvdx_2stage", n, 1, .false.)
  call check("Dynemol count", found == n)

  zA = whole((0.6_dp, 0.8_dp))
  lwork = n * magmaf_get_zgetri_nb(n)
  statuses(1) = magmaf_zmalloc(dA, n * n + lwork)
  dwork = dA + 16 * n * n
  call magmaf_zsetmatrix(n, n, zA, n, dA, n, 0_8)
  call magmaf_zgetrf_gpu(n, n, dA, n, pivots, statuses(2))
  call magmaf_zgetri_gpu(n, dA, n, pivots, dwork, lwork, statuses(3))
  call magmaf_zgetmatrix(n, n, dA, n, zB, n, 0_8)
  statuses(4) = magmaf_free(dA)
  call check("Dynemol zgetri_gpu", all(statuses == 0) .and. all(abs(matmul(zA, zB) - identity()) < 1e-12_dp))
end subroutine

program applications
  USE_MAGMA
  implicit none
  call magmaf_init()
  call magmaf_setdevice(0)
  call elsi()
  call fleur()
  call fleur_by_steps()
  call abinit()
  call dftb_plus()
  call dynemol()
  call magmaf_finalize()
end program
