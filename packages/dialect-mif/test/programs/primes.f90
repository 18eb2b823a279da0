! IMAGES: 4
! A segmented sieve, with logical arrays and 64-bit sums.
program primes
  use iso_fortran_env, only: int64
  implicit none
  integer, parameter :: limit = 200000
  logical, allocatable :: composite(:)
  integer :: low, high, p, k, found, largest
  integer(int64) :: total
  low = max(2, (this_image() - 1) * (limit / num_images()) + 1)
  high = this_image() * (limit / num_images())
  allocate(composite(low:high))
  composite = .false.
  p = 2
  do while (p * p <= high)
    do k = max(p * p, (low + p - 1) / p * p), high, p
      composite(k) = .true.
    end do
    p = p + 1
  end do
  found = count(.not. composite)
  total = 0
  largest = 0
  do k = low, high
    if (composite(k)) cycle
    total = total + k
    largest = k
  end do
  call co_sum(found)
  call co_sum(total)
  call co_max(largest)
  if (this_image() == num_images()) print *, found, total, largest
end program
