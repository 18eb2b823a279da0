// RUN: --mif-convert

!team = !fir.type<team{id:i64}>
!text = !fir.box<!fir.char<1,?>>

// CHECK-LABEL: func.func @queries
// CHECK: fir.call @_QMprifPprif_init(
// CHECK: %[[NO_TEAM:.*]] = fir.absent !fir.box<none>
// CHECK: fir.call @_QMprifPprif_this_image_no_coarray(%[[NO_TEAM]], %[[INDEX:.*]]) :
// CHECK: fir.load %[[INDEX]]
// CHECK: fir.call @_QMprifPprif_num_images(
// CHECK: fir.embox %arg0
// CHECK: fir.call @_QMprifPprif_num_images_with_team(
// CHECK: %[[WIDE:.*]] = fir.convert %arg1 : (i16) -> i64
// CHECK: fir.store %[[WIDE]] to %[[NUMBER:.*]] : !fir.ref<i64>
// CHECK: fir.call @_QMprifPprif_num_images_with_team_number(%[[NUMBER]],
// CHECK: fir.call @_QMprifPprif_get_team(
// CHECK: fir.call @_QMprifPprif_team_number(
func.func @queries(%team: !fir.ref<!team>, %number: i16) {
  %0 = mif.init -> i32
  %1 = mif.this_image : () -> i32
  %2 = mif.num_images : () -> i32
  %3 = mif.num_images team %team : (!fir.ref<!team>) -> i32
  %4 = mif.num_images team_number %number : (i16) -> i32
  %5 = mif.get_team : () -> !fir.box<!team>
  %6 = mif.team_number team %5 : (!fir.box<!team>) -> i64
  return
}

// CHECK-LABEL: func.func @messages
// CHECK: %[[ABSENT:.*]] = fir.absent !fir.box<!fir.char<1,?>>
// CHECK: fir.call @_QMprifPprif_sync_all(%arg0, %arg1, %[[ABSENT]])
// CHECK: %[[HEAP:.*]] = fir.convert %arg2
// CHECK: fir.call @_QMprifPprif_sync_all(%arg0, %{{.*}}, %[[HEAP]])
// CHECK: fir.call @_QMprifPprif_sync_memory(
// CHECK: %[[STAT:.*]] = fir.convert %{{.*}} : (i32) -> i64
// CHECK: fir.store %[[STAT]] to %arg3
func.func @messages(%stat: !fir.ref<i32>, %fixed: !text, %heap: !fir.box<!fir.heap<!fir.char<1,?>>>, %wide: !fir.ref<i64>) {
  mif.sync_all stat %stat errmsg %fixed : (!fir.ref<i32>, !text) -> ()
  mif.sync_all stat %stat errmsg %heap : (!fir.ref<i32>, !fir.box<!fir.heap<!fir.char<1,?>>>) -> ()
  mif.sync_memory stat %wide : (!fir.ref<i64>) -> ()
  return
}

// CHECK-LABEL: func.func @sets_and_strings
// CHECK: fir.rebox %arg0(%{{.*}}) : (!fir.box<i32>, !fir.shape<1>) -> !fir.box<!fir.array<1xi32>>
// CHECK: fir.call @_QMprifPprif_sync_images(
// CHECK: fir.allocmem !fir.array<?xi32>
// CHECK: fir.call @_QMprifPprif_sync_images(
// CHECK: fir.freemem
// CHECK: fir.call @_QMprifPprif_co_min_character(
// CHECK: fir.call @_QMprifPprif_co_max(
func.func @sets_and_strings(%one: !fir.box<i32>, %wide: !fir.box<!fir.array<?xi64>>, %word: !text) {
  mif.sync_images image_set %one : (!fir.box<i32>) -> ()
  mif.sync_images image_set %wide : (!fir.box<!fir.array<?xi64>>) -> ()
  mif.co_min %word : (!text)
  mif.co_max %one : (!fir.box<i32>)
  return
}

// CHECK-LABEL: func.func @optional_result_image
// CHECK: %[[IMAGE:.*]] = arith.select %arg2, %{{.*}}, %{{.*}} : !fir.ref<i32>
// CHECK: fir.call @_QMprifPprif_co_sum(%{{.*}}, %[[IMAGE]],
func.func @optional_result_image(%a: !fir.box<i32>, %optional: !fir.ref<i32>, %present: i1) {
  %zero = arith.constant 0 : i32
  %image = fir.if %present -> (i32) {
    %given = fir.load %optional : !fir.ref<i32>
    fir.result %given : i32
  } else {
    fir.result %zero : i32
  }
  mif.co_sum %a result %image : (!fir.box<i32>, i32)
  return
}

// CHECK-LABEL: func.func @construct
// CHECK: fir.call @_QMprifPprif_change_team(
// CHECK: cf.cond_br
// CHECK: fir.unreachable
// CHECK: fir.call @_QMprifPprif_end_team(
// CHECK: cf.br ^[[REST:.*]]
// CHECK: ^[[REST]]:
// CHECK-NEXT: return
func.func @construct(%team: !fir.box<!team>, %stops: i1) {
  mif.change_team %team : (!fir.box<!team>) {
    cf.cond_br %stops, ^stop, ^end
  ^stop:
    fir.unreachable
  ^end:
    mif.end_team : () -> ()
  }
  return
}

// CHECK-NOT: mif.
// CHECK: func.func private @_QMprifPprif_sync_all(!fir.ref<i32>, !fir.box<!fir.char<1,?>>, !fir.box<!fir.char<1,?>>)
// CHECK-NOT: @_QMprifPprif_sync_all
