//! The commands of `opforge-gen`.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const SPEC: &str = r#"/// A <b>small</b> dialect.
dialect demo;

flags Mode: u32 { none = 0, fast "quick" = bit 0 }
constraint Small "a small integer" = I8 | I16;

/// Holds one value.
type cell {
    param content: Type<Small>;
    format `<` $content `>`;
}

family Access {
    /// Where | what.
    operand cell: Cell;
    attr mode: Mode = none;
}

/// Reads a cell. </main><script>alert(1)</script> [Run](javascript:alert(2)) `a<b`
op read: Pure, Access {
    attr lanes: I32?;
    result res: Small;
    format $cell (`mode` $mode^)? attr-dict `:` type($cell) `->` type($res);
    require !(present(lanes) && mode == fast) else "<fast> reads have no lanes";
}
"#;

/// A folder whose `opdefs` holds one spec.
fn folder_with(spec: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("opdefs")).unwrap();
    fs::write(folder.path().join("opdefs/demo.ops"), spec).unwrap();
    folder
}

fn read(folder: &TempDir, path: &str) -> String {
    fs::read_to_string(folder.path().join(path)).unwrap()
}

/// What the program prints, as an error if it fails.
fn run(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opforge-gen"));
    let output = command
        .args(arguments.split(' '))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .output()
        .unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() {
        Ok(printed)
    } else {
        Err(printed)
    }
}

#[test]
fn expand_prints_one_op() {
    let folder = folder_with(SPEC);
    let rust = run(&folder, "expand --op read").unwrap();
    assert!(rust.contains("pub struct ReadOp") && !rust.contains("pub struct CellType"));
    assert_eq!(run(&folder, "expand --op demo.read").unwrap(), rust);
    assert_eq!(
        run(&folder, "expand --op raed").unwrap_err(),
        "error: there is no op `raed`\nhelp: did you mean `read`?\n"
    );
    fs::write(
        folder.path().join("opdefs/other.ops"),
        "dialect other; op read;",
    )
    .unwrap();
    assert_eq!(
        run(&folder, "expand --op read").unwrap_err(),
        "error: `read` could be demo.read or other.read\n"
    );
}

#[test]
fn expand_prints_an_outline() {
    insta::assert_snapshot!(
        "outline",
        run(&folder_with(SPEC), "expand --outline").unwrap()
    );
}

#[test]
fn expand_prints_json_with_inherited_fields() {
    let json = run(&folder_with(SPEC), "expand --json").unwrap();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let op = &json[0]["entries"][0];
    assert_eq!(op["name"], "demo.read");
    assert_eq!(op["fields"][0]["constraint"], "Cell");
    assert_eq!(op["fields"][0]["docs"], "Where | what.");
}

#[test]
fn an_editor_s_files_are_not_specs() {
    let folder = folder_with(SPEC);
    fs::write(folder.path().join("opdefs/.demo.ops"), "rubbish").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", folder.path().join("opdefs/.#demo.ops")).unwrap();
    assert_eq!(run(&folder, "check"), Ok(String::new()));
}

const UNTIDY: &str = "\n\n// First.\n  dialect   demo ; // Why.\n\n\n\nenum E:u32{a,b \"x  y\"=2}\n\
    flags F as # f\n{ a=bit 0, // Low.\n/// Both.\ngroup c=a|a\n// Last.\n}\n\
    constraint C < T >= ! ( A|B )&Array < T > ;function f( a:Type )->Type;\n\
    op empty{\n}\n\
    op x:Pure ,G<I1>{\n\n\toperand a :( I1|I8 ) * ; attr b:S refers   to f|g;successor s ( a );\n\n\n\
    format ( `//  ` $a ^ ):( `b` ) ? custom < h > ( $b,type($a ) ) // Middle.\n\n// Own line.\n\
    attr-dict where type ( a )=f( b )\n;require !present( a )||len(a)<2&&b is !( A|B ) else \"no\";alias // Odd.\n;\n\n}";

#[test]
fn fmt_changes_only_the_layout() {
    let folder = folder_with(UNTIDY);
    assert!(
        run(&folder, "fmt --check")
            .unwrap_err()
            .contains("\n+dialect demo; // Why.\n")
    );
    assert_eq!(read(&folder, "opdefs/demo.ops"), UNTIDY);
    run(&folder, "fmt").unwrap();
    insta::assert_snapshot!("formatted", read(&folder, "opdefs/demo.ops"));
    assert_eq!(run(&folder, "fmt --check"), Ok(String::new()));
}

#[test]
fn fmt_keeps_a_comment_wherever_it_is() {
    for (position, _) in SPEC.match_indices([' ', '\n']) {
        let (before, after) = SPEC.split_at(position);
        let folder = folder_with(&format!("{before} // é; }}\n{after}"));
        match opforge_codegen::reformat(&[folder.path()]) {
            Ok(changes) => changes.iter().for_each(|change| change.write().unwrap()),
            // The comment split a string or a doc comment.
            Err(error) => assert!(error.to_string().starts_with("error: expected"), "{error}"),
        }
        assert!(read(&folder, "opdefs/demo.ops").contains("// é; }\n"));
    }
}

#[test]
fn fmt_writes_nothing_if_any_file_has_a_syntax_error() {
    let folder = folder_with("dialect   demo;");
    fs::write(folder.path().join("opdefs/later.ops"), "op {").unwrap();
    assert!(run(&folder, "fmt").unwrap_err().contains("later.ops:1:4"));
    assert_eq!(read(&folder, "opdefs/demo.ops"), "dialect   demo;");
}

#[test]
fn fmt_keeps_line_ends_and_drops_a_byte_order_mark() {
    let folder = folder_with("\u{feff}/// Docs.\r\ndialect   demo; // Why.\r\nop a;");
    run(&folder, "fmt").unwrap();
    assert_eq!(
        read(&folder, "opdefs/demo.ops"),
        "/// Docs.\r\ndialect demo; // Why.\r\nop a;\r\n"
    );
}

#[cfg(unix)]
#[test]
fn fmt_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_with("dialect   demo;");
    let spec = folder.path().join("opdefs/demo.ops");
    let link = folder.path().join("link.ops");
    fs::set_permissions(&spec, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&spec, &link).unwrap();
    run(&folder, "fmt link.ops opdefs").unwrap();
    assert!(link.is_symlink());
    assert_eq!(read(&folder, "opdefs/demo.ops"), "dialect demo;\n");
    assert_eq!(spec.metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn new_refuses_before_it_writes_anything() {
    let folder = folder_with(SPEC);
    for (arguments, message) in [
        ("new opdefs", "opdefs is not empty"),
        ("new opdefs/demo.ops --name demo", "cannot create"),
        ("new Toy", "`Toy` is not in snake_case"),
        ("new loop", "`loop` is a keyword of Rust"),
        ("new llvm", "`llvm` is taken"),
        (
            "new toy --checkout opdefs",
            "opdefs is not a checkout of opforge",
        ),
    ] {
        let error = run(&folder, arguments).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(
        fs::read_dir(folder.path().join("opdefs")).unwrap().count(),
        1
    );
    assert_eq!(read(&folder, "opdefs/demo.ops"), SPEC);
}

#[test]
fn doc_prints_markdown() {
    insta::assert_snapshot!("markdown", run(&folder_with(SPEC), "doc").unwrap());
}

#[test]
fn doc_writes_html_in_which_spec_text_stays_text() {
    let folder = folder_with(SPEC);
    run(&folder, "doc -o site").unwrap();
    assert_eq!(read(&folder, "site/demo.md"), run(&folder, "doc").unwrap());
    for page in ["site/index.html", "site/dialect-demo.html"] {
        let html = read(&folder, page);
        assert_eq!(html.matches("<script>").count(), 1);
        assert_eq!(html.matches("</main>").count(), 1);
        assert!(
            !html.contains("\"javascript:")
                && !html.contains("<fast>")
                && !html.contains("<b>small")
        );
    }
    assert!(read(&folder, "site/dialect-demo.html").contains("<code>a&lt;b</code>"));
}

#[test]
fn every_link_in_the_html_has_a_target() {
    let folder = folder_with(SPEC);
    let user = "dialect index; import demo;\n/// Like `demo.read`.\nop peek: Access { result res: demo::Small; }";
    fs::write(folder.path().join("opdefs/index.ops"), user).unwrap();
    run(&folder, "doc -o site").unwrap();
    let html = read(&folder, "site/dialect-index.html");
    let (_, body) = html.split_once("<main>").unwrap();
    for anchor in [
        "op-read",
        "type-Cell",
        "flags-Mode",
        "family-Access",
        "constraint-Small",
    ] {
        assert!(
            body.contains(&format!("dialect-demo.html#{anchor}\"")),
            "{anchor}"
        );
    }
    for rest in html.split("href=\"").skip(1) {
        let (link, _) = rest.split_once('"').unwrap();
        let (file, anchor) = link.split_once('#').unwrap_or((link, "search"));
        let file = if file.is_empty() {
            "dialect-index.html"
        } else {
            file
        };
        assert!(
            read(&folder, &format!("site/{file}")).contains(&format!("id=\"{anchor}\"")),
            "{link}"
        );
    }
}

#[test]
fn deep_nesting_is_refused_and_what_is_just_within_the_limit_works() {
    for (start, open, middle, close, end) in [
        ("constraint C = ", "(", "I1", ")", ";"),
        ("constraint C = ", "!", "I1", "", ";"),
        ("op a { attr b: ", "Array<", "I1", ">", "; }"),
        (
            "op a { attr b: Unit; require ",
            "(",
            "b",
            ")",
            " else \"\\\"(\"; }",
        ),
    ] {
        let nested = |depth| {
            let open = open.repeat(depth);
            let close = close.repeat(depth);
            folder_with(&format!(
                "dialect demo; // (\n{start}{open}{middle}{close}{end}"
            ))
        };
        run(&nested(64), "expand").unwrap();
        for command in ["check", "fmt"] {
            assert!(
                run(&nested(20_000), command)
                    .unwrap_err()
                    .contains("nested more than 64 deep")
            );
        }
    }
}

#[test]
fn check_goes_on_after_a_syntax_error() {
    let spec = "dialect demo;\nop a {\n    attr b I1;\nattr c: I1;\n}\nop fine;\nenum E: u16 { x }\nop c { attr d: ; }";
    let report = run(&folder_with(spec), "check").unwrap_err();
    let places: Vec<_> = report
        .lines()
        .filter_map(|line| Some(line.split_once("demo.ops:")?.1))
        .collect();
    assert_eq!(places, ["3:12", "7:9", "8:16"], "{report}");
}

#[test]
fn each_command_has_examples_and_completions() {
    let folder = folder_with(SPEC);
    let script = run(&folder, "completions bash").unwrap();
    for command in ["new", "check", "expand", "doc", "fmt", "completions"] {
        let help = run(&folder, &format!("{command} --help")).unwrap();
        assert!(
            help.contains(&format!("Examples:\n  opforge-gen {command}")),
            "{help}"
        );
        assert!(
            script.contains(&format!("opforge__gen,{command})")),
            "{command}"
        );
    }
    assert!(
        run(&folder, "completions dos")
            .unwrap_err()
            .contains("invalid value 'dos'")
    );
}

#[test]
fn a_pipe_gets_colour_only_on_demand() {
    let folder = folder_with("op {");
    assert!(
        run(&folder, "check")
            .unwrap_err()
            .starts_with("error: expected a name\n")
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_opforge-gen"));
    let forced = command.arg("check").env_clear().env("CLICOLOR_FORCE", "1");
    assert!(
        forced
            .current_dir(&folder)
            .output()
            .unwrap()
            .stderr
            .starts_with(b"\x1b[")
    );
}

#[test]
fn fmt_leaves_a_file_that_is_read_only_or_has_changed_or_is_not_text() {
    let folder = folder_with("dialect   demo;");
    let spec = folder.path().join("opdefs/demo.ops");
    let changes = opforge_codegen::reformat(&[&spec]).unwrap();
    fs::write(&spec, "dialect   edited;").unwrap();
    let error = changes[0].write().unwrap_err().to_string();
    assert!(
        error.ends_with("demo.ops: it changed while it was being formatted"),
        "{error}"
    );

    fs::write(folder.path().join("latin.ops"), b"// \xe9\nop   a;").unwrap();
    assert!(
        run(&folder, "fmt latin.ops")
            .unwrap_err()
            .starts_with("error: cannot read latin.ops: ")
    );
    assert_eq!(
        fs::read(folder.path().join("latin.ops")).unwrap(),
        b"// \xe9\nop   a;"
    );

    let mut permissions = spec.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&spec, permissions).unwrap();
    assert_eq!(
        run(&folder, "fmt").unwrap_err(),
        "error: cannot write opdefs/demo.ops: it is read-only\n"
    );
    assert_eq!(read(&folder, "opdefs/demo.ops"), "dialect   edited;");
    assert_eq!(
        fs::read_dir(folder.path().join("opdefs")).unwrap().count(),
        1
    );
}
