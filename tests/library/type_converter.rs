//! The LLVM type converter, where a pass cannot show it.

use opforge::lowering::TypeConverter;
use opforge::{Module, Type, TypeKind};

/// A module, and the types that are written in it.
fn types(written: &str) -> (Module, Vec<Type>) {
    let ir = super::read(&format!("\"t.op\"() : () -> ({written})")).unwrap();
    let types = ir
        .body()
        .first_op(&ir)
        .unwrap()
        .results(&ir)
        .map(|result| result.ty(&ir))
        .collect();
    (ir, types)
}

#[test]
fn a_rule_gives_a_type_to_convert_in_turn() {
    let (ir, types) = types("!llvm.struct<\"s\", (tuple<>)>, memref<?xindex>, tensor<2xi8>");
    let mut converter = TypeConverter::new(&ir, 16);
    let stand_in = types[1];
    assert_eq!(converter.convert(&ir, types[0]).unwrap(), None);
    converter.add_rule(move |context, ty| {
        matches!(ty.kind(context), TypeKind::Tuple(_)).then_some(stand_in)
    });
    assert_eq!(
        converter
            .convert(&ir, types[0])
            .unwrap()
            .unwrap()
            .display(&ir),
        "!llvm.struct<\"_Converted.s\", (struct<(ptr, ptr, i16, array<1 x i16>, array<1 x i16>)>)>"
    );
    assert_eq!(converter.convert(&ir, types[2]).unwrap(), None);
}

#[test]
fn a_clash_leaves_no_struct_half_made() {
    let (ir, types) = types(
        "!llvm.struct<\"outer\", (index, !llvm.struct<\"inner\", (index)>)>, !llvm.struct<\"_Converted.inner\", (i32)>",
    );
    let fault = TypeConverter::new(&ir, 64)
        .convert(&ir, types[0])
        .unwrap_err();
    assert_eq!(
        fault.message(),
        "cannot make the struct \"_Converted.inner\": it needs the body !llvm.struct<(i64)>, \
         but exists as !llvm.struct<\"_Converted.inner\", (i32)>"
    );
    // Had the outer struct kept the body with `i64`, this would clash too.
    let converted = TypeConverter::new(&ir, 32)
        .convert(&ir, types[0])
        .unwrap()
        .unwrap();
    assert_eq!(
        converted.display(&ir),
        "!llvm.struct<\"_Converted.outer\", (i32, struct<\"_Converted.inner\", (i32)>)>"
    );
}

#[test]
fn threads_share_a_converter() {
    let written: Vec<_> = (0..200)
        .map(|number| format!("!llvm.struct<\"s{number}\", (index, !llvm.struct<\"s{number}\">)>"))
        .collect();
    let (ir, types) = types(&written.join(", "));
    let converter = TypeConverter::new(&ir, 64);
    let convert_all = || {
        types
            .iter()
            .map(|&ty| converter.convert(&ir, ty).unwrap().unwrap().display(&ir))
            .collect::<Vec<_>>()
    };
    let [first, second] = std::thread::scope(|scope| {
        [scope.spawn(convert_all), scope.spawn(convert_all)].map(|thread| thread.join().unwrap())
    });
    assert_eq!(first, second);
    assert_eq!(
        first[7],
        "!llvm.struct<\"_Converted.s7\", (i64, struct<\"_Converted.s7\">)>"
    );
}
