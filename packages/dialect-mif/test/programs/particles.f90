! IMAGES: 2
! Gravity between bodies of a derived type, which a module defines and one image hands out.
module bodies
  implicit none
  type body
    real(8) :: position(3), velocity(3), mass
    integer :: label
  end type
contains
  pure function pull(on, by) result(force)
    type(body), intent(in) :: on, by
    real(8) :: force(3), d(3)
    d = by%position - on%position
    force = by%mass * d / (dot_product(d, d) + 0.01d0)**1.5d0
  end function
end module

program particles
  use bodies
  implicit none
  type(body) :: all(6), one
  real(8) :: forces(3, 6)
  integer :: i, j, step
  do i = 1, size(all)
    if (this_image() == 2) one = body([cos(1d0 * i), sin(1d0 * i), 0.1d0 * i], [0d0, 0d0, 0d0], 1d0 / i, 10 * i)
    call co_broadcast(one, source_image=2)
    all(i) = one
  end do
  do step = 1, 10
    forces = 0
    do i = this_image(), size(all), num_images()
      do j = 1, size(all)
        if (i /= j) forces(:, i) = forces(:, i) + pull(all(i), all(j))
      end do
    end do
    call co_sum(forces)
    do i = 1, size(all)
      all(i)%velocity = all(i)%velocity + 0.01d0 * forces(:, i)
      all(i)%position = all(i)%position + 0.01d0 * all(i)%velocity
    end do
  end do
  if (this_image() == 1) then
    do i = 1, size(all), 2
      print '(i4, 3f14.9)', all(i)%label, all(i)%position
    end do
  end if
end program
