! IMAGES: 2
! The power method, with assumed-shape arguments and matmul on each image's rows.
program power
  implicit none
  integer, parameter :: n = 12
  double precision :: rows(n / 2, n), v(n), lambda
  integer :: i, j, first
  first = (this_image() - 1) * size(rows, 1)
  forall (i = 1:n / 2, j = 1:n) rows(i, j) = 1d0 / (first + i + j - 1)
  v = 1
  do i = 1, 30
    call multiply(rows, v)
    lambda = sqrt(dot_product(v, v))
    v = v / lambda
  end do
  if (this_image() == 2) print *, lambda, v(1), minval(v)
contains
  subroutine multiply(a, x)
    double precision, intent(in) :: a(:, :)
    double precision, intent(inout) :: x(:)
    double precision :: y(size(x))
    y = 0
    y(first + 1:first + size(a, 1)) = matmul(a, x)
    call co_sum(y)
    x = y
  end subroutine
end program
