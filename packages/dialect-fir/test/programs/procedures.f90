module solvers
  implicit none
  integer, parameter :: dp = kind(1d0)
  integer :: calls = 0
  real(dp), allocatable :: history(:)
  abstract interface
    function curve(x)
      import dp
      real(dp), intent(in) :: x
      real(dp) :: curve
    end function
  end interface
contains
  function simpson(f, a, b, n) result(s)
    procedure(curve) :: f
    real(dp), intent(in) :: a, b
    integer, intent(in), optional :: n
    real(dp) :: s, h
    integer :: i, m
    m = 10
    if (present(n)) m = n
    h = (b - a) / m
    s = f(a) + f(b)
    do i = 1, m - 1
      s = s + merge(4, 2, mod(i, 2) == 1) * f(a + i*h)
    end do
    s = s * h / 3
    calls = calls + 1
  end function
  subroutine scale(a, by, bias)
    real(dp), intent(inout) :: a(:,:)
    real(dp), value :: by
    real(dp), optional :: bias(:)
    a = a * by
    if (present(bias)) a(:,1) = a(:,1) + bias
  end subroutine
  pure function linspace(n) result(x)
    integer, intent(in) :: n
    real(dp) :: x(n)
    integer :: i
    x = [(real(i - 1, dp) / (n - 1), i = 1, n)]
  end function
  function evens(n) result(r)
    integer, intent(in) :: n
    integer, allocatable :: r(:)
    integer :: i
    r = [(i, i = 2, n, 2)]
  end function
  elemental real(dp) function cube(x)
    real(dp), intent(in) :: x
    cube = x**3
  end function
  recursive integer(8) function fact(n) result(r)
    integer, intent(in) :: n
    if (n <= 1) then
      r = 1
      return
    end if
    r = n * fact(n - 1)
  end function
  subroutine total(x, n, s)
    integer :: n
    real(dp) :: x(n), s, work(n)
    work = x**2
    s = sum(work)
    x(1) = -1
  end subroutine
end module
program procedures
  use solvers
  implicit none
  real(dp), target :: g(4,3)
  real(dp), pointer :: p(:) => null(), q(:,:), one
  procedure(curve), pointer :: chosen
  real(dp) :: s
  integer :: i, j
  chosen => parabola
  print '(2F12.6,I3)', simpson(parabola, 0d0, 1d0), simpson(chosen, 0d0, 2d0, n=4)
  g = 1
  call scale(g(1:4:2,:), 3d0)
  call scale(g, 2d0, linspace(4))
  print '(4F8.3)', g
  print *, evens(9), fact(15), cube(linspace(3)), calls, associated(p)
  p => g(2,:); q(0:,0:) => g; one => g(1,1)
  call total(p, 3, s)
  print *, s, g(2,1), q(1,0), one, associated(p, g(2,:))
  outer: do i = 1, 10
    do j = 1, 10
      if (j > i) cycle outer
      if (i * j == 12) exit outer
    end do
  end do outer
  print *, i, j
  do while (i > 0)
    select case (i)
    case (:1); print *, 'low'
    case (2, 3); print *, 'middle'
    case (4:6); call host(i)
    case default; stop 2
    end select
    i = i - 1
  end do
  history = linspace(3)
  block
    real(dp) :: t(j)
    t = 2
    associate (h => history(2:))
      print *, h, t
    end associate
  end block
  call outside(3)
contains
  real(dp) function parabola(x)
    real(dp), intent(in) :: x
    parabola = x*x
  end function
  subroutine host(k)
    integer :: k
    print *, k + j
  end subroutine
  end program
subroutine outside(n)
  use solvers
  real(dp) :: w(n), k
  w = 1; k = 2
  call inner
  print '(F8.3)', simpson(line, 0d0, 1d0)
contains
  subroutine inner
    print *, w * k
  end subroutine
  real(dp) function line(x)
    real(dp), intent(in) :: x
    line = k * x
  end function
end subroutine
