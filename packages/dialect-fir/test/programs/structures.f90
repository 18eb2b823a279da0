module lists
  implicit none
  type node
    integer :: value
    type(node), pointer :: next => null()
  end type
  type string
    character(:), allocatable :: s
  end type
  type bag
    class(*), allocatable :: item
  end type
  type matrix
    real, allocatable :: a(:, :)
    type(string) :: names(2)
  end type
  interface show
    module procedure show_any, show_rank
  end interface
  interface
    module function twice(x)
      integer, intent(in) :: x
      integer :: twice
    end function
  end interface
contains
  subroutine push(head, value)
    type(node), pointer, intent(inout) :: head
    integer, value :: value
    type(node), pointer :: fresh
    allocate (fresh, source=node(value, head))
    head => fresh
  end subroutine
  function split(text, separator) result(parts)
    character(*), intent(in) :: text
    character, intent(in), optional :: separator
    type(string), allocatable :: parts(:)
    character :: c
    integer :: from, at
    c = ' '
    if (present(separator)) c = separator
    allocate (parts(0)); from = 1
    do
      at = index(text(from:), c)
      if (at == 0) exit
      parts = [parts, string(text(from:from + at - 2))]
      from = from + at
    end do
    parts = [parts, string(text(from:))]
  end function
  pure function str(i) result(s)
    integer, intent(in) :: i
    character(:), allocatable :: s
    character(12) :: buffer
    write (buffer, '(I0)') i
    s = trim(buffer)
  end function
  elemental function upper(c)
    character(*), intent(in) :: c
    character(len(c)) :: upper
    integer :: i
    upper = c
    do i = 1, len(c)
      select case (c(i:i))
      case ('a':'z'); upper(i:i) = char(ichar(c(i:i)) - 32)
      end select
    end do
  end function
  subroutine show_any(b)
    type(bag), intent(in) :: b
    select type (x => b%item)
    type is (integer); print *, 'integer', x
    type is (real(8)); print *, 'double', x
    type is (character(*)); print *, 'text ', x, len(x)
    type is (string); print *, 'string ', x%s
    class default; print *, 'other'
    end select
  end subroutine
  subroutine show_rank(x)
    real, intent(in) :: x(..)
    print *, rank(x), size(x), shape(x), lbound(x)
    select rank (x)
    rank (0); print *, x
    rank (2); print *, x(1, :)
    rank default; print *, 'other'
    end select
  end subroutine
  recursive subroutine quicksort(a)
    integer, intent(inout) :: a(:)
    integer :: n
    if (size(a) < 2) return
    n = count(a(2:) < a(1))
    a = [pack(a(2:), a(2:) < a(1)), a(1), pack(a(2:), a(2:) >= a(1))]
    call quicksort(a(:n)); call quicksort(a(n + 2:))
  end subroutine
  subroutine explicit(n, a, b)
    integer :: n, a(n)
    integer, contiguous, optional :: b(:)
    a = -a
    if (present(b)) b = b + 1
  end subroutine
  function row(m, i)
    real, target :: m(:, :)
    integer :: i
    real, pointer :: row(:)
    row => m(i, :)
  end function
end module
submodule(lists) bodies
contains
  module procedure twice
    twice = 2*x
  end procedure
end submodule
program structures
  use lists
  implicit none
  type(node), pointer :: head => null(), p
  type(string), allocatable :: words(:)
  type(bag) :: bags(5)
  type(matrix) :: m, copies(2)
  character(:), allocatable :: text, labels(:)
  character(len=4), allocatable :: fixed(:)
  character(60) :: message
  real, target :: flat(12)
  real, pointer :: view(:, :), tail(:)
  integer :: i, j, k(10), status, perm(4)
  integer, allocatable :: a(:)
  do i = 1, 4
    call push(head, twice(i))
  end do
  do while (associated(head))
    write (*, '(I3)', advance='no') head%value
    p => head; head => head%next
    deallocate (p)
  end do
  print *
  words = split('alpha,beta,,gamma', ',')
  words(3) = words(1); words(1)%s = upper(words(1)%s)//str(-12)
  words = words(size(words):1:-1)
  print *, (words(i)%s//'|', i=1, size(words)), lge(words(1)%s, 'beta'), upper(['ab', 'c1'])
  text = ''
  do i = 1, 12
    text = text//str(i*i)//new_line('a')
  end do
  text = text(3:9); text(2:) = text
  print '(A)', text
  labels = [character(7) :: 'one', 'three', str(77)]; fixed = labels
  allocate (character(3) :: words(2)%s, stat=status, errmsg=message)
  print *, labels, len(labels), fixed, status /= 0, findloc(labels, 'three'), labels == 'one', scan(labels, 'e'), cshift(fixed, 1), eoshift(fixed, 1)
  bags(1)%item = 3; bags(2)%item = 2.5d0; bags(3)%item = 'abc'; allocate (bags(4)%item, source=words(1)); bags(5) = bag(.true.)
  bags(1:2) = bags(2:1:-1)
  do i = 1, 5
    call show(bags(i))
  end do
  flat = [(i, i=1, 12)]
  view(0:2, 1:4) => flat; tail(5:) => flat(9::2)
  row(view, 2) = 0
  call show(view); call show(tail); call show(flat(1))
  print *, lbound(tail), associated(tail, flat(9::2)), associated(tail, flat(9:10))
  m%a = view; m%names = words(:2); copies = m; copies(2)%a(0, 1) = -1; m = copies(2); deallocate (copies(2)%a)
  print *, m%a(0, :), copies(1)%a(0, 1), allocated(copies(2)%a), copies(2)%names(2)%s
  k = [(mod(i*37, 11), i=1, 10)]
  call quicksort(k(10:1:-1)); call explicit(3, k(1:5:2), k(6::2))
  where (k < 0)
    k = k(10:1:-1)
  elsewhere(k > 4)
    k = sum(k)
  elsewhere
    k = 0
  end where
  perm = [3, 1, 4, 2]
  forall (i=1:4, perm(i) > 1) perm(perm(i)) = i
  forall (i=1:3)
    where (m%a(i - 1, :) > 4) m%a(i - 1, :) = m%a(3 - i, :)
    forall (j=1:i) k(i*3 + j - 3) = k(j + 1)
  end forall
  print *, k, perm, m%a
  deallocate (a, stat=status); print *, status /= 0
  allocate (a(2:1)); print *, size(a), lbound(a), ubound(a), allocated(a), a
end program
