module shapes
  use iso_c_binding
  implicit none
  type :: grid(k)
    integer, kind :: k = 4
    real(k) :: cells(2, 2) = 1
  end type
  type base
    integer :: id = 5
    real, allocatable :: w(:)
  contains
    procedure :: weight
    procedure, nopass :: kind_name
  end type
  type, extends(base) :: heavy
    complex :: z = (1, 2)
    character(3) :: tags(2) = ['ab ', 'cde']
  contains
    procedure :: weight => heavy_weight
  end type
  type, bind(c) :: pair
    integer(c_int) :: a
    real(c_double) :: b
  end type
  type(pair), parameter :: pairs(2) = [pair(1, 2d0), pair(3, 4d0)]
  type(heavy) :: shared(3)
  character(*), parameter :: days(*) = [character(3) :: 'Mon', 'Tue', 'Wed'], form = '(*(G0,:,1X))'
  logical, parameter :: flags(3) = [.true., .false., .true.]
  complex(8), parameter :: roots(2) = [(0, 1), (0, -1)]
  real(8), allocatable :: work(:, :, :)
contains
  elemental real function weight(b)
    class(base), intent(in) :: b
    weight = b%id
  end function
  elemental real function heavy_weight(b)
    class(heavy), intent(in) :: b
    heavy_weight = b%base%weight()*abs(b%z)
  end function
  function kind_name()
    character(:), allocatable :: kind_name
    kind_name = 'base'
  end function
  function make(n) result(r)
    integer, intent(in) :: n
    class(base), allocatable :: r(:)
    if (n > 2) then
      allocate (heavy :: r(n))
    else
      allocate (r(n), source=base(7, [1., 2.]))
    end if
  end function
  subroutine reset(b)
    class(base), intent(out) :: b(:)
  end subroutine
  recursive integer(8) function depth(n) result(r)
    integer, intent(in) :: n
    r = 0
    if (n > 0) r = n + depth(n - 1)
  end function
  subroutine outer(x, scale, names, m)
    real(8), intent(inout) :: x(:)
    real(8), optional :: scale(:)
    character(*), optional :: names(:)
    logical, optional :: m(:)
    call inner(x, scale)
    if (present(names)) print *, names, len(names)
    print *, sum(x, mask=m), shifted(x, scale)
  end subroutine
  elemental real(8) function shifted(x, by)
    real(8), intent(in) :: x
    real(8), intent(in), optional :: by
    shifted = x
    if (present(by)) shifted = x + by
  end function
  subroutine inner(x, scale)
    real(8), intent(inout) :: x(*)
    real(8), optional :: scale(2)
    integer :: count = 0
    count = count + 1
    x(1) = count
    if (present(scale)) x(:2) = x(:2)*scale
  end subroutine
  impure elemental subroutine report(i)
    integer, intent(in) :: i
    write (*, '(I2)', advance='no') i
  end subroutine
  subroutine apply(f, n)
    interface
      subroutine f(i)
        integer, intent(in) :: i
      end subroutine
    end interface
    optional :: f
    integer :: n
    if (present(f)) call f(n)
  end subroutine
end module
program modern
  use shapes
  implicit none
  type(grid(8)) :: g
  class(base), allocatable :: items(:), one
  type(pair), target :: p(3)
  type(c_ptr) :: address
  real(8), pointer :: d(:)
  real(8), target :: x(6)
  real(8), allocatable :: none(:), s
  integer :: i, j, n, total, best, tri(6), idx(3)
  integer(8) :: c0, c1, rate
  integer, volatile :: v
  character(5) :: word
  character(kind=4, len=3) :: wide
  complex :: zs(3)
  g%cells(1, :) = pairs%b; p = pairs(2); p(2:)%a = [8, 9]; n = 3
  print form, g, p, days(n), flags(n - 1), roots(n - 1), c_sizeof(p), shared(n)%tags, shared%id
  items = make(3); items(2)%id = 1
  print *, items%weight(), items(1)%kind_name(), extends_type_of(items, base()), storage_size(items)
  one = items(2); items = [one, one]; print *, items%weight()
  items = make(2); print *, items%weight(), items(2)%w
  call reset(items); print *, items%id, allocated(items(1)%w)
  x = [(i, i=1, 6)]; address = c_loc(x(2)); call c_f_pointer(address, d, [3]); print *, d, c_associated(address)
  call outer(x(::2), x(2:6:2), days(2:)); call outer(x, none, m=x > 2); s = 2
  print *, depth(5000), shifted(1d0, s)
  total = 0; best = 0
  do concurrent(i=1:10:3, j=1:n, i /= j) reduce(+:total) reduce(max:best) local(word) local_init(n)
    word = 'x'; total = total + i*j; best = max(best, i - j + n)
  end do
  tri = [((i*j, j=1, i), i=1, n)]; idx = [5, 1, 3]; tri(idx) = tri(idx)*[1, 2, 3]
  call report(tri); call apply(add, 4); call apply(n=1); print *, total, best
  allocate (work(-1:1, 2, n)); work = reshape([(i, i=1, 18)], shape(work))
  associate (slab => work(:, 2, :), sums => sum(work, 3), a => p%a)
    slab(1, :) = 0; a = a + 1
    print *, lbound(slab), sums, p%a, maxval(work, 1), minloc(work), any(work > 17, 2)
  end associate
  rows: do i = 1, 5
    do j = 1, 5
      if (j > i) cycle rows
      if (i*j > 8) exit rows
      select case (i*j)
      case (:1, 4); v = v*0 + 1
      case (5:); v = v + 10
      end select
    end do
  end do rows
  select case (i > j)
  case (.true.); print *, 'below', i, j, v
  case (.false.); print *, 'on', i, j, v
  end select
  zs = cmplx(idx, tri(:3)); zs%re = zs%im; zs(2)%im = 0; word = 'abcde'
  do i = 1, 2
    block
      character(i + 2) :: part
      integer :: local(i*n)
      part = word(i:); local = i
      print *, part, local, zs(i), (word(j:j), j=5, 1, -2), min(part, 'abd')
    end block
  end do
  wide = char(900 + n, 4)//4_'ab'; print *, ichar(wide(1:1)), ichar(wide(n:n))
  call system_clock(c0, rate); call sleep(0); call flush(6); call system_clock(c1)
  call get_environment_variable('NO_SUCH_NAME', word, status=i)
  print *, c1 >= c0, rate > 0, i, command_argument_count(), z'ff' + 0, int(b'101'), len(compiler()) > 0
contains
  subroutine add(k)
    integer, intent(in) :: k
    total = total + k
  end subroutine
  function compiler()
    use iso_fortran_env
    character(:), allocatable :: compiler
    compiler = compiler_version()
  end function
end program
