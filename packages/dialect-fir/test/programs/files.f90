program files
  use iso_fortran_env
  implicit none
  type point
    integer :: id
    real :: xy(2)
    character(3) :: tag
    logical :: on
  end type
  type(point) :: p(2), q
  integer :: u, i, n, ios, grid(2, 3)
  real(8) :: x, v(4)
  character(80) :: line, message
  character(4) :: piece
  complex :: z
  logical :: there, on
  p = [point(1, [0.5, 1.5], 'abc', .true.), point(2, [-1.0, 1e7], 'de', .false.)]
  open (newunit=u, file='table.txt', status='replace', action='write')
  write (u, '(A)') '# a table'
  do i = 1, 3
    write (u, '(I3,1X,ES22.14)') i, sqrt(real(i, 8))
  end do
  close (u)
  open (u, file='table.txt', position='append', iostat=ios)
  open (10, file='table.txt', position='append')
  write (10, *) 4, 2d0
  close (10)
  inquire (file='table.txt', exist=there)
  print *, there, u < 0
  open (11, file='table.txt', status='old', action='read')
  inquire (11, opened=on)
  read (11, '(A)') line
  print *, trim(line), on
  do
    read (11, *, iostat=ios) n, x
    if (is_iostat_end(ios)) exit
    print *, n, x
  end do
  rewind (11)
  do
    read (11, '(A)', advance='no', size=n, iostat=ios) piece
    print *, piece, n, is_iostat_eor(ios)
    if (ios /= 0) exit
  end do
  read (11, *); read (11, *) n
  backspace (11)
  read (11, '(I3,F23.0)') i, x
  print *, n, i, x
  close (11, status='delete')
  inquire (file='table.txt', exist=there)
  open (12, file='table.txt', status='old', iostat=ios, iomsg=message)
  print *, there, ios, len_trim(message) > 0
  open (13, status='scratch', form='unformatted')
  write (13) p
  write (13) [(real(i, 8), i=1, 4)], 7
  rewind (13)
  read (13) q
  read (13) v(4:1:-1), n
  print *, q, v, n
  read (13, end=20) n
  print *, 'not reached'
20 close (13)
  open (14, status='scratch', access='stream')
  write (14) 1, 2, 3, 'ab'
  rewind (14); read (14) grid(1, :), piece(:2)
  print *, grid(1, :), piece(:2)
  line = '3 0.25,0.75 "x y" .true. (1.5, -2) 1 2 / 5'
  grid = 0
  read (line, *) q, z, grid
  print *, q, z, grid, p
  write (*, '(I2,2F6.2,1X,A,L2)') p
  write (*, *, delim='quote') 'say "hi"', 1
  write (*, '(F6.2)', decimal='comma') 1.5
  write (piece, '(I8)', iostat=ios) 1
  print *, ios /= 0
  line = 'abc'
  read (line, '(I3)', err=30) n
  print *, 'not reached'
30 write (error_unit, *) 'to standard error'
  write (*, '(A)', advance='no') 'a'
  write (*, '(T3,A,2X)', advance='no') 'b'
  write (*, *) 1
  write (*, '(A,$)') 'prompt '
  write (*, '(3(I0,1X))', advance='no') 1, 2
  print '(A)', 'Grüße π'
  write (*, '(A)', advance='no') 'unfinished'
end program
