! IMAGES: 3
! Shortest paths by Floyd and Warshall. The owner of each column broadcasts it, and a strided row is reduced.
program paths
  implicit none
  integer, parameter :: n = 9, far = 9999
  integer :: d(n, n), pivot(n), i, j, k
  do concurrent (i = 1:n, j = 1:n)
    d(i, j) = merge(mod(3 * i + 5 * j, 11) + 1, far, mod(i * j + j, 4) == 1 .or. j == mod(i, n) + 1)
  end do
  do k = 1, n
    pivot = d(:, k)
    call co_broadcast(pivot, mod(k - 1, num_images()) + 1)
    do j = this_image(), n, num_images()
      where (pivot + d(k, j) < d(:, j)) d(:, j) = pivot + d(k, j)
    end do
  end do
  call co_min(d(4, :))
  if (this_image() == 1) print '(9i5)', d(4, :), d(5, :)
end program
