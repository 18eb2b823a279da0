module figures
  implicit none
  type, abstract :: figure
    character(:), allocatable :: label
  contains
    procedure(measure), deferred :: area
    procedure :: describe
  end type
  abstract interface
    real function measure(self)
      import figure
      class(figure), intent(in) :: self
    end function
  end interface
  type, extends(figure) :: circle
    real :: radius = 1
  contains
    procedure :: area => circle_area
  end type
  type, extends(figure) :: rectangle
    real :: sides(2) = [2, 3]
  contains
    procedure :: area => rectangle_area
  end type
  type slot
    class(figure), allocatable :: it
  end type
  type tree
    integer :: key = 0
    type(tree), allocatable :: left, right
  end type
contains
  real function circle_area(self)
    class(circle), intent(in) :: self
    circle_area = 3.14159 * self%radius**2
  end function
  real function rectangle_area(self)
    class(rectangle), intent(in) :: self
    rectangle_area = product(self%sides)
  end function
  subroutine describe(self)
    class(figure), intent(in) :: self
    print '(A,F8.3)', self%label, self%area()
  end subroutine
  recursive subroutine insert(t, key)
    type(tree), allocatable, intent(inout) :: t
    integer, intent(in) :: key
    if (.not. allocated(t)) then
      allocate(t); t%key = key
    else if (key < t%key) then
      call insert(t%left, key)
    else
      call insert(t%right, key)
    end if
  end subroutine
  recursive function keys(t) result(r)
    type(tree), allocatable, intent(in) :: t
    integer, allocatable :: r(:)
    r = [integer ::]
    if (allocated(t)) r = [keys(t%left), t%key, keys(t%right)]
  end function
end module
program objects
  use figures
  implicit none
  type(slot) :: slots(3)
  type(tree), allocatable :: root, copy
  integer :: i
  allocate(circle :: slots(1)%it); slots(1)%it%label = 'unit'
  slots(2)%it = rectangle('door', [1.0, 2.5])
  slots(3) = slots(1)
  select type (it => slots(3)%it)
  type is (rectangle); print *, 'rectangle'
  class is (circle); it%radius = 2; it%label = 'double'
  class default; print *, 'other'
  end select
  do i = 1, 3
    call slots(i)%it%describe()
  end do
  print *, same_type_as(slots(1)%it, slots(3)%it), same_type_as(slots(1)%it, slots(2)%it)
  do i = 1, 7
    call insert(root, mod(i * 5, 8))
  end do
  copy = root
  call insert(copy, 0)
  deallocate(root%right)
  print *, keys(root), '|', keys(copy)
end program
