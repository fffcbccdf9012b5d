//! Input that is deep or long. These run on a test thread's small stack.

use std::fmt::Write;

use opforge::text::MAX_NESTING;

use super::{read, text_of};

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    let attribute = |open: &str, middle: &str, close: &str, depth| {
        format!(
            "\"t.op\"() {{a = {}{middle}{}}} : () -> ()",
            open.repeat(depth),
            close.repeat(depth)
        )
    };
    let shapes: [&dyn Fn(usize) -> String; 4] = [
        &|depth| attribute("[", "1", "]", depth),
        &|depth| attribute("tuple<", "i1", ">", depth),
        &|depth| {
            format!(
                "\"t.op\"() : () -> () loc({}unknown{})",
                "\"n\"(".repeat(depth),
                ")".repeat(depth)
            )
        },
        &|depth| "module {".repeat(depth) + &"}".repeat(depth),
    ];
    for shape in shapes {
        let printed = text_of(&read(&shape(MAX_NESTING - 10)).unwrap());
        assert_eq!(text_of(&read(&printed).unwrap()), printed);
        let fault = read(&shape(MAX_NESTING + 10))
            .err()
            .unwrap()
            .entries
            .remove(0);
        assert_eq!(
            fault.message,
            format!("the text is nested more than {MAX_NESTING} levels deep")
        );
        assert!(matches!(fault.position, Some((_, 1, column)) if column > MAX_NESTING));
    }
}

#[test]
fn a_chain_of_aliases_has_no_limit() {
    let mut text = "#a0 = #llvm.tbaa_root<id = \"root\">\n".to_owned();
    for link in 1..20_000 {
        writeln!(
            text,
            "#a{link} = #llvm.tbaa_type_desc<id = \"t\", members = {{<#a{}, 0>}}>",
            link - 1
        )
        .unwrap();
    }
    let printed = text_of(&read(&(text + "\"t.op\"() {a = #a19999} : () -> ()")).unwrap());
    assert!(printed.contains("\"t.op\"() {a = #tbaa_type_desc19998}"));
}
