! Every kind of argument, on four images. A wrong value ends the run with its number.
program arguments
  use iso_fortran_env
  implicit none
  type point
    integer(2) :: tag
    real(8) :: at(2)
    character(3) :: name
  end type
  type(point) :: points(3)
  type(team_type) :: half, alone, outer
  integer :: me, i, stat, grid(-1:2, 3), none(0)
  integer(8) :: wide_stat
  integer(1) :: small(40)
  complex :: z(3)
  complex(8) :: w
  character(kind=4, len=2) :: wide(2)
  character(30) :: message
  character(:), allocatable :: grown
  real(8), allocatable, target :: heap(:, :)
  real(8), pointer :: row(:)
  logical :: flag

  me = this_image()
  grid = me
  call co_sum(grid(2:-1:-2, ::2))
  call check(1, all(grid(0::2, ::2) == 10) .and. sum(grid) == 40 + 8 * me)
  call co_max(none)
  small = int(-me, 1)
  call co_min(small)
  call check(2, all(small == -4))
  z = cmplx(me, -me)
  w = cmplx(me, 1, 8)
  call co_sum(z(::2))
  call co_sum(w, result_image=2_8)
  call check(3, z(3) == (10, -10) .and. z(2) == cmplx(me, -me) .and. (me /= 2 .or. w == (10, 4)))
  wide = [char(1000 + me, 4) // char(me, 4), char(me / 9, 4) // char(300 - me, 4)]
  call co_max(wide)
  call check(4, ichar(wide(1)(1:1)) == 1004 .and. ichar(wide(2)(2:2)) == 299)
  allocate (heap(3, 50), source=real(me, 8))
  row => heap(2, :)
  call co_max(row)
  call check(5, sum(heap) == 200 + 100 * me)
  points = point(int(me, 2), [me, 2 * me], repeat(achar(96 + me), 3))
  call co_broadcast(points(2), 3)
  call co_sum(points%at(2))
  call check(6, points(2)%name == 'ccc' .and. points(1)%tag == me .and. all(points%at(2) == [20, 24, 20]))
  flag = me == 4
  call co_broadcast(flag, 4_2)
  call check(7, flag)

  i = me
  call total(i)
  call check(8, i == 10)
  i = me
  call total(i, 3, stat)
  call check(9, stat == 0 .and. i == merge(10, me, me == 3))

  message = 'untouched'
  sync all (stat=wide_stat, errmsg=message)
  call check(10, wide_stat == 0 .and. message == 'untouched')
  sync images (9, stat=wide_stat, errmsg=message)
  call check(11, wide_stat > 0 .and. message == "'sync images' names image 9, b")
  sync memory (stat=stat, errmsg=grown)
  call check(12, .not. allocated(grown))
  sync images ([1, 1], stat=stat, errmsg=grown)
  call check(13, grown == "'sync images' names an image twice in [1, 1]" .and. len(grown) == 44)
  sync images (me + 4_8, stat=stat, errmsg=grown)
  call check(14, index(grown, 'images 1 to 4') == len(grown) - 12)
  sync images (pack([1_8, 2_8, 3_8, 4_8], [1, 2, 3, 4] /= me))

  form team (1 + (me - 1) / 2, half, new_index=1 + mod(me, 2))
  change team (half)
    i = me
    call co_broadcast(i, 1)
    call check(15, i == 2 * team_number() .and. num_images() == 2 .and. num_images(team_number=-1) == 4)
    form team (10_8 * this_image(), alone)
    change team (alone, stat=stat)
      outer = get_team(parent_team)
      sync team (outer)
      call check(16, num_images() == 1 .and. num_images(outer) == 2 .and. team_number(outer) == 1 + (me - 1) / 2)
      call check(17, this_image(get_team(initial_team)) == me .and. team_number() == 10 + 10 * mod(me, 2))
    end team
  end team (stat=stat)

  if (me == 2) stop
  call co_sum(i, stat=stat, errmsg=message)
  call check(18, stat == stat_stopped_image .and. message(1:22) == "'co_sum' needs image 2")
  print '(a)', 'done'
contains
  subroutine check(number, holds)
    integer, intent(in) :: number
    logical, intent(in) :: holds
    if (.not. holds) error stop number
  end subroutine

  subroutine total(a, to, stat)
    integer, intent(inout) :: a
    integer, optional :: to, stat
    call co_sum(a, to, stat)
  end subroutine
end program
