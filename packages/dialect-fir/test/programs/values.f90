module duals
  implicit none
  type dual
    real(8) :: v = 0, d = 0
  end type
  type person
    character(6) :: name = 'nobody'
    integer :: marks(3) = [1, 2, 3]
    logical :: on = .true.
    type(dual) :: pair(2) = dual(1, -1)
  end type
  type handle
    integer, pointer :: p(:) => null()
  end type
  type poly
    real(8), allocatable :: c(:)
  end type
  type(person) :: crowd(20000)
  type(person), parameter :: ada = person('ada', 9, .false., dual(2, 3))
  integer :: big(300, 300) = 7
  real :: table(2, 0:2) = reshape([1., 2., 3., 4., 5., 6.], [2, 3])
  character(4) :: grid(2, 2) = reshape(['a   ', 'bb  ', 'ccc ', 'dddd'], [2, 2])
  logical :: sieve(2:50) = .true.
  interface operator(*)
    module procedure times, poly_times
  end interface
  interface operator(.cross.)
    module procedure cross
  end interface
  interface operator(==)
    module procedure same
  end interface
  interface sin
    module procedure dual_sin
  end interface
contains
  elemental type(dual) function times(a, b)
    type(dual), intent(in) :: a, b
    times = dual(a%v*b%v, a%d*b%v + a%v*b%d)
  end function
  elemental logical function same(a, b)
    type(dual), intent(in) :: a, b
    same = a%v == b%v
  end function
  elemental function dual_sin(a) result(r)
    type(dual), value :: a
    type(dual) :: r
    a%d = a%d*cos(a%v); r = dual(sin(a%v), a%d)
  end function
  recursive function power(a, n) result(r)
    type(dual), intent(in) :: a
    integer, intent(in) :: n
    type(dual) :: r
    r = dual(1, 0)
    if (n == 0) return
    r = power(a, n/2)*power(a, n/2)
    if (btest(n, 0)) r = r*a
  end function
  function poly_times(a, b) result(r)
    type(poly), intent(in) :: a, b
    type(poly) :: r
    integer :: i
    allocate (r%c(0:size(a%c) + size(b%c) - 2), source=0d0)
    do i = 0, size(a%c) - 1
      r%c(i:i + size(b%c) - 1) = r%c(i:i + size(b%c) - 1) + a%c(lbound(a%c, 1) + i)*b%c
    end do
  end function
  pure function cross(a, b) result(c)
    real, intent(in) :: a(3), b(3)
    real :: c(3)
    c = cshift(a, 1)*cshift(b, 2) - cshift(a, 2)*cshift(b, 1)
  end function
  recursive function fft(x) result(y)
    complex(8), intent(in) :: x(0:)
    complex(8) :: y(0:size(x) - 1), odd(size(x)/2), even(size(x)/2)
    integer :: k
    if (size(x) == 1) then
      y = x
    else
      even = fft(x(::2)); odd = fft(x(1::2))*exp([(cmplx(0, -8*atan(1d0)*k/size(x), 8), k=0, size(x)/2 - 1)])
      y = [even + odd, even - odd]
    end if
  end function
  function stars(n, m) result(s)
    integer, intent(in) :: n, m
    character(n) :: s(m)
    integer :: i
    s = [character(n) :: (repeat('*', i), i=1, m)]
  end function
  character(5) function fixed(c)
    character, value :: c
    fixed = c//'-'//c
  end function
  subroutine each(f, words)
    interface
      character(5) function f(c)
        character, value :: c
      end function
    end interface
    character(*) :: words(2, *)
    print *, f(words(2, 2)(1:1)), words(1, :2), words(:, 2)(2:), (words(1, 1) == words(2, 1)), merge(words(1, 1), words(2, 1), words(1, 1) > 'a')
    words(:, 1)(2:3) = words(:, 2)
  end subroutine
end module
program values
  use duals
  implicit none
  type(dual) :: x, xs(3), m(2, 2)
  type(person) :: p(3), swap
  type(handle) :: hs(2)
  type(poly) :: q, qs(2)
  integer, target :: store(6)
  integer :: i, j, n
  integer(1) :: bytes(16)
  character(:), allocatable :: lines(:)
  complex(8), allocatable :: z(:)
  real(8), allocatable :: zero(:, :)
  logical, allocatable :: on(:)
  x = dual(1.5, 1); xs = [x, x*x, power(x, 5)]; m = spread(xs(:2), 1, 2); n = 4
  print '(6F11.5)', sin(xs)*x, x, merge(x, xs(2), xs == x), pack(xs, xs%v > 2), transpose(m), transfer(transfer(x, bytes), x), cshift(xs, 1)
  p(2) = ada; p(3)%name = 'eve'; p%marks(2) = [5, 6, 7]; p(1)%pair%d = 0; crowd(n:n + 2) = p
  do i = 1, 2
    do j = 1, 3 - i
      if (p(j)%name <= p(j + 1)%name) cycle
      swap = p(j); p(j) = p(j + 1); p(j + 1) = swap
    end do
  end do
  where (p%on) p%name(1:1) = 'X'
  where (xs%v > 2) xs = x
  print *, p, crowd(n + 1), crowd(20000)%pair(2), count(crowd%on), sum(big), xs%d, p(3:1:-1)%name(2:3), ada%marks(n - 1), table(:, n - 2)
  store = [(i*i, i=1, 6)]
  forall (i=1:2) hs(i)%p => store(i::2)
  hs(1)%p = hs(2)%p(3:1:-1); nullify (hs(2)%p)
  print *, store, associated(hs(2)%p), associated(hs(1)%p)
  q = poly([1d0, 1d0]); q = q*q*q; qs = [q, q*poly([2d0])]; qs(1) = qs(2)*qs(1)
  print *, q%c, lbound(q%c), qs(1)%c, table(1, :) .cross. table(2, :)
  z = fft([(cmplx(i, 0, 8), i=1, 8)])
  print '(4(:"(",F8.4,",",F8.4,")"))', z + (1d-9, 1d-9)
  lines = stars(n, 3); lines = [lines, 'last']; lines(1)(n:) = '!'
  print '("[",A,"]")', lines, stars(2, 2)//'x'
  call each(fixed, grid); print *, grid
  do i = 2, 7
    if (sieve(i)) sieve(i*i::i) = .false.
  end do
  allocate (zero(0, n)); on = sieve(:n) .eqv. [.true., .false., .false.]
  print *, pack([(i, i=2, 50)], sieve), on, lbound(on), sum(zero, 1), matmul(transpose(zero), zero), size(matmul(zero, transpose(zero))), cshift(zero, 1), maxloc(zero), all(zero > 0), product(zero)
end program
