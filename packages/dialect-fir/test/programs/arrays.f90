program arrays
  implicit none
  real(8) :: a(3,4), b(4,2), c(3,2), v(0:5)
  real, allocatable :: x(:), y(:,:), z(:)
  integer :: i, j, k(6), idx(3), m(2,3)
  logical :: mask(6)
  a = reshape([(real(i,8), i=1,12)], [3,4])
  forall (i=1:4, j=1:2) b(i,j) = i - 0.5d0*j
  c = matmul(a, b)
  print *, c
  print *, sum(a), sum(a, dim=1), product(b(:,1)), maxval(a, mask=a<7), minval(a, 2)
  print *, maxloc(a), minloc(b, dim=1), maxloc(a(2,:), 1), findloc(a(1,:), 7d0)
  v = [(i*i, i=0,5)]
  print *, lbound(v), ubound(v), size(a), shape(a), v(5:0:-2), dot_product(v, v), norm2(v)
  k = [3, -1, 4, -1, 5, 9]
  mask = k > 0
  print *, count(mask), any(k == 4), all(mask), pack(k, mask), count(a > 3, 1)
  where (mask)
    k = k * 2
  elsewhere
    k = 0
  end where
  print *, k, cshift(k, 2), eoshift(k, -1), merge(1, 0, mask)
  idx = [6, 1, 3]
  print *, k(idx), unpack(idx, [.true., .false., .true., .true.], -1)
  k(idx) = [7, 8, 9]
  k(2:6) = k(1:5)
  print *, k
  m = spread([1, 2], 2, 3) + spread(idx, 1, 2)
  print *, transpose(m), cshift(m, 1, 2), matmul(m, idx)
  allocate(x(-2:2), source=1.5)
  allocate(y(2,3))
  y = 0; y(1,:) = x(0:)
  x = [x, 2.0, 3.0]
  call move_alloc(x, z)
  print *, allocated(x), size(z), z, y
  do concurrent (i=1:2, j=1:3)
    y(i,j) = y(i,j) + i*j
  end do
  print *, y, mod(7,3), modulo(-7,3), mod(7.5,2.0), modulo(-7.5,2.0), 2**i, 2.0**j, nint(y(1,1)), floor(y(1,2)), sign(1.0,-y(1,1))
  deallocate(y, z, stat=i)
  print *, i
end program
