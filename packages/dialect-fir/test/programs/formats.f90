program formats
  use iso_fortran_env, only: output_unit, int64, real32
  implicit none
  real(8) :: xs(16), x
  real :: y
  integer :: i, status, ks(4)
  character(12) :: lines(2), word
  character(40) :: form
  logical :: flag
  xs = [0d0, 1d0, -0.5d0, 0.125d0, 2.5d0, 9.9996d0, 99999.5d0, 1d-5, -1d-300, 1d15, 1d16, 123456789.123d0, 0.1d0, 0.09999d0, huge(1d0), -0d0]
  do i = 1, size(xs)
    x = xs(i)
    print *, x, real(min(x, 1d30), real32)
    print '(F8.2,F6.0,F4.3,E11.3,ES11.2E3,EN12.2,G11.3,G12.4E1)', x, x, x, x, x, x, x, x
    print '(G0,1X,G0.4,1X,ES0.3,1X,E0.2,1X,F0.2,1X,2P,E12.4,F12.3,-1P,E12.4)', x, x, x, x, min(x, 1d20), x, x, x
  end do
  x = xs(15) * (1 + xs(2)); y = real(xs(1) / xs(1))
  print *, x, -x, y
  print '(F10.2,F5.1,E9.2,G9.2,F2.0,F0.1,1X,G0)', x, -x, y, x, x, x, y
  print *, (i * 1000003, i=1,20), 'text', 'joined', 1, 'x', (1.5, -2.0), (xs(12), i=1,3), cmplx(xs(12), xs(9), 8), cmplx(xs(12), xs(9), 8)
  print *, repeat('long ', 30), 1
  print *
  print *, ''
  print '(I2,I5.0,I0.3,1X,Z0,O4,Z9,G6.2,G0,G3.1,G0)', 123, 0, 7, 255_int64, 8, -1, 5, 6, .true., 'abc'
  print '(A,2(I2,A2),"end",/,/,3X,A8,TL10,A1,TR12,A)', 'a', 1, 'x', 2, 'y', 'right', '<', '>'
  print '("head",(T6,2I3))', 1, 2, 3, 4, 5
  print '(5Hholle,''it''''s'',L3,SP,F6.1,SS,F6.1,RU,F6.1,RD,F6.1,RZ,F6.1,RC,F6.1,DC,F6.1,3X)', .false., 1.0, 1.0, 1.11, 1.19, -1.19, 0.25, 1.5
  write (form, '(A,I0,A)') '(', 3, 'i4)'
  write (output_unit, form) 1, 2, 3
  write (lines, '(I3)') 7, 8
  write (word, *) 12, 'ab'
  print '(3("[",A,"]"))', lines, word
  form = '2*4, 5 , , 1.5d2 T "a b"'; ks = -1
  read (form, *) ks, x, flag, word
  print *, ks, x, flag, word
  form = ' 12 345abc 1.5E1'
  read (form, '(I3,F4.1,A3,E6.0)') i, x, word, y
  print *, i, x, word, y
  read (word, *, iostat=status) i
  print *, status /= 0
end program
