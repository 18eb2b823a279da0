! The area of a quarter circle, by strips that are dealt out to the images.
!
!   flang-22 -fc1 -fcoarray -emit-fir pi.f90 -o pi.fir
!   terrace run pi.fir --images 4
program pi
  implicit none
  integer, parameter :: strips = 4000000
  real(8) :: area
  integer :: i
  area = 0
  do i = this_image(), strips, num_images()
    area = area + sqrt(1 - ((i - 0.5d0) / strips)**2) / strips
  end do
  call co_sum(area, result_image=1)
  if (this_image() == 1) print '(a, f11.8, a, i0, a)', 'pi is', 4 * area, ' on ', num_images(), ' images'
end program
