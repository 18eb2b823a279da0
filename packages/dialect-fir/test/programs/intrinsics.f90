program intrinsics
  use iso_fortran_env
  use ieee_arithmetic
  implicit none
  integer :: i, k, m(3, 4), seed(1), n
  integer(int8) :: b(4)
  integer(int16) :: h
  integer(int64) :: big, bigs(3)
  real :: x, f(300), g(300), r(2, 3)
  real(8) :: d, e(5), t(6)
  complex :: z, zs(40)
  complex(8) :: w, u(2, 2)
  logical :: mask(3, 4)
  logical(1) :: small(3)
  k = 1
  do i = 1, 6
    k = k + i
  end do
  x = k/7.0; d = k/7d0; big = int(k, int64)**12; h = int(k, int16); b = int([1, -2, 100, 127], int8)
  print *, mod(-k, 5), modulo(-k, 5), mod(-d, 1.5d0), modulo(-x, 1.5), sign(k, -1), sign(d, -0d0), dim(k, 30), dim(d, 1d0), nint(-d*3.5d0), floor(-x), ceiling(d), nint(d*1d10, int64)
  print *, iand(k, 6), ior(k, 9), ieor(k, 5), not(k), ishft(k, -2), ishftc(k, 3, 5), ibits(k, 1, 3), ibset(k, 0), ibclr(k, 1), leadz(k), trailz(k), poppar(k), shiftl(big, 9), shiftr(-big, 9), shifta(-k, 1), maskl(k), maskr(k), merge_bits(k, -1, 7), dshiftl(k, k, 4), bge(k, -1)
  call mvbits(k, 1, 3, i, 4)
  print *, i, big, mod(big, 1000003_int64), h*h, b*2_int8, sum(b(:2)), 2**k, 2**(-k), (-1)**k, d**k, x**(-3), 2.0**k, big/(-k), real(big), dprod(x, x)
  print '(5ES15.7)', sin(d), cos(d), tan(d), asin(1/d), atan(d), exp(d), log(d), log10(d), cosh(d), tanh(d), acosh(d), atanh(1/d), erfc(d), gamma(d), log_gamma(d*40), gamma(-d), sqrt(d), hypot(d, 2d0), atan2(-d, -1d0), sind(d), cosd(d), atand(d), sinpi(d), erfc_scaled(d), erfc_scaled(d*20)
  print '(5ES15.6)', bessel_j0(d), bessel_j1(d), bessel_jn(3, d), bessel_y0(d), bessel_y1(d), bessel_yn(2, d), bessel_j0(d*30), bessel_y1(d*30), bessel_jn(20, d), bessel_jn(0, 2, d), bessel_yn(1, 2, d)
  print '(5F12.4)', sin(x), exp(x), x**x, gamma(x), bessel_j0(x), erf(x), log(x)
  print *, aint(-d), anint(-d), exponent(x), fraction(x), rrspacing(x), set_exponent(x, 5), spacing(x), nearest(x, -1.0), scale(x, -k), epsilon(x), digits(d), selected_int_kind(k/2), selected_real_kind(k/2), selected_real_kind(r=k)
  z = cmplx(x, -1); w = cmplx(d, 0.5d0, 8)
  print '(6F11.5)', z*z, z/(z + 1), conjg(z), abs(z), aimag(z), sqrt(z), exp(z), log(z), z**2.5, z**z, sin(w), cos(w), tan(w), sinh(w), cosh(w), tanh(w), asin(w), acos(w), atan(w), asinh(w), acosh(w), atanh(w), real(w), w%im
  print *, w**3, w**(-k), z**k, w**big/w**big == 1, 1/w, (0, 1)*w, z/w
  u = reshape([w, 2*w, conjg(w), (1d0, 0d0)], [2, 2])
  print *, matmul(u, conjg(transpose(u))), product(u), sum(u, dim=2), matmul([1, 2], u)
  call random_seed(size=n); seed = 2024; call random_seed(put=seed)
  call random_number(f); call random_number(g); call random_number(e); call random_number(d); call random_number(r(:, ::2))
  call random_seed(get=seed)
  zs = cmplx(f(:40), g(:40))
  print *, n, seed, e, d, r(:, 3), sum(f), dot_product(f, g), dot_product(f(::3), g(:100)), norm2(f), norm2(e), product(f(:30)), maxval(f), minloc(g), dot_product(zs, zs(40:1:-1)), sum(zs), product(zs)
  print *, matmul(reshape(f, [3, 100]), reshape(g, [100, 3])), matmul(f(:100), reshape(g, [100, 3])), matmul(transpose(reshape(f, [100, 3])), g(:100)), sum(reshape(f, [100, 3]), 1), dot_product(e, f(:5))
  m = reshape([(mod(i*k, 7), i=1, 12)], shape(m), order=[2, 1]); mask = m > 2; small = m(:, 1) > 1; bigs = big*[1, -2, 3]
  print *, m, count(mask), count(mask, 1), any(mask, 2), all(mask), small, any(small), count(small), findloc(m, 3), findloc(m, 3, back=.true.), findloc(m, 1, 2), findloc(mask, .false.), maxloc(m, 2), minloc(m, mask), maxval(m, 1, mask), product(m + 1, 2), iall(m), iparity(m, 1)
  print *, cshift(m, [1, -1, 2], 2), eoshift(m, -1, 9), eoshift(m, [1, 0, -1], [7, 8, 9], 2), unpack([(i, i=1, 12)], mask, 0), pack(m, mask, [(0, i=1, 9)]), reshape(m(1, :), [2, 3], pad=[-1]), spread(k, 1, 2), merge(m, -m, mask), maxval(bigs), sum(bigs), minloc(bigs), dot_product(small, small)
  print *, transfer(d, big), transfer(k, b), transfer(m(:2, 1), big), transfer('abcd', k), transfer(k + 64, 'a'), size(m, kind=int64), size(m, k - 20), ubound(m, k - 21), max(k, 3, 99), min(x, 2.0, 1.0), out_of_range(k*100, 1_int8)
  t = [ieee_value(d, ieee_quiet_nan), 1d0, ieee_value(d, ieee_positive_inf), -2d0, 0d0, ieee_value(d, ieee_negative_inf)]
  print *, ieee_is_nan(t), ieee_is_finite(t), ieee_is_negative(t), ieee_is_normal(t), ieee_class(t(3)) == ieee_positive_inf, ieee_copy_sign(d, -1d0), maxval(t), minval(t(:2)), maxval(t(:1)), maxloc(t), sum(t(2:5)), maxval(t(2:1)), minval(t(2:1)), maxval(m(2:1, :)), norm2(t(2:1))
end program
