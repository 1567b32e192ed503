! A self-consistent loop: particles in a box that repel each other on contact.
!
! Linear finite elements turn -u''/2 + g rho u = lambda u into H x = lambda S x. The density rho comes
! from the lowest pairs, and so H depends on its own eigenvectors.
program scf
  use, intrinsic :: iso_fortran_env, only: dp => real64
  use magma
  implicit none
  integer, parameter :: ik = magma_int_kind
  integer(ik), parameter :: n = 200, occupied = 4
  integer, parameter :: most_steps = 100
  real(dp), parameter :: pi = acos(-1.0_dp), width = 1.0_dp / (n + 1), g = 20, mixing = 0.5_dp
  real(dp), allocatable :: H(:, :), S(:, :)
  real(dp) :: X(n, occupied), lambda(occupied), rho(n), change, error
  integer :: step
  logical :: ok

  call magmaf_init()
  if (magmaf_status() /= MAGMA_SUCCESS) error stop "scf: the library did not start"
  S = tridiagonal(spread(4 * width / 6, 1, n), width / 6)
  rho = 0
  do step = 1, most_steps
    H = tridiagonal(1 / width + g * width * rho, -0.5_dp / width)
    call lowest_pairs()
    if (step == 1) error = error_without_repulsion()
    change = norm2(sum(X**2, dim=2) - rho) * sqrt(width)
    if (change < 1e-8_dp) exit
    rho = rho + mixing * (sum(X**2, dim=2) - rho)
  end do
  call magmaf_finalize()

  error = norm2([error, error_of_pairs()])
  ok = step <= most_steps .and. error < 1e-9_dp .and. are_the_lowest()
  print '(a, i0, a, f0.6, a, es7.1, 3x, a)', "after ", step, " steps the levels add up to ", &
      sum(lambda), ", error ", error, trim(merge("ok    ", "failed", ok))
  deallocate (H, S)
  if (.not. ok) stop 1

contains

  ! The driver overwrites both matrices, so it gets copies. A first call asks for the workspaces.
  subroutine lowest_pairs()
    real(dp), allocatable :: A(:, :), B(:, :), work(:)
    integer(ik), allocatable :: iwork(:)
    real(dp) :: w(n), lwork(1)
    integer(ik) :: liwork(1), found, info

    allocate (A, source=H)
    allocate (B, source=S)
    call magmaf_dsygvdx(1_ik, 'V', 'I', 'L', n, A, n, B, n, 0.0_dp, 0.0_dp, 1_ik, occupied, found, &
        w, lwork, -1_ik, liwork, -1_ik, info)
    allocate (work(nint(lwork(1), ik)), iwork(liwork(1)))
    call magmaf_dsygvdx(1_ik, 'V', 'I', 'L', n, A, n, B, n, 0.0_dp, 0.0_dp, 1_ik, occupied, found, &
        w, work, size(work, kind=ik), iwork, size(iwork, kind=ik), info)
    if (info /= 0 .or. found /= occupied) error stop "scf: the eigensolver failed"
    lambda = w(:occupied)
    X = A(:, :occupied)
  end subroutine

  function tridiagonal(diagonal, neighbour) result(T)
    real(dp), intent(in) :: diagonal(:), neighbour
    real(dp), allocatable :: T(:, :)
    integer :: i

    allocate (T(size(diagonal), size(diagonal)), source=0.0_dp)
    do i = 1, size(diagonal)
      T(max(i - 1, 1):min(i + 1, size(diagonal)), i) = neighbour
      T(i, i) = diagonal(i)
    end do
  end function

  ! With rho = 0 the vectors are sines, and the values are known.
  pure real(dp) function error_without_repulsion()
    real(dp) :: cosine(occupied)
    integer(ik) :: k

    cosine = cos(pi * width * [(k, k = 1, occupied)])
    error_without_repulsion = norm2(lambda * width**2 * (2 + cosine) / (3 * (1 - cosine)) - 1)
  end function

  ! Of H X = S X diag(lambda), and of X' S X = I.
  real(dp) function error_of_pairs()
    real(dp) :: SX(n, occupied)

    SX = matmul(S, X)
    error_of_pairs = hypot(norm2(matmul(H, X) - SX * spread(lambda, 1, n)), &
        norm2(matmul(transpose(X), SX) - tridiagonal(spread(1.0_dp, 1, occupied), 0.0_dp)))
  end function

  ! The k-th vector changes its sign k - 1 times.
  pure logical function are_the_lowest()
    integer(ik) :: k

    are_the_lowest = all([(count(X(2:, k) * X(:n - 1, k) < 0) == k - 1, k = 1, occupied)])
  end function

end program
