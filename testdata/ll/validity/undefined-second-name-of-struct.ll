%base = type { i32 }
%twin = type %base
@g = external global %twin ; want: undefined-type
