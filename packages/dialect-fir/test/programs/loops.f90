module state
  implicit none
  integer :: n = 12, hits = 0
  real(8) :: g(40), factor = 2
  real(8), allocatable :: h(:)
  type cell
    real(8) :: u(20), v(20), k
    real(8), allocatable :: w(:)
    real(8), pointer :: p(:)
  end type
contains
  subroutine shrink()
    n = n - 1; factor = factor + 1; hits = hits + 1
  end subroutine
  subroutine grow(i)
    integer, intent(in) :: i
    h = [h, real(i, 8)]
  end subroutine
  subroutine shift(a, b, m)
    real(8), target :: a(:), b(:)
    integer :: m, i
    do i = 1, m
      a(i) = b(i) + 1
    end do
  end subroutine
  subroutine maybe(a, s, m, flag)
    real(8) :: a(:)
    real(8), optional :: s
    real(8), optional, allocatable :: flag(:)
    integer :: m, i
    do i = 1, m
      if (present(s)) a(i) = a(i)*s
      if (present(flag)) a(i) = flag(1)
    end do
  end subroutine
  real(8) function next(x)
    real(8), intent(inout) :: x
    x = x + 1; next = x
  end function
  function ramp(m)
    integer, intent(in) :: m
    real(8) :: ramp(m)
    integer :: i
    do i = 1, m
      ramp(i) = i + g(m + 1 - i)
    end do
  end function
  type(cell) function swapped(c)
    type(cell), intent(in) :: c
    swapped%u = c%v; swapped%v = c%u; swapped%k = -c%k; swapped%p => null()
  end function
end module
program loops
  use state
  use state, only: g, also => hits
  implicit none
  type(cell), target :: c, cs(3)
  type(cell) :: plain(4)
  real(8) :: a(30, 30), s, e(20), e2(10), x
  real(4) :: halves(40)
  real(8), target :: t(40)
  real(8), pointer :: q, r(:)
  real(8), allocatable :: old(:), new(:), spare(:)
  integer :: i, j, k, m, idx(20), hist(0:4), zero
  integer(1) :: tiny
  integer(8) :: wide
  equivalence(e(6), e2(1)), (e(1), halves(1))
  g = [(i, i=1, 40)]; t = g; a = 1; e = 1; zero = 0
  do i = 1, n
    g(i) = g(i)*factor + n
    call shrink()
  end do
  h = [1d0]
  do i = 1, 5
    call grow(i); h(i + 1) = h(i + 1) + h(i)
  end do
  print *, sum(g), n, h, i, also
  call shift(t(2:), t, 30); q => t(5); r => t(30:1:-1)
  do i = 1, 30
    t(i) = t(i) + q + r(i)
  end do
  do i = 1, 10
    e2(i) = e(i + 4) + e(i + 5)
  end do
  print *, sum(t), t(30), sum(e), halves(14)
  c%u = 1; c%v = 2; c%k = 3; c%w = g(:20); c%p => c%u(2:); cs = c
  do i = 1, 19
    c%p(i) = c%u(i) + c%v(i)*c%k; c%w(i + 1) = c%w(i)/2
  end do
  plain = c
  do j = 2, 4
    plain(j) = swapped(plain(j - 1))
    do i = 2, 20
      plain(j)%u(i) = plain(j)%u(i - 1) + plain(j - 1)%v(i) + plain(5 - j)%k
      plain(j)%k = plain(j)%k + 1
    end do
    plain(j) = swapped(plain(j))
  end do
  print *, c%u(20), c%w(20), plain%k, plain%v(20), cs%u(2)
  do j = 2, 29
    do i = 2, 29
      a(i, j) = (a(i - 1, j + 1) + a(i + 1, j - 1) + a(j, i) + a(1, 1))/3
    end do
    a(1, 1) = a(j, j)/4
  end do
  a = transpose(a); a(2:, :) = a(:29, :) + a(2:, 30:1:-1); a(:3, :3) = matmul(a(:3, :3), a(2:4, 2:4)); a(:, 1) = a(1, :)/a(1, 2); a = cshift(a, 2, 2) - a(3, 3)
  print *, sum(a), a(7, 9), a(2, 1)
  idx = [(mod(i*i, 5), i=1, 20)]; hist = 0
  do i = 1, 20
    hist(idx(i)) = hist(idx(i)) + i; idx(idx(i) + 1) = mod(i, 5)
  end do
  old = g(:16); new = old
  do k = 1, 5
    new(2:15) = (old(:14) + old(3:))/2
    call move_alloc(old, spare); call move_alloc(new, old); call move_alloc(spare, new)
    old = old(size(old):1:-1)
  end do
  print *, hist, old(3), new(3)
  m = 7; s = 0; x = 0
  do i = m, 2*m, m - 5
    m = m + 1; s = s + next(x)*i
  end do
  do tiny = 120, 126, 3
    s = s + tiny
    if (tiny > 125) exit
  end do
  do wide = 2_8**40, 2_8**40 + 3
    g(wide - 2_8**40 + 1) = real(wide, 8)
  end do
  do i = 5, 4
    g(i/zero) = 1/zero
  end do
  do j = 1, 6
    do i = j, 6 - j
      call count_up()
    end do
  end do
  g(:10) = ramp(10); call maybe(g, m=5); call maybe(g(::2), 2d0, 4)
  print *, i, j, m, s, wide, g(:10)
contains
  subroutine count_up()
    s = s + i*j
  end subroutine
end program
