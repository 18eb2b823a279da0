! Prints the seconds that one `sync all`, one `co_sum` of a value, and one of a million take: the best of several batches.
program images
  implicit none
  integer, parameter :: batches = 20, small_calls = 20000, large_calls = 10
  real(8) :: one, best(3)
  real(8), allocatable :: million(:)
  integer(8) :: start
  integer :: batch, i
  allocate (million(1000000))
  best = huge(best)
  do batch = 1, batches
    call begin()
    do i = 1, small_calls
      sync all
    end do
    best(1) = min(best(1), elapsed() / small_calls)

    call begin()
    do i = 1, small_calls
      one = 1
      call co_sum(one)
    end do
    best(2) = min(best(2), elapsed() / small_calls)

    million = 1
    call begin()
    do i = 1, large_calls
      call co_sum(million)
    end do
    best(3) = min(best(3), elapsed() / large_calls)
    if (one /= num_images() .or. any(million /= real(num_images(), 8)**large_calls)) error stop 'a sum is wrong'
  end do
  if (this_image() == 1) print *, 'seconds', best
contains
  subroutine begin()
    sync all
    call system_clock(start)
  end subroutine

  real(8) function elapsed()
    integer(8) :: now, rate
    call system_clock(now, rate)
    elapsed = real(now - start, 8) / rate
  end function
end program
