module kinds
  use, intrinsic :: iso_fortran_env, only: dp => real64, sp => real32, i8 => int64, error_unit
  implicit none
  real(dp), parameter :: pi = acos(-1.0_dp)
end module
module linear
  use kinds
  implicit none
  private
  public :: csr, operator(*), lu_solve, cg, identity
  type :: csr
    integer :: n = 0
    integer, allocatable :: rows(:), cols(:)
    real(dp), allocatable :: vals(:)
  end type
  interface operator(*)
    module procedure spmv
  end interface
  interface csr
    module procedure from_dense
  end interface
contains
  pure function identity(n) result(a)
    integer, intent(in) :: n
    real(dp) :: a(n, n)
    integer :: i
    a = 0
    forall (i=1:n) a(i, i) = 1
  end function
  function from_dense(a) result(m)
    real(dp), intent(in) :: a(:, :)
    type(csr) :: m
    integer :: i, j
    m%n = size(a, 1)
    m%vals = pack(transpose(a), transpose(a) /= 0)
    m%rows = [1, (1 + count(a(:i, :) /= 0), i=1, m%n)]
    allocate (m%cols(0))
    do i = 1, m%n
      m%cols = [m%cols, pack([(j, j=1, size(a, 2))], a(i, :) /= 0)]
    end do
  end function
  pure function spmv(m, x) result(y)
    type(csr), intent(in) :: m
    real(dp), intent(in) :: x(:)
    real(dp) :: y(m%n)
    integer :: i
    do concurrent(i=1:m%n)
      associate (r => m%rows(i), s => m%rows(i + 1) - 1)
        y(i) = dot_product(m%vals(r:s), x(m%cols(r:s)))
      end associate
    end do
  end function
  subroutine lu_solve(a, b, det)
    real(dp), intent(inout) :: a(:, :), b(:)
    real(dp), intent(out), optional :: det
    integer :: k, p, n
    n = size(b)
    if (present(det)) det = 1
    do k = 1, n
      p = k - 1 + maxloc(abs(a(k:, k)), dim=1)
      if (p /= k) then
        a([k, p], :) = a([p, k], :)
        b([k, p]) = b([p, k])
        if (present(det)) det = -det
      end if
      if (present(det)) det = det*a(k, k)
      a(k + 1:, k) = a(k + 1:, k)/a(k, k)
      a(k + 1:, k + 1:) = a(k + 1:, k + 1:) - spread(a(k + 1:, k), 2, n - k)*spread(a(k, k + 1:), 1, n - k)
      b(k + 1:) = b(k + 1:) - a(k + 1:, k)*b(k)
    end do
    do k = n, 1, -1
      b(k) = (b(k) - sum(a(k, k + 1:)*b(k + 1:)))/a(k, k)
    end do
  end subroutine
  subroutine cg(m, b, x, steps, tol)
    type(csr), intent(in) :: m
    real(dp), intent(in) :: b(:)
    real(dp), allocatable, intent(out) :: x(:)
    integer, intent(out) :: steps
    real(dp), value, optional :: tol
    real(dp), dimension(size(b)) :: r, p, q
    real(dp) :: rho, old, limit
    limit = 1e-12_dp
    if (present(tol)) limit = tol
    allocate (x, mold=b); x = 0
    r = b; p = r; rho = sum(r**2); steps = 0
    iterate: do while (sqrt(rho) > limit)
      steps = steps + 1
      if (steps > 100) exit iterate
      q = m*p
      x = x + rho/dot_product(p, q)*p
      r = r - rho/dot_product(p, q)*q
      old = rho; rho = norm2(r)**2
      p = r + rho/old*p
    end do iterate
  end subroutine
end module
program solvers
  use kinds
  use linear
  implicit none
  integer, parameter :: n = 8
  real(dp) :: a(n, n), b(n), det, h(4, 4), e(4)
  real(dp), allocatable :: x(:)
  integer :: i, j, steps
  a = 2*identity(n) - eoshift(identity(n), 1) - eoshift(identity(n), -1, dim=1) * 0 - eoshift(identity(n), 1, dim=2)
  b = [(real(i, dp)/n, i=1, n)]
  call cg(csr(a), b, x, steps)
  print '(A,I0,/,4F12.6)', 'steps: ', steps, x(:4)
  call cg(csr(a), b, x, steps, tol=0.5_dp)
  print *, steps, lbound(x), ubound(x), shape(a), rank(a), storage_size(a)
  call lu_solve(a, b, det)
  print *, det, b
  h = reshape([((1.0_dp/(i + j - 1) * merge(-1, 1, i == 3), i=1, 4), j=1, 4)], shape(h)); e = 1
  call lu_solve(h(4:1:-1, :), e)
  write (*, '(*(G0.8,:,", "))') e
end program
