! One image waits, one computes for ever, and one gives up.
program giving_up
  integer, volatile :: turns
  sync all
  if (this_image() == 1) sync all
  do while (this_image() == 2)
    turns = turns + 1
  end do
  print '(a)', 'last words'
  error stop 7
end program
