module ode
  implicit none
  integer, parameter :: wp = selected_real_kind(15, 300)
  abstract interface
    pure function rhs(t, y) result(dy)
      import
      real(wp), intent(in) :: t, y(:)
      real(wp) :: dy(size(y))
    end function
  end interface
  type :: problem
    character(len=12) :: name = 'none'
    procedure(rhs), pointer, nopass :: f => null()
    real(wp), allocatable :: y(:)
  end type
  type vec
    real(wp) :: c(3) = 0
  contains
    procedure, private :: plus
    procedure, private, pass(v) :: times
    generic :: operator(+) => plus
    generic :: operator(*) => times
  end type
  enum, bind(c)
    enumerator :: euler = 1, rk4
  end enum
  interface assignment(=)
    module procedure fill
  end interface
  integer, protected, save :: calls = 0
  real(wp), target :: table(0:3) = [1, 2, 2, 1]
  real(wp), pointer :: weights(:) => table
contains
  elemental subroutine fill(v, x)
    type(vec), intent(out) :: v
    real(wp), intent(in) :: x
    v%c = x
  end subroutine
  elemental type(vec) function plus(a, b)
    class(vec), intent(in) :: a, b
    plus%c = a%c + b%c
  end function
  elemental type(vec) function times(s, v)
    real(wp), intent(in) :: s
    class(vec), intent(in) :: v
    times = vec(s*v%c)
  end function
  subroutine advance(p, h, method)
    type(problem), intent(inout) :: p
    real(wp), intent(in) :: h
    integer, intent(in) :: method
    real(wp) :: k(size(p%y), 0:3)
    calls = calls + 1
    k(:, 0) = p%f(0._wp, p%y)
    select case (method)
    case (euler)
      p%y = p%y + h*k(:, 0)
    case (rk4:)
      k(:, 1) = p%f(h/2, p%y + h/2*k(:, 0))
      k(:, 2) = p%f(h/2, p%y + h/2*k(:, 1))
      k(:, 3) = p%f(h, p%y + h*k(:, 2))
      p%y = p%y + h/6*matmul(k, weights)
    end select
  end subroutine
  pure function lorenz(t, y) result(dy)
    real(wp), intent(in) :: t, y(:)
    real(wp) :: dy(size(y))
    dy = [10*(y(2) - y(1)), y(1)*(28 - y(3)) - y(2), y(1)*y(2) - 8*y(3)/3]
  end function
  pure function spring(t, y) result(dy)
    real(wp), intent(in) :: t, y(:)
    real(wp) :: dy(size(y))
    dy = cshift(y, 1)*[1, -1]
  end function
  recursive function simpson(f, a, b, eps) result(s)
    interface
      real(8) function f(x)
        real(8), intent(in) :: x
      end function
    end interface
    real(wp), intent(in) :: a, b, eps
    real(wp) :: s, m
    m = (a + b)/2
    s = (b - a)/6*(f(a) + 4*f(m) + f(b))
    if (abs(s - (b - a)*f(m)) > eps) s = simpson(f, a, m, eps) + simpson(f, m, b, eps)
  end function
end module
program integrators
  use ode
  implicit none
  type(problem) :: ps(2)
  type(vec) :: pos(4), vel(4)
  real(wp) :: power
  integer :: i, j
  intrinsic dsin
  ps(1) = problem('lorenz', lorenz, [1._wp, 1._wp, 1._wp])
  ps(2)%f => spring; ps(2)%y = [1, 0]
  do j = 1, 2
    do i = 1, 200
      call advance(ps(j), 0.01_wp, merge(euler, rk4, mod(i, 50) == 0))
    end do
    print *, trim(ps(j)%name), ps(j)%y, associated(ps(j)%f, spring), calls
  end do
  power = 3
  print '(2F14.10)', simpson(monomial, 0._wp, 2._wp, 1e-6_wp), simpson(dsin, 0._wp, 3._wp, 1e-6_wp)
  pos = [(real(i, wp), i=1, 4)]
  vel = 0.5_wp
  pos = pos + 0.1_wp*vel
  pos(2:4) = pos(1:3)
  print *, pos%c(2), sum(pos%c(1)), pos(4)
  block
    real(wp), allocatable :: grid(:, :), next(:, :)
    allocate (grid(0:9, -1:8), source=0._wp)
    grid(0, :) = 1
    do i = 1, 1000
      next = grid
      next(1:8, 0:7) = (grid(:7, 0:7) + grid(2:, 0:7) + grid(1:8, :6) + grid(1:8, 1:))/4
      if (maxval(abs(next - grid)) < 1e-5) exit
      call move_alloc(next, grid)
    end do
    print *, i, grid(4, 4), lbound(grid), minval(grid, mask=grid > 0), maxloc(grid(1:, :))
  end block
contains
  real(8) function monomial(x)
    real(8), intent(in) :: x
    monomial = x**power
  end function
end program
