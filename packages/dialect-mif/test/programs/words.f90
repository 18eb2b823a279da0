! IMAGES: 3
! Strings: the image with the first name in order greets the others, and all count their vowels.
program words
  implicit none
  character(len=8), parameter :: names(3) = [character(len=8) :: 'terrace', 'balcony', 'veranda']
  character(len=8) :: mine
  character(len=60) :: greeting
  integer :: vowels(2), i, key
  mine = names(this_image())
  vowels = 0
  do i = 1, len_trim(mine)
    select case (mine(i:i))
    case ('a')
      vowels(1) = vowels(1) + 1
    case ('e', 'i', 'o', 'u')
      vowels(2) = vowels(2) + 1
    end select
  end do
  key = 100 * iachar(mine(1:1)) + this_image()
  call co_min(key)
  greeting = 'from ' // trim(mine)
  call co_broadcast(greeting, mod(key, 100))
  call co_sum(vowels)
  if (this_image() == 1) print '(a, 1x, a, 2i3)', trim(mine), trim(greeting), vowels
end program
