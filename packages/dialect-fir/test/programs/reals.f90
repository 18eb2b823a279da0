program reals
  implicit none
  real(8) :: x, e
  real :: y
  integer :: i
  do i = 1, 45
    call random_number(x); call random_number(e)
    x = (x - 0.3d0)*10d0**int(e*28 - 10)
    if (mod(i, 5) == 0) x = anint(x*8)/8
    if (mod(i, 7) == 0) x = 2d0**(i - 120)
    if (mod(i, 11) == 0) x = 10d0**(mod(i, 23) - 5)*(1 - e/10)
    y = x
    print *, x, y, cmplx(x, y, 8), 'ab', cmplx(y, y), repeat('x', mod(i, 9)), i, y > 0, x*1d-300
    print '(F0.3,F12.0,F9.5,1X,G0,1X,G0,G14.6,G10.1,EN14.3,ES10.1,E10.1,1PG15.5,1X,G0.3,1X,ES0.0,F20.10,D15.6)', x, x, y, x, y, x, x, x, y, x, x, x, x, x, x
  end do
end program
