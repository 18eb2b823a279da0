program stuck
  if (this_image() == 1) then
    sync images (2)
  else
    sync all
  end if
end program
