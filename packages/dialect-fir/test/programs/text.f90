program text
  implicit none
  character(20) :: s, buffer
  character(:), allocatable :: t
  character(5) :: names(3) = ['alpha', 'beta ', 'gamma']
  integer :: i, n, clock
  real(8) :: x, r(3)
  s = 'Hello'; t = trim(s) // ', ' // names(2)
  print *, t, len(t), len_trim(t), index(t, 'l'), index(t, 'l', .true.), scan(t, ',b'), verify(t, 'Hel')
  print *, repeat('-', i_of(3)), adjustr(s), adjustl('  a'//s(1:2)), achar(iachar(s(2:2)) - 32), s < t, names, shout(s(1:3))
  write (buffer, '(I4.3,1X,F7.2)') 42, 3.14159
  print '(A,"|")', buffer
  read (buffer, *) n, x
  print *, n, x, 1.0e10, 1.5d-7, 123456.789, 0.0, -0.05, huge(1), tiny(1d0), 1_8, 2_2, 3_1
  write (*, '(ES12.4,E14.5,G12.4,G0,1X,EN12.3,D12.4,L2,1P,E12.3,0P,F0.3)') x, x, x, x, x*1d4, x, .true., x, x
  write (*, '(A5,T10,I0,2(1X,Z4),B8,/,*(I3,:,","))') 'abcdefg', -12, 255, 17, 5, (i, i=1,4)
  write (*, '(A)', advance='no') 'no newline '
  write (*, 10) n
10 format ('n = ', I2, SP, I4)
  select case (trim(s))
  case ('Hello'); print *, 'greeting'
  case default; print *, 'other'
  end select
  call random_seed(); call random_number(r); call random_number(x); call cpu_time(x); call system_clock(clock)
  print *, all(r >= 0 .and. r < 1), iand(n, 15), ishft(n, 2), btest(n, 1), popcnt(n), max(n, 3, i)
  x = n / 10d0
  print '(8F10.5)', tan(x), atan2(x, 2d0), log10(x), sinh(x), gamma(x), erf(x), hypot(x, x), x**1.5d0, aint(x), anint(x), acos(1/x), log_gamma(x), erfc(x), asinh(x)
  print *, exponent(x), fraction(x), spacing(x), ceiling(x), isnan(x), transfer(real(x), 1), scale(x, n), nearest(x, 1d0)
  flush (6)
  if (n /= 42) error stop 'wrong'
contains
  integer function i_of(k)
    integer :: k
    i_of = k
  end function
  function shout(word)
    character(*), intent(in) :: word
    character(len(word) + 1) :: shout
    shout = word // '!'
  end function
end program
