// TITLE: Fortran with images (fir, mif)
// RUN: --mif-convert
// CHECK: prif_co_sum
// OUTPUT: 338350
// This Fortran, in the FIR that Flang emits.
// A page runs it as one image.
//
//   total = 0
//   do i = this_image(), 100, num_images()
//     total = total + i * i
//   end do
//   call co_sum(total)
//   print *, total
func.func @main() {
  %status = mif.init -> i32
  %zero = arith.constant 0 : i32
  %total = fir.alloca i32
  fir.store %zero to %total : !fir.ref<i32>

  %me = mif.this_image : () -> i32
  %images = mif.num_images : () -> i32
  %first = fir.convert %me : (i32) -> index
  %last = arith.constant 100 : index
  %stride = fir.convert %images : (i32) -> index
  fir.do_loop %i = %first to %last step %stride {
    %n = fir.convert %i : (index) -> i32
    %square = arith.muli %n, %n : i32
    %old = fir.load %total : !fir.ref<i32>
    %new = arith.addi %old, %square : i32
    fir.store %new to %total : !fir.ref<i32>
  }
  %box = fir.embox %total : (!fir.ref<i32>) -> !fir.box<i32>
  mif.co_sum %box : (!fir.box<i32>)

  %unit = arith.constant 6 : i32
  %file = fir.zero_bits !fir.ref<i8>
  %io = fir.call @_FortranAioBeginExternalListOutput(%unit, %file, %zero)
    : (i32, !fir.ref<i8>, i32) -> !fir.ref<i8>
  %sum = fir.load %total : !fir.ref<i32>
  %ok = fir.call @_FortranAioOutputInteger32(%io, %sum) : (!fir.ref<i8>, i32) -> i1
  %end = fir.call @_FortranAioEndIoStatement(%io) : (!fir.ref<i8>) -> i32
  return
}

func.func private @_FortranAioBeginExternalListOutput(i32, !fir.ref<i8>, i32) -> !fir.ref<i8>
func.func private @_FortranAioOutputInteger32(!fir.ref<i8>, i32) -> i1
func.func private @_FortranAioEndIoStatement(!fir.ref<i8>) -> i32
