! IMAGES: 3
! Heat in a rod. Each image holds a part, and the edges travel in one sum.
program heat
  implicit none
  integer, parameter :: cells = 40, steps = 60
  real(8), allocatable :: u(:), edges(:, :)
  real(8) :: total, peak
  integer :: me, n, i, step
  me = this_image()
  n = num_images()
  allocate(u(0:cells + 1), edges(2, 0:n + 1))
  u = 0
  do i = 1, cells
    u(i) = exp(-(((me - 1) * cells + i - 45) / 9d0)**2)
  end do
  do step = 1, steps
    edges = 0
    edges(:, me) = [u(1), u(cells)]
    call co_sum(edges)
    u(0) = edges(2, me - 1)
    u(cells + 1) = edges(1, me + 1)
    u(1:cells) = u(1:cells) + 0.25d0 * (u(0:cells - 1) - 2 * u(1:cells) + u(2:cells + 1))
  end do
  total = sum(u(1:cells))
  peak = maxval(u)
  call co_sum(total, result_image=1)
  call co_max(peak, result_image=1)
  if (me == 1) write(*, '(a, f12.8, a, es16.8)') 'total ', total, ' peak ', peak
end program
