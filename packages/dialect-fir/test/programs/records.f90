module shapes
  implicit none
  type point
    real :: x = 1.0, y = 2.0
    integer(1) :: tag = 7
  end type
  type cloud
    character(8) :: name = 'none'
    type(point), allocatable :: points(:)
    real(8), allocatable :: weights(:)
    real(8) :: box(0:1) = [0d0, 1d0]
  contains
    procedure :: mass
  end type
  type node
    integer :: key
    type(node), pointer :: next => null()
  end type
  interface operator(+)
    module procedure add
  end interface
contains
  type(point) function add(a, b)
    type(point), intent(in) :: a, b
    add = point(a%x + b%x, a%y + b%y)
  end function
  real(8) function mass(self)
    class(cloud), intent(in) :: self
    mass = sum(self%weights)
  end function
  function make(n) result(c)
    integer, intent(in) :: n
    type(cloud) :: c
    allocate(c%points(n), c%weights(n))
    c%weights = 0.5d0
  end function
end module
program records
  use shapes
  implicit none
  type(point) :: p, ps(3)
  type(cloud) :: a, b
  class(cloud), allocatable :: any
  type(node), pointer :: head, item
  complex(8) :: z, zs(2)
  complex :: w = (1.0, -2.0)
  integer :: i
  ps(2) = p + point(3.0, 4.0, 1)
  print *, ps(2), ps%x
  a = make(2)
  b = a
  b%weights(1) = 4; b%name = 'copy'; b%points%y = [5.0, 6.0]
  print *, a%name, b%name, a%mass(), b%mass(), b%points%y, a%points(2)%y, a%box(1)
  allocate(any, source=b)
  print *, any%mass()
  nullify(head)
  do i = 1, 3
    allocate(item); item%key = i; item%next => head; head => item
  end do
  do while (associated(head))
    print *, head%key
    item => head; head => head%next; deallocate(item)
  end do
  z = cmplx(3, 4, 8); zs = [z, conjg(z) * w]
  print *, z / w, abs(z), z**2, z**i, -z == zs(1), sum(zs), zs%im, dot_product(zs, zs)
  print '(6F9.4)', sqrt(z), exp(w), log(z)
end program
