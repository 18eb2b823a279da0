! IMAGES: 4
! Eight queens by recursion and bit masks. The images print in turn, along a chain of sync images.
program queens
  implicit none
  integer, parameter :: n = 8
  integer :: column, solutions, me, bit
  me = this_image()
  solutions = 0
  do column = me - 1, n - 1, num_images()
    bit = ishft(1, column)
    solutions = solutions + place(bit, ishft(bit, 1), ishft(bit, -1))
  end do
  if (me > 1) sync images (me - 1)
  print '(a, i0, a, i0)', 'image ', me, ' found ', solutions
  if (me < num_images()) sync images (me + 1)
  call co_sum(solutions)
  if (me == num_images()) print '(a, i0)', 'in all ', solutions
contains
  recursive integer function place(taken, left, right) result(ways)
    integer, value :: taken, left, right
    integer :: free, next
    ways = merge(1, 0, taken == 2**n - 1)
    free = iand(2**n - 1, not(ior(taken, ior(left, right))))
    do while (free /= 0)
      next = iand(free, -free)
      free = ieor(free, next)
      ways = ways + place(ior(taken, next), ishft(ior(left, next), 1), ishft(ior(right, next), -1))
    end do
  end function
end program
