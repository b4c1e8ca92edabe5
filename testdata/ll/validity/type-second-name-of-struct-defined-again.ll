%base = type { i32 }
%twin = type %base
%twin = type { i8 }
@g = global %twin { i8 1 }
