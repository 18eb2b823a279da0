! IMAGES: 3
! A Fourier transform whose samples are dealt out, in both complex kinds.
program fourier
  implicit none
  integer, parameter :: n = 24, dp = kind(1d0)
  real(dp), parameter :: pi = 4 * atan(1._dp)
  complex(dp) :: spectrum(0:3)
  complex :: check
  integer :: j, k
  spectrum = (0, 0)
  do k = 0, 3
    do j = this_image() - 1, n - 1, num_images()
      spectrum(k) = spectrum(k) + mod(j * j, 7) * exp(cmplx(0, -2 * pi * j * k / n, dp))
    end do
  end do
  call co_sum(spectrum)
  check = cmplx(this_image(), -0.5 * this_image())
  call co_sum(check)
  if (this_image() == 1) then
    write(*, '(2f13.8)') (spectrum(k), k = 1, 3)
    print *, check, abs(spectrum(0))
  end if
end program
