program overlap
  implicit none
  integer, parameter :: n = 37
  real(8), target :: a(n), g(0:n,0:n)
  real(8), pointer :: p(:), q(:), flat(:,:)
  real(8) :: s, t, u
  real :: f(1000)
  integer :: i, j, k(8), perm(8), m(3,3)
  character(4) :: words(3)
  a = [(sqrt(real(i,8)), i=1,n)]
  p => a(2:); q => a(:n-1)
  do i = 1, n - 1
    p(i) = p(i) + q(i)
  end do
  print *, a(n), i
  a(n:1:-1) = a
  q = p
  call smear(a(2:), a(:n-1))
  print *, a(1), a(n), sum(a)
  flat(1:2,1:3) => a(1:6)
  print *, flat(2,2) == a(4), is_contiguous(flat), is_contiguous(a(::2))
  g = 0; g(0,:) = 1
  do j = 1, n - 1
    do i = 1, n - 1
      g(i,j) = (g(i-1,j) + g(i+1,j) + g(i,j-1) + g(i,j+1)) / 4
    end do
  end do
  g(1:n-1,1:n-1) = (g(0:n-2,1:n-1) + g(2:n,1:n-1)) / 2
  print *, g(3,5), maxval(abs(g(1:,:))), i, j
  k = [(i, i=1,8)]; perm = [3, 1, 2, 8, 7, 6, 5, 4]
  forall (i=1:8, k(i) > 1) k(perm(i)) = k(i)
  m = reshape(k, [3,3], pad=[0], order=[2,1])
  forall (i=1:3) m(i,:) = m(:,i)
  m = transpose(m)
  print *, k, m
  s = 0; u = 2
  do concurrent (i=1:n:3, a(i) > 9) local(t) local_init(u) reduce(+:s)
    t = u * i
    s = s + t
  end do
  do i = 10, 1, -4
    do j = i, 3
      s = s + j
    end do
  end do
  print *, s, i, j
  f = [(1.0 / i, i=1,1000)]
  print *, sum(f), dot_product(f, f), norm2(f), product(1 + f(:20)), sum(f, f < 0.1), matmul(reshape(f, [2,500]), f(:500)), sum(reshape(f, [500,2]), 1)
  print *, maxval(f(2:1)), minval(k(2:1)), maxloc(f(2:1)), minloc(k, back=.true.), iany(k), parity(k > 2), all(m > 0, 2), norm2(g(:2,:1), 1)
  words = ['pear', 'fig ', 'plum']
  print *, maxval(words), minloc(words), len_trim(words), words(:)(2:3), adjustr(words), max(words(1), words(2)), index(words, 'p')
contains
  subroutine smear(x, y)
    real(8), target :: x(:), y(:)
    integer :: i
    do i = 1, size(x)
      x(i) = x(i) / 2 + y(i) / 4
    end do
  end subroutine
end program
