program input
  if (this_image() == 1) read *, n
  call co_broadcast(n, 1)
  call co_sum(n)
  if (this_image() == 3) print '(i0)', n
end program
