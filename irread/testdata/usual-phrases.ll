; The phrases that the reader has shortcuts for, and their near misses.
target triple = "x86_64-unknown-linux-gnu"

%"class.list<int>" = type { ptr, i64 }
%struct.small = type { i8, i16 }

$_ZN4listIiE4sizeEv = comdat any

@total = global i64 0, align 8

define linkonce_odr noundef i64 @_ZN4listIiE4sizeEv(ptr noundef nonnull align 8 dereferenceable(16) %0) #0 comdat align 2 {
  %2 = alloca ptr, align 8
  %3 = alloca <4 x float>, align 16
  %4 = alloca i8, align 128
  %5 = alloca i8, i32 4, align 1, addrspace(0)
  store ptr %0, ptr %2, align 8, !tbaa !0, !nontemporal !3
  %6 = load ptr, ptr %2, align 8, !tbaa !0
  %7 = getelementptr inbounds nuw %"class.list<int>", ptr %6, i32 0, i32 1
  %8 = getelementptr inbounds i8, ptr %7, i64 -8
  %9 = load i64, ptr %7, align 8, !annotation !{!"inline"}
  %10 = load i32, ptr %5, align 4
  %11 = load <4 x float>, ptr %3, align 32
  store i64 %9, ptr @total, align 16
  br label %12

12:                                               ; preds = %1
  %13 = call noundef nonnull align 8 dereferenceable(16) ptr @pick(ptr noundef nonnull align 8 dereferenceable(16) %8, i32 noundef 1) #0
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(8) %5, ptr noundef align 4 %4, i64 8, i1 false)
  ret i64 %9
}

define linkonce_odr dso_local ptr @walk(ptr %first, i32 noundef %count, %struct.small* %typed) personality ptr @pick {
  %slot.dbg.spill = alloca ptr, align 8
  %copy = alloca %struct.small, align 2
  %far = alloca %struct.small, align 2, addrspace(5)
  store ptr %first, ptr %slot.dbg.spill, align 8
  store i32 -1, ptr %copy, align 4
  br label %1

1:
  %2 = phi ptr [ null, %0 ], [ %3, %1 ]
  %3 = getelementptr %struct.small, ptr %2, i32 %count, i32 1
  %4 = bitcast %struct.small* %typed to %struct.small**
  %5 = bitcast %struct.small** %4 to %struct.small***
  %moved = addrspacecast ptr %3 to ptr
  addrspace(1)
  %6 = icmp eq ptr %3, null
  %7 = icmp ult i32 %count, 12345678
  %8 = tail call noundef ptr @pick(ptr noundef %3, i32 noundef %count) #0, !tbaa !0
  %9 = call %struct.small* @pick()
  store ptr %3, ptr %2, align 8
  br i1 %6, label %1, label %10, !tbaa !0

10:
  %11 = invoke ptr @pick(ptr @total, i32 1)
          to label %12 unwind label %12

12:
  ret ptr %3
}

define i16 @by_value(ptr noundef align 4 byval(%struct.small) %0, ptr noundef byval(%struct.small) align 8 %1) {
  %3 = load i32, ptr %0, align 8
  %4 = load i32, ptr %1, align 8
  %5 = bitcast %struct.small* %0 to i16*
  %6 = load i16, i16* %5, align 2
  %7 = alloca %"class.list<int>"******, align 8
  ret i16 %6
}

declare ptr @pick(ptr noundef nonnull align 8 dereferenceable(16), i32 noundef)

attributes #0 = { nounwind }

!0 = !{!1, !1, i64 0}
!1 = !{!"any", !2, i64 0}
!2 = !{!"root"}
!3 = !{i32 1}
