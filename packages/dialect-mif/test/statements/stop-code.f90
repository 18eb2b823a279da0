! A stop code is the status of the run, but the other images go on.
program stopping
  if (this_image() == 1) stop 3
  sync images (1, stat=i)
  print '(i0)', i
end program
