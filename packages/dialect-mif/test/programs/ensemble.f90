! IMAGES: 4
! Two teams integrate different functions at once, and the whole program then compares them.
program ensemble
  use iso_fortran_env, only: team_type
  implicit none
  type(team_type) :: pair
  real(8) :: area, areas(2), x
  integer :: i, which
  which = (this_image() + 1) / 2
  areas = 0
  form team (which, pair)
  change team (pair)
    area = 0
    do i = this_image(), 1000, num_images()
      x = (i - 0.5d0) / 1000
      area = area + merge(x * x, sqrt(x), team_number() == 1) / 1000
    end do
    call co_sum(area)
    if (this_image() == 1) areas(which) = area
  end team
  call co_sum(areas)
  if (this_image() == 1) print *, areas, num_images()
end program
