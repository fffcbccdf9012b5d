// Inside a function, the `func.` prefix is left out, and a constant is named `%f`.
// run: opt --allow-unregistered-dialect
module @outer attributes {t.x} {
  module @inner attributes {sym_visibility = "private"} {}
  func.func private @d(i32 {t.a}, (i32) -> i32) -> ((i32) -> i32, i1 {t.b})
  func.func @f(%a: i32) -> (i32, i32) attributes {no_inline} {
    %f = constant @f : (i32) -> (i32, i32)
    %g = func.constant @f : (i32) -> (i32, i32)
    %r:2 = call_indirect %g(%a) : (i32) -> (i32, i32)
    %s:2 = call @f(%r#1) : (i32) -> (i32, i32)
    %c = builtin.unrealized_conversion_cast %a, %a : i32, i32 to i64
    %n = builtin.unrealized_conversion_cast to i64
    "t.region"() ({
      builtin.module {} }) : () -> ()
    return %s#0, %a : i32, i32
  }
}
// CHECK: module @outer attributes {t.x} {
// CHECK: module @inner attributes {sym_visibility = "private"} {
// CHECK: func.func private @d(i32 {t.a}, (i32) -> i32) -> ((i32) -> i32, i1 {t.b})
// CHECK: func.func @f(%arg0: i32) -> (i32, i32) attributes {no_inline} {
// CHECK: %f = constant @f : (i32) -> (i32, i32)
// CHECK: %f_0 = constant @f : (i32) -> (i32, i32)
// CHECK: %0:2 = call_indirect %f_0(%arg0) : (i32) -> (i32, i32)
// CHECK: %1:2 = call @f(%0#1) : (i32) -> (i32, i32)
// CHECK: %2 = builtin.unrealized_conversion_cast %arg0, %arg0 : i32, i32 to i64
// CHECK: %3 = builtin.unrealized_conversion_cast to i64
// CHECK: "t.region"() ({
// CHECK: builtin.module {
// CHECK: }) : () -> ()
// CHECK: return %1#0, %arg0 : i32, i32
